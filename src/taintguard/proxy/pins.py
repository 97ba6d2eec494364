"""What a server said of its tools at first sight, as keyed hashes in the store."""

import json
import secrets
from collections.abc import Mapping

from taintguard.core.hashing import Hasher
from taintguard.proxy.messages import Json
from taintguard.runtime.stores.base import Store

_DEFINING = ("title", "description", "inputSchema", "outputSchema", "annotations")
_NO_SESSION = "mcp-tools"


def definition(tool: Json) -> Json:
    return {field: tool[field] for field in _DEFINING if tool.get(field)}


def changed(store: Store, server: str, definitions: Mapping[str, object]) -> list[str]:
    """The names whose definition is not the first one seen. A new name is pinned."""
    hasher, found = Hasher(store.key), []
    with store.transaction(_NO_SESSION) as transaction:
        transaction.read(None)
        generation = transaction.recall(_generation_key(hasher, server)) or ""
        for name, value in definitions.items():
            key = f"mcp-tool:{hasher.hex(server, generation, name)}"
            digest = hasher.hex(json.dumps(value, sort_keys=True))
            first = transaction.recall(key)
            if first is None:
                transaction.keep(key, digest)
            elif first != digest:
                found.append(name)
    return found


def forget(store: Store, server: str) -> None:
    with store.transaction(_NO_SESSION) as transaction:
        transaction.read(None)
        transaction.keep(_generation_key(Hasher(store.key), server), secrets.token_hex(8))


def _generation_key(hasher: Hasher, server: str) -> str:
    return f"mcp-server:{hasher.hex(server)}"
