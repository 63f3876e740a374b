"""What the peers share: `SCRIPT cluster.json ACTION [NUMBER...]` in, reassignment JSON out."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Assignment = dict[tuple[str, int], list[int]]


@dataclass(frozen=True)
class Task:
    racks: dict[int, str]
    assignment: Assignment
    sizes: dict[tuple[str, int], int]
    action: str
    values: list[int]


def serve(plan: Callable[[Task], Assignment]) -> None:
    path, action, *values = sys.argv[1:]
    cluster = json.loads(Path(path).read_text())
    rows = cluster["partitions"]
    task = Task(
        racks=dict(cluster["brokers"]),
        assignment={(topic, number): seats for topic, number, _, seats in rows},
        sizes={(topic, number): size for topic, number, size, _ in rows},
        action=action,
        values=[int(value) for value in values],
    )
    changed = [
        {"topic": topic, "partition": number, "replicas": replicas}
        for (topic, number), replicas in plan(task).items()
        if replicas != task.assignment[topic, number]
    ]
    print(json.dumps({"version": 1, "partitions": changed}))
