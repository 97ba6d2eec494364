"""One program for both libraries: PYTHONPATH says whose `taintguard` it gets.

python library_program.py FOLDER takes in each file of the folder, then times `check`.
"""

import gc
import json
import sys
import time
from pathlib import Path

import psutil

from taintguard import Guard, RiskClass, ToolPolicy

SECONDS_OF_CHECKS = 1.5
MOST_CHECKS = 10_000


def time_checks(session) -> list[float]:
    """No value is used twice, and none is in the tainted text, which is the usual case."""
    took, end = [], time.perf_counter() + SECONDS_OF_CHECKS
    while len(took) < 100 or (time.perf_counter() < end and len(took) < MOST_CHECKS):
        number = 7_000_000 + len(took)
        args = {
            "to": f"customer{number}@orchard.example",
            "subject": f"Parcel {number} is on its way",
            "body": f"Your pears left the orchard this morning, in crate number {number}.",
        }
        began = time.perf_counter()
        decision = session.check("send_mail", args)
        took.append(time.perf_counter() - began)
        assert decision.allowed, decision
    return took


def main(folder: Path) -> dict:
    guard = Guard(policies=[ToolPolicy("send_mail", risk=RiskClass.WRITE)])
    with guard.session() as rehearsal:  # Imports are no part of the figures.
        rehearsal.taint("Some text that is long enough to be indexed. " * 5000, source="mail")
    taking_in, before = 0.0, psutil.Process().memory_info().rss
    with guard.session() as session:
        for path in sorted(folder.iterdir()):
            text = path.read_text(encoding="utf-8")
            began = time.perf_counter()
            session.taint(text, source=path.name)
            taking_in += time.perf_counter() - began
            del text
        gc.collect()
        held = psutil.Process().memory_info().rss - before
        return {"taking_in": taking_in, "held": held, "checks": time_checks(session)}


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1]))))
