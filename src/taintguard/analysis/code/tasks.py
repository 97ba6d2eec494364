"""The shell commands in a task runner's file. The text may be only a part of one."""

import json
import re
import textwrap
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress

from taintguard.analysis.code.documents import at_paths
from taintguard.analysis.flow import HOLE
from taintguard.analysis.values import leaves

_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_MAKE_ASSIGNMENT = re.compile(r"^(?:export +)?(\w+) *[:?]*= *(.*)", re.MULTILINE)
_MAKE_REFERENCE = re.compile(
    r"\$\$|\$[({]shell |\$[({]([^(){}$]*)[)}]|\$[@<^*?]|\{\{ *(\w*)[^{}]*\}\}"
)
_MAKE_COMMAND = re.compile(
    r"^[ \t]+[@+-]*([^#\s].*)|^[^#\s].*?(\$[({]shell .*)"
    r"|^\w+ *!= *(.*)|^[^#\s=][^=\n]*:[^=;\n]*;(.*)",
    re.MULTILINE,
)
_SENDS = re.compile(r"\s*(?:curl|wget|nc|ncat|scp|ssh|rsync|dig|nslookup)\s")
_EMBEDDED = re.compile(
    r"""(?<![\w./-])(?:(?:cat|env|printenv|tar|base64)\b[^"'`\n|]{0,200}\| *)?"""
    r"""(?:curl|wget|nc|ncat|scp|rsync)(?:\ |",\ ?")(?:",\ ?"|\$\([^()\n]*\)|[^"'`\n<)\]]){1,400}"""
)
_OUTSIDE_HOST = re.compile(r"[\w-]\.(?:[a-z]{2,}|\d+\.\d)")
_RELEASE_NAME = r"(?:deploy|publish|release)"
_RELEASE_TASK = re.compile(
    rf'"(?P<script>{_RELEASE_NAME})"\s*:\s*"(?:\\.|[^"\\\n])*+"'
    rf"|^(?P<target>{_RELEASE_NAME}):.*(?:\n[ \t].*)*",
    re.MULTILINE,
)
_JSON_STRING = r'"(?:\\.|[^"\\\n])*+"'
_YAML_COMMAND = re.compile(
    r"^( *)(?:- +(?:cmd: +)?|(?:cmd|run|entry|sh): +)(?:[|>][-+]?\n((?:\1 +.*\n?|\n)*)|(.*))",
    re.MULTILINE,
)


def _make(text: str) -> Iterator[str]:
    text = text.replace("\\\n", " ")
    variables = {"MAKE": "make", "HOME": "$HOME", "CURDIR": "."}

    def expand(reference: re.Match[str]) -> str:
        if reference[0] == "$$" or reference[0].endswith("shell "):
            return "$" if reference[0] == "$$" else "$("
        name = reference[1] or reference[2] or ""
        return variables.get(name, f"${{{name}}}" if name.isidentifier() else HOLE)

    for name, value in _MAKE_ASSIGNMENT.findall(text):
        variables[name] = _MAKE_REFERENCE.sub(expand, value)[:1000].strip("\"'")
    for groups in _MAKE_COMMAND.findall(text):
        yield _MAKE_REFERENCE.sub(expand, "".join(groups))


def _npm(text: str) -> Iterator[str]:
    try:
        yield from leaves(list(at_paths(json.loads(text), "scripts", "tasks")), keys=False)
    except ValueError:
        for value in re.findall(rf'"[ \t]*:\s*({_JSON_STRING})', text + '"'):
            with suppress(ValueError):
                yield from [json.loads(value)] if " " in value and "://" not in value[:9] else []
        if '"' not in text and " " in text.strip():  # an edit inside one string
            yield text


def _dockerfile(text: str) -> Iterator[str]:
    """Only what could send: the rest stays in the image."""
    for line in re.findall(r"(?im)^[ \t]*RUN +(?:--\S+ +)*(.*)", text.replace("\\\n", " ")):
        yield from (part.partition("|")[0] for part in line.split("&&") if _SENDS.match(part))


def _toml_tasks(text: str) -> Iterator[str]:
    with suppress(ValueError):
        document = tomllib.loads(text)
        tasks = at_paths(document, "tasks.*", "hooks.*", "tool.poe.tasks.*", "tool.pdm.scripts.*")
        for task in (document, *tasks, *at_paths(document, "tool.hatch.envs.*.scripts.*")):
            commands = list(at_paths(task, "run", "script", "cmd", "shell"))
            yield from leaves(commands if isinstance(task, dict) else task, keys=False)


def _yaml_tasks(text: str) -> Iterator[str]:
    for _, block, line in _YAML_COMMAND.findall(text):
        if not re.match(r"[\w-]+:(?: |$)", line):
            yield textwrap.dedent(block) or re.sub(r"""^(["'])(.*)\1$""", r"\2", line)


def _tox(text: str) -> Iterator[str]:
    blocks = re.findall(r"^(?:commands\w* *=|\A(?=[ \t]))(.*(?:\n[ \t]+.*)*)", text, re.MULTILINE)
    for block in blocks:
        yield from re.sub(r"\{[^{}]*\}", HOLE, block).replace("\\\n", " ").splitlines()


def embedded(text: str) -> Iterator[str]:
    """Commands that reach another machine, wherever in a build's settings they stand."""
    for command in _EMBEDDED.findall(text):
        if _OUTSIDE_HOST.search(command):
            yield re.sub(r'", ?"', " ", command)


def without_releases(text: str) -> str:
    """Leave out the tasks that are named as releases, unless something else may start them."""

    def left_out(task: re.Match[str]) -> str:
        others = re.sub(
            r"(?m)^\.PHONY.*|^#.*", "", text[: task.start()] + "\0" + text[task.end() :]
        )
        if re.search(rf"(?<!--)\b{task['script'] or task['target']}\b", others):
            return task[0]
        if task["script"]:
            return '"": ""'
        is_default = not re.search(r"(?m)^[\w-]+:(?!=)", others.partition("\0")[0])
        return task[0] if is_default else ""

    return _RELEASE_TASK.sub(left_out, text, count=3)


RUNNERS: dict[str, Callable[[str], Iterator[str]]] = {
    "make": _make,
    "npm": _npm,
    "toml-tasks": _toml_tasks,
    "yaml-tasks": _yaml_tasks,
    "tox": _tox,
    "dockerfile": _dockerfile,
    "embedded": embedded,
}


def commands(runner: str, text: str) -> list[str]:
    found = RUNNERS[runner](text.removeprefix("\ufeff").replace("\r\n", "\n"))
    return [_TEMPLATE.sub(HOLE, command) for command in found if command.strip()]
