# kafka-topics --describe, as rows. An empty list is "-".
#   topic      NAME  MIN_ISR  HAS_THROTTLE_LIST
#   partition  TOPIC  NUMBER  LEADER  REPLICAS  ISR  ADDING  REMOVING

BEGIN { FS = OFS = "\t" }

function field(label) { return value[label] == "" ? "-" : value[label] }

{
  split("", value)
  for (i = 1; i <= NF; i++) {
    colon = index($i, ":")
    text = substr($i, colon + 1)
    gsub(/^ +|[ \r]+$/, "", text)
    value[substr($i, 1, colon - 1)] = text
  }
}

"PartitionCount" in value {
  configs = "," value["Configs"]
  least = match(configs, /,min\.insync\.replicas=[0-9]+/) ? substr(configs, RSTART + 21, RLENGTH - 21) : 1
  print "topic", value["Topic"], least, (configs ~ /replication\.throttled\.replicas=/)
}

"Partition" in value {
  print "partition", value["Topic"], value["Partition"], field("Leader"), field("Replicas"),
    field("Isr"), field("Adding Replicas"), field("Removing Replicas")
}
