"""The changes that are measured, and the clusters that they are made on."""

from dataclasses import dataclass

BROKERS = {500: 9, 5_000: 15, 50_000: 60, 200_000: 150, 1_000_000: 600}


@dataclass(frozen=True)
class Shape:
    """Three racks, and four equal disks on each broker."""

    partitions: int
    factor: int
    fill: int
    empty_brokers: int = 0
    dead: bool = False

    def flags(self) -> list[str]:
        return [
            f"--partitions={self.partitions}",
            f"--brokers={BROKERS[self.partitions]}",
            f"--factor={self.factor}",
            f"--fill={self.fill}",
            f"--empty-brokers={self.empty_brokers}",
            *(["--dead"] if self.dead else []),
        ]


@dataclass(frozen=True)
class Case:
    name: str
    shape: Shape
    flags: str
    """For `reseat plan`."""
    request: dict[str, object]
    """The same, for the page."""
    task: str | None
    """The same, for the peers."""

    @property
    def forms(self) -> list[str]:
        """A workbook can't say that a broker is dead."""
        return ["text"] if self.shape.dead else ["xlsx", "text"]


def cases(size: int) -> list[Case]:
    last = BROKERS[size]
    single, double, triple = Shape(size, 1, 15), Shape(size, 2, 30), Shape(size, 3, 35)
    # The new brokers are a multiple of three, so the racks stay equal.
    grown = Shape(size, 3, 50, empty_brokers=max(3, last // 15 * 3))
    # Brokers 3 and `last` are in the same rack.
    spare = Shape(size, 3, 35, empty_brokers=1)
    broken = Shape(size, 3, 35, dead=True)

    def factor(name: str, shape: Shape, count: int) -> Case:
        lower = count < shape.factor
        flags = f"--replica-count {count}" + (" --allow-lower" if lower else "")
        request = {"replica_count": count, "allow_lower": lower}
        return Case(name, shape, flags, dict(request), f"factor {count}")

    return [
        factor("raise-1-2", single, 2),
        factor("raise-1-3", single, 3),
        factor("raise-2-3", double, 3),
        factor("lower", triple, 2),
        Case("expand", grown, "--rebalance", {"rebalance": True}, "rebalance"),
        Case("rebalance", triple, "--rebalance", {"rebalance": True}, "rebalance"),
        Case("drain", triple, "--drain 3", {"drain": ["3"]}, "drain 3"),
        Case(
            "replace",
            spare,
            f"--replace 3={last}",
            {"replace": [[3, last]]},
            f"replace 3 {last}",
        ),
        Case("heal", broken, "--heal", {"heal": True}, None),
        Case(
            "leaders", triple, "--balance-leaders", {"balance_leaders": True}, "leaders"
        ),
    ]
