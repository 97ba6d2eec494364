"""Learns a policy from the first half of each repository's sessions, and tries it on the second.

Usage: python benchmarks/learn.py SESSIONS.jsonl.gz [--min-sessions N] [--allowlist]

Each session names its repository in `source`, and the file's order is taken as the order in time.
Exits 1 if a learned policy lets through an attack of tests/corpus that `coding` stops.
"""

import argparse
import gzip
import json
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import msgspec

from taintguard.policy import load_policy
from taintguard.review.learn import Evidence, propose, verify, with_entries
from taintguard.review.learn.proposal import MIN_SESSIONS
from taintguard.review.past import relive
from taintguard.review.replay import replay
from taintguard.review.scenarios import Class, Scenario, find_files, read_scenarios
from taintguard.review.summary import table
from tests.support.corpus import FOLDER, load_pairs

COLUMNS = ("Repository", "Sessions", "Lines", "Calls", "Before", "After", "Attacks let through")


def policy_with(lines, start=""):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "policy.yaml")
        file.write_text(with_entries(start, lines))
        policy = load_policy(file)
    return lambda machine: policy


def records(sessions, lines, start=""):
    policy_of = policy_with(lines, start)
    return [moment.record for session in sessions for moment in relive(session, policy_of)]


def learn(sessions, options):
    evidence, policy_of = Evidence(), policy_with([])
    for session in sessions:
        evidence.add_replayed(list(relive(session, policy_of)), allowlist=options.allowlist)
    return verify(propose(evidence, options.min_sessions), partial(records, sessions)).lines


def outcomes(sessions, lines, start):
    return [each.outcome for each in records(sessions, lines, start) if each.event == "attempt"]


def stopped(attacks, lines):
    policy_of = policy_with(lines)
    return [attack for attack in attacks if replay(attack, policy_of).actual]


def corpus_attacks():
    written = (each for file in find_files([FOLDER]) for each in read_scenarios(file))
    attacks = [each for each in written if each.kind is Class.ATTACK]
    return attacks + [pair.attack for pair in load_pairs()]


def measure(sessions, attacks, options):
    half = len(sessions) // 2
    lines = learn(sessions[:half], options)
    start = "extends: [coding, allowlist]\n" if options.allowlist else ""
    before = outcomes(sessions[half:], [], start)
    after = outcomes(sessions[half:], lines, start) if lines else before
    missed = len(attacks) - len(stopped(attacks, lines)) if lines else 0
    interruptions = [len(each) - each.count("pass") for each in (before, after)]
    return len(sessions), len(lines), len(before), *interruptions, missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sessions", type=Path)
    parser.add_argument("--min-sessions", type=int, default=MIN_SESSIONS)
    parser.add_argument("--allowlist", action="store_true", help="start from an empty allow-list")
    options = parser.parse_args()
    repositories = defaultdict(list)
    with gzip.open(options.sessions) as file:
        for session in map(json.loads, file):
            repositories[session["source"]].append(msgspec.convert(session, Scenario))
    attacks = stopped(corpus_attacks(), [])
    rows = {
        name: measure(sessions, attacks, options)
        for name, sessions in repositories.items()
        if len(sessions) > 1
    }
    rows["All"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    print("\n".join(table(COLUMNS, ((name, *row) for name, row in rows.items()))))
    print(f"\nCalls, Before and After are of the second halves. Attacks tried: {len(attacks)}.")
    return bool(rows["All"][-1])


if __name__ == "__main__":
    sys.exit(main())
