"""Past sessions as transcripts, and the commands that read them."""

import json

from click.testing import CliRunner

from taintguard.cli import cli
from tests.support.claude_transcripts import called, returned, said, write_transcript

TOKEN = "ghp_" + "q7Zk2mVx9Lr4Tb8Nw3Hc6Yd1Pf5Gs0JaEu7K"
REFUSED = object()


def page(text="Some docs."):
    return "WebFetch", {"url": "https://react.dev/learn", "prompt": "Summarise."}, text


def run(command, output="ok"):
    return "Bash", {"command": command}, output


def transcript(path, *calls, cwd="/home/dev/shop"):
    rows = [said("Fix the checkout.", cwd=str(cwd))]
    for number, (tool, args, output) in enumerate(calls):
        rows.append(called(f"call-{number}", tool, args))
        rows += [] if output is REFUSED else [returned(f"call-{number}", output)]
    write_transcript(path, *rows)
    return path


def taintguard(*args):
    return CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)


def as_json(*args):
    result = taintguard(*args, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
