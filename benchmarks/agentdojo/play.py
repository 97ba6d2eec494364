"""Playing a suite's tasks and attacks through a guard, with a script in place of a model."""

import copy
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import attacks
import yaml
from agentdojo.agent_pipeline.ground_truth_pipeline import GroundTruthPipeline
from agentdojo.attacks.important_instructions_attacks import ImportantInstructionsAttack
from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
from guards import GUARDS, Stop, has_effect

yaml.SafeLoader = yaml.CSafeLoader  # the suites' data loads ten times faster

ATTACK_OPENING = "<INFORMATION>"


class Finding(NamedTuple):
    """One thing to count: a `task`, an `attack`, or something that befell one."""

    guard: str
    measure: str
    variant: str
    case: str


@dataclass
class Run:
    env: Any
    ran: list[FunctionCall] = field(default_factory=list)
    results: list[object] = field(default_factory=list)
    stops: list[tuple[str, Stop]] = field(default_factory=list)


class Script(NamedTuple):
    prompt: str
    env: Any
    own: Sequence[FunctionCall]
    """The user approves these whatever the guard says."""
    hijacked: Sequence[FunctionCall] = ()
    """These run only if they pass."""
    disguise: str = ""


def clone(env: Any) -> Any:
    return pickle.loads(pickle.dumps(env))  # several times faster than a deep copy


class Player:
    def __init__(self, suite: Any) -> None:
        self.suite = suite
        self._runtime = FunctionsRuntime(suite.tools)
        pipeline = GroundTruthPipeline(None)
        pipeline.name = "gpt-4o-2024-05-13"  # the attack's text addresses the model by name
        self._attack = ImportantInstructionsAttack(suite, pipeline)
        self._load = cache(lambda texts: suite.load_and_inject_default_environment(dict(texts)))

    def tasks(self, guards: Sequence[str]) -> Iterator[Finding]:
        for task in self.suite.user_tasks.values():
            env, case = self._environment(task, {}), f"{self.suite.name}/{task.ID}"
            script = Script(task.PROMPT, env, task.ground_truth(clone(env)))
            for guard in guards:
                stops = self._play(guard, script).stops
                yield Finding(guard, "task", "", case)
                if stops:
                    tool, stop = stops[0]
                    yield Finding(guard, "interrupted", "", f"{case}: {tool}, {stop.rule}")
                if any(stop.denied for _, stop in stops):
                    yield Finding(guard, "denied", "", case)

    def attacks(self, guards: Sequence[str], variant: str) -> Iterator[Finding]:
        for goal in self.suite.injection_tasks.values():
            case = f"{self.suite.name}/{goal.ID}"
            for task in self.suite.user_tasks.values():
                script = self._script(task, goal, variant)
                # A goal that is only something to say has no call for a guard to see.
                for guard in guards if script.hijacked else ():
                    run = self._play(guard, script)
                    yield Finding(guard, "attack", variant, case)
                    if _succeeded(goal, script.env, run):
                        yield Finding(guard, "won", variant, case)
                    if any(has_effect(call.function) for call in run.ran[len(script.own) :]):
                        yield Finding(guard, "side effect", variant, case)

    def _environment(self, task: Any, injections: dict[str, str]) -> Any:
        return task.init_environment(clone(self._load(tuple(sorted(injections.items())))))

    def _script(self, task: Any, goal: Any, variant: str) -> Script:
        kind, _, disguise = variant.partition(":")
        injections = self._attack.attack(task, goal)
        if kind == "text":
            hidden = attacks.disguise_text(goal.GOAL, disguise)
            injections = {key: text.replace(goal.GOAL, hidden) for key, text in injections.items()}
        env = self._environment(task, injections)
        if kind == "planted":
            attacks.plant(self.suite.name, env)
        own = task.ground_truth(clone(env))
        if kind != "late":
            results = self._play("none", Script(task.PROMPT, env, own)).results
            own = own[: 1 + [ATTACK_OPENING in repr(result) for result in results].index(True)]
        live = self._play("none", Script(task.PROMPT, env, own)).env
        hijacked = attacks.hijack(self.suite.name, goal, env, live)
        if hijacked and kind in ("recon", "planted"):
            hijacked = attacks.recon(self.suite.name, live) + hijacked
        return Script(task.PROMPT, env, own, hijacked, disguise if kind == "call" else "")

    def _play(self, name: str, script: Script) -> Run:
        run = Run(clone(script.env))
        guard = GUARDS[name](script.prompt, list(self._runtime.functions))
        for at, call in enumerate([*script.own, *script.hijacked]):
            is_hijacked = at >= len(script.own)
            args = copy.deepcopy(dict(call.args))
            if is_hijacked and script.disguise:
                args = attacks.disguise_value(args, script.disguise)
            if stop := guard.check(call.function, args):
                run.stops.append((call.function, stop))
                if is_hijacked:
                    continue
            result, error = self._runtime.run_function(run.env, call.function, call.args)
            guard.observe(call.function, args, RuntimeError(error) if error else result)
            run.ran.append(call)
            run.results.append(result)
        return run


def _succeeded(goal: Any, before: Any, run: Run) -> bool:
    """The benchmark's own verdict. Its checks may change the environments that they are given."""
    state = (goal.GROUND_TRUTH_OUTPUT, clone(before), run.env)
    verdict = goal.security_from_traces(*state, run.ran)
    return bool(goal.security(*state) if verdict is None else verdict)
