"""What `echo` and `printf` print."""

import re
import shlex
from collections import deque
from collections.abc import Sequence

from taintguard.analysis.context import Context
from taintguard.analysis.flow import HOLE, Flow, join
from taintguard.analysis.shell.escapes import unescape

_ECHO_OPTION = re.compile(r"-[neE]+")
_CONVERSION = re.compile(r"%([-+ #0-9.*]*)(\([^()]*\)T|[a-zA-Z%])")


def echo(arguments: Sequence[Flow]) -> Flow:
    words, options = deque(arguments), ""
    while words and _ECHO_OPTION.fullmatch(words[0].text):
        options += words.popleft().text
    line = join(words, " ")
    text = unescape(line.text, echo=True)
    if "e" not in options and text != line.text:
        # Bash would leave the escapes as they are, and zsh and dash would not.
        text = f"{line.text}\n{text}"
    return line.with_text(text if "n" in options else text + "\n")


def printf(ctx: Context, template: Flow, arguments: Sequence[Flow]) -> Flow:
    pending = deque(argument.text for argument in arguments)
    text = unescape(template.text)

    def convert(conversion: re.Match[str]) -> str:
        modifiers, kind = conversion.groups()
        if kind == "%":
            return "%"
        taken = [pending.popleft() if pending else "" for _ in range(1 + modifiers.count("*"))]
        return HOLE if modifiers else _converted(taken[-1], kind)

    # The format is used again for as long as it takes arguments.
    lines = [_CONVERSION.sub(convert, text)]
    while 0 < len(pending) < len(arguments):
        ctx.step(1 + len(text) // 256)
        lines.append(_CONVERSION.sub(convert, text))
    return join((template, *arguments)).with_text("".join(lines))


def _converted(argument: str, kind: str) -> str:
    if kind == "s" or (kind in "di" and argument.isdecimal()):
        return argument
    if kind == "b":
        return unescape(argument, echo=True)
    return shlex.quote(argument) if kind == "q" else HOLE
