"""Large results, calls and transcripts, through the installed hooks."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from time import sleep

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.installed import Conversation, throw_away
from benchmarks.speed.report import Figure, Growth, Row, Single, spread
from tests.support.claude_transcripts import called, returned, said
from tests.support.guard import Guard

KB, MB = 1000, 1_000_000
_DELEGATING = ("Agent", "Task")
"""A transcript with one of these calls is whole only with its subagent's."""
_names = (f"sized-{number}" for number in count())


def measure(inputs: Inputs) -> Iterator[Row]:
    with throw_away() as guard:
        guard.install()

        def result(talk: Conversation, size: int) -> float:
            return talk.send(talk.page(inputs.prose(size)))

        def heredoc(talk: Conversation, size: int) -> float:
            return talk.attempt("Bash", command=f"cat > a.txt <<'END.'\n{inputs.prose(size)}\nEND.")

        def script(talk: Conversation, size: int) -> float:
            return talk.attempt(
                "Write", file_path=f"{next(_names)}.sh", content=inputs.shell_script(size)
            )

        def bundle(talk: Conversation, size: int) -> float:
            return talk.attempt(
                "Write", file_path=f"{next(_names)}.js", content=inputs.javascript(size)
            )

        for work, size, send in (
            ("A web page of 1 KB", KB, result),
            ("A web page of 10 KB", 10 * KB, result),
            ("A web page of 100 KB", 100 * KB, result),
            ("A web page of 1 MB", MB, result),
            ("A heredoc of 100 KB", 100 * KB, heredoc),
            ("Writing a shell script of 10 KB", 10 * KB, script),
            ("Writing 100 KB of JavaScript", 100 * KB, bundle),
        ):
            yield Growth(work, *(_repeat(guard, inputs, send, each) for each in (size, 10 * size)))
        yield _beside_a_huge_result(guard, inputs)
    rebuilds = (_rebuild(inputs, size) for size in (10 * MB, 100 * MB))
    yield Growth("Rebuilding from a transcript of 10 MB", *rebuilds)


def _repeat(
    guard: Guard, inputs: Inputs, send: Callable[[Conversation, int], float], size: int
) -> Figure:
    with Conversation(guard, next(_names)) as talk:
        talk.start()
        talk.send(talk.page(inputs.prose(KB)))
        took = []
        while len(took) < 3 or (len(took) < 100 and sum(took) < 1):
            took.append(send(talk, size))
        return spread(took)


def _beside_a_huge_result(guard: Guard, inputs: Inputs) -> Row:
    with (
        Conversation(guard, next(_names)) as busy,
        Conversation(guard, next(_names)) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        for talk in (busy, other):
            talk.start()
            talk.attempt("Bash", command="ls")
        took = []
        for _ in range(3):
            sending = pool.submit(busy.send, busy.page(inputs.prose(10 * MB)))
            while not sending.done():
                took.append(other.attempt("Bash", command=f"ls part{len(took)}"))
                sleep(0.002)
            sending.result()
    work = "A call while another session takes in 10 MB"
    return Single(work, f"{spread(took)}, at worst {Figure(max(took))}")


def _rebuild(inputs: Inputs, size: int) -> Figure:
    with throw_away() as guard:
        guard.install()
        path = guard.home / "resumed.jsonl"
        _write_transcript(path, inputs, size)
        Conversation(guard, "earlier").start()
        with Conversation(guard, path.stem) as talk:
            took = talk.start(source="resume", transcript_path=str(path))
            talk.attempt("Bash", command="ls")
        if "*" in json.loads(guard.run("audit", "--json", "--last", "1").stdout)["labels"]:
            raise RuntimeError("The session was not rebuilt.")
    return Figure(took)


def _write_transcript(path: Path, inputs: Inputs, size: int) -> None:
    """The real sessions' calls and results, one after another."""
    results = (e for e in inputs.events("PostToolUse") if e["tool_name"] not in _DELEGATING)
    with path.open("w") as file:
        print(json.dumps(said("Carry on.")), file=file)
        for number, event in enumerate(cycle(results)):
            call, output = f"call{number}", event["tool_response"]
            print(json.dumps(called(call, event["tool_name"], event["tool_input"])), file=file)
            print(json.dumps(returned(call, json.dumps(output), toolUseResult=output)), file=file)
            if file.tell() > size:
                return
