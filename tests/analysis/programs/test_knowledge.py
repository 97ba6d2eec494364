"""Every built-in description is well formed, and does what its examples say."""

from collections import Counter
from typing import get_args

import pytest

from taintguard.analysis.programs.catalogue import built_in, built_in_names
from taintguard.analysis.programs.description import ReaderName
from taintguard.analysis.programs.examples import check_example, examples_of
from taintguard.analysis.programs.readers import READERS
from tests.support.analysis import context

NAMES = list(built_in_names())
EXAMPLES = dict(example for name in NAMES for example in examples_of(built_in(name)))


@pytest.mark.parametrize("command", EXAMPLES)
def test_example(command):
    assert check_example(context(), command, EXAMPLES[command]) == ""


def test_every_description_has_an_example():
    assert [name for name in NAMES if not built_in(name).examples] == []


def test_no_program_is_described_twice():
    assert [name for name, count in Counter(NAMES).items() if count > 1] == []


def test_every_reader_can_be_named():
    assert set(READERS) == set(get_args(ReaderName)) - {""}
