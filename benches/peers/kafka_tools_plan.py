"""Plans one change with LinkedIn's kafka-tools, in memory, and prints reassignment JSON."""

import random
from argparse import Namespace

from kafka.tools.assigner.actions.balance import ActionBalance
from kafka.tools.assigner.actions.remove import ActionRemove
from kafka.tools.assigner.actions.setrf import ActionSetRF
from kafka.tools.models.broker import Broker
from kafka.tools.models.cluster import Cluster
from kafka.tools.models.topic import Topic
from task import Assignment, Task, serve


def build(task: Task) -> Cluster:
    cluster = Cluster()
    for number, rack in task.racks.items():
        broker = Broker(str(number), id=number)
        broker.rack = rack
        cluster.add_broker(broker)
    widths = {topic: number + 1 for topic, number in task.assignment}
    for name, width in widths.items():
        cluster.add_topic(Topic(name, width))
    for (name, number), replicas in task.assignment.items():
        partition = cluster.topics[name].partitions[number]
        partition.set_size(task.sizes[name, number] // 1024)
        for replica in replicas:
            partition.add_replica(cluster.brokers[replica])
    return cluster


def plan(task: Task) -> Assignment:
    random.seed(1)
    cluster = build(task)

    def apply(action: type, **options: object) -> None:
        action(Namespace(exclude_topics=[], **options), cluster).process_cluster()

    if task.action == "factor":
        apply(ActionSetRF, topics=cluster.topics, replication_factor=task.values[0])
    elif task.action == "drain":
        apply(ActionRemove, brokers=task.values, to_brokers=[])
        for broker in task.values:
            del cluster.brokers[broker]
        apply(ActionBalance, types=["rackaware"])
    elif task.action == "replace":
        apply(ActionRemove, brokers=task.values[:1], to_brokers=task.values[1:])
    elif task.action == "rebalance":
        apply(ActionBalance, types=["size", "rackaware"])
    else:
        apply(ActionBalance, types=["leader"])
    return {
        (partition.topic.name, partition.num): [b.id for b in partition.replicas]
        for partition in cluster.partitions()
    }


serve(plan)
