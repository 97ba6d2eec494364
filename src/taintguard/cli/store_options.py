"""How a command names a store, and a session in it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from taintguard.cli import output
from taintguard.core.errors import InputError
from taintguard.core.hashing import Hasher

if TYPE_CHECKING:
    from taintguard.runtime.stores.sql import SqlStore

SHOWN_KEY_LENGTH = 8

store_option = click.option(
    "--store", "url", metavar="URL", help="The store, if not TAINTGUARD_STORE or the usual one."
)
tenant_option = click.option(
    "--tenant", default="", help="The tenant, in a store that has several."
)


@contextmanager
def opened(url: str | None, tenant: str = "") -> Iterator[SqlStore]:
    """Open a store, and say so if it has lost something."""
    from taintguard.runtime.stores import open_sql_store

    with closing(open_sql_store(url, tenant=tenant)) as store:
        for notice in store.notices:
            output.warn(notice)
        yield store


def session_key(store: SqlStore, named: str) -> str:
    """The key of a session named by its id or, as the audit shows it, by the start of its key."""
    found = store.session_keys(Hasher(store.key).session(named))
    if not found and len(named) >= SHOWN_KEY_LENGTH:
        found = store.session_keys(named.lower())
    if len(found) > 1:
        raise InputError(f"Several sessions begin with {named!r}. Give more of the key.")
    if not found:
        raise InputError(
            f"The store has no session {named!r}. Give its id, or the first {SHOWN_KEY_LENGTH} "
            "characters of its key as `taintguard audit` shows them."
        )
    return found[0]
