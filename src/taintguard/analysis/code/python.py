"""Python, lowered to the common tree."""

import ast
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress

from taintguard.analysis.code import tree
from taintguard.analysis.code.tree import SOMETHING, Name, Node, Text, UnreadableError, attribute

MAX_STATEMENT_LINES = 12
_OPERATORS = {ast.Div: "<divide>", ast.Mod: "<percent>"}


def lower(source: str) -> Node:
    return _block(_parse(source))


def lower_fragment(source: str) -> Node:
    """The statements that can be made out in part of a file."""
    with suppress(UnreadableError):
        return lower(textwrap.dedent(source))
    return _block(_whole_statements([line.strip() for line in source.splitlines()]))


def _parse(source: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, MemoryError) as error:
        raise UnreadableError from error


def _whole_statements(lines: list[str]) -> Iterator[ast.stmt]:
    start = 0
    while start < len(lines):
        text, length = "", 1
        for count, line in enumerate(lines[start : start + MAX_STATEMENT_LINES], 1):
            text += f"\n{line}"
            if sum(map(text.count, "([{")) <= sum(map(text.count, ")]}")):
                with suppress(UnreadableError):
                    yield from _parse(text.replace("\nelif ", "\nif ") + " 0" * text.endswith(":"))
                    length = count
                break
        start += length


def _block(statements: Iterable[ast.AST]) -> Node:
    return tree.Block([_lower(statement) for statement in statements])


def _all(nodes: Iterable[ast.AST | None]) -> list[Node]:
    return [_lower(node) for node in nodes if node]


def _lower(node: ast.AST | None) -> Node:
    if node is None:
        return SOMETHING
    if isinstance(node, ast.expr):
        return _expression(node)
    return _definition(node) or _statement(node)


def _expression(node: ast.expr) -> Node:  # noqa: C901 - one case for each kind of syntax
    match node:
        case ast.Name():
            return Name(node.id)
        case ast.Constant(bytes() as value):
            return Text(value.decode(errors="replace"))
        case ast.Constant(value):
            huge = isinstance(value, int) and value.bit_length() > 64
            return SOMETHING if huge else Text("" if value is None else str(value))
        case ast.Attribute():
            return attribute(_lower(node.value), node.attr)
        case ast.Call():
            keywords = [(each.arg or "", _lower(each.value)) for each in node.keywords]
            return tree.Call(_lower(node.func), _all(node.args), keywords)
        case ast.Subscript(slice=ast.Slice() as bounds):
            limits = _all([bounds.lower, bounds.upper, bounds.step])
            return tree.Call(attribute(_lower(node.value), "slice"), limits)
        case ast.Subscript():
            return tree.Member(_lower(node.value), _lower(node.slice))
        case ast.JoinedStr():
            return tree.Concat(_all(node.values))
        case ast.FormattedValue(format_spec=None) | ast.Await():
            return _lower(node.value)
        case ast.BinOp():
            return _operation(_lower(node.left), node.op, _lower(node.right))
        case ast.List() | ast.Tuple() | ast.Set():
            return tree.Items(_all(node.elts))
        case ast.Dict():
            pairs = zip(node.keys, node.values, strict=True)
            return tree.Record([(_lower(k) if k else None, _lower(v)) for k, v in pairs])
        case ast.Starred():
            return tree.Spread(_lower(node.value))
        case ast.BoolOp():
            return tree.Either(_all(node.values))
        case ast.IfExp():
            return tree.Block([_lower(node.test), tree.Either(_all([node.body, node.orelse]))])
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return tree.Block([*_children(node), SOMETHING])
        case ast.NamedExpr():
            return tree.Assign(_lower(node.target), _lower(node.value))
        case ast.Lambda():
            return tree.Function(_parameters(node.args), tree.Return(_lower(node.body)))
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return _comprehension(node.generators, _lower(node.elt))
        case ast.DictComp():
            return _comprehension(node.generators, tree.Either(_all([node.key, node.value])))
        case ast.Yield() | ast.YieldFrom():
            return tree.Return(_lower(node.value))
    return tree.Mix(_children(node))


def _children(node: ast.AST) -> list[Node]:
    return _all(child for child in ast.iter_child_nodes(node) if child._fields)


def _operation(left: Node, operator: ast.operator, right: Node) -> Node:
    if isinstance(operator, ast.Add):
        return tree.Concat([left, right])
    method = _OPERATORS.get(type(operator))
    return tree.Call(attribute(left, method), [right]) if method else tree.Mix([left, right])


def _comprehension(generators: list[ast.comprehension], element: Node) -> Node:
    for each in reversed(generators):
        body = tree.Block([*_all(each.ifs), element])
        element = tree.Loop(_lower(each.target), _lower(each.iter), body)
    return element


def _statement(node: ast.AST) -> Node:  # noqa: C901 - one case for each kind of syntax
    match node:
        case ast.Expr():
            return _lower(node.value)
        case ast.Assign():
            value = _lower(node.value)
            for target in node.targets:
                value = tree.Assign(_lower(target), value, declares=True)
            return value
        case ast.AnnAssign():
            assignment = tree.Assign(_lower(node.target), _lower(node.value), declares=True)
            return tree.Block([_lower(node.annotation), assignment])
        case ast.AugAssign():
            updated = _lower(node.target)
            return tree.Assign(updated, _operation(updated, node.op, _lower(node.value)))
        case ast.Return():
            return tree.Return(_lower(node.value))
        case ast.If():
            arms = tree.Either([_block(node.body), _block(node.orelse)])
            return tree.Block([_lower(node.test), arms])
        case ast.For() | ast.AsyncFor():
            body = _block(node.body + node.orelse)
            return tree.Loop(_lower(node.target), _lower(node.iter), body)
        case ast.While():
            return tree.Loop(SOMETHING, SOMETHING, _block([node.test, *node.body, *node.orelse]))
        case ast.With() | ast.AsyncWith():
            return _block([*node.items, *node.body])
        case ast.withitem():
            return tree.Assign(_lower(node.optional_vars), _lower(node.context_expr), declares=True)
        case ast.Delete(targets):
            names = [target.id for target in targets if isinstance(target, ast.Name)]
            built_in = [tree.Assign(Name(n), attribute(tree.Import("builtins"), n)) for n in names]
            return tree.Block([*_children(node), *built_in])
        case ast.Raise():
            return tree.throw(tree.Mix(_children(node)))
        case ast.Assert():
            return tree.Block([_lower(node.test), tree.throw(_lower(node.msg))])
        case ast.ExceptHandler():
            caught = tree.Assign(Name(node.name or "_"), Name(tree.THROWN), declares=True)
            return tree.Block([caught, *_children(node)])
        case ast.Global() | ast.Nonlocal():
            return tree.Call(Name("<global>"), [Text(name) for name in node.names])
        case ast.Match():
            subject = tree.Assign(Name("<subject>"), _lower(node.subject), declares=True)
            return tree.Block([subject, tree.Either(_all(node.cases))])
        case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            return tree.Assign(Name(name), tree.Mix([Name("<subject>")]), declares=True)
    return tree.Either(_children(node))


def _definition(node: ast.AST, in_class: bool = False) -> Node | None:
    match node:
        case ast.Import():
            return tree.Block([_import(alias) for alias in node.names])
        case ast.ImportFrom():
            module = "." * node.level + (node.module or "")
            return tree.Block([_import_from(module, alias) for alias in node.names])
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            value: Node = _function(node, in_class)
        case ast.ClassDef():
            body = [_definition(each, in_class=True) or _lower(each) for each in node.body]
            value = tree.Class(_all([*node.bases, *node.keywords]), tree.Block(body))
        case _:
            return None
    named = tree.Assign(Name(node.name), value, declares=True)
    decorated = [tree.Call(each, [Name(node.name)]) for each in _all(node.decorator_list)]
    return tree.Block([named, *decorated])


def _import(alias: ast.alias) -> Node:
    if alias.asname:
        return tree.Assign(Name(alias.asname), tree.Import(alias.name), declares=True)
    package = alias.name.partition(".")[0]
    loaded = tree.Block([tree.Import(alias.name), tree.Import(package)])
    return tree.Assign(Name(package), loaded, declares=True)


def _import_from(module: str, alias: ast.alias) -> Node:
    if alias.name == "*":
        return tree.Import(module, everything=True)
    value = attribute(tree.Import(module), alias.name)
    return tree.Assign(Name(alias.asname or alias.name), value, declares=True)


def _function(node: ast.FunctionDef | ast.AsyncFunctionDef, in_class: bool) -> Node:
    parameters, body = _parameters(node.args), _block(node.body)
    static = any(getattr(each, "id", "") == "staticmethod" for each in node.decorator_list)
    if in_class and parameters and not static and not parameters[0].rest:
        receiver = tree.Assign(parameters.pop(0).target, Name(tree.THIS), declares=True)
        body = tree.Block([receiver, body])
    annotations = [node.returns, *(getattr(a, "annotation", None) for a in ast.walk(node.args))]
    # An annotation runs like any expression, but only a call in it can do something.
    calls = [part for a in annotations if a for part in ast.walk(a) if isinstance(part, ast.Call)]
    return tree.Block([*_all(calls), tree.Function(parameters, body)])


def _parameters(arguments: ast.arguments) -> list[tree.Parameter]:
    positional = [*arguments.posonlyargs, *arguments.args]
    missing: list[ast.expr | None] = [None] * (len(positional) - len(arguments.defaults))
    defaults = [*missing, *arguments.defaults, *arguments.kw_defaults]
    named = [
        tree.Parameter(Name(argument.arg), _lower(default) if default else None)
        for argument, default in zip([*positional, *arguments.kwonlyargs], defaults, strict=True)
    ]
    rests = filter(None, [arguments.vararg, arguments.kwarg])
    return [*named, *(tree.Parameter(Name(rest.arg), rest=True) for rest in rests)]
