"""The world around one running script: its modules, its variables, its input and its output."""

import importlib
import posixpath
from typing import Protocol, cast

from taintguard.analysis import environment, files, paths, running
from taintguard.analysis.code import actions, requests, strings
from taintguard.analysis.code.evaluator import Evaluator
from taintguard.analysis.code.invocation import Invocation
from taintguard.analysis.code.library import QUIET_ACTIONS, Arguments, Entry, library
from taintguard.analysis.code.tree import PLACEHOLDER, Assign, Block, Node, UnreadableError
from taintguard.analysis.code.value import (
    FOREIGN,
    Scope,
    Value,
    Values,
    derived,
    flow_of,
    merge,
    plain,
)
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import SECRET, Mark

INLINE_STEPS = 60_000
WRITTEN_STEPS = 5000
ENVIRONMENT = "<environment>"
GLOBAL_OBJECT = "<global-object>"
_INDIRECT_CALLS = ("call", "apply", "bind", "__call__")
_BROWSER_STORAGE = Mark(SECRET, "the browser's storage")
_GUARD_MODULES = tuple(f"taintguard.{name}" for name in ("cli", "hooks", "runtime", "policy.trust"))
_MODULE_FILES = ("", ".js", ".mjs", ".cjs", ".ts", "/index.js")


class Grammar(Protocol):
    def lower(self, source: str) -> Node: ...
    def lower_fragment(self, source: str) -> Node: ...


def grammar(language: str) -> Grammar:
    name = "python" if language == "python" else "javascript"
    return cast(Grammar, importlib.import_module(f"{__package__}.{name}"))


class Process:
    def __init__(self, ctx: Context, script: Script, path: str = "") -> None:
        """`path` is given for code that is being written to a file, and does not run yet."""
        self.ctx = ctx
        self.script: Script = script
        self.path = path
        self.library = library(script.language)
        self.evaluator = Evaluator(self, script.source, WRITTEN_STEPS if path else INLINE_STEPS)
        self.env = dict(script.env or {})
        self.printed: list[Flow] = []
        self.settings: set[Mark] = set()
        """The marks of variables that were read one by one."""
        self._things: dict[str, Value] = {}
        self._imported: set[str] = set()
        self._opened_modules: list[str] = []
        self._import_folders = [ctx.cwd]

    def run(self) -> Flow:
        source = self.script.source.text.removeprefix("\ufeff").replace(HOLE, PLACEHOLDER)
        language = grammar(self.script.language)
        try:
            program = language.lower_fragment(source) if self.path else language.lower(source)
        except UnreadableError:
            self.unknown()
            return join([self.script.source, self.script.stdin]).blurred()
        result = self.evaluator.run(program)
        if self.script.language == "browser" or self._may_print_its_value(program):
            self.printed.append(flow_of(result))
        return join(self.printed).blurred()

    def _may_print_its_value(self, program: Node) -> bool:
        """`node -p` prints the value of code that ends with an expression."""
        last = program.steps[-1] if isinstance(program, Block) and program.steps else None
        is_inline = self.script.language == "javascript" and not self.path
        return is_inline and not isinstance(last, Block | Assign)

    def evaluate(self, source: str, scope: Scope) -> Values:
        with self.ctx.nested():
            return self.evaluator.evaluate(grammar(self.script.language).lower(source), scope)

    def unknown(self) -> None:
        self.ctx.unknown(self.script.via, self.script.source)

    def variable(self, name: Flow) -> Flow:
        if not name.exact:
            return join([environment.whole_environment(), *self.env.values()]).blurred()
        value = self.env.get(name.text) or environment.variable(self.ctx, name.text)
        self.settings |= value.marks
        return value

    def lookup(self, name: str) -> Values:
        opened = [f"{module}.{name}" for module in self._opened_modules]
        return tuple(self.thing(each) for each in (name, *opened))

    def hidden_by(self, name: str) -> Values:
        """The built-in with effects that a name still means where its new binding does not hold."""
        entry = self.library.entries.get(name)
        return self.lookup(name) if entry and entry.does not in QUIET_ACTIONS else ()

    def thing(self, name: str, owner: Value | None = None) -> Value:
        """A library's module, function or object. Each is made once, so that changes to it last."""
        name = self.library.canonical(name)
        if owner and owner is not self._things.get(owner.name):
            return self._make(name, owner)
        if name not in self._things:
            self._things[name] = self._make(name, owner)
        return self._things[name]

    def _make(self, name: str, owner: Value | None) -> Value:
        match name:
            case "<stdin>":
                return Value(self.script.stdin.blurred())
            case "<argv>":
                words = [Flow(self.path or HOLE), *self.script.args]
                # Node puts the script's own path first, but not that of inline code.
                shifted = () if self.script.language == "python" else map(Value, self.script.args)
                return Value(items=[plain(word) for word in words], held=tuple(shifted))
            case "<environment>":
                return Value(self.variable(OPAQUE), name)
            case "<file>" | "<folder>":
                file = self.path or f"{self.ctx.cwd or HOLE}/{HOLE}"
                return Value(Flow(file if name == "<file>" else posixpath.dirname(file)))
            case "<stored>":
                return Value(Flow(HOLE, frozenset([_BROWSER_STORAGE]), read=True))
            case "<slash>":
                return Value(Flow("/"))
            case "<interpreter>":
                return Value(Flow("python" if self.script.language == "python" else "node"))
        in_page = self.script.language == "browser"
        return Value(Flow(HOLE, read=True) if in_page else OPAQUE, name, owner)

    def load(self, module: str, everything: bool = False) -> Values:
        if PLACEHOLDER in module:
            self.unknown()
        if module.startswith(_GUARD_MODULES) and not self.path:
            guard = Target(TargetKind.PROGRAM, "taintguard")
            self.ctx.add(Kind.RUN, guard, self.script.via, [Trait.GUARD])
        name = self.library.canonical(module.removeprefix("node:"))
        root = name.partition(".")[0].partition("/")[0]
        is_standard = self.library.listed("standard", root) or module.startswith("node:")
        if module not in self._imported and not self.path:
            self._run_module(module, is_standard)
        self._imported |= {module, root} if is_standard else {module}
        self._opened_modules += [name] if everything else []
        if not root:
            return (self.thing(FOREIGN),)
        return (self.thing(name if is_standard or root in self.library.roots else FOREIGN),)

    def _run_module(self, module: str, is_standard: bool) -> None:
        """Importing runs a file, which may be one that was downloaded or written earlier."""
        ctx, via = self.ctx, self.script.via
        if self.script.language == "python":
            stem = module.replace(".", "/")
            candidates = [f"{folder}/{stem}.py" for folder in self._import_folders if folder]
        elif module.startswith((".", "/")) and not module.endswith(".json"):
            candidates = [module + ending for ending in _MODULE_FILES]
        else:
            candidates = []
        for path in (paths.locate(ctx, Flow(candidate)) for candidate in candidates):
            if file := files.labelled(ctx, path):
                is_standard = False
                if file.download or file.decoded or not paths.in_workspace(ctx, path):
                    self.printed.append(running.run_file(ctx, Flow(path), via))
        if not is_standard and not module.endswith(".json") and self.script.language != "browser":
            running.run_project(ctx, via)

    def search_in(self, folder: Flow) -> None:
        self._import_folders.append(folder.text)

    def member(self, owner: Value, key: Flow) -> Values:
        if self.library.listed("escapes", key.text) or (key.decoded and not key.exact):
            return (Value(name="<unknown>"),)
        if owner.name == ENVIRONMENT:
            return plain(self.variable(key))
        if self.library.listed("counts", key.text):
            return plain()
        if not owner.name:
            return self._part_of(owner, key)
        is_object = owner.name.startswith("<") and owner.name != GLOBAL_OBJECT
        if not key.exact:
            is_harmless = is_object or not self._is_described(owner)
            return (owner,) if is_harmless else (Value(name="<unknown>"),)
        if owner.name.startswith("<"):
            return self._property(owner, key.text)
        return self._export(owner, key.text)

    def _export(self, module: Value, key: str) -> Values:
        name = f"{module.name}.{key}"
        if name not in self.library.entries:
            if self.library.listed("modules", key.lstrip("_")):
                return (self.thing(key.lstrip("_")),)
            if key == "default":
                return (module,)
            if key.isupper() and module.name in self.library.roots:
                return plain()  # a constant
        return (self.thing(name, module),)

    def _property(self, owner: Value, key: str) -> Values:
        if owner.name == GLOBAL_OBJECT:
            return self.lookup(key)
        if owner.name == FOREIGN:
            exported = self.library.listed("modules", key)
            return (self.thing(key) if exported else Value(flow_of([owner]), FOREIGN, owner),)
        entry = self.library.entries.get(f"{owner.name}:{key}")
        if entry:
            return self._perform(entry, owner, Arguments(), Scope())
        return (Value(owner.flow.blurred(), f"{owner.name}.{key}", owner),)

    def _part_of(self, owner: Value, key: Flow) -> Values:
        if owner.is_container:
            self.evaluator.spend_on([owner])
            known = owner.contents() if not key.exact or owner.fields is None else owner.held
            return merge([*known, Value(flow_of([owner]).blurred(), owner=owner)])
        rest = strings.scrambled(owner.flow) if key.text.isdigit() else owner.flow.blurred()
        return (Value(rest, owner=owner),)

    def stored(self, owner: Value, key: Flow, values: Values) -> None:
        if owner.name == ENVIRONMENT:
            self.env[key.text] = flow_of(values)
        if self.script.language == "browser":
            requests.store_in_page(self, owner, key, values)
        if owner.owner:
            owner.owner.hold([Value(flow_of(values).blurred())])

    def call(self, function: Value, arguments: Arguments, scope: Scope) -> Values:
        entry = self.library.find(function.name)
        if entry is None:
            is_standard = function.name.partition(".")[0] in self._imported
            entry = self.library.entries["<unknown>" if is_standard else FOREIGN]
        return self._perform(entry, function.owner, arguments, scope)

    def call_method(self, owner: Value, key: Flow, arguments: Arguments, scope: Scope) -> Values:
        name = f"{owner.name}.{key.text}"
        is_function = owner.function or (owner.name and owner.name[0] != "<")
        if is_function and key.text in _INDIRECT_CALLS and name not in self.library.entries:
            return self._call_indirectly(owner, key.text, arguments, scope)
        if owner.name.startswith("<") and owner.name != GLOBAL_OBJECT and key.exact:
            general = self.library.entries.get(f"*.{key.text}")
            entry = self.library.entries.get(name) or self.library.find(name) or general
            if owner.name == FOREIGN and general and general.does not in ("keep", "get", "same"):
                entry = general
            return self._perform(entry or self.library.method(key.text), owner, arguments, scope)
        if owner.name or not key.exact or self.library.listed("escapes", key.text):
            if not self._is_described(owner) and f"*.{key.text}" in self.library.entries:
                return self._perform(self.library.method(key.text), owner, arguments, scope)
            callees = self.member(owner, key)
            return merge(v for each in callees for v in self.evaluator.call(each, arguments, scope))
        return self._perform(self.library.method(key.text), owner, arguments, scope)

    def _is_described(self, owner: Value) -> bool:
        root = owner.name.partition(".")[0]
        return not root or root[0] == "<" or root in self._imported or root in self.library.roots

    def _call_indirectly(self, callee: Value, how: str, given: Arguments, scope: Scope) -> Values:
        positional = given.positional[how != "__call__" :]
        if how == "apply" and positional:
            arguments = Arguments(loose=merge(v for each in positional[0] for v in each.contents()))
            arguments.positional = list(positional[0][0].items or ())
        else:
            arguments = Arguments(positional, given.keywords, given.loose)
        if how != "bind":
            return self.evaluator.call(callee, arguments, scope)
        if positional:
            self.evaluator.call(callee, arguments, scope)
        return (callee,)

    def _perform(
        self, entry: Entry, receiver: Value | None, arguments: Arguments, scope: Scope
    ) -> Values:
        self.evaluator.spend_on([*arguments.all(), *filter(None, [receiver])])
        call = Invocation(self, entry, receiver, arguments, scope)
        result = actions.ACTIONS[entry.does](call)
        if entry.does in actions.WITHOUT_CALLBACKS:
            return result
        returned = self._call_back(call, result)
        return merge((*result, *returned, *derived(returned))) if returned else result

    def _call_back(self, call: Invocation, result: Values) -> Values:
        """A function that is handed to a library may be called with anything that the call had."""
        given = call.arguments.all()
        callbacks = [value for value in given if self._is_callback(value)]
        if not callbacks:
            return ()
        others = [value for value in call.everything() if value not in callbacks]
        inside = [inner for value in others if not value.name for inner in value.contents()]
        outcome = () if call.entry.does == "derive" else result
        passed = [value for value in (*outcome, *others, *inside) if not self._is_callback(value)]
        passed = [value for value in passed if value.name != "<connection>"]
        arguments = Arguments(loose=merge(passed) or plain())
        arguments.keywords = {
            key: each for key, each in call.arguments.keywords.items() if each[0] not in callbacks
        }
        calls = (self.evaluator.call(each, arguments, call.scope) for each in callbacks)
        return merge(value for returned in calls for value in returned)

    def _is_callback(self, value: Value) -> bool:
        entry = self.library.entries.get(value.name) if value.name != FOREIGN else None
        is_unread = value.name.partition(".")[0] in self._imported and "." in value.name
        if entry is None and is_unread:
            entry = self.library.find(value.name) or self.library.entries["<unknown>"]
        return bool(value.function or (entry and entry.does != "derive"))
