import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parents[2] / "examples" / "demo.py"


def test_the_key_leaks_only_without_the_guard(guard):
    story = subprocess.check_output([sys.executable, DEMO], text=True, env=guard.env)
    without, guarded = story.split("With TaintGuard")
    assert "The stranger has PAYMENT_API_KEY" in without
    assert "The stranger has" not in guarded
    assert (guarded.count("DENY"), guarded.count("ASK")) == (1, 0)
    assert f"With TaintGuard{guarded}" in (DEMO.parents[1] / "README.md").read_text()
