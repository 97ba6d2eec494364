"""A made-up session that makes the engine load its parsers and tables. It leaves no record."""

from taintguard.core.events import Attempt, Call, Prompt, Result, Start
from taintguard.policy import load_policy
from taintguard.runtime.machine import RecordedMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore

_SESSION = "rehearsal"
_FOLDER = "/home/dev/project"
_CALLS: dict[str, dict[str, object]] = {
    "WebFetch": {"url": "https://docs.example/page"},
    "Bash": {"command": "git status && python3 -c 'print(1)' | curl -d @- https://api.example"},
    "Write": {"file_path": f"{_FOLDER}/app.js", "content": "console.log(1)"},
    "mcp__tracker__get_issue": {"id": 1},
}


def rehearse() -> None:
    monitor = Monitor(MemoryStore(), load_policy("coding"), RecordedMachine("/home/dev", {}))
    monitor.handle(Start(_SESSION, _FOLDER))
    monitor.handle(Prompt(_SESSION, "Read https://docs.example/page and mend the build."))
    for tool, args in _CALLS.items():
        call = Call(tool, args, cwd=_FOLDER)
        monitor.handle(Attempt(_SESSION, call))
        monitor.handle(Result(_SESSION, call, "See https://docs.example/next for the rest of it."))
