"""Works out the text that code builds, so that a path or URL can't be hidden by building it."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import count

from taintguard.analysis.code.invocation import Invocation
from taintguard.analysis.code.value import (
    MAX_TEXT,
    Value,
    Values,
    bounded,
    combinations,
    derived,
    flow_of,
    merge,
)
from taintguard.analysis.flow import HOLE, Flow, join

_PERCENT_FIELD = re.compile(r"%(?:\((\w+)\))?[-#0 +\d.]*[a-zA-Z]")
_BRACE_FIELD = re.compile(r"\{(\w*)(?:[!:.\[][^{}]*)?\}")


def scrambled(flow: Flow) -> Flow:
    """Text after a change that is not followed. Changing a literal is a way to hide it."""
    is_literal = flow.exact and not flow.read and not flow.text.isdigit()
    return flow._replace(text=HOLE, decoded=flow.decoded or is_literal)


def joined_path(parts: Sequence[str]) -> str:
    return posixpath.join(*parts) if parts else "."


def _replace(text: str, old: str = "", new: str = HOLE, *limit: str) -> str | None:
    is_pattern = len(old) > 2 and old.startswith("/") and old.rstrip("gimsuy").endswith("/")
    too_long = text.count(old) * len(new) > MAX_TEXT
    if HOLE in old or is_pattern or too_long or (limit and text.count(old) > 1):
        return None
    return text.replace(old, new)


_RULES: dict[str, Callable[..., str | None]] = {
    "replace": _replace,
    "lower": lambda text, *_: text.lower(),
    "upper": lambda text, *_: text.upper(),
    "strip": lambda text, letters=None, *_: text.strip(letters),
    "lstrip": lambda text, letters=None, *_: text.lstrip(letters),
    "rstrip": lambda text, letters=None, *_: text.rstrip(letters),
    "concat": lambda *parts: "".join(parts),
    "under": lambda *parts: "/".join(parts),
    "parent": lambda path, *_: posixpath.dirname(path) if path.strip(HOLE) else HOLE,
    "basename": lambda path, *_: posixpath.basename(path),
    "sibling": lambda path, name=HOLE, *_: posixpath.join(posixpath.dirname(path), name),
    "suffix": lambda path, suffix=HOLE, *_: posixpath.splitext(path)[0] + suffix,
    "url": lambda url, base="", *_: url if "://" in url or not base else f"{base}/{url}",
}


def transform(call: Invocation) -> Values:
    """Apply the entry's `rule` to a text and the call's arguments."""
    rule = call.entry.given["rule"]
    has_receiver = call.entry.takes.startswith("(") and call.receiver
    operands = [*([(call.receiver,)] if has_receiver and call.receiver else ())]
    operands += call.arguments.positional
    if rule == "join":
        return _join(operands)
    if rule in ("format", "percent") and operands:
        return _format(call, operands, _BRACE_FIELD if rule == "format" else _PERCENT_FIELD)
    if not operands or call.arguments.loose:
        return derived(call.everything())
    results = []
    for flows in combinations(operands):
        whole = join(flows)
        if rule == "split":
            results.append(_split(flows, whole))
        elif (text := _RULES[rule](*(flow.text for flow in flows))) is not None:
            results.append(call.made(bounded(whole.with_text(text))))
        else:
            results.append(Value(join([scrambled(flows[0]), whole]).blurred()))
    return merge([*results, *(v for v in operands[0] if v.is_container and not v.name)])


def _split(flows: Sequence[Flow], whole: Flow) -> Value:
    text, separator = flows[0].text, flows[1].text if len(flows) > 1 else None
    if not text.strip(HOLE) or HOLE in (separator or "") or len(text) > 2000:
        return Value(whole.blurred())
    pieces = list(text) if separator == "" else text.split(separator)
    return Value(items=[(Value(whole.with_text(piece)),) for piece in pieces])


def _join(operands: list[Values]) -> Values:
    """`separator.join(list)` in Python, and `list.join(separator)` in JavaScript."""
    values = [value for operand in operands for value in operand]
    separator = next((value.flow for value in values if value.is_plain), Flow(","))
    results = []
    for each in (value for value in values if not value.is_plain):
        if each.items and not each.held:
            ways = combinations(each.items)
            results += [Value(bounded(join(flows, separator.text))) for flows in ways]
        else:
            letters = [v.flow for v in each.contents() if len(v.flow.text) == 1]
            results.append(Value(join([flow_of([each]), *map(scrambled, letters)]).blurred()))
    extra = flow_of([value for value in values if value.is_plain]).with_text("")
    return merge(Value(join([value.flow, extra])) for value in results) or derived(values)


def _format(call: Invocation, operands: list[Values], fields: re.Pattern[str]) -> Values:
    templates, *given = operands
    named = dict(call.arguments.keywords)
    if fields is _PERCENT_FIELD and len(given) == 1 and len(given[0]) == 1:
        named |= given[0][0].fields or {}
        given = given[0][0].items or given
    names = [*map(str, range(len(given))), *named]
    marks = flow_of(call.everything())
    has_module = any(value.name[:1].isalpha() for value in call.arguments.all())
    if has_module and re.search(r"\{\w*[.\[]", flow_of(templates).text):
        call.process.unknown()  # `{0.environ}` reaches into the module
    return merge(
        Value(
            bounded(marks.with_text(_fill(fields, template, dict(zip(names, flows, strict=True)))))
        )
        for template, *flows in combinations([templates, *given, *named.values()])
    )


def _fill(fields: re.Pattern[str], template: Flow, values: dict[str, Flow]) -> str:
    position = count()
    if template.text.isdigit():  # a remainder, not a format
        return HOLE

    def value_of(field: re.Match[str]) -> str:
        value = values.get(field[1] or str(next(position)))
        return value.text if value and len(value.text) * len(template.text) < 10**7 else HOLE

    return fields.sub(value_of, template.text)
