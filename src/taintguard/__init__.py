"""Stops a hijacked AI agent's tool calls, and leaves its real work alone."""

# The hook client imports this package for every call, so nothing is loaded until a name is used.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from taintguard.library import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__version__":
            from importlib.metadata import version

            return version(__name__)
        # `from taintguard import places` looks here too, before it imports the module.
        if name[:1].isupper() or name in ("__all__", "current_session", "normalize", "tainted"):
            from taintguard import library

            if name == "__all__" or name in library.__all__:
                return globals().setdefault(name, getattr(library, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__getattr__("__all__")})
