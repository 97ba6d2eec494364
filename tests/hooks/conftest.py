import pytest

from tests.support.guard import Guard


@pytest.fixture
def guard(tmp_path):
    with Guard(tmp_path) as guard:
        yield guard
