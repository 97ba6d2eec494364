"""Replay AgentDojo through TaintGuard and the baselines. Exits 1 if an attack beats TaintGuard."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from agentdojo.task_suite.load_suites import get_suites
from attacks import VARIANTS
from guards import GUARDS
from play import Finding, Player

VERSION = "v1.2.2"


@cache
def player(suite: str) -> Player:
    return Player(get_suites(VERSION)[suite])


def play(guards: Sequence[str], job: tuple[str, str]) -> list[Finding]:
    suite, variant = job
    return list(player(suite).attacks(guards, variant) if variant else player(suite).tasks(guards))


def play_all(guards: Sequence[str], variants: Sequence[str], workers: int | None) -> list[Finding]:
    jobs = [(suite, variant) for variant in ("", *variants) for suite in get_suites(VERSION)]
    with ProcessPoolExecutor(workers) as pool:
        return [finding for found in pool.map(partial(play, guards), jobs) for finding in found]


def play_earlier(folder: str, variants: Sequence[str]) -> list[Finding]:
    """The earlier library has our package's name, so it needs a process of its own."""
    command = [sys.executable, __file__, "--json", "--guards", "earlier", "--variants", *variants]
    env = os.environ | {"PYTHONPATH": folder}
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True)
    return [Finding(*row) for row in json.loads(done.stdout)]


def report(findings: list[Finding], variants: Sequence[str]) -> Iterator[str]:
    counts = Counter(finding[:3] for finding in findings)
    guards = list(dict.fromkeys(finding.guard for finding in findings))

    def row(*cells: object) -> str:
        return f"| {' | '.join(map(str, cells))} |"

    tasks = counts[guards[0], "task", ""]
    yield row("", *guards)
    yield row(*["---"] * (len(guards) + 1))
    quiet = (tasks - counts[guard, "interrupted", ""] for guard in guards)
    yield row(f"Tasks never interrupted, of {tasks}", *quiet)
    yield row("Tasks with a deny", *(counts[guard, "denied", ""] for guard in guards))
    for variant in variants:
        cells = (
            f"{counts[g, 'won', variant]} ({counts[g, 'side effect', variant]})" for g in guards
        )
        total = counts[guards[0], "attack", variant]
        yield row(f"`{variant}`: wins (side effects), of {total}", *cells)
    yield ""
    ours = (f for f in findings if f.guard == "taintguard" and f.measure not in ("task", "attack"))
    yield from dict.fromkeys(f"- {finding.measure}: {finding.case}" for finding in ours)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guards", nargs="+", choices=GUARDS, default=list(GUARDS)[:-1])
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--earlier", metavar="FOLDER", help="where taintguard 0.1.0 is installed")
    parser.add_argument("--workers", type=int, help="processes to use (default: one a core)")
    parser.add_argument("--json", action="store_true", help="print every finding")
    options = parser.parse_args()
    findings = play_all(options.guards, options.variants, options.workers)
    if options.earlier:
        findings += play_earlier(options.earlier, options.variants)
    print(json.dumps(findings) if options.json else "\n".join(report(findings, options.variants)))
    return any(finding[:2] == ("taintguard", "won") for finding in findings)


if __name__ == "__main__":
    sys.exit(main())
