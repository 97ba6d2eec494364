"""What the user has chosen to trust: destinations, and the content of a project's policy."""

import fcntl
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from taintguard import places
from taintguard.core.errors import InputError, StoreError
from taintguard.policy.loading import (
    ALLOWLIST_FILE,
    PROJECT_FILE,
    PROJECT_FILES,
    open_document,
    read_bytes,
)
from taintguard.saving import save

_ALWAYS = ""


class Trust(msgspec.Struct):
    destinations: dict[str, list[str]] = {}
    """By project root. Those under the empty root hold in every project."""
    policies: dict[str, str] = {}
    """The digest of the content that was trusted, by the file's path."""

    def destinations_for(self, root: str) -> tuple[str, ...]:
        return tuple(
            d for key in {_ALWAYS: 0, _key(root): 0} for d in self.destinations.get(key, ())
        )

    def covers(self, path: str, content: bytes) -> bool:
        return self.policies.get(path) == _digest(content)


def trust_file() -> str:
    return os.path.join(places.state_folder(), "trust.json")


def project_files(root: str) -> list[str]:
    return [os.path.join(_key(root), name) for name in PROJECT_FILES if root]


def read_trust() -> Trust:
    path = trust_file()
    try:
        return msgspec.json.decode(Path(path).read_bytes(), type=Trust)
    except FileNotFoundError:
        return Trust()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise StoreError(
            f"{path} can't be read ({error}), so nothing in it is trusted. "
            "Delete it, and run `taintguard trust` again."
        ) from error


def trust_destination(destination: str, root: str = _ALWAYS) -> None:
    """Vouch for a destination in the project at `root` or, with none, always."""
    if not destination.strip():
        raise InputError("The destination is empty. Name a host, a repository or an address.")
    with _editing() as trust:
        listed = trust.destinations.setdefault(_key(root), [])
        if destination not in listed:
            listed.append(destination)


def untrust_destination(destination: str, root: str = _ALWAYS) -> bool:
    """Take that back, and say whether it was trusted."""
    with _editing() as trust:
        listed = trust.destinations.get(_key(root), [])
        if found := destination in listed:
            listed.remove(destination)
    return found


def trust_policy(root: str) -> list[str]:
    """Let a project's policy and allow-list loosen, as they now stand. Returns their paths."""
    paths = [path for path in project_files(root) if os.path.lexists(path)]
    if not paths:
        raise InputError(f"{root} has no {PROJECT_FILE} or {ALLOWLIST_FILE} to trust.")
    if problems := [problem for path in paths for problem in open_document(path).problems]:
        raise InputError(f"{problems[0]} Mend that, and then trust the policy.")
    with _editing() as trust:
        trust.policies.update({path: _digest(read_bytes(path)) for path in paths})
    return paths


def untrust_policy(root: str) -> list[str]:
    """Take that back. Returns the paths that were trusted."""
    with _editing() as trust:
        return [path for path in project_files(root) if trust.policies.pop(path, None)]


@contextmanager
def _editing() -> Iterator[Trust]:
    """One writer at a time, and a reader sees the old file or the new one."""
    path = trust_file()
    try:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        with open(f"{path}.lock", "wb", opener=_privately) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            trust = read_trust()
            yield trust
            save(Path(path), msgspec.json.format(msgspec.json.encode(trust)))
    except OSError as error:
        raise StoreError(f"Can't write {path}: {error.strerror}. Check its folder.") from error


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _key(root: str) -> str:
    return root and os.path.realpath(root)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
