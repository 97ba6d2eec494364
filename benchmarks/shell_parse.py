"""Compares the shell parser with `shfmt` on recorded commands, and times the interpreter.

Usage: python benchmarks/shell_parse.py SESSIONS.jsonl.gz [--show]

The two agree on a command when they find the same simple commands, with the same words, and the
same redirects. No command is ever run.
"""

import argparse
import gzip
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from taintguard.analysis.analyser import READERS, blank_context
from taintguard.analysis.context import Script, TooComplexError
from taintguard.analysis.flow import HOLE, OPAQUE, Flow
from taintguard.analysis.shell import commands, read_shell
from taintguard.analysis.shell.escapes import unescape
from taintguard.analysis.shell.parser import parse
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.tree import Redirect
from taintguard.core.effects import Kind
from taintguard.core.policy import Policy
from taintguard.core.workspace import Workspace
from taintguard.runtime.machine import RecordedMachine

HOME, ROOT = "/home/dev", "/home/dev/project"


def recorded_commands(path):
    with gzip.open(path, "rt") as sessions:
        return [
            event["tool_input"]["command"]
            for session in sessions
            for event in json.loads(session)["events"]
            if event["hook_event_name"] == "PreToolUse" and event["tool_name"] == "Bash"
        ]


def our_reading(text):
    parsed = parse(text)
    return Counter([*commands(text), *our_redirects(parsed.body)]) if parsed.complete else None


def our_redirects(node):
    if isinstance(node, Redirect):
        heredoc = node.operator in ("<<", "<<-")
        yield ("redirect", node.descriptor, "" if heredoc else literal(node.target))
        yield from our_redirects(node.target)
    elif isinstance(node, tuple):
        for child in node:
            yield from our_redirects(child)


def their_reading(shfmt, text):
    command = [shfmt, "--to-json", "--language-dialect", "bash"]
    result = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    return None if result.returncode else Counter(their_items(json.loads(result.stdout), text))


def their_items(node, text):
    if isinstance(node, list):
        for child in node:
            yield from their_items(child, text)
    elif isinstance(node, dict):
        if node.get("Type") == "CallExpr" and node.get("Args"):
            yield tuple(map(their_word, node["Args"]))
        elif node.get("Type") == "DeclClause":
            yield (node["Variant"]["Value"], *map(their_assignment, node.get("Args", ())))
        for redirect in node.get("Redirs", ()):
            operator = text.encode()[redirect["OpPos"]["Offset"] :][:3]
            heredoc = operator.startswith(b"<<") and operator != b"<<<"
            descriptor = redirect.get("N", {}).get("Value", "")
            yield ("redirect", descriptor, "" if heredoc else their_word(redirect["Word"]))
        yield from their_items(list(node.values()), text)


def their_assignment(node):
    name = node.get("Name", {}).get("Value", "")
    sign = "" if node.get("Naked") else "+=" if node.get("Append") else "="
    return name + sign + (HOLE if "Array" in node else their_word(node.get("Value", {})))


def their_word(word, escapable="."):
    return "".join(their_part(part, escapable) for part in word.get("Parts", ()))


def their_part(part, escapable):
    value = part.get("Value", "")
    match part["Type"]:
        case "Lit":
            return re.sub(rf"\\\n|\\({escapable})", r"\1", value)
        case "SglQuoted":
            return unescape(value).partition("\0")[0] if part.get("Dollar") else value
        case "DblQuoted":
            return their_word(part, r'[$`"\\]')
    return HOLE


def interpret(text):
    """Whether the language alone leaves a command unknown, and the microseconds it takes."""
    readers = READERS._replace(command=lambda *_: OPAQUE, written=lambda *_: ())
    machine = RecordedMachine(HOME, {})
    workspace = Workspace(ROOT, HOME)
    ctx = replace(blank_context(Policy(), workspace, machine), readers=readers)
    start = time.thread_time()
    try:
        read_shell(ctx, Script("shell", Flow(text), "Bash"))
    except TooComplexError:
        ctx.unknown("Bash", Flow(text))
    elapsed = (time.thread_time() - start) * 1e6
    return any(effect.kind is Kind.UNKNOWN for effect in ctx.effects), elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sessions", type=Path)
    parser.add_argument("--show", action="store_true", help="print each difference")
    arguments = parser.parse_args()
    shfmt = shutil.which("shfmt", path=Path(sys.executable).parent) or shutil.which("shfmt")
    if not shfmt:
        parser.error("shfmt is missing. Install it with `pip install shfmt-py`.")

    texts = recorded_commands(arguments.sessions)
    unknown, times = zip(*map(interpret, texts), strict=True)
    agreed = 0
    for text in texts:
        ours, theirs = our_reading(text), their_reading(shfmt, text)
        agreed += ours == theirs
        if ours != theirs and arguments.show:
            ours, theirs = ours or Counter(), theirs or Counter()
            print(f"{text!r:.300}\n  ours: {ours - theirs!r:.300}\n  shfmt: {theirs - ours!r:.300}")
    print(f"Agree with shfmt: {agreed:,} of {len(texts):,}")
    print(f"Unknown from the language alone: {sum(unknown)} ({sum(unknown) / len(texts):.2%})")
    slow = statistics.quantiles(times, n=100)[-1]
    print(f"Parse and interpret: median {statistics.median(times):.0f} µs, p99 {slow:.0f} µs")


if __name__ == "__main__":
    main()
