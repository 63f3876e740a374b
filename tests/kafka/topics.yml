apiVersion: v1
kind: topic
metadata:
  name: store.events
spec:
  partitions: 5
  replicationFactor: 3
  deleteUndefinedConfigs: true
  configs:
    retention.ms: "172800000"
    min.insync.replicas: "3"
---
apiVersion: v1
kind: topic
metadata:
  name: store.audit
spec:
  partitions: 2
  replicationFactor: 2
  configs:
    cleanup.policy: compact,delete
