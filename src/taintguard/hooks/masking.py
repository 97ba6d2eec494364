"""Hiding secrets in a result, before the model sees it."""

from collections.abc import Sequence
from typing import Any

from taintguard.core.labels import MASK


def masked(value: Any, secrets: Sequence[str]) -> Any:
    """The same shape, since Claude Code shows the original if the shape differs."""
    if isinstance(value, dict):
        return {key: masked(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secrets) for item in value]
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, MASK)
    return value
