"""Plans one change with Yelp's kafka-utils, in memory, and prints reassignment JSON."""

from argparse import Namespace

from kafka_utils.kafka_cluster_manager.cluster_info.cluster_topology import (
    ClusterTopology,
)
from kafka_utils.kafka_cluster_manager.cluster_info.partition_count_balancer import (
    PartitionCountBalancer,
)
from kafka_utils.kafka_cluster_manager.cluster_info.partition_measurer import (
    UniformPartitionMeasurer,
)
from task import Assignment, Task, serve


def plan(task: Task) -> Assignment:
    brokers = {broker: {"host": str(broker)} for broker in task.racks}
    measurer = UniformPartitionMeasurer(None, brokers, task.assignment, Namespace())
    topology = ClusterTopology(
        task.assignment, brokers, measurer, lambda broker: task.racks[broker.id]
    )
    moves = task.action == "rebalance"
    goals = Namespace(
        balancer_args=[], replication_groups=moves, brokers=moves, leaders=True
    )
    balancer = PartitionCountBalancer(topology, goals)
    if task.action == "factor":
        for name, replicas in task.assignment.items():
            if (missing := task.values[0] - len(replicas)) > 0:
                balancer.add_replica(name, missing)
            else:
                balancer.remove_replica(name, set(), -missing)
    elif task.action == "drain":
        balancer.decommission_brokers(task.values)
    elif task.action == "replace":
        topology.replace_broker(*task.values)
    else:
        balancer.rebalance()
    return dict(topology.assignment)


serve(plan)
