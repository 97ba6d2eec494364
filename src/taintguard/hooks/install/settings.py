"""Editing an agent's JSON settings file without losing anything of the user's."""

from __future__ import annotations

import codecs
import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from taintguard.core.errors import InputError

BACKUP_SUFFIX = ".before-taintguard"


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._bytes = path.read_bytes() if path.exists() else b""
            self._text = self._bytes.decode("utf-8-sig")
            settings = json.loads(self._text) if self._text.strip() else {}
        except OSError as error:
            raise InputError(f"{path} can't be read: {error.strerror}.") from None
        except (ValueError, RecursionError) as error:
            raise self.unfit(f"is not valid JSON ({error})") from None
        if not isinstance(settings, dict):
            raise self.unfit("must hold a JSON object")
        self.settings: dict[str, Any] = settings

    def unfit(self, fault: str) -> InputError:
        return InputError(f"{self.path} {fault}. It was not changed; mend it and try again.")

    def save(self, settings: dict[str, Any], *, backup: bool, private: bool = False) -> None:
        """Replaces the file in one step, or the file that it links to."""
        if settings == self.settings:
            return
        target = self.path.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if backup and self._bytes:
                shutil.copy2(target, f"{self.path}{BACKUP_SUFFIX}")
            mode = target.stat().st_mode & 0o777 if target.exists() else 0o644
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, target.name)
                with draft.open("wb") as file:
                    file.write(self._in_own_style(settings))
                    file.flush()
                    os.fsync(file.fileno())
                draft.chmod(mode & 0o700 if private else mode)
                draft.replace(target)
        except OSError as error:
            raise InputError(f"{self.path} can't be written: {error.strerror}.") from None

    def _in_own_style(self, settings: dict[str, Any]) -> bytes:
        indent = re.search(r"\n([ \t]+)\S", self._text)
        text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
        if "\r\n" in self._text:
            text = text.replace("\n", "\r\n")
        mark = codecs.BOM_UTF8 if self._bytes.startswith(codecs.BOM_UTF8) else b""
        return mark + text.encode(errors="backslashreplace")
