# SPDX-License-Identifier: GPL-2.0-only
"""Finds ns-3's suites and examples: in Debian's source package, or in a tree that is built."""

import ast
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class Unusable(Exception):
    """The request cannot be met. The text says why."""


@dataclass(frozen=True)
class Job:
    name: str
    command: list[str]


@dataclass(frozen=True)
class Plan:
    tool: Path
    source: Path
    jobs: list[Job]
    unbuilt: list[str]
    environment: dict[str, str]


@dataclass(frozen=True)
class Request:
    modules: list[str]
    fullness: str
    examples: bool


def check_modules(request: Request, known: list[str]) -> None:
    unknown = sorted(set(request.modules) - set(known))
    if unknown:
        raise Unusable(f"no suites for {' '.join(unknown)}; there are: {' '.join(sorted(known))}")


def suite_names(runner: Path, environment: dict[str, str]) -> set[str]:
    listing = subprocess.run(
        [runner, "--print-test-name-list"],
        env=environment,
        check=True,
        capture_output=True,
        text=True,
    )
    return set(listing.stdout.splitlines())


def suite_jobs(runner: Path, names: set[str], request: Request) -> list[Job]:
    # The runner's own report holds only times: its verdict is its exit status.
    options = [f"--fullness={request.fullness}", "--out=/dev/null", "--tempdir=."]
    return [Job(name, [str(runner), f"--suite={name}", *options]) for name in sorted(names)]


def listed_examples(source: Path, request: Request) -> list[list[str]]:
    """The C++ examples that examples-to-run.py files turn on, each with its arguments."""
    if not request.examples:
        return []
    patterns = [f"src/{module}/test" for module in request.modules] or ["src/*/test", "examples/*"]
    commands = []
    for pattern in patterns:
        for listing in sorted(source.glob(f"{pattern}/examples-to-run.py")):
            for node in ast.parse(listing.read_text()).body:
                if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "cpp_examples":
                    entries = ast.literal_eval(node.value)
                    commands += [shlex.split(entry[0]) for entry in entries if entry[1] == "True"]
    return commands


def example_jobs(
    commands: list[list[str]], programs: dict[str, Path]
) -> tuple[list[Job], list[str]]:
    jobs = [
        Job("example " + shlex.join(words), [str(programs[words[0]]), *words[1:]])
        for words in commands
        if words[0] in programs
    ]
    return jobs, sorted({words[0] for words in commands} - set(programs))


def from_debian(request: Request) -> Plan:
    folder = Path(os.environ["FAST_CALENDAR_CACHE"]).resolve() / "suites"
    subprocess.run([ROOT / "utils/scripts/suites/prepare", folder], check=True)
    source = (folder / "src").resolve().parent
    targets = (folder / "targets.txt").read_text().split()
    known = [name.removeprefix("suites-") for name in targets if name.startswith("suites-")]
    check_modules(request, known)

    modules = list(dict.fromkeys(request.modules or known))
    commands = listed_examples(source, request)
    examples = {words[0] for words in commands if f"example-{words[0]}" in targets}
    wanted = [f"suites-{name}" for name in modules] + [f"example-{name}" for name in examples]
    cores = str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", folder, "-j", cores, "-t", *wanted], check=True, stdout=2)

    environment = dict(os.environ)
    jobs, unbuilt = example_jobs(commands, {name: folder / "examples" / name for name in examples})
    suites = []
    for runner in (folder / "suites" / module for module in modules):
        suites += suite_jobs(runner, suite_names(runner, environment), request)
    tool = Path(os.environ["FAST_CALENDAR_BUILD"]).resolve() / "bin/fast-calendar"
    return Plan(tool, source, suites + jobs, unbuilt, environment)


def built_programs(tree: Path) -> dict[str, Path]:
    """A tree's programs by their plain names, without version or profile."""
    programs = {}
    for path in sorted((tree / "build").rglob("ns3*"), key=lambda path: path.stat().st_mtime):
        match = re.fullmatch(r"ns3[\w.]*(?:-dev)?-(.+?)(?:-(?:debug|default|optimized))?", path.name)
        if match and path.is_file() and os.access(path, os.X_OK):
            programs[match[1]] = path
    return programs


def from_tree(tree: Path, request: Request) -> Plan:
    programs = built_programs(tree) if (tree / "build").is_dir() else {}
    if "test-runner" not in programs:
        raise Unusable(f"{tree} has no test runner: configure it with --enable-tests and build it")
    tool = tree / "build/bin/fast-calendar"
    if not tool.exists():
        raise Unusable(f"{tool} is missing: put this project in contrib/fast-calendar and build")
    environment = dict(os.environ)
    environment["LD_LIBRARY_PATH"] = ":".join(
        filter(None, [str(tree / "build/lib"), environment.get("LD_LIBRARY_PATH")])
    )

    names = suite_names(programs["test-runner"], environment)
    if request.modules:
        # The runner does not know a suite's module, but that module's sources name the suite.
        folders = {path.parent.name: path for path in tree.glob("[sc]*/*/test")}
        folders["test"] = tree / "src/test"
        check_modules(request, list(folders))
        sources = [path for module in request.modules for path in folders[module].rglob("*.cc")]
        text = "".join(path.read_text(errors="replace") for path in sources)
        names = {name for name in names if f'"{name}"' in text}
    jobs, unbuilt = example_jobs(listed_examples(tree, request), programs)
    suites = suite_jobs(programs["test-runner"], names, request)
    return Plan(tool, tree, suites + jobs, unbuilt, environment)
