import re
from decimal import Decimal

import pytest

from taintguard.core.errors import PolicyConfigError
from taintguard.policy.rules import In, Matches, Max, Min, Predicate, Present, combined

NAN, INF = float("nan"), float("inf")


@pytest.mark.parametrize(
    ("rule", "good", "bad"),
    [
        (
            Max("v", 1000),
            [0, 1000, 999.5, "1,000", " 12 ", Decimal("1000.0")],
            [1000.01, "1,001", "1,5", -1e9, NAN, "nan", "sNaN", INF, 10**400, True, "x", [1], None],
        ),
        (Max("v", 0.1), [0.1, "0.1"], ["0.1000001", 1 << 200_000]),
        (Max("v", 5, signed=True), [-9], [6, -INF]),
        (Max("v", 5, optional=True), [None], [6]),
        (Min("v", 1), [1, 10**400], [0, NAN, INF, "1e-999999999", None]),
        (In("v", "111-1"), ["111-1"], ["11", "1", None]),
        (In("v", {1, "2"}), [1, "1", 2, 1.0], [True, [1], {"a": 1}, 10**5000]),
        (In("v", iter(["a"])), ["a", "a"], ["b"]),
        (In("v", ctx="one"), ["111-1"], ["11"]),
        (In("v", ctx="absent"), [], ["a"]),
        (Matches("v", r"\d{3}"), ["123", None], ["1234", "a123", "123\n", 123]),
        (Matches("v", r"^\d+$"), ["1"], ["1\n", "1\nx"]),
        (Matches("v", r"@acme\.example$"), ["a@acme.example"], ["a@acme.example.evil.test"]),
        (Matches("v", r"^https://a\.example/"), ["https://a.example/x"], ["x https://a.example/"]),
        (Matches("v", re.compile(r"a\w", re.I | re.A)), ["Ab"], ["aé"]),
        (Matches("v", r"(a|aa)+"), ["aaa"], ["a" * 200 + "!"]),
        (Present("v"), [0, False, "x"], [None, ""]),
        (Predicate(lambda args, _: 1 / args["v"] > 0), [1], [-1, 0]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_rule(rule, good, bad):
    def passes(value):
        return rule.check({"v": value}, {"one": "111-1"}) is None

    assert [at for at, value in enumerate(good) if not passes(value)] == []
    assert [at for at, value in enumerate(bad) if passes(value)] == []


def test_every_value_at_a_path_is_checked():
    rule = Max("order.total", 10)
    assert rule.check({"order": {"total": 3}}, {}) is None
    assert rule.check({"order": [{"total": 3}, {"total": 11}]}, {})
    assert rule.check({"order": {"total": 3}, "order.total": 11}, {})


def test_a_min_says_how_low_a_max_may_go():
    rules = combined([Max("v", 5), Min("v", -5)])
    assert [rule.check({"v": -3}, {}) for rule in rules] == [None, None]


def test_messages_do_not_repeat_the_value():
    rules = [Max("v", 1), In("v", ["a"]), Matches("v", "a"), Predicate(lambda a, _: {}[a["v"]])]
    assert all("4321" not in rule.check({"v": "4321"}, {}) for rule in rules)


async def later(args, context):
    return False


@pytest.mark.parametrize(
    "make",
    [
        lambda: Max("v", NAN),
        lambda: Max(5, "v"),
        lambda: In("v"),
        lambda: In("v", ["a"], "b"),
        lambda: Matches("v", "("),
        lambda: Matches("v", "((a{1000}){1000}){1000}"),
        lambda: Predicate("label"),
        lambda: Predicate(later),
    ],
)
def test_a_set_up_mistake_raises_at_set_up(make):
    with pytest.raises(PolicyConfigError):
        make()
