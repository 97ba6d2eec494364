"""The decorator for the values that every call makes many of."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
def immutable[T](cls: type[T]) -> type[T]:
    """A slotted dataclass that only the type checker keeps frozen.

    One that is frozen at run time takes four times as long to make.
    """
    return dataclass(slots=True, unsafe_hash=True)(cls)
