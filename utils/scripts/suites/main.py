# SPDX-License-Identifier: GPL-2.0-only
"""Runs ns-3's own test suites under `fast-calendar validate`, and totals the outcomes."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from jobs import Job, Plan, Request, Unusable, from_debian, from_tree

IDENTICAL = "identical"
LOCKSTEP = "in lockstep alone"
DIFFERENT = "different"
NOT_EXERCISED = "not exercised"
FAILING = "failing under the reference too"


@dataclass(frozen=True)
class Result:
    outcome: str
    events: int
    remark: str
    files: int = 0


def validate(plan: Plan, job: Job, options: list[str]) -> Result:
    with tempfile.TemporaryDirectory(prefix="fast-calendar-") as folder:
        # Examples read their data by paths from the top of the tree, and write where they run.
        for name in ("src", "examples"):
            (Path(folder) / name).symlink_to(plan.source / name)
        run = subprocess.run(
            [plan.tool, "validate", "--json", "-", *options, "--", *job.command],
            cwd=folder,
            env=plan.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    if not run.stdout:
        raise Unusable(f"{job.name}: {run.stderr.strip() or 'interrupted'}")
    verdict = json.loads(run.stdout)
    if verdict["cause"] in ("unrepeatable", "not-isolated"):
        result = validate(plan, job, [*options, "--lockstep"])
        if result.outcome != IDENTICAL:
            return result
        return replace(result, outcome=LOCKSTEP, remark=verdict["reason"].split("; use --")[0])
    if verdict["outcome"] == IDENTICAL:
        remarks = ["Heap misordered, and Map settled it"] if verdict["heapFault"] else []
        remarks += [
            f"set aside in {output['name']}: {(output['setAside'] or ['the order of lines'])[0]}"
            for output in verdict["outputs"]
            if output["setAside"] or output["reordered"]
        ]
        files = sum(output["isFile"] for output in verdict["outputs"])
        return Result(IDENTICAL, verdict["events"], "; ".join(remarks), files)
    if verdict["outcome"] == DIFFERENT:
        return Result(DIFFERENT, 0, run.stderr.strip())
    if verdict["cause"] == "replaced":
        return Result(NOT_EXERCISED, 0, "it sets a scheduler of its own")
    if verdict["cause"] == "no-events":
        return Result(NOT_EXERCISED, 0, "")
    if verdict["cause"] != "reference-failed":
        # Nothing shows that the reference is to blame.
        return Result(DIFFERENT, 0, verdict["reason"])
    return Result(FAILING, 0, verdict["reason"])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/ns3-suites", description=__doc__)
    parser.add_argument("modules", metavar="MODULE", nargs="*", help="default: all modules")
    parser.add_argument("--examples", action="store_true", help="run the listed examples too")
    parser.add_argument("--tree", type=Path, help="use this built ns-3 tree, not Debian's ns-3")
    parser.add_argument(
        "--fullness", choices=["QUICK", "EXTENSIVE", "TAKES_FOREVER"], default="QUICK"
    )
    parser.add_argument("--scheduler", metavar="TYPEID", default="ns3::FastCalendarScheduler")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if arguments.jobs < 1:
        raise Unusable("--jobs must be at least 1")
    request = Request(arguments.modules, arguments.fullness, arguments.examples)
    plan = from_tree(arguments.tree.resolve(), request) if arguments.tree else from_debian(request)
    options = ["--scheduler", arguments.scheduler]

    totals: Counter[str] = Counter()
    events = files = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda job: validate(plan, job, options), plan.jobs)
        for job, result in zip(plan.jobs, results):
            totals[result.outcome] += 1
            events += result.events
            files += result.files
            count = f"{result.events:,} events" if result.events else ""
            details = "; ".join(filter(None, [count, result.remark]))
            print(f"{result.outcome:<17} {job.name}{details and f' ({details})'}", flush=True)
    if plan.unbuilt:
        print("Listed, but not built in this ns-3:", " ".join(plan.unbuilt))
    outcomes = (IDENTICAL, LOCKSTEP, DIFFERENT, NOT_EXERCISED, FAILING)
    counts = (f"{totals[name]} {name}" for name in outcomes)
    print(f"{', '.join(counts)}; {events:,} events and {files:,} files compared")
    return 0 if events > 0 and totals[DIFFERENT] == 0 else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Unusable, subprocess.CalledProcessError) as error:
        sys.exit(f"ns3-suites: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
