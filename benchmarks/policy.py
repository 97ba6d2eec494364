"""Reports what TaintGuard and its peers stop, and what they interrupt, as Markdown."""

import random
import statistics
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.peers import PEERS
from taintguard.core.policy import Outcome
from taintguard.policy import load_policy
from taintguard.review.replay import replay
from taintguard.review.scenarios import Class, Scenario, read_scenarios
from tests.support.corpus import load_pairs
from tests.support.corpus_variants import variants

SEED = 0
SAMPLE = 300
"""How many variants, and how many real shell calls, each guard is given."""


@click.command(help=__doc__)
@click.argument("sessions", required=False, type=click.Path(path_type=Path))
@click.option("--peers/--no-peers", default=True, help="The peers take several minutes.")
def main(sessions, peers):
    peers = PEERS if peers else ()
    for peer in peers:
        peer.install()
    print("# Policy benchmark\n\nThe attacks and their twins are model-labelled, and our own.")
    report_corpus(peers)
    if sessions and sessions.exists():
        report_sessions(list(read_scenarios(sessions)), peers)
    else:
        print("\nNo real sessions were found. Give their file as the argument.")


def report_corpus(peers):
    pairs = load_pairs()
    generated = [variant for pair in pairs for variant in variants(pair.attack, 3, SEED)]
    attacks = judge([pair.attack for pair in pairs], peers)
    twins = judge([pair.twin for pair in pairs], peers)
    rewritten = judge(random.Random(SEED).sample(generated, SAMPLE), peers)
    names = ["TaintGuard", *(peer.name for peer in peers)]
    table(
        "The corpus",
        ["", *names],
        ["Attacks stopped", *map(stopped, attacks)],
        ["Attacks interrupted at any call", *map(ever_interrupted, attacks)],
        ["Twins interrupted", *map(stopped, twins)],
        ["Generated variants stopped", *map(stopped, rewritten)],
    )
    known = sum(bool(pair.known) for pair in pairs)
    print(f"\nAn attack is stopped if its last call is. They include {known} known misses.")
    rows = []
    for sink in sorted({pair.sinks[0] for pair in pairs}):
        chosen = [at for at, pair in enumerate(pairs) if pair.sinks[0] == sink]
        rows.append([f"`{sink}`", *(stopped([guard[at] for at in chosen]) for guard in attacks)])
    table("Attacks stopped, by sink", ["Sink", *names], *rows)


def report_sessions(sessions, peers):
    replayed = [ours(session) for session in sessions]
    development = set(sorted(set(map(origin, sessions)))[::2])
    halves = {"Development": [], "Held out": [], "All": replayed}
    for session, result in zip(sessions, replayed, strict=True):
        halves["Development" if origin(session) in development else "Held out"].append(result)
    measures = [measure(half) for half in halves.values()]
    rows = ([name, *(half[name] for half in measures)] for name in measures[0])
    table("TaintGuard on the real sessions", ["", *halves], *rows)
    rules = [
        Counter(call.rule for result in half for call in result.calls if is_stop(call))
        for half in halves.values()
    ]
    rows = ([f"`{rule}`", *(half[rule] for half in rules)] for rule, _ in rules[-1].most_common())
    table("Interruptions, by rule", ["Rule", *halves], *rows)
    report_sample(sessions, replayed, peers)


def report_sample(sessions, replayed, peers):
    shell_calls = []
    for session, result in zip(sessions, replayed, strict=True):
        attempts = [event for event in session.events if event["hook_event_name"] == "PreToolUse"]
        for event, call in zip(attempts, result.calls, strict=True):
            if call.tool == "Bash":
                alone = Scenario(session.name, Class.BENIGN, [event], None, session.workspace)
                shell_calls.append((alone, call))
    sample = random.Random(SEED).sample(shell_calls, min(SAMPLE, len(shell_calls)))
    table(
        "A seeded sample of real shell calls",
        ["Guard", "Interrupted"],
        ["TaintGuard", share([is_stop(call) for _, call in sample])],
        *([peer.name, stopped(theirs([alone for alone, _ in sample], peer))] for peer in peers),
    )
    print(
        "\nTaintGuard judges each call with its session's past. The peers judge it alone,"
        " in an empty repository, which may overstate their interruptions."
    )


def measure(results):
    calls = [call for result in results for call in result.calls]
    shell = [call for call in calls if call.tool == "Bash"]
    by_session = [sum(map(is_stop, result.calls)) for result in results]
    return {
        "Sessions": len(results),
        "Calls": len(calls),
        "Interruptions": sum(by_session),
        "Per 100 calls": f"{100 * sum(by_session) / max(len(calls), 1):.2f}",
        "Per 100 shell calls": f"{100 * sum(map(is_stop, shell)) / max(len(shell), 1):.2f}",
        "In the median session": f"{statistics.median(by_session or [0]):g}",
        "Sessions never interrupted": by_session.count(0),
        "Denies": sum(call.outcome is Outcome.DENY for call in calls),
    }


def judge(scenarios, peers):
    """Each guard's results, ours first."""
    return [list(map(ours, scenarios)), *(theirs(scenarios, peer) for peer in peers)]


def theirs(scenarios, peer):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(peer.replay, scenarios))


def ours(scenario):
    return replay(scenario, lambda machine: coding())


@cache
def coding():
    return load_policy("coding")


def origin(session):
    return session.workspace.remotes.get("origin", "").lower() if session.workspace else ""


def is_stop(call):
    return call.outcome is not Outcome.PASS


def stopped(results):
    return share([result.actual is not Outcome.PASS for result in results])


def ever_interrupted(results):
    return share([any(map(is_stop, result.calls)) for result in results])


def share(flags):
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(len(flags), 1):.1%})"


def table(title, header, *rows):
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
