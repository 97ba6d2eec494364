"""Reading an agent's settings files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from taintguard.proxy.wrapping.documents import Jsonc, Toml


class Settings:
    """Several files, of which a later one overrules an earlier. A misshapen value is absent."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.layers: dict[Path, Any] = {}
        self.unreadable: list[Path] = []
        """The cause is not kept, since a parser's message can quote a token."""
        for path in paths:
            kind = Toml if path.suffix == ".toml" else Jsonc
            try:
                if path.is_file():
                    self.layers[path] = kind(path.read_text("utf-8-sig")).data
            except OSError, ValueError, TOMLKitError, RecursionError:
                self.unreadable.append(path)

    def values(self, *keys: str) -> list[Any]:
        found = list(self.layers.values())
        for key in keys:
            found = [each[key] for each in found if isinstance(each, dict) and key in each]
        return found

    def flag(self, *keys: str, default: bool = False) -> bool:
        return next((v for v in reversed(self.values(*keys)) if isinstance(v, bool)), default)

    def choice(self, *keys: str, among: tuple[str, ...]) -> str:
        """The first of `among` is the default."""
        return next((v for v in reversed(self.values(*keys)) if v in among), among[0])

    def texts(self, *keys: str) -> list[str]:
        """The lists of every file, joined."""
        lists = (each for each in self.values(*keys) if isinstance(each, list))
        return [text for each in lists for text in each if isinstance(text, str)]
