"""Policy files, their layers, and the library's `ToolPolicy`, compiled to the core's model."""

from taintguard.policy.finder import PolicyFinder
from taintguard.policy.loading import load_policy

__all__ = ["PolicyFinder", "load_policy"]
