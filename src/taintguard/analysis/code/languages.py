"""Which language a file is in."""

import re
from functools import cache

from taintguard import knowledge

_SHEBANG = re.compile(r"\ufeff?#![ \t]*\S*?(?:env[ \t]+(?:-\S+[ \t]+)*)?([a-z-]+)[\d.]*(?!\S)")


@cache
def _languages() -> dict[str, dict[str, str]]:
    listed = knowledge.load("code/languages.yaml", dict[str, dict[str, str]])
    return {
        clue: {word: language for language, words in table.items() for word in words.split()}
        for clue, table in listed.items()
    }


def language_of(path: str, text: str) -> str:
    """Empty for a file that is not code."""
    known = _languages()
    shebang = _SHEBANG.match(text[:200])
    name = path.rpartition("/")[2]
    return (
        (known["programs"].get(shebang[1]) if shebang else None)
        or known["names"].get(name)
        or known["extensions"].get(name.rpartition(".")[2].lower() if "." in name else "", "")
    )
