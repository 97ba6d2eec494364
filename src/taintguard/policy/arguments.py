"""The schemas that a tool's arguments can be held to."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from taintguard.core.errors import PolicyConfigError
from taintguard.core.policy import SchemaError
from taintguard.policy.names import suggestion

OTHERS = "*"
OPTIONAL = "?"

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list, tuple),
    "object": (Mapping,),
    "any": (object,),
}


class TypedArguments:
    """A type for each argument, as a policy file gives it: `{"to": "string", "cc": "array?"}`."""

    def __init__(self, types: Mapping[str, str]) -> None:
        self._types = {name: kind.lower().removesuffix(OPTIONAL) for name, kind in types.items()}
        self._required = [n for n, k in types.items() if n != OTHERS and not k.endswith(OPTIONAL)]
        for kind in self._types.values():
            if kind not in _TYPES:
                raise PolicyConfigError(f"`{kind}` is no type. Choose from {', '.join(_TYPES)}.")

    def __call__(self, args: Mapping[str, object]) -> Mapping[str, object]:
        if faults := list(self._faults(args)):
            raise SchemaError([{"loc": name, "type": fault} for name, fault in faults])
        return args

    def check_path(self, path: str) -> None:
        if OTHERS not in self._types:
            check_name(path, self._types)

    def _faults(self, args: Mapping[str, object]) -> Iterator[tuple[str, str]]:
        yield from ((name, "missing") for name in self._required if args.get(name) is None)
        for name, value in args.items():
            kind = self._types.get(name, self._types.get(OTHERS))
            if kind is None:
                yield name, "extra_forbidden"
            elif value is not None and not _fits(value, kind):
                yield name, f"{kind}_type"


class ModelArguments:
    """A Pydantic model. Pydantic is slow to import, so this goes by the model's own methods."""

    def __init__(self, model: Any) -> None:
        if not (isinstance(model, type) and hasattr(model, "model_validate")):
            raise PolicyConfigError("`args_model` must be a subclass of Pydantic's BaseModel.")
        self._model: Any = model

    def __call__(self, args: Mapping[str, object]) -> Mapping[str, object]:
        from pydantic import ValidationError

        try:
            return dict(self._model.model_validate(dict(args)).model_dump())
        except ValidationError as error:
            errors = error.errors()
            raise SchemaError(
                [{"loc": ".".join(map(str, e["loc"])), "type": e["type"]} for e in errors]
            ) from None
        except Exception as error:  # a model's own validator can raise anything
            raise SchemaError([{"loc": "", "type": type(error).__name__}]) from None

    def check_path(self, path: str) -> None:
        models = [self._model]
        for name in path.split("."):
            if not all(_is_closed(model) for model in models):
                return
            known = {n: f for m in models for n, f in m.model_fields.items()}
            if any(name in model.model_computed_fields for model in models):
                return
            check_name(name, known)
            models = list(_members(known[name].annotation))


def check_name(path: str, names: Iterable[str]) -> None:
    """Raise unless a dotted path starts at one of these arguments."""
    names = list(names)
    if not any(path == name or path.startswith(f"{name}.") for name in names):
        hint = suggestion(path, names) or f" Its arguments are: {', '.join(names) or 'none'}."
        raise PolicyConfigError(f"The tool has no argument `{path}`.{hint}")


def _fits(value: object, kind: str) -> bool:
    if isinstance(value, bool):
        return kind in ("boolean", "any")
    return isinstance(value, _TYPES[kind]) and (
        not isinstance(value, float) or math.isfinite(value)
    )


def _is_closed(model: Any) -> bool:
    return hasattr(model, "model_fields") and model.model_config.get("extra") != "allow"


def _members(annotation: object) -> Iterator[object]:
    """The types inside lists and unions."""
    if inner := get_args(annotation):
        for each in inner:
            if each not in (type(None), ...):
                yield from _members(each)
    else:
        yield annotation
