"""Times whole processes, and prints Markdown tables."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
MB = 1 << 20


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    exit_code: int
    output: str
    errors: str

    def fault(self) -> str:
        """Why it failed, in a few words."""
        lines = self.errors.strip().splitlines() or [f"exit {self.exit_code}"]
        return f"failed after {seconds(self.seconds)}: {lines[-1][:100]}"


def once(command: Command, limit: float) -> Timing:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        errors = "out of time" if elapsed >= limit else err.read()
        # Linux counts in kilobytes.
        return Timing(
            elapsed, usage.ru_maxrss * 1024, process.returncode, out.read(), errors
        )


def medians(budget: float, *contenders: Callable[[], Timing]) -> list[Timing]:
    """For each, the middle one of up to 25 runs, within about `budget` seconds in all.

    They take turns, so a host that slows down meanwhile slows them alike.
    """
    rounds: list[list[Timing]] = []
    spent = 0.0
    while len(rounds) < 25 and spent < budget:
        runs = [contender() for contender in contenders]
        if any(run.exit_code for run in runs):
            return runs
        rounds.append(runs)
        spent += sum(run.seconds for run in runs)
    return [
        sorted(own, key=lambda run: run.seconds)[len(own) // 2]
        for own in zip(*rounds, strict=True)
    ]


def ratio(first: Timing, second: Timing, digits: int) -> str:
    failed = first.exit_code or second.exit_code
    return "" if failed else f"{first.seconds / second.seconds:.{digits}f}"


def seconds(value: float) -> str:
    return f"{value:.3f} s" if value < 1 else f"{value:.2f} s"


def megabytes(value: int | None) -> str:
    return "" if value is None else f"{value / MB:,.0f} MB"


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    texts = (str(cell).replace("|", "/") for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)
