"""Follows values through code, taking every branch, to find what reaches each library call."""

from collections.abc import Callable, Iterable
from typing import Protocol

from taintguard.analysis.code import tree
from taintguard.analysis.code.library import Arguments
from taintguard.analysis.code.tree import PLACEHOLDER, THIS, THROWN, Node
from taintguard.analysis.code.value import (
    Scope,
    Value,
    Values,
    bounded,
    combinations,
    derived,
    elements,
    flow_of,
    flows_of,
    merge,
    plain,
    reachable,
)
from taintguard.analysis.context import TooComplexError
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join

STEPS_PER_CHARACTER = 1
EXACT_CALLS = 3
MAX_RECURSION = 2
_CONSTRUCTORS = ("__init__", "constructor", "__call__")


class World(Protocol):
    """All that the code did not define itself."""

    def lookup(self, name: str) -> Values: ...
    def hidden_by(self, name: str) -> Values: ...
    def load(self, module: str, everything: bool) -> Values: ...
    def member(self, owner: Value, key: Flow) -> Values: ...
    def stored(self, owner: Value, key: Flow, values: Values) -> None: ...
    def call(self, function: Value, arguments: Arguments, scope: Scope) -> Values: ...
    def call_method(
        self, owner: Value, key: Flow, arguments: Arguments, scope: Scope
    ) -> Values: ...
    def unknown(self) -> None: ...


def _what_matters(arguments: list[Value]) -> frozenset[object]:
    """A function that is called often is followed again only for new marks, paths or addresses."""
    return frozenset(
        (
            value.flow.marks,
            value.flow.decoded,
            value.name,
            value.function and value.function[0],
            text,
        )
        for value in reachable(arguments)
        for text in [value.flow.text if "." in value.flow.text or "/" in value.flow.text else ""]
    )


class Evaluator:
    def __init__(self, world: World, source: Flow, steps: int) -> None:
        self._world = world
        self._source = source
        self._steps_left = steps + STEPS_PER_CHARACTER * len(source.text)
        self._defined: list[Value] = []
        self._results: dict[tree.Function, dict[object, Values]] = {}
        self._running: list[tree.Function] = []
        self._top = Scope(names={THROWN: plain(), THIS: ()})
        self._rules: dict[type, Callable[..., Values]] = {
            tree.Text: self._text,
            tree.Name: self._name,
            tree.Member: self._member,
            tree.Call: self._call,
            tree.Spread: lambda node, scope: elements(self.evaluate(node.value, scope)),
            tree.Concat: self._concat,
            tree.Items: self._items,
            tree.Record: self._record,
            tree.Mix: lambda node, scope: self._mixed(self._each(node.parts, scope)),
            tree.Either: self._either,
            tree.Block: self._block,
            tree.Assign: self._assign,
            tree.Loop: self._loop,
            tree.Function: self._function,
            tree.Class: self._class,
            tree.Return: self._return,
            tree.Import: lambda node, _: world.load(node.module, node.everything),
        }

    def run(self, program: Node) -> Values:
        """Evaluate a program, and every function in it. Gives what the program's value may be."""
        result = list(self.evaluate(program, self._top))
        for value in self._defined:  # grows as functions define others
            if value.function and value.function[0] not in self._results:
                returned = self.call(value, Arguments(), self._top)
                result += returned if value in result else ()
        return (*result, *self._top.returned)

    def evaluate(self, node: Node, scope: Scope) -> Values:
        self.spend(1)
        return self._rules[type(node)](node, scope)

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooComplexError("its code takes too many steps to follow")

    def spend_on(self, values: Iterable[Value]) -> None:
        """Count the work of looking through some values."""
        self.spend(
            2 + sum(1 + len(v.held) + len(v.flow.text) // 500 for v in reachable(values)) // 2
        )

    def _each(self, nodes: Iterable[Node], scope: Scope) -> list[Value]:
        return [value for node in nodes for value in self.evaluate(node, scope)]

    def _mixed(self, values: list[Value]) -> Values:
        self.spend_on(values)
        return derived(values)

    def _text(self, node: tree.Text, scope: Scope) -> Values:
        if PLACEHOLDER in node.text:
            return plain(self._source.with_text(node.text.replace(PLACEHOLDER, HOLE)))
        return plain(Flow(node.text))

    def _name(self, node: tree.Name, scope: Scope) -> Values:
        if PLACEHOLDER in node.name:
            self._world.unknown()
        return scope.holder_of(node.name).names.get(node.name) or self._world.lookup(node.name)

    def _member(self, node: tree.Member, scope: Scope) -> Values:
        owners, keys = self.evaluate(node.owner, scope), flows_of(self.evaluate(node.key, scope))
        return merge(value for owner in owners for key in keys for value in self.member(owner, key))

    def member(self, owner: Value, key: Flow) -> Values:
        self.spend(1 + len(owner.held))
        if owner.items and key.text.isdecimal() and len(key.text) < 9:
            known = owner.items[int(key.text) : int(key.text) + 1]
            if known:
                return (*known[0], *owner.held)
        if owner.fields and key.text in owner.fields:
            return (*owner.fields[key.text], *(() if owner.name else owner.held))
        return self._world.member(owner, key)

    def _concat(self, node: tree.Concat, scope: Scope) -> Values:
        parts = [self.evaluate(part, scope) for part in node.parts]
        lists = [part[0].items for part in parts if len(part) == 1 and not part[0].held]
        if parts and len(lists) == len(parts) and None not in lists:
            joined = [item for items in lists for item in items or ()]
            self.spend(len(joined))
            return (Value(items=joined),)
        self.spend_on(value for part in parts for value in part)
        texts = [Value(bounded(join(flows))) for flows in combinations(parts)]
        self.spend(sum(1 + len(text.flow.text) // 1000 for text in texts))
        containers = [value for part in parts for value in part if value.is_container]
        return merge([*texts, *(derived(containers) if containers else ())])

    def _items(self, node: tree.Items, scope: Scope) -> Values:
        gathered = self._arguments(node.items, scope)
        return (Value(items=gathered.positional, held=gathered.loose),)

    def _record(self, node: tree.Record, scope: Scope) -> Values:
        fields: dict[str, Values] = {}
        record = Value(fields=fields)
        for key_node, value_node in node.entries:
            keys = self.evaluate(key_node, scope) if key_node else ()
            values = self.evaluate(value_node, scope)
            if len(keys) == 1 and keys[0].flow.exact and not keys[0].flow.marks:
                fields[keys[0].flow.text] = values
            elif not keys and len(values) == 1 and values[0].fields and not values[0].name:
                fields |= values[0].fields
                record.hold(values[0].held)
            else:
                record.hold((*keys, *values))
        return (record,)

    def _either(self, node: tree.Either, scope: Scope) -> Values:
        scope.uncertain += 1
        options = self._each(node.options, scope)
        scope.uncertain -= 1
        return merge(options) or plain()

    def _block(self, node: tree.Block, scope: Scope) -> Values:
        result = plain()
        for step in node.steps:
            result = self.evaluate(step, scope)
        return result

    def _loop(self, node: tree.Loop, scope: Scope) -> Values:
        source = elements(self.evaluate(node.source, scope))
        self._bind(node.target, source, scope, declares=True)
        scope.uncertain += 1
        # The second round sees what the first stored. Outer loops repeat the inner ones.
        rounds = self._each([node.body] * (2 if scope.uncertain < 4 else 1), scope)
        scope.uncertain -= 1
        return (Value(items=[], held=merge(rounds)),)

    def _assign(self, node: tree.Assign, scope: Scope) -> Values:
        values = self.evaluate(node.value, scope)
        self._bind(node.target, values, scope, node.declares)
        return values

    def _bind(self, target: Node, values: Values, scope: Scope, declares: bool) -> None:
        match target:
            case tree.Name(name):
                holder = scope if declares and name not in scope.outer_names else None
                self._bind_name(name, values, scope, holder or scope.holder_of(name))
            case tree.Member(owner_node, key_node):
                keys = flows_of(self.evaluate(key_node, scope))
                for owner in self.evaluate(owner_node, scope):
                    for key in keys:
                        self.store(owner, key, values)
            case tree.Items() | tree.Record():
                for inner, part in self._unpacked(target, values, scope):
                    self._bind(inner, part, scope, declares)
            case tree.Assign(inner, default):
                self._bind(inner, merge((*values, *self.evaluate(default, scope))), scope, declares)
            case tree.Spread(inner) | tree.Block([inner]):
                self._bind(inner, values, scope, declares)

    def _bind_name(self, name: str, values: Values, scope: Scope, holder: Scope) -> None:
        if name not in holder.names and holder is self._top:
            self._world.stored(Value(), Flow(name), values)
        if scope.uncertain or holder is not scope:
            earlier = holder.names.get(name) or self._world.hidden_by(name)
            values = merge((*earlier, *values))
        holder.names[name] = values

    def _unpacked(
        self, pattern: tree.Items | tree.Record, values: Values, scope: Scope
    ) -> Iterable[tuple[Node, Values]]:
        if isinstance(pattern, tree.Record):
            for key_node, target in pattern.entries:
                key = flow_of(self.evaluate(key_node, scope)) if key_node else None
                found = (v for owner in values for v in self.member(owner, key)) if key else values
                yield target, merge(found)
            return
        in_order = not any(isinstance(target, tree.Spread) for target in pattern.items[:-1])
        for index, target in enumerate(pattern.items):
            key = Flow(str(index)) if in_order and not isinstance(target, tree.Spread) else OPAQUE
            parts = (self.member(v, key) if v.items else elements((v,)) for v in values)
            yield target, merge(value for part in parts for value in part)

    def store(self, owner: Value, key: Flow, values: Values) -> None:
        self._world.stored(owner, key, values)
        if key.exact and not key.marks and owner.items is None:
            owner.fields = owner.fields or {}
            owner.fields[key.text] = merge((*owner.fields.get(key.text, ()), *values))
        else:
            owner.hold((Value(key.blurred()), *values))

    def _function(self, node: tree.Function, scope: Scope) -> Values:
        self._defined.append(Value(function=(node, scope)))
        return (self._defined[-1],)

    def _class(self, node: tree.Class, scope: Scope) -> Values:
        """A class and all its instances are one value."""
        bases = merge(self._each(node.bases, scope))
        instance = Value(held=bases)
        body = Scope(Scope(scope, {THIS: (instance,), "super": bases or plain()}))
        self.evaluate(node.body, body)
        inherited = {key: each for base in bases for key, each in (base.fields or {}).items()}
        instance.fields = inherited | body.names | (instance.fields or {})
        body.names = {}  # a method's own name does not hide the built-in that it calls
        return (instance,)

    def _return(self, node: tree.Return, scope: Scope) -> Values:
        values = self.evaluate(node.value, scope)
        scope.returned = merge((*scope.returned, *values))
        return values

    def _arguments(self, nodes: Iterable[Node], scope: Scope) -> Arguments:
        gathered = Arguments()
        for node in nodes:
            spread = node.value if isinstance(node, tree.Spread) else None
            values = self.evaluate(spread or node, scope)
            if spread is None:
                gathered.positional.append(values)
            elif len(values) == 1 and values[0].items is not None:
                self.spend(len(values[0].items))
                gathered.positional += values[0].items
                gathered.loose += values[0].held
            else:
                gathered.loose += elements(values)
        return gathered

    def _call(self, node: tree.Call, scope: Scope) -> Values:
        method = node.function if isinstance(node.function, tree.Member) else None
        callees = self.evaluate(method.owner if method else node.function, scope)
        keys = flows_of(self.evaluate(method.key, scope)) if method else []
        arguments = self._arguments(node.arguments, scope)
        for keyword, argument in node.keywords:
            values = self.evaluate(argument, scope)
            if keyword:
                arguments.keywords[keyword] = values
            for record in () if keyword else values:
                arguments.keywords |= record.fields or {}
                arguments.loose += record.held if record.fields is not None else (record,)
        if method:
            calls = [self._method(each, key, arguments, scope) for each in callees for key in keys]
        else:
            calls = [self.call(each, arguments, scope) for each in callees]
        return merge(value for result in calls for value in result) or plain()

    def _method(self, owner: Value, key: Flow, arguments: Arguments, scope: Scope) -> Values:
        own = (owner.fields or {}).get(key.text, ())
        result = [value for each in own for value in self.call(each, arguments, scope)]
        if owner.name or not any(each.function for each in own):
            result += self._world.call_method(owner, key, arguments, scope)
        return tuple(result)

    def call(self, callee: Value, arguments: Arguments, scope: Scope) -> Values:
        self.spend(1)
        if callee.function:
            return self._enter(*callee.function, arguments)
        if callee.name:
            return self._world.call(callee, arguments, scope)
        for name in _CONSTRUCTORS:
            for constructor in (callee.fields or {}).get(name, ()):
                self.call(constructor, arguments, scope)
        if callee.fields is not None:
            if not any(name in callee.fields for name in _CONSTRUCTORS):
                callee.hold(arguments.all())
            return (callee,)
        return self._mixed([callee, *arguments.all()])

    def _enter(self, function: tree.Function, outer: Scope, arguments: Arguments) -> Values:
        results = self._results.setdefault(function, {})
        given = arguments.all()
        self.spend_on(given)
        likeness = (outer, *given) if len(results) < EXACT_CALLS else _what_matters(given)
        if self._running.count(function) >= (1 if likeness in results else MAX_RECURSION):
            return derived(given)
        if likeness in results and self._running:
            return results[likeness]
        results[likeness] = ()
        self._running.append(function)
        scope = Scope(outer)
        for index, parameter in enumerate(function.parameters):
            values = self._passed(parameter, index, arguments, scope)
            self._bind(parameter.target, values, scope, declares=True)
        scope.names.setdefault("arguments", (Value(items=list(arguments.positional)),))
        self.evaluate(function.body, scope)
        self._running.pop()
        results[likeness] = scope.returned or plain()
        return results[likeness]

    def _passed(
        self, parameter: tree.Parameter, index: int, arguments: Arguments, scope: Scope
    ) -> Values:
        if parameter.rest:
            items, fields = arguments.positional[index:], dict(arguments.keywords)
            return (Value(items=items, fields=fields, held=arguments.loose),)
        name = parameter.target.name if isinstance(parameter.target, tree.Name) else ""
        values = arguments.keywords.get(name) or arguments.at(index)
        default = self.evaluate(parameter.default, scope) if parameter.default else plain()
        return values or default
