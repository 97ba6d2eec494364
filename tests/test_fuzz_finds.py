"""What fuzzing has found, and that the fuzzer's readers would notice more of it."""

import pytest

from benchmarks.fuzz_readers import READERS, check
from benchmarks.fuzz_seeds import seeds
from taintguard.runtime import monitor


@pytest.fixture(scope="module")
def examples():
    return seeds()


@pytest.mark.parametrize("reader", READERS)
def test_a_failure_that_the_guard_turns_into_a_refusal_counts(reader, examples, monkeypatch):
    def fail(*arguments):
        raise ZeroDivisionError

    def check_examples():
        for example in examples[reader][-20:]:
            check(reader, example.encode())

    check_examples()
    monkeypatch.setattr(monitor.attempts, "decide", fail)
    with pytest.raises(ZeroDivisionError):
        check_examples()
