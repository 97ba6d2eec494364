"""The examples and the manual's code, run as they are written."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "invoice_assistant",
            ["Without.* 15,200", "With .* 20,000", "tainted_argument.*read_mail"],
        ),
        ("openai_loop", ["Asked, and refused.*read_ticket", "Mailed ana@acme.example", "Done"]),
    ],
)
def test_an_example(capsys, name, lines):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    for pattern, line in zip(lines, capsys.readouterr().out.splitlines(), strict=True):
        assert re.match(pattern, line)


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual, names = (ROOT / "docs" / "library.md").read_text(), {"__name__": "manual"}
    blocks = re.findall(r"^```(python|yaml)\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    for language, text in blocks:
        if language == "yaml":
            Path("tools.yaml").write_text(text)
        else:
            exec(text, names)
    assert {"guard", "middleware", "capability", "options"} <= names.keys()
