"""The shape of a file in `knowledge/agents`.

A field of a payload is named by its dotted path. Of several, the first that is there counts.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from taintguard import knowledge
from taintguard.analysis.tools.description import Names, Shape

Asks = Literal["never", "always", "if-attended", "unless-unattended"]


class Home(Shape, frozen=True, kw_only=True):
    """The agent's own folder, which is `$home` in other paths."""

    default: str
    variable: str = ""
    folder: str = ""

    def locate(self, path: str, environment: Mapping[str, str], project: Path) -> Path:
        """A path that does not begin with `$home` is the project's."""
        if not path.startswith("$home"):
            return project / path
        home = Path(environment.get(self.variable) or self.default).expanduser()
        return home / self.folder / path.removeprefix("$home").lstrip("/")


class Fields(Shape, frozen=True, kw_only=True):
    session: Names
    tool: Names
    args: Names
    output: Names
    event: Names = "hook_event_name"
    cwd: Names = "cwd"
    workspace: Names = ()
    transcript: Names = ()
    source: Names = "source"
    prompt: Names = "prompt"
    call_id: Names = ()
    error: Names = "error"
    subagent: Names = ()
    """Set for a subagent that has its parent's session."""
    parent: Names = ()
    """The parent's session, for a subagent that has one of its own."""
    server: Names = ()
    server_tool: Names = ()
    servers: Names = ()


class Event(Shape, frozen=True, kw_only=True):
    name: str
    means: Literal["start", "link", "prompt", "attempt", "result", "failure"]
    also: Names = ()
    has: str = ""
    """The field that tells it from the events below, in a payload that names none."""
    unless: Mapping[str, str] = {}
    installed: bool = True
    fields: Mapping[str, Names] = {}
    """Those that are not where the agent's other events have them."""
    tool: str = "{}"
    """The tool's name, made from the one in the payload."""
    takes: tuple[str, ...] = ()
    """The payload's own fields that are the call's arguments."""
    leaves_mcp: bool = False
    """Other events tell more of an MCP call, where they are installed."""
    asks: Asks = "never"
    otherwise: str = ""
    """The reply that means no opinion."""


class Replies(Shape, frozen=True, kw_only=True):
    """JSON objects with `$names` for values. Those that apply are merged."""

    deny: str
    ask: str = ""
    notice: str = ""
    """For the user."""
    caution: str = ""
    """For the model, about a result."""
    otherwise: str = ""


class Consoles(Shape, frozen=True, kw_only=True):
    """The programs that run whatever is typed into them."""

    programs: dict[str, str]
    """Patterns for a name, and for the words, each after a space, with which it waits for code."""
    launchers: str
    """A pattern for the start of a command that runs a program named among its words."""


class Tool(Shape, frozen=True, kw_only=True):
    names: Names
    becomes: str
    """Claude Code's name for it."""
    renames: Mapping[str, Names] = {}
    """Claude Code's name for an argument, with the agent's."""
    adds: Mapping[str, str] = {}
    """Further arguments, in which `$name` stands for another."""
    text: str = ""
    """The argument that a bare text is. Only such a call fits this entry."""
    folder: Names = ()
    """The argument that holds the working folder."""
    each: str = ""
    """An argument with a list, for each of whose items there is a call."""
    links_in: Names = ()
    """Free text, for each of whose URLs there is a call."""
    consoles: Consoles | None = None
    """Set if the agent can type into the running command, and no hook tells of it."""


class Mcp(Shape, frozen=True, kw_only=True):
    prefix: str
    """What stands before the name of a server's tool."""
    kept: str = r"\s\S"
    """The characters of a server's name that are not replaced by `_`."""
    built_in: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    """Where in those files the servers are named."""


class Inlined(Shape, frozen=True, kw_only=True):
    """How the files that a prompt mentions are added to it."""

    after: str
    each: str
    """A pattern for a file's heading, whose group is the path."""


class Trust(Shape, frozen=True, kw_only=True):
    """Where the agent notes the hooks that the user has accepted."""

    file: str
    table: str
    advice: str


class Install(Shape, frozen=True, kw_only=True):
    user: str
    project: str
    entry: str = ""
    """What each event's list gets, as JSON with `$names`."""
    frame: str = "{}"
    """What the file needs beside `hooks`."""
    plugin: str = ""
    """The file in `hooks/install` that is copied, in place of entries."""
    settings: tuple[str, ...] = ()
    """The files that can switch hooks off."""
    disabled: tuple[str, ...] = ()
    """Their lists of hooks that are off."""
    trust: Trust | None = None


class AgentDescription(Shape, frozen=True, kw_only=True):
    title: str
    programs: tuple[str, ...]
    home: Home
    fields: Fields
    events: tuple[Event, ...]
    replies: Replies
    tools: tuple[Tool, ...]
    mcp: Mcp
    install: Install
    signs: tuple[tuple[str, ...], ...] = ()
    """Fields and `$VARIABLES` that together give it away when it runs Claude Code's hooks."""
    sure_to_start: str = ""
    """A variable that shows that a session's start will be told, if maybe after its prompt."""
    dialog_per_hook: bool = False
    inlined: Inlined | None = None
    envelope: tuple[str, str] = ("", "")
    """What it puts around a tool's output."""
    saved_to: str = ""
    """A pattern for its notice of output too large to show, whose group is the file with it."""
    json_output: bool = False
    """A tool's output comes as the text of its JSON."""


@cache
def described(name: str) -> AgentDescription:
    return knowledge.load(f"agents/{name}.yaml", AgentDescription)
