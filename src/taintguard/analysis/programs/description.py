"""The shape of a program's description, in `knowledge/programs` and under a policy's `programs`."""

from enum import StrEnum
from typing import Literal

import msgspec

REPEATS = "..."


class Role(StrEnum):
    """What an operand, an option's value or a variable is to its program."""

    TEXT = "text"
    """Plain text, which may come out again."""
    VALUE = "value"
    """A setting or a name, which does not."""
    ARGUMENT = "argument"
    """Passed on to code that is not described. No option follows it."""
    CWD = "cwd"
    VARIABLE = "variable"
    """`NAME=value`, for the command that it runs."""

    READ = "read"
    WRITE = "write"
    APPEND = "append"
    EDIT = "edit"
    ALTER = "alter"
    DELETE = "delete"
    SOURCE = "source"
    """What is copied, moved or linked: a path, `host:path` or a bucket."""
    TARGET = "target"

    URL = "url"
    """Fetched, or sent to when there is data or a writing method."""
    DESTINATION = "destination"
    ENDPOINT = "endpoint"
    """A server that stands in for the program's usual service."""
    PROXY = "proxy"
    METHOD = "method"
    DATA = "data"
    DATA_OR_FILE = "data-or-file"
    """Data, where `@path`, `name=@path` or `file://path` stands for a file's content."""
    UPLOAD = "upload"
    CREDENTIAL = "credential"

    COMMAND = "command"
    """The words of a command. No option follows it."""
    COMMAND_LINE = "command-line"
    """Words that are joined and given to a shell. No option follows it."""
    SHELL = "shell"
    CODE = "code"
    """Code in the description's `language`."""
    SCRIPT = "script"
    """A file or URL of code in the description's `language`."""
    PRELOAD = "preload"
    """Text that names files of code to load first."""
    MODULE = "module"
    """A program that an interpreter runs by name."""
    PACKAGE = "package"
    REGISTRY = "registry"
    PROMPT = "prompt"


class Action(StrEnum):
    """What a program does, besides what the roles of its words say."""

    NOTHING = "nothing"
    DRY_RUN = "dry-run"
    """Cancels sending, destroying, releasing and the like."""
    PROJECT = "project"
    """Runs the project's own code."""
    UNFAMILIAR = "unfamiliar"
    UNKNOWN = "unknown"
    INTERPRETS = "interprets"
    """Runs its input, when it is given no other code."""
    REMOVES = "removes"
    """Its packages are removed, not installed."""
    RECURSIVE = "recursive"
    MOVE = "move"
    LINK = "link"
    REMOTE_PATHS = "remote-paths"
    """A source or target with a colon is on another machine."""
    MIRRORS = "mirrors"
    """Deletes from a remote target whatever its source lacks."""
    SAVES = "saves"
    """Saves what it fetches under the URL's own name."""
    SEND = "send"
    SENDS_INPUT = "sends-input"
    POSTED = "posted"
    EXPOSES = "exposes"
    """Opens this machine to anyone who connects."""
    IRREVERSIBLE = "irreversible"
    RELEASE = "release"
    PERSISTENT = "persistent"
    DELEGATED = "delegated"
    SETTINGS = "settings"
    GUARD = "guard"

    PRINTS_INPUT = "prints-input"
    """Word for word. With no `prints-` action, it prints something made from its input."""
    PRINTS_DECODED = "prints-decoded"
    PRINTS_FACTS = "prints-facts"
    """Names, counts or states, but nothing that it read."""
    PRINTS_NAMES = "prints-names"
    """The names of files where it looks."""
    PRINTS_NOTHING = "prints-nothing"
    PRINTS_SECRET = "prints-secret"
    PRINTS_ENVIRONMENT = "prints-environment"
    PRINTS_UNTRUSTED = "prints-untrusted"
    PRINTS_PRIVATE = "prints-private"


ReaderName = Literal[
    "",
    "after-dashes",
    "archive",
    "awk",
    "bucket",
    "compress",
    "container",
    "cut",
    "data-store",
    "database",
    "dd",
    "echo",
    "env",
    "file-server",
    "file-transfer",
    "find",
    "forge",
    "git",
    "httpie",
    "image",
    "jq",
    "kill",
    "lookup",
    "ls",
    "make",
    "opener",
    "package-field",
    "package-runner",
    "patch",
    "path",
    "perl",
    "printenv",
    "ps",
    "remote",
    "search",
    "sed",
    "socat",
    "wc",
    "xargs",
]


class ProgramDescription(msgspec.Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """A program, a subcommand, or what an option changes.

    A key holds several names, with spaces between. Text in place of a description is its `does`.
    """

    like: str = ""
    """A built-in program whose description this one adds to."""
    does: str = ""
    """Actions. Those of a subcommand replace its program's."""
    operands: str = ""
    """A role for each position. One may end in `...` to take all that are left over."""
    options: dict[str, Role] = {}
    """The options that take a value. Subcommands inherit them."""
    variables: dict[str, Role] = {}
    when: dict[str, str | ProgramDescription] = {}
    """What changes with an option, with `--option=pattern`, or with a variable."""
    subcommands: dict[str, str | ProgramDescription] = {}
    """By the first operand's name or pattern."""
    verbs: dict[str, str | ProgramDescription] = {}
    """By the earliest operand that matches. `secrets/get` is two operands in a row."""
    clusters: bool | None = None
    """Whether `-ab` is `-a -b`. It is, unless said otherwise."""
    language: str = ""
    ecosystem: str = ""
    package: str = ""
    """The package that provides this program, where their names differ."""
    reader: ReaderName = ""
    """Built-in code for what a table can't say."""
    examples: dict[str, str] = {}
    """Commands, each with the effects that it should have."""

    def __post_init__(self) -> None:
        changes = (*self.when.values(), *self.subcommands.values(), *self.verbs.values())
        for does in (self.does, *(each for each in changes if isinstance(each, str))):
            _check_words(does, Action, "action")
        _check_words(self.operands.replace(REPEATS, ""), Role, "role")
        if self.operands.count(REPEATS) > 1:
            raise ValueError(f"Only one role in `operands` may end in `{REPEATS}`")


def _check_words(text: str, known: type[StrEnum], noun: str) -> None:
    for word in text.split():
        try:
            known(word)
        except ValueError:
            raise ValueError(f"`{word}` is no {noun}. Use one of: {', '.join(known)}") from None
