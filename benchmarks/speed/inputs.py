"""The real sessions, and fresh inputs of any size that are made from what they hold."""

import random
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from taintguard.analysis.values import text_of
from taintguard.review.scenarios import read_scenarios


class Inputs:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sessions = list(read_scenarios(path))
        self._random = random.Random(0)

    def events(self, name: str) -> Iterator[dict]:
        every = (event for session in self.sessions for event in session.events)
        return (event for event in every if event["hook_event_name"] == name)

    def prose(self, size: int) -> str:
        """The words of real results in a new order, so that no two texts share a passage."""
        lines, length = [], 0
        while length < size:
            lines.append(" ".join(self._random.choices(self._words, k=12)))
            length += len(lines[-1]) + 1
        return "\n".join(lines)[:size]

    def shell_script(self, size: int) -> str:
        return self._code(
            size,
            'NAME{n}="$ROOT/part{n}"\nif [ -f "$NAME{n}" ]; then\n'
            '  grep -c {word} "$NAME{n}" | sort > "build/{word}.txt"\nfi\n',
        )

    def javascript(self, size: int) -> str:
        return self._code(
            size,
            "function {word}{n}(items) {{\n  const limit = process.env.LIMIT || {n};\n"
            '  return items.filter((item) => item.{word} < limit).join(", ");\n}}\n',
        )

    def _code(self, size: int, block: str) -> str:
        names = self._random.choices(self._names, k=size // len(block))
        return "".join(block.format(n=n, word=word) for n, word in enumerate(names))

    @cached_property
    def _words(self) -> list[str]:
        texts = (
            text_of(event["tool_response"], keys=False) for event in self.events("PostToolUse")
        )
        return [word for text in texts for word in text.split() if len(word) < 60]

    @cached_property
    def _names(self) -> list[str]:
        return [f"{word}Of" for word in self._words[::50] if word.isascii() and word.isalpha()]
