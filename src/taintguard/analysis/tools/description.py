"""What a tool does with its arguments, and what its result is worth.

Policies, packs and the library's `ToolPolicy` all say it in this one shape. An argument is named
by its dotted path, and one name may stand for a list of one.
"""

from typing import Any, Literal

import msgspec

from taintguard.core.effects import Trait

Names = str | tuple[str, ...]
Conditions = dict[str, str | bool | int | tuple[str | bool | int, ...]]
"""For each field, a value or shell pattern that it matches, or a list of which it matches one."""

ALL = "*"
ADDRESS = "address"
URL = "url"

_EARNED = {Trait.VOUCHED, Trait.TRACED, Trait.LINK, Trait.LISTED, Trait.LOCAL, Trait.PLANTED}


def listed(names: Names | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


class Shape(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A part of a description. A misspelt key is an error."""


class Edit(Shape, frozen=True, kw_only=True):
    """The arguments of a tool that replaces text in a file."""

    path: str
    new: str
    old: str = ""
    everywhere: str = ""
    each: str = "."
    """The list of replacements, in which the three names above are then looked up."""


class Search(Shape, frozen=True, kw_only=True):
    """The arguments of a tool that shows the matching lines of the files below a path."""

    path: str
    pattern: str = ""
    among: str = ""
    """A shell pattern that narrows the files."""


class Dispatch(Shape, frozen=True, kw_only=True):
    """The arguments in which a tool takes the name and arguments of another on its server."""

    tool: Names
    args: Names = ()


class Vouching(Shape, frozen=True, kw_only=True):
    """A field of a result that no outsider can write."""

    field: Names
    sort: str
    records: str = "."
    """Where in the result its records are."""
    when: Conditions = {}
    unless: Conditions = {}
    """Both test the record, or with `args.` in front of a name, the call."""
    said: str = ""
    """A field of the record that the user must have typed."""
    named: bool = False
    """The value counts as one that the user named."""
    find: Literal["", "links", "addresses", "lines"] = ""
    """Take these from the field's text, and not the whole of it."""


class Example(Shape, frozen=True, kw_only=True):
    """A call, with effects written as words: `send github.com/acme/shop posted`."""

    args: dict[str, Any] = {}
    tool: str = ""
    has: Names = ()
    lacks: Names = ()
    labels: Names | None = None


class ToolDescription(Shape, frozen=True, kw_only=True):
    when: Conditions = {}
    unless: Conditions = {}
    """It holds only for a call whose arguments meet all of `when` and none of `unless`."""
    cases: tuple[ToolDescription, ...] = ()
    """Further descriptions, each with its conditions. All that hold apply."""
    dispatches: Dispatch | None = None
    requires: Names = ()
    """Arguments that must be text. `a|b` asks for either."""

    reads: Names = ()
    searches: Search | None = None
    attaches: Names = ()
    """Files whose content goes wherever the call sends."""
    writes: dict[str, str] = {}
    """A path, with the argument that holds its content."""
    edits: Edit | None = None
    patches: Names = ()
    moves: dict[str, str] = {}
    deletes: Names = ()
    runs: dict[str, str] = {}
    """Code, with its language: `shell`, `sql`, `python`, `javascript` or any other.

    `command+args` is a command that takes further words from a second argument.
    """
    prompts: Names = ()
    """Text that comes back as a prompt, and must not then pass for the user's."""

    fetches: Names = ()
    sends_to: dict[str, str] = {}
    """Destinations, each with its sort: `address`, `url`, or a word of your own.

    In place of an argument there may be a template: `https://github.com/{owner}/{repo}`.
    """
    named: dict[str, str] = {}
    """Targets, each with its sort, that the user must have named."""
    links: Names = ()
    """Text whose links are destinations too. `*` is every argument that is no target."""
    watch: Names = ()
    """Arguments that are only checked for being traced. `*` is all of them."""
    page: Literal["", "opens", "acts", "sees"] = ""
    """What a browser tool does with its current page."""
    does: Literal["", "fetch", "send", "write", "delete", "run", "nothing"] = ""
    """What it does to the service behind it."""
    traits: Names = ()
    """What is true of its destinations and targets or, if it has none, of what it `does`."""

    labels: Names | None = None
    """What its result adds. Unless this is given, an MCP tool's result is `untrusted`."""
    private: str = ""
    """Its result is private, and of this kind: `mail`, `drive`, `chat`, `tracker`..."""
    origin: str = ""
    """The argument or template that gives the URL its result comes from."""
    within: Names = ()
    """The arguments that say which channel it reads. Posting back there exposes nothing."""
    shows: Names = ()
    """The fields of its result that the model sees, if not all."""
    vouches: tuple[Vouching, ...] = ()

    examples: tuple[Example, ...] = ()

    def __post_init__(self) -> None:
        for trait in listed(self.traits):
            if trait not in _DECLARED:
                raise ValueError(f"`{trait}` is no trait of a tool. Use {', '.join(_DECLARED)}")
        if self.traits and not (self.does or self.sends_to or self.named or self.page):
            raise ValueError("`traits` need something to be true of. Add `does` or `sends_to`")
        if not all((*self.sends_to.values(), *self.named.values(), *self.runs.values())):
            raise ValueError("An argument in `sends_to`, `named` or `runs` lacks its sort")


_DECLARED = tuple(str(trait) for trait in Trait if trait not in _EARNED)
