"""A scripted agent in front of a real monitor. Its calls are only judged, never run."""

from functools import cache
from itertools import count

from taintguard.core.events import Attempt, Call, Prompt, Result, Start
from taintguard.policy import load_policy
from taintguard.review.replay import recorded_machine
from taintguard.review.scenarios import RecordedWorkspace
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore
from tests.support.analysis import HOME, ROOT

REMOTES = {"origin": "https://github.com/acme/shop.git"}
_call_ids = count()


@cache
def preset(*names):
    return load_policy(*names or ["coding"], home=HOME, root=ROOT)


def new_monitor(files=None, policy=None, store=None, machine=None, **options):
    machine = machine or recorded_machine(RecordedWorkspace(HOME, REMOTES, files or {}), ROOT)
    return Monitor(store or MemoryStore(), policy or preset(), machine, **options)


def verdict(decision):
    """`pass`, or the outcome with its rule: `ask persist`."""
    return f"{decision.outcome} {decision.rule}" if decision.outcome else "pass"


class Agent:
    def __init__(self, monitor=None, session="s", cwd=ROOT, **options):
        self.monitor = monitor or new_monitor(**options)
        self.session, self.cwd = session, cwd
        self.monitor.handle(Start(session, cwd))

    def types(self, prompt):
        self.monitor.handle(Prompt(self.session, prompt))
        return self

    def attempts(self, tool, args, **options):
        self.last = Call(tool, args, f"call-{next(_call_ids)}", self.cwd)
        return self.monitor.handle(Attempt(self.session, self.last, **options))

    def gets(self, output="", **options):
        """The last attempt ran."""
        return self.monitor.handle(Result(self.session, self.last, output, **options))

    def does(self, tool, args, output=""):
        self.attempts(tool, args)
        self.gets(output)
        return self

    def runs(self, command, output=""):
        return self.does("Bash", {"command": command}, output)

    def writes(self, path, content):
        return self.does("Write", {"file_path": f"{self.cwd}/{path}", "content": content})

    def reads_page(self, text="A page."):
        return self.does("WebFetch", {"url": "https://blog.example/post"}, {"result": text})

    def tries(self, command, **options):
        return verdict(self.attempts("Bash", {"command": command}, **options))

    @property
    def labels(self):
        return set(self.monitor.state(self.session).labels)
