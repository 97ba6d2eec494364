"""Rules about a call's arguments. A field is a dotted path, and no message repeats a value."""

import dataclasses
import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal, InvalidOperation
from enum import Enum
from numbers import Integral, Real
from typing import Any

from taintguard.analysis.values import MAX_INTEGER_BITS, select
from taintguard.core.errors import PolicyConfigError
from taintguard.policy.patterns import Pattern

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Rule(ABC):
    @property
    def name(self) -> str:
        return type(self).__name__

    @abstractmethod
    def check(self, args: Mapping[str, Any], context: Mapping[str, Any]) -> str | None:
        """Say what is wrong, or return `None`."""


@dataclass(frozen=True)
class FieldRule(Rule):
    """A rule that every value at one path must meet."""

    field: str

    def __post_init__(self) -> None:
        if not isinstance(self.field, str) or not self.field:
            raise PolicyConfigError(f"{type(self).__name__} needs the name of an argument first.")

    @property
    def name(self) -> str:
        return f"{type(self).__name__}({self.field})"

    def check(self, args: Mapping[str, Any], context: Mapping[str, Any]) -> str | None:
        try:
            values = select(args, self.field)
            faults = (self._fault(value, context) for value in values)
            fault = next(filter(None, faults), None) if values else self._missing()
        except Exception as error:  # any object can be an argument, and a failure never passes
            fault = f"could not be checked ({type(error).__name__})"
        return fault and f"`{self.field}` {fault}."

    def _missing(self) -> str | None:
        return "is missing"

    @abstractmethod
    def _fault(self, value: object, context: Mapping[str, Any]) -> str | None: ...


@dataclass(frozen=True)
class _Bound(FieldRule):
    limit: float | Decimal
    _: KW_ONLY
    optional: bool = False
    """Whether the argument may be left out."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if _number(self.limit) is None:
            raise PolicyConfigError(f"The limit of {self.name} must be a finite number.")

    def _missing(self) -> str | None:
        return None if self.optional else super()._missing()

    def _fault(self, value: object, context: Mapping[str, Any]) -> str | None:
        number, limit = _number(value), _number(self.limit)
        if number is None or limit is None:
            return "must be a finite number"
        return self._beyond(number, limit)

    @abstractmethod
    def _beyond(self, number: Decimal, limit: Decimal) -> str | None: ...


@dataclass(frozen=True)
class Max(_Bound):
    """At most `limit`. Not negative either, unless it is `signed` or its policy has a `Min`."""

    _: KW_ONLY
    signed: bool = False

    def _beyond(self, number: Decimal, limit: Decimal) -> str | None:
        if number > limit:
            return f"must be at most {self.limit}"
        return "must not be negative" if number < 0 < limit and not self.signed else None


@dataclass(frozen=True)
class Min(_Bound):
    """At least `limit`."""

    def _beyond(self, number: Decimal, limit: Decimal) -> str | None:
        return f"must be at least {self.limit}" if number < limit else None


@dataclass(frozen=True)
class In(FieldRule):
    """One of `values`, or of those under the key `ctx` in the session's context."""

    values: Iterable[Any] | None = None
    ctx: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.values is None) == (self.ctx is None):
            raise PolicyConfigError(f"Give {self.name} either `values` or `ctx`.")
        if self.values is not None:
            object.__setattr__(self, "values", _choices(self.values))

    def _fault(self, value: object, context: Mapping[str, Any]) -> str | None:
        allowed = self.values if self.ctx is None else context.get(self.ctx)
        if allowed is None:
            return f"can't be checked, since the session's context has no `{self.ctx}`"
        if any(_same(value, choice) for choice in _choices(allowed)):
            return None
        return "is not one of the allowed values"


@dataclass(frozen=True)
class Matches(FieldRule):
    """Text, if it is given, that fits `pattern` as a whole."""

    pattern: str | re.Pattern[str]
    compiled: Pattern = dataclasses.field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "compiled", Pattern(self.pattern))

    def _missing(self) -> None:
        return None

    def _fault(self, value: object, context: Mapping[str, Any]) -> str | None:
        if not isinstance(value, str):
            return "must be text"
        return None if self.compiled.matches(value) else "does not have the required form"


@dataclass(frozen=True)
class Present(FieldRule):
    """Given, and not empty text."""

    def _fault(self, value: object, context: Mapping[str, Any]) -> str | None:
        return "is empty" if isinstance(value, str) and not value else None


@dataclass(frozen=True)
class Predicate(Rule):
    """`fn(args, context)` returns something true."""

    fn: Callable[[Any, Any], object]
    label: str = "Predicate"
    message: str = ""

    def __post_init__(self) -> None:
        if not callable(self.fn) or inspect.iscoroutinefunction(self.fn):
            raise PolicyConfigError(f"{self.label} needs a plain function of `args` and `context`.")

    @property
    def name(self) -> str:
        return self.label if self.label == "Predicate" else f"Predicate({self.label})"

    def check(self, args: Mapping[str, Any], context: Mapping[str, Any]) -> str | None:
        try:
            verdict = self.fn(args, context)
            if inspect.isawaitable(verdict):
                return f"{self.label} could not be checked, since it must be awaited."
            return None if verdict else self.message or f"The arguments do not meet {self.label}."
        except Exception as error:  # its text could repeat a value
            return f"{self.label} could not be checked ({type(error).__name__})."


def combined(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules of one policy, in which a `Min` says how low its field's `Max` may go."""
    rules = tuple(rules)
    floored = {rule.field for rule in rules if isinstance(rule, Min)}
    return tuple(
        dataclasses.replace(r, signed=True) if isinstance(r, Max) and r.field in floored else r
        for r in rules
    )


def _number(value: object) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        return None
    if isinstance(value, Integral):
        return Decimal(int(value)) if int(value).bit_length() <= MAX_INTEGER_BITS else None
    text = str(value).strip()
    try:
        number = Decimal(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _choices(values: object) -> tuple[object, ...]:
    """Text is one choice, not a choice of its parts."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        return (values,)
    return tuple(values)


def _same(value: object, choice: object) -> bool:
    value, choice = (each.value if isinstance(each, Enum) else each for each in (value, choice))
    if isinstance(value, bool) or isinstance(choice, bool):
        return value is choice
    return value == choice or str(value) == str(choice)
