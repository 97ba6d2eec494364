"""Editing an agent's settings file without losing anything of the user's."""

import codecs
import json
import re
import shutil
from pathlib import Path
from typing import Any

from taintguard import saving
from taintguard.core.errors import InputError

BACKUP_SUFFIX = ".before-taintguard"


class UsersFile:
    """A file that the user keeps, as it was when it was opened."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.content = path.read_bytes() if path.exists() else b""
            self.text = self.content.decode("utf-8-sig")
        except OSError as error:
            raise InputError(f"{path} can't be read: {error.strerror}.") from None
        except ValueError:
            raise self.unfit("is not in UTF-8") from None

    def unfit(self, fault: str) -> InputError:
        return InputError(f"{self.path} {fault}. It was not changed; mend it and try again.")

    def replace(self, text: str, *, backup: bool, private: bool = False) -> None:
        """Its mode and its byte order mark are kept."""
        if text == self.text:
            return
        target = self.path.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if backup and self.content:
                shutil.copy2(target, f"{self.path}{BACKUP_SUFFIX}")
            mode = target.stat().st_mode & 0o777 if target.exists() else 0o644
        except OSError as error:
            raise InputError(f"{self.path} can't be written: {error.strerror}.") from None
        mark = codecs.BOM_UTF8 if self.content.startswith(codecs.BOM_UTF8) else b""
        content = mark + text.encode(errors="backslashreplace")
        saving.save(self.path, content, mode & 0o700 if private else mode)


class SettingsFile(UsersFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        try:
            settings = json.loads(self.text) if self.text.strip() else {}
        except (ValueError, RecursionError) as error:
            raise self.unfit(f"is not valid JSON ({error})") from None
        if not isinstance(settings, dict):
            raise self.unfit("must hold a JSON object")
        self.settings: dict[str, Any] = settings

    def save(self, settings: dict[str, Any], *, backup: bool, private: bool = False) -> None:
        if settings != self.settings:
            self.replace(self._in_own_style(settings), backup=backup, private=private)

    def _in_own_style(self, settings: dict[str, Any]) -> str:
        indent = re.search(r"\n([ \t]+)\S", self.text)
        text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n") if "\r\n" in self.text else text
