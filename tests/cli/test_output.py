import click
import pytest

from taintguard.cli import output

HOSTILE = "[red]x[/] :smile: \x1b[2J\x9b\u202e\r\n\udc80"


@pytest.mark.parametrize(
    "show", [output.say, lambda text: output.print_table([text], [[text]], title=text)]
)
def test_recorded_text_stays_text(capsys, show):
    show(HOSTILE)
    printed = capsys.readouterr().out
    assert r"[red]x[/] :smile: \x1b[2J\x9b\u202e\r\n\udc80" in printed
    assert printed.replace("\n", "").isprintable()


def test_ordinary_text_is_unchanged():
    assert output.printable("café ไทย 日本") == "café ไทย 日本"


@pytest.mark.parametrize(("text", "seconds"), [("90s", 90), ("1.5H", 5400), (" 2 w", 1209600)])
def test_durations(text, seconds):
    assert output.DURATION.convert(text, None, None) == seconds


@pytest.mark.parametrize("text", ["", "2", "-1h", "h", "1y", "9" * 400 + "d"])
def test_bad_durations(text):
    with pytest.raises(click.BadParameter, match="not a duration"):
        output.DURATION.convert(text, None, None)
