"""A policy's regular expressions, none of which may take long to build or to run."""

import math
import re

import regex

from taintguard.core.errors import PolicyConfigError

MAX_SECONDS = 0.1
MAX_REPEATS = 20_000

_COUNTED = re.compile(r"(\)?)\{(\d{1,12})")
_PROBE_LENGTH = 3000


class Pattern:
    """Matches the whole of a text. One that is anchored at just one end leaves the other open."""

    def __init__(self, pattern: str | re.Pattern[str]) -> None:
        self.text = pattern.pattern if isinstance(pattern, re.Pattern) else pattern
        if not isinstance(self.text, str):
            raise PolicyConfigError("A pattern must be text or a compiled `re` pattern.")
        if _repeats(self.text) > MAX_REPEATS:
            raise PolicyConfigError(f"The pattern `{self.text}` repeats too much. Use `+` or `*`.")
        flags = re.RegexFlag(pattern.flags) if isinstance(pattern, re.Pattern) else re.NOFLAG
        starts = self.text.startswith(("^", r"\A"))
        ends = self.text.endswith(("$", r"\Z")) and not self.text.endswith(r"\$")
        before = "(?s:.*)" if ends and not starts else ""
        after = "(?s:.*)" if starts and not ends else ""
        try:
            self._compiled = regex.compile(
                f"{before}(?:{self.text}){after}" if before or after else self.text,
                sum(getattr(regex, str(flag.name)) for flag in flags),
            )
        except (regex.error, RecursionError, OverflowError) as error:
            raise PolicyConfigError(f"The pattern `{self.text}` is not valid: {error}.") from error

    def matches(self, text: str) -> bool:
        """Raises `TimeoutError` where it takes too long."""
        return self._compiled.fullmatch(text, timeout=MAX_SECONDS) is not None

    def is_slow(self) -> bool:
        """Whether a long near miss makes it run out of time. Not every slow pattern is found."""
        letters = sorted({*re.findall(r"\w", self.text)[:16], *"a1 ."})
        try:
            for letter in letters:
                self.matches(letter * _PROBE_LENGTH + "\n\0")
        except TimeoutError:
            return True
        return False


def _repeats(pattern: str) -> int:
    """A bound on how far counted repeats, which the compiler unrolls, can multiply."""
    counts = [(group, int(count) or 1) for group, count in _COUNTED.findall(pattern)]
    of_groups = math.prod(count for group, count in counts if group)
    return of_groups * max((count for group, count in counts if not group), default=1)
