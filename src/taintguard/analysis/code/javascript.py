"""JavaScript and TypeScript, lowered to the common tree."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from taintguard.analysis.code import tree
from taintguard.analysis.code.tree import SOMETHING, Name, Node, Text, UnreadableError, attribute

_ESCAPE = re.compile(r"\\(?:u\{(\w{1,5})\}|u(\w{4})|x(\w\w)|([0-7]{1,3})|(.))", re.DOTALL)
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
_WORDS = ("number", "true", "false", "property_identifier", "private_property_identifier", "regex")
_FUNCTIONS = (
    *("function_declaration", "generator_function_declaration", "function_expression"),
    *("generator_function", "arrow_function", "method_definition"),
)
_WRAPPERS = (
    *("parenthesized_expression", "await_expression", "as_expression", "satisfies_expression"),
    *("non_null_expression", "expression_statement", "template_substitution"),
    "computed_property_name",
)
_IN_ORDER = (
    *("program", "statement_block", "sequence_expression", "class_body", "lexical_declaration"),
    *("variable_declaration", "export_statement"),
)
_HOLD_BARE_BLOCKS = ("program", "statement_block", "labeled_statement")
_COMPARISONS = ("==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "instanceof")
_SILENT = ("comment", "type_annotation", "interface_declaration", "type_alias_declaration")


@cache
def _grammars() -> tuple[Language, Language]:
    return (
        Language(tree_sitter_typescript.language_typescript()),
        Language(tree_sitter_typescript.language_tsx()),
    )


def lower(source: str) -> Node:
    root = _parse(source)
    if root.has_error:
        raise UnreadableError
    return _lower(root)


def lower_fragment(source: str) -> Node:
    """What can be made out in part of a file."""
    root = _parse(source)
    if not root.has_error:
        return _lower(root)
    # Recovery from an error can mistake a whole statement for something else.
    lines = (_parse(line) for line in dict.fromkeys(source.splitlines()) if "(" in line)
    return tree.Block([_lower(root), *(_lower(line) for line in lines if not line.has_error)])


def _parse(source: str) -> Syntax:
    data = source.encode(errors="replace")
    plain, with_markup = _grammars()
    root = Parser(plain).parse(data).root_node
    has_markup = root.has_error and ("</" in source or "/>" in source)
    return Parser(with_markup).parse(data).root_node if has_markup else root


def _text(node: Syntax | None) -> str:
    return _ESCAPE.sub(_unescape, (node.text or b"").decode(errors="replace")) if node else ""


def _unescape(escape: re.Match[str]) -> str:
    try:
        if digits := escape[1] or escape[2] or escape[3]:
            return chr(int(digits, 16)).encode(errors="replace").decode()
    except ValueError:
        return escape[0]
    return chr(int(escape[4], 8)) if escape[4] else _SIMPLE_ESCAPES.get(escape[5], escape[5])


def _parts(node: Syntax | None) -> list[Syntax]:
    return [child for child in node.named_children if child.type not in _SILENT] if node else []


def _children(node: Syntax | None) -> list[Node]:
    return [_lower(child) for child in _parts(node)]


def _field(node: Syntax, name: str) -> Node:
    return _lower(node.child_by_field_name(name))


def _lower(node: Syntax | None) -> Node:
    if node is None:
        return SOMETHING
    return _expression(node) or _statement(node)


def _expression(node: Syntax) -> Node | None:  # noqa: C901 - one case for each kind of syntax
    match node.type:
        case kind if kind in _NAMES:
            return Name(_text(node))
        case kind if kind in _WORDS or kind in ("string_fragment", "escape_sequence"):
            return Text(_text(node))
        case "member_expression":
            return tree.Member(_field(node, "object"), _field(node, "property"))
        case "subscript_expression":
            return tree.Member(_field(node, "object"), _field(node, "index"))
        case "call_expression":
            arguments = node.child_by_field_name("arguments")
            tagged = arguments and arguments.type == "template_string"
            values = [_lower(arguments)] if tagged else _children(arguments)
            return tree.Call(_field(node, "function"), values)
        case "new_expression":
            values = _children(node.child_by_field_name("arguments"))
            return tree.Call(_field(node, "constructor"), values)
        case "string":
            return Text(_text(node)[1:-1])
        case "template_string":
            return tree.Concat(_children(node))
        case kind if kind in _WRAPPERS:
            return _lower(next(iter(_parts(node)), None))
        case "null" | "undefined":
            return Text("")
        case "this" | "super":
            return Name(tree.THIS if node.type == "this" else "super")
        case "import" | "meta_property":
            return Name("require" if node.type == "import" else "import.meta")
        case "array" | "array_pattern":
            return tree.Items(list(_items(node)))
        case "object" | "object_pattern":
            return tree.Record([_entry(child) for child in _parts(node)])
        case "spread_element" | "rest_pattern":
            return tree.Spread(tree.Block(_children(node)))
        case "assignment_expression" | "assignment_pattern" | "object_assignment_pattern":
            return tree.Assign(_field(node, "left"), _field(node, "right"))
        case "augmented_assignment_expression":
            return tree.Assign(_field(node, "left"), _operation(node))
        case "binary_expression":
            return _operation(node)
        case "unary_expression":
            operand = _field(node, "argument")
            is_test = _text(node.child_by_field_name("operator")) in ("!", "typeof", "void")
            return tree.Block([operand, SOMETHING]) if is_test else tree.Mix([operand])
        case "ternary_expression" | "if_statement":
            arms = [_field(node, "consequence"), _field(node, "alternative")]
            return tree.Block([_field(node, "condition"), tree.Either(arms)])
    return None


def _items(node: Syntax) -> Iterator[Node]:
    previous = ""
    for child in node.children:
        if child.is_named and child.type not in _SILENT:
            yield _lower(child)
        elif child.type == "," and previous in ("[", ","):
            yield SOMETHING
        previous = child.type


def _entry(node: Syntax) -> tuple[Node | None, Node]:
    match node.type:
        case "pair" | "pair_pattern":
            return _field(node, "key"), _field(node, "value")
        case "method_definition":
            return _field(node, "name"), _function(node)
        case "object_assignment_pattern":
            return Text(_text(node.child_by_field_name("left"))), _lower(node)
        case kind if kind in _NAMES:
            return Text(_text(node)), _lower(node)
    return None, tree.Block(_children(node))


def _operation(node: Syntax) -> Node:
    operator = _text(node.child_by_field_name("operator"))
    operands = [_field(node, "left"), _field(node, "right")]
    if operator in _COMPARISONS:
        return tree.Block([*operands, SOMETHING])
    if operator.startswith(("&&", "||", "??")):
        return tree.Either(operands)
    return tree.Concat(operands) if operator.startswith("+") else tree.Mix(operands)


def _statement(node: Syntax) -> Node:  # noqa: C901 - one case for each kind of syntax
    match node.type:
        case "statement_block" if node.parent and node.parent.type in _HOLD_BARE_BLOCKS:
            return tree.Either([tree.Block(_children(node))])  # its names end with it
        case kind if kind in _IN_ORDER:
            parts = sorted(_parts(node), key=lambda part: part.type not in _FUNCTIONS[:2])
            source = node.child_by_field_name("source")
            return _required(source) if source else tree.Block([_lower(part) for part in parts])
        case "variable_declarator":
            return tree.Assign(_field(node, "name"), _field(node, "value"), declares=True)
        case "public_field_definition":
            return _named(node, _field(node, "value"))
        case kind if kind in _FUNCTIONS:
            return _named(node, _function(node))
        case "class" | "class_declaration" | "abstract_class_declaration":
            bases = [_lower(part) for part in _parts(node) if part.type == "class_heritage"]
            return _named(node, tree.Class(bases, _field(node, "body")))
        case "return_statement" | "yield_expression":
            return tree.Return(tree.Block(_children(node)))
        case "throw_statement":
            return tree.throw(tree.Block(_children(node)))
        case "catch_clause":
            caught = tree.Assign(_field(node, "parameter"), Name(tree.THROWN), declares=True)
            return tree.Block([caught, _field(node, "body")])
        case "for_in_statement":
            return tree.Loop(_field(node, "left"), _field(node, "right"), _field(node, "body"))
        case "for_statement" | "while_statement" | "do_statement":
            return tree.Loop(SOMETHING, SOMETHING, tree.Block(_children(node)))
        case "with_statement":
            return tree.Block([tree.Call(Name("<unknown>")), *_children(node)])
        case "import_statement":
            source = node.child_by_field_name("source")
            return tree.Block([_required(source), *_imports(node, _required(source))])
    return tree.Either(_children(node))


def _named(node: Syntax, value: Node) -> Node:
    name = node.child_by_field_name("name")
    if name is None:
        return value
    assignment = tree.Assign(Name(_text(name)), value, declares=True)
    return tree.Block([_lower(name), assignment])


def _function(node: Syntax) -> Node:
    body = node.child_by_field_name("body")
    single = node.child_by_field_name("parameter")
    listed = _parts(node.child_by_field_name("parameters"))
    parameters = [tree.Parameter(_lower(single))] if single else list(map(_parameter, listed))
    has_block = body and body.type == "statement_block"
    return tree.Function(parameters, _lower(body) if has_block else tree.Return(_lower(body)))


def _parameter(node: Syntax) -> tree.Parameter:
    target, default = _field(node, "pattern"), node.child_by_field_name("value")
    if isinstance(target, tree.Spread):
        return tree.Parameter(target.value, rest=True)
    return tree.Parameter(target, _lower(default) if default else None)


def _required(source: Syntax | None) -> Node:
    return tree.Import(_text(source)[1:-1]) if source else SOMETHING


def _imports(node: Syntax, module: Node) -> Iterator[Node]:
    for child in _parts(node):
        if child.type == "identifier":
            source = node.child_by_field_name("source")
            yield tree.Assign(_lower(child), _required(source) if source else module, declares=True)
        elif child.type == "import_specifier":
            name = _text(child.child_by_field_name("name")).strip("'\"")
            alias = _text(child.child_by_field_name("alias")) or name
            yield tree.Assign(Name(alias), attribute(module, name), declares=True)
        else:
            yield from _imports(child, module)
