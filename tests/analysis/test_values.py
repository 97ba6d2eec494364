import dataclasses
import datetime
import enum
import uuid
from collections import deque, namedtuple
from decimal import Decimal
from pathlib import Path

import pydantic
import pytest

from taintguard.analysis import values
from taintguard.analysis.values import leaves, select
from taintguard.core.errors import InputError


class Colour(enum.Enum):
    RED = "red"


class Level(enum.IntEnum):
    HIGH = 3


@dataclasses.dataclass(slots=True)
class Letter:
    to: str
    pages: int


class Invoice(pydantic.BaseModel, extra="allow"):
    payee: str


class Plain:
    def __init__(self):
        self.path = "/srv/data"


class Slotted:
    __slots__ = "path"

    def __init__(self):
        self.path = "/srv/data"


class Masked(str):
    def __str__(self):
        return "***"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("text", ["text"]),
        (None, []),
        ({"to": ["a", ("b", {"c"})], 7: None}, ["to", "a", "b", "c", "7"]),
        (deque([True, 1.5, Decimal("988.7712")]), ["true", "1.5", "988.7712"]),
        ([b"ab", bytearray(b"c\xff"), memoryview(b"d")], ["ab", "c\ufffd", "d"]),
        (Path("/srv/data"), ["/srv/data"]),
        ([Colour.RED, Level.HIGH], ["red", "3"]),
        (Letter("bob", 2), ["bob", "2"]),
        (Invoice(payee="bob", note="now"), ["bob", "now"]),
        ([Plain(), Slotted()], ["/srv/data", "/srv/data"]),
        (namedtuple("Pair", "a b")("x", "y"), ["x", "y"]),
        (datetime.date(2027, 1, 4), ["2027-01-04"]),
        (ValueError("no such user"), ["no such user"]),
        (Masked("bob"), ["bob"]),
        ("\ud800", ["\ud800"]),
        ([len, int, dataclasses], []),
    ],
)
def test_leaves(value, expected):
    assert list(leaves(value)) == expected


def test_a_value_with_a_text_form_gives_it():
    assert str(uuid.UUID(int=5)) in list(leaves(uuid.UUID(int=5)))
    assert "https://a.example/" in list(leaves(pydantic.AnyUrl("https://a.example")))


def test_an_iterator_is_not_used_up():
    numbers = iter([1, 2])
    list(leaves(numbers))
    assert list(numbers) == [1, 2]


def test_a_cycle_is_read_once():
    loop = ["a"]
    loop += [loop, {"again": loop}]
    assert list(leaves(loop)) == ["a", "again"]
    assert select(loop, "again") == [loop]


def test_a_long_integer_is_spelt_out():
    assert list(leaves(10**5000)) == ["1" + "0" * 5000]


def test_a_value_past_a_limit_is_refused(monkeypatch):
    nested = []
    for _ in range(2000):
        nested = [nested]
    monkeypatch.setattr(values, "MAX_PARTS", 1000)
    for value, cause in [(nested, "deep"), (1 << 200_000, "bits"), (range(10**12), "parts")]:
        with pytest.raises(InputError, match=cause):
            list(leaves(value))
    with pytest.raises(InputError, match="parts"):
        select(range(10**12), "a")


@pytest.mark.parametrize(
    ("value", "path", "expected"),
    [
        ({"a": 1}, "a", [1]),
        ({"a": 1}, "b", []),
        ({"a": 1}, ".", [{"a": 1}]),
        ({"a": "text"}, "a.b", []),
        ({"a": [{"b": 1}, [{"b": 2}], {"c": 3}]}, "a.b", [1, 2]),
        ({"a.b": 1, "a": {"b": 2}}, "a.b", [1, 2]),
        ({"a.b": {"c": 1}}, "a.b.c", [1]),
        ({"letter": Letter("bob", 2)}, "letter.to", ["bob"]),
        ([Invoice(payee="bob")], "payee", ["bob"]),
    ],
)
def test_select(value, path, expected):
    assert select(value, path) == expected
