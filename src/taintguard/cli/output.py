"""How every command prints. Recorded text stays text: it is never markup or a terminal escape."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

OUTCOME_STYLES = {"pass": "green", "ask": "yellow", "deny": "bold red"}
_PIPE_WIDTH = 200
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def printable(value: object) -> str:
    """One line, with control and invisible characters spelled out."""
    shown = str(value)
    if shown.isprintable():
        return shown
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in shown)


def text(value: object, style: str = "") -> Text:
    from rich.text import Text

    return Text(printable(value), style)


def outcome(value: object) -> Text:
    return text(value, OUTCOME_STYLES.get(str(value), ""))


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = max(made.width, _PIPE_WIDTH)
    return made


def table(columns: Sequence[str], rows: Iterable[Iterable[object]], *, title: str = "") -> Table:
    """A cell is anything printable, or styled by `text` or `outcome`."""
    from rich.table import Table
    from rich.text import Text

    made = Table(title=text(title, "bold") or None, title_justify="left", box=None, pad_edge=False)
    for column in columns:
        made.add_column(text(column), overflow="fold")
    for row in rows:
        made.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return made


def print_table(
    columns: Sequence[str], rows: Iterable[Iterable[object]], *, title: str = ""
) -> None:
    console().print(table(columns, rows, title=title))


def say(message: object, style: str = "") -> None:
    """Print one line, which is never wrapped."""
    console().print(text(message, style), soft_wrap=True)


def warn(message: object) -> None:
    console(stderr=True).print(text(message, "yellow"), soft_wrap=True)


def print_json(value: Mapping[str, object]) -> None:
    """Print one line of JSON Lines, in ASCII."""
    click.echo(json.dumps(value))


def report(as_json: bool, *lines: str, **fields: object) -> None:
    """Say what a command did: as sentences, or as one JSON object that also holds them."""
    if as_json:
        print_json({**fields, "message": " ".join(lines)})
    else:
        for line in lines:
            say(line)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


class _Duration(click.ParamType[float]):
    name = "duration"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        if isinstance(value, int | float):
            return float(value)
        found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", str(value).strip().lower())
        if not found:
            self.fail(f"{value!r} is not a duration. Write 90s, 15m, 2h, 7d or 4w.", param, ctx)
        return float(found[1]) * _UNIT_SECONDS[found[2]]


DURATION = _Duration()
"""A parameter type that gives seconds."""

since_option = click.option("--since", type=DURATION, help="Only the last 15m, 2h, 7d...")
