# ruff: noqa: E501
import pytest

from taintguard.analysis.code.graphql import mutations
from taintguard.analysis.code.sql import read_sql
from taintguard.analysis.flow import Flow
from taintguard.core.effects import Target, TargetKind
from tests.support.analysis import ROOT, brief, context

DATABASE = Target(TargetKind.HOST, "db.example")
LOSS = "delete db.example irreversible"


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select 'drop table a; ' -- ; drop table b", None),
        ("WITH a AS (SELECT 1) SELECT * FROM a FOR UPDATE; \\dt", None),
        ("select 1; /* x */ DROP TABLE a", LOSS),
        ("with a as (delete from b returning *) select * from a", LOSS),
        ("update a set b = 1", LOSS),
        ("update a set b = 1 where 1=1", LOSS),
        ("do $$ begin execute 'truncate a'; end $$", LOSS),
        ("update a set b = 1 where id = 2", "send db.example"),
        ("grant all on a to b", "send db.example release"),
        ("\\! cat .env", "read .env +secret"),
        ("copy a to program 'cat .env'", "read .env +secret"),
    ],
)
def test_sql(sql, expected):
    ctx = context()
    read_sql(ctx, Flow(sql), DATABASE, "psql")
    assert expected in brief(ctx.effects) if expected else not ctx.effects


def test_rows_are_private_and_untrusted():
    rows = read_sql(context(), Flow("select * from users"), DATABASE, "psql")
    assert {mark.label for mark in rows.marks} == {"private", "untrusted"}


def test_a_database_file_in_the_workspace_can_be_rebuilt():
    ctx = context()
    read_sql(ctx, Flow("drop table a"), Target(TargetKind.PATH, f"{ROOT}/a.db"), "sqlite3")
    assert brief(ctx.effects) == {"read a.db", "write a.db"}


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ('{ search(query: "mutation { a }") { id } } # mutation { b }', []),
        ("query A { a } mutation B($x: I = {a: 1}) { c: merge(a: $x) { id } close }", ["merge", "close"]),
        ("mutation { ...F } fragment F on Mutation { a }", None),
        ("mutation { a", None),
        ("\0", None),
    ],
)  # fmt: skip
def test_graphql(document, expected):
    assert mutations(document) == expected
