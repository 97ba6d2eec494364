"""Reads policy files, and loads those that a caller names."""

import os
import re

import msgspec

from taintguard.core.errors import PolicyConfigError
from taintguard.core.policy import Policy
from taintguard.policy.document import MAX_BYTES, Document, read_document
from taintguard.policy.entries import Folders
from taintguard.policy.format import AllowlistFile, PolicyFile, Preset
from taintguard.policy.layers import Layers, read_preset
from taintguard.policy.names import suggestion

USER_FILE = "policy.yaml"
PROJECT_FILE = ".taintguard.yaml"
ALLOWLIST_FILE = "guardrail-allowlist.json"

_ESCAPES = re.compile(rb"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
PROJECT_FILES = (ALLOWLIST_FILE, PROJECT_FILE)

type File = str | os.PathLike[str]


def load_policy(
    *files: File, default: str = Preset.CODING, root: str = "", home: str = ""
) -> Policy:
    """Lay presets and files over each other, in order. Each is free to loosen those before it.

    The first extends `default` unless it has an `extends` key. Path patterns are relative to
    `root` and `home`. Raises `PolicyConfigError`, with the file and line of each problem.
    """
    documents = [open_document(file) for file in files]
    layers = stack(documents, Folders(home or home_folder(), root), Preset(default))
    if problems := [*(p for each in documents for p in each.problems), *layers.problems]:
        raise PolicyConfigError("\n".join(map(str, problems)))
    return layers.policy


def stack(documents: list[Document[PolicyFile]], folders: Folders, default: Preset) -> Layers:
    layers = Layers(folders)
    if not documents or documents[0].content.extends is None:
        layers.extend([default])
    for document in documents:
        if isinstance(document.file, Preset):
            layers.extend([document.file])
        else:
            layers.add(document)
    return layers


def open_document(file: File) -> Document[PolicyFile]:
    """A preset by its name, or a file by its path."""
    if file in tuple(Preset):
        return read_preset(Preset(str(file)))
    path = os.path.expanduser(file)
    try:
        return parse(path, read_bytes(path))
    except OSError as error:
        hint = suggestion(path, Preset) or f" Name a file or a preset: {', '.join(Preset)}."
        raise PolicyConfigError(f"Can't read {path}: {error.strerror}.{hint}") from error


def read_bytes(path: str) -> bytes:
    """Read no more than shows that a file is too big, and never wait on a pipe or a device."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(0, "It is not a regular file")
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def parse(path: str, content: bytes) -> Document[PolicyFile]:
    """A policy, or the policy that an allow-list file amounts to."""
    if not path.lower().endswith(".json"):
        return read_document(path, content, PolicyFile)
    content = _ESCAPES.sub(_as_yaml, content)
    if os.path.basename(path) != ALLOWLIST_FILE:
        policy = read_document(path, content, PolicyFile)
        rest = msgspec.structs.replace(policy.content, allow=(), deny_reason_shown_to_agent=None)
        if rest != PolicyFile():
            return policy
    listed = read_document(path, content, AllowlistFile)
    file = PolicyFile(
        extends=(Preset.ALLOWLIST,),
        allow=listed.content.allow,
        deny_reason_shown_to_agent=listed.content.deny_reason_shown_to_agent,
    )
    return Document(path, file, listed.problems, listed.nodes)


def _as_yaml(escape: re.Match[bytes]) -> bytes:
    """JSON is YAML, but for a character that is escaped as a surrogate pair."""
    return b"\\U%08x" % ord(msgspec.json.decode(b'"%s"' % escape[0]))


def home_folder() -> str:
    return os.path.realpath(os.path.expanduser("~"))
