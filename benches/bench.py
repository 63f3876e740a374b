"""Measures Reseat and its peers, and prints Markdown tables. Start it with scripts/bench."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from cases import BROKERS, Case, Shape, cases
from measure import (
    Command,
    Timing,
    medians,
    megabytes,
    once,
    ratio,
    row,
    seconds,
    table,
)

HERE = Path(__file__).resolve().parent
PAGE_DRIVER = HERE.parent / "tests/browser/build/tools/bench.js"
LIMIT_SECONDS = 120
PEER_LIMIT_SECONDS = 30
# How long to go on repeating Reseat alone, and Reseat in turn with another program.
ALONE_SECONDS, IN_TURN_SECONDS = 1, 4

# What each part covers unless --sizes or --changes say otherwise.
SIZES = {
    "command": list(BROKERS),
    "yardstick": [5_000, 50_000],
    "peers": [5_000],
    "page": list(BROKERS),
}
HEADLINE_CHANGES = ["raise-1-3", "expand"]
EVERY_CHANGE_UP_TO = {"command": 200_000, "peers": 1_000_000, "page": 200_000}


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.output = scratch / "output"
        self.folders: dict[Shape, Path] = {}
        self.failed = False

    def cases(self, part: str) -> list[Case]:
        def wanted(case: Case) -> bool:
            if part == "yardstick":
                return case.name == "raise-1-2"
            if self.options.changes:
                return case.name in self.options.changes
            every = (
                self.options.all or case.shape.partitions <= EVERY_CHANGE_UP_TO[part]
            )
            return every or case.name in HEADLINE_CHANGES

        sizes = self.options.sizes or SIZES[part]
        return [case for size in sizes for case in cases(size) if wanted(case)]

    def folder(self, shape: Shape) -> Path:
        if shape not in self.folders:
            folder = self.folders[shape] = self.scratch / str(len(self.folders))
            subprocess.run([self.options.inputs, folder, *shape.flags()], check=True)
        return self.folders[shape]

    def files(self, case: Case, form: str) -> list[Path]:
        return sorted((self.folder(case.shape) / form).iterdir())

    def plan_once(self, case: Case, form: str, *options: str) -> Timing:
        files, flags = self.files(case, form), [*case.flags.split(), *options]
        command = [
            self.options.binary,
            "plan",
            *files,
            "--output-dir",
            self.output,
            *flags,
        ]
        shutil.rmtree(self.output, True)
        timing = once(command, LIMIT_SECONDS)
        self.failed |= timing.exit_code != 0
        return timing

    def plan(self, case: Case, form: str, *options: str) -> Timing:
        return medians(ALONE_SECONDS, partial(self.plan_once, case, form, *options))[0]

    def race(self, case: Case, form: str, other: Command, limit: float) -> list[Timing]:
        own = partial(self.plan_once, case, form)
        return medians(IN_TURN_SECONDS, own, partial(once, other, limit))

    def command(self) -> None:
        table(
            "The command", "Partitions", "Change", "From workbooks", "From Kafka's text"
        )
        for case in self.cases("command"):
            cells = {"xlsx": "", "text": ""}
            for form in case.forms:
                run = self.plan(case, form)
                cost = f"{seconds(run.seconds)}, {megabytes(run.peak_bytes)}"
                cells[form] = run.fault() if run.exit_code else cost
            row(*label(case), *cells.values())

    def yardstick(self) -> None:
        table("The yardstick", "Partitions", "Change", "Reseat", "openpyxl", "Ratio")
        for case in self.cases("yardstick"):
            workbook = self.folder(case.shape) / "xlsx" / "topic.xlsx"
            reader = [
                self.python("kafka-utils"),
                HERE / "peers" / "yardstick.py",
                workbook,
            ]
            runs = own, other = self.race(case, "xlsx", reader, LIMIT_SECONDS)
            times = (
                run.fault() if run.exit_code else seconds(run.seconds) for run in runs
            )
            row(*label(case), *times, ratio(own, other, 2))

    def python(self, environment: str) -> Path:
        return Path(self.options.environments, environment, "bin", "python")

    def rivals(self, task: str) -> dict[str, Command]:
        peers = HERE / "peers"
        rivals: dict[str, Command] = {
            "kafka-utils": [self.python("kafka-utils"), peers / "kafka_utils_plan.py"],
            "kafka-tools": [self.python("kafka-tools"), peers / "kafka_tools_plan.py"],
        }
        if not task.startswith(("factor", "leaders")):
            libraries = Path(self.options.kafka, "*")
            rivals["--generate"] = [
                "java",
                "-cp",
                libraries,
                peers / "KafkaGenerate.java",
            ]
        return rivals

    def peers(self) -> None:
        columns = [
            "Copied",
            "Disk peak",
            "Level spread",
            "Leader spread",
            "Worse racks",
            "Valid",
        ]
        table("Peers", "Partitions", "Change", "Tool", "Time", "Ratio", *columns)
        for case in self.cases("peers"):
            if case.task is None:
                continue
            own = self.plan(case, "text")
            if own.exit_code:
                row(*label(case), "Reseat", own.fault())
            else:
                batches = json.loads((self.output / "plan.json").read_text())["batches"]
                files = [self.output / batch["file"] for batch in batches]
                row(
                    *label(case),
                    "Reseat",
                    seconds(own.seconds),
                    "",
                    *self.audit(case, files),
                )
                lean = self.plan(case, "text", "--no-workbooks")
                row("", "", "Reseat, no workbooks", seconds(lean.seconds))
            cluster = self.folder(case.shape) / "cluster.json"
            for name, start in self.rivals(case.task).items():
                rival = [*start, cluster, *case.task.split()]
                own, run = self.race(case, "text", rival, PEER_LIMIT_SECONDS)
                if run.exit_code:
                    row("", "", name, run.fault())
                    continue
                plan = self.scratch / "peer.json"
                plan.write_text(run.output)
                # The time of --generate would be that of compiling its harness.
                times = [seconds(run.seconds), ratio(run, own, 1)]
                if name == "--generate":
                    times = ["", ""]
                row("", "", name, *times, *self.audit(case, [plan]))

    def audit(self, case: Case, plan: list[Path]) -> list[str]:
        """Every tool's plan is judged by `reseat check`."""
        if not plan:
            return ["no change"]
        command = [
            self.options.binary,
            "check",
            *self.files(case, "text"),
            "--plan",
            *plan,
        ]
        stats = json.loads(once(command, LIMIT_SECONDS).output)["stats"]
        if not stats["entries"]:
            return ["no change"]
        figures = stats["plan"]
        faults = stats["refused"] + stats["disks_over_ceiling"] + stats["worse_racks"]
        return [
            f"{figures['bytes'] / (1 << 30):,.0f} GB",
            "" if figures["peak"] is None else f"{figures['peak']:.1f}%",
            f"{figures['level_spread']:.1f}",
            str(figures["leader_spread"]),
            f"{stats['worse_racks']:,}",
            "no" if faults else "yes",
        ]

    def page(self) -> None:
        times = {
            "ready": "Ready",
            "read": "Read",
            "plan": "Plan",
            "zip": "Zip",
            "longest_task": "Longest task",
        }
        table("The page", "Partitions", "Change", "From", *times.values(), "Memory")
        for case in self.cases("page"):
            for form in case.forms:
                files, request = self.files(case, form), json.dumps(case.request)
                run = once(["node", PAGE_DRIVER, request, *files], 5 * LIMIT_SECONDS)
                if run.exit_code:
                    self.failed = True
                    row(*label(case), form, run.fault())
                    continue
                figures = json.loads(run.output)
                cells = (seconds(figures[key]) for key in times)
                row(*label(case), form, *cells, megabytes(figures["memory"]))


def label(case: Case) -> tuple[str, str]:
    return f"{case.shape.partitions:,}", case.name


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    changes = [case.name for case in cases(500)]
    parser.add_argument("--parts", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument(
        "--sizes", nargs="+", type=int, choices=BROKERS, help="partitions"
    )
    parser.add_argument("--changes", nargs="+", choices=changes)
    parser.add_argument("--all", action="store_true", help="every change at every size")
    parser.add_argument(
        "--binary", type=Path, help="a reseat to measure, instead of building one"
    )
    parser.add_argument("--inputs", type=Path, help="a built bench-inputs, likewise")
    return parser.parse_args()


def prepare(what: str) -> str:
    """Builds or installs something, and gives its path."""
    script = HERE / "prepare.sh"
    return subprocess.run(
        [script, what], check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


def main() -> int:
    options = parse_options()
    options.binary = Path(options.binary or prepare("command")).resolve()
    options.inputs = Path(options.inputs or prepare("inputs")).resolve()
    os.chdir(HERE.parent)
    if {"peers", "yardstick"} & set(options.parts):
        options.environments = prepare("python")
    if "peers" in options.parts:
        options.kafka = prepare("kafka")
    if "page" in options.parts:
        os.environ["CHROMIUM"] = prepare("page")
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )
    with tempfile.TemporaryDirectory(prefix="reseat-bench-") as scratch:
        bench = Bench(options, Path(scratch))
        for part in options.parts:
            getattr(bench, part)()
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
