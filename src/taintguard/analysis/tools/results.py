"""What a call's result shows the model, which labels it adds, and what it vouches for."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from taintguard.analysis.context import Context
from taintguard.analysis.destinations import destination
from taintguard.analysis.tools.arguments import Arguments, decoded, entries, matches, texts
from taintguard.analysis.tools.catalogue import Tool, describe
from taintguard.analysis.tools.description import Vouching, listed
from taintguard.analysis.tools.labels import marks_of
from taintguard.analysis.tools.mentions import mentioned_addresses, mentioned_links
from taintguard.analysis.tools.plan import Plan
from taintguard.analysis.tools.sending import page_note
from taintguard.analysis.values import items, select, text_of
from taintguard.core.events import Call
from taintguard.core.labels import Mark

_OUTPUT_FILE_FIELDS = ("backgroundOutputPath", "persistedOutputPath", "outputFile")
_OVERSIZE_NOTICE = re.compile(
    r"(?:Error: result|<persisted-output>).{0,300}?saved to:? (/[^\n]+?)\.?$",
    re.DOTALL | re.MULTILINE,
)
_PAGE_URL = re.compile(r"^- Page URL: (\S+)", re.MULTILINE)
_MEDIA_BLOCKS = ("image", "audio")
_OF_THE_CALL = "args."
_FINDERS: dict[str, Callable[[str], list[str]]] = {
    "": lambda text: [text],
    "lines": str.splitlines,
    "links": mentioned_links,
    "addresses": mentioned_addresses,
}


class Vouched(NamedTuple):
    value: str
    sort: str
    named: bool


class Reading(NamedTuple):
    text: str
    """What the model sees."""
    marks: tuple[Mark, ...]
    vouched: tuple[Vouched, ...]
    output_files: tuple[str, ...]
    """Where the host keeps the output that it did not show."""


def read_result(ctx: Context, call: Call, output: object, said: Callable[[str], bool]) -> Reading:
    """Read a result. Its call may have lost its arguments."""
    tool, plans = describe(ctx.policy, call)
    parts = _blocks(output) if tool.foreign else _shown(plans, output)
    text = "\n".join(_text(tool, part) for part in parts)
    if any(plan.description.page == "sees" for plan in plans):
        _note_page(ctx, tool, text)
    vouchings = [vouching for plan in plans for vouching in plan.description.vouches]
    data = _structured(output, tool) if vouchings else None
    vouched = tuple(v for each in vouchings for v in _vouched(each, data, call.args, said))
    files = _output_files(tool, output, text) if ctx.policy.built_in_tools else ()
    return Reading(text, marks_of(ctx, tool, plans, call.args), vouched, files)


def _shown(plans: Sequence[Plan], output: object) -> list[object]:
    """A result of another shape than described, such as an error, is shown whole."""
    names = (name for plan in plans for name in listed(plan.description.shows))
    return [part for name in names for part in select(output, name)] or [output]


def _blocks(output: object) -> list[object]:
    """The content of an MCP result, without its envelope and its pictures."""
    if isinstance(output, dict) and isinstance(output.get("content"), list):
        rest = {key: value for key, value in output.items() if key not in ("content", "isError")}
        return [*_blocks(output["content"]), *rest.values()]
    parts = output if isinstance(output, list) else [output]
    return [_block_content(part) for part in parts]


def _block_content(block: object) -> object:
    if not isinstance(block, dict):
        return block
    if block.get("type") in _MEDIA_BLOCKS:
        return [value for key, value in block.items() if key not in ("data", "source")]
    return block["text"] if block.keys() == {"type", "text"} else block


def _text(tool: Tool, part: object) -> str:
    # The model reads through JSON's escapes, and so must the guard.
    is_escaped = tool.foreign and isinstance(part, str) and "\\" in part
    return text_of(decoded(part) if is_escaped else part)


def _note_page(ctx: Context, tool: Tool, text: str) -> None:
    origins = {destination(url).name for url in _PAGE_URL.findall(text)}
    if origins:
        # A page can print such a line itself, so two that differ prove nothing.
        ctx.notes[page_note(tool)] = origins.pop() if len(origins) == 1 else ""


def _output_files(tool: Tool, output: object, text: str) -> tuple[str, ...]:
    if notice := _OVERSIZE_NOTICE.match(text):
        return (notice[1],)
    if tool.foreign or not isinstance(output, dict):
        return ()
    return tuple(path for name in _OUTPUT_FILE_FIELDS for path in texts(output, name))


def _structured(output: object, tool: Tool) -> object:
    return [decoded(part) for part in _blocks(output)] if tool.foreign else decoded(output)


def _vouched(
    vouching: Vouching, data: object, args: Arguments, said: Callable[[str], bool]
) -> Iterator[Vouched]:
    for record in items(select(data, vouching.records)):
        if isinstance(record, BaseException) or not _qualifies(vouching, record, args, said):
            continue
        for field in listed(vouching.field):
            for text in _look_up(field, record, args):
                for value in _FINDERS[vouching.find](text):
                    yield Vouched(value, vouching.sort, vouching.named)


def _qualifies(
    vouching: Vouching, record: object, args: Arguments, said: Callable[[str], bool]
) -> bool:
    """A condition on a field that is missing never holds, be it a `when` or an `unless`."""
    for conditions, expected in ((vouching.when, True), (vouching.unless, False)):
        for path, wanted in conditions.items():
            found = _look_up(path, record, args)
            if not found or matches(found, wanted) is not expected:
                return False
    return not vouching.said or any(map(said, _look_up(vouching.said, record, args)))


def _look_up(path: str, record: object, args: Arguments) -> list[str]:
    if path.startswith(_OF_THE_CALL):
        return entries(args, path.removeprefix(_OF_THE_CALL))
    return entries(record, path)
