"""What a file descriptor can be connected to, and the redirects that connect it."""

import re

from taintguard.analysis import files, network
from taintguard.analysis.context import Context
from taintguard.analysis.flow import EMPTY, OPAQUE, Flow, join
from taintguard.analysis.shell.state import State, either

STDIN, STDOUT, STDERR = "0", "1", "2"

_STANDARD = {"/dev/stdin": STDIN, "/dev/stdout": STDOUT, "/dev/stderr": STDERR}
_DESCRIPTOR_PATH = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
_SOCKET_PATH = re.compile(r"/dev/(?:tcp|udp)/([^/]*)/?(.*)", re.DOTALL)


class Stream:
    """Gives fixed content, and discards what it is given."""

    def __init__(self, content: Flow = EMPTY) -> None:
        self.content = content

    def read(self) -> Flow:
        return self.content

    def write(self, output: Flow) -> None:
        pass


type Descriptors = dict[str, Stream]
NULL = Stream()


class Pipe(Stream):
    def __init__(self, state: State) -> None:
        self._state = state
        self._branches = state.branches
        self._pieces: list[Flow] = []
        self._certain = True

    def read(self) -> Flow:
        return join(self._pieces) if self._certain else either(self._pieces)

    def write(self, output: Flow) -> None:
        self._pieces.append(output)
        self._certain &= self._state.branches <= self._branches


class Terminal(Stream):
    """A script's standard error: the model sees it, unless the caller joins it to the output."""

    def __init__(self, ctx: Context, output: Stream, via: str) -> None:
        super().__init__()
        self._ctx, self._output, self._via = ctx, output, via

    def write(self, output: Flow) -> None:
        files.show(self._ctx, output, self._via)
        if output.marks:
            self._output.write(output.blurred())


class File(Stream):
    def __init__(self, ctx: Context, path: Flow, via: str, *, append: bool) -> None:
        self._ctx, self._path, self._via, self._append = ctx, path, via, append
        self._folder = ctx.cwd
        self._written = False

    def read(self) -> Flow:
        with self._ctx.nested():
            self._ctx.cwd = self._folder
            return files.read(self._ctx, self._path, self._via)

    def write(self, output: Flow) -> None:
        with self._ctx.nested():
            self._ctx.cwd = self._folder
            append = self._append or self._written
            files.write(self._ctx, self._path, output, self._via, append=append)
        self._written = True

    def close(self, *, took_errors: bool) -> None:
        """Opening a file writes it, even if nothing is printed."""
        if not self._written:
            self.write(OPAQUE if took_errors else EMPTY)


class Socket(Stream):
    def __init__(self, ctx: Context, address: Flow, via: str) -> None:
        self._ctx, self._address, self._via = ctx, address, via
        self.write(EMPTY)

    def read(self) -> Flow:
        return network.fetch(self._ctx, self._address, self._via)

    def write(self, output: Flow) -> None:
        network.send(self._ctx, self._address, output, self._via)


class Redirection:
    """The descriptors of one command, and the files that were opened for it."""

    def __init__(self, ctx: Context, descriptors: Descriptors, via: str) -> None:
        self.descriptors = dict(descriptors)
        self._ctx, self._via = ctx, via
        self._opened: list[File] = []

    def apply(self, descriptor: str, operator: str, target: Flow) -> None:
        duplicates = operator in ("<&", ">&") and _names_descriptor(target)
        if operator.startswith("<<"):
            stream = Stream(join((target, Flow("\n"))) if operator == "<<<" else target)
        elif duplicates:
            stream = self._duplicate(target)
        else:
            stream = self._open(operator, target)
        self.descriptors[descriptor or (STDIN if operator[0] == "<" else STDOUT)] = stream
        if "&" in operator and not duplicates:
            self.descriptors[STDERR] = stream

    def close(self) -> None:
        for file in self._opened:
            file.close(took_errors=self.descriptors[STDERR] is file)

    def _duplicate(self, target: Flow) -> Stream:
        if target.text == "-":
            return NULL
        if not target.exact:
            self._ctx.unknown(self._via, target)
        return self.descriptors.get(target.text.rstrip("-"), self.descriptors[STDERR])

    def _open(self, operator: str, path: Flow) -> Stream:
        if path.text == "/dev/null":
            return NULL
        if path.text == "/dev/tty":
            return self.descriptors[STDERR]
        if (number := descriptor_at(path.text)) in self.descriptors:
            return self.descriptors[number]
        if socket := _SOCKET_PATH.fullmatch(path.text):
            port = f":{socket[2]}" if socket[2].isdigit() else f"/{socket[2]}"
            return Socket(self._ctx, path.with_text(f"tcp://{socket[1]}{port}"), self._via)
        if operator == "<":
            return Stream(files.read(self._ctx, path, self._via))
        self._opened.append(File(self._ctx, path, self._via, append=operator[-2:] in (">>", "<>")))
        return self._opened[-1]


def descriptor_at(path: str) -> str:
    """The descriptor that a path such as `/dev/stdin` stands for, if any."""
    numbered = _DESCRIPTOR_PATH.fullmatch(path)
    return numbered[1] if numbered else _STANDARD.get(path, "")


def _names_descriptor(target: Flow) -> bool:
    return not target.text.strip("0123456789-\0")
