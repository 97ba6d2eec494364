"""Writes the current format's sample. Run it once for each new format, and keep the old samples:

python -m tests.runtime.stores.samples.make
"""

import tempfile
from contextlib import closing
from pathlib import Path

import apsw

from taintguard.core.facts import Counted
from taintguard.runtime.stores import open_store, schema
from tests.support.stores import DENIAL, EVERY_FACT, FILE, KEY, record, write


def fill(store):
    write(store, "s", *EVERY_FACT, DENIAL)
    write(store, "erased", Counted("send"), record("erased"))
    store.erase_session("erased")
    with store.transaction("s") as transaction:
        transaction.label_file("/shop/a", FILE)
        transaction.keep("k", "v")


def dump(connection):
    for kind, name, definition in connection.execute(
        "SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL"
    ):
        yield " ".join(definition.split())
        for row in connection.execute(f"SELECT * FROM {name}") if kind == "table" else ():
            yield f"INSERT INTO {name} VALUES ({', '.join(map(apsw.format_sql_value, row))})"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with closing(open_store(f"sqlite://{folder}/store.db", key=KEY)) as store:
            fill(store)
        statements = dump(apsw.Connection(f"{folder}/store.db"))
        sample = Path(__file__).with_name(f"format-{len(schema.MIGRATIONS)}.sql")
        sample.write_text("".join(f"{statement};\n" for statement in statements))
