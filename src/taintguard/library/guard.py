"""A policy, a store, and the sessions that they guard."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Self, TypedDict, Unpack, overload

from taintguard.core.errors import InputError, PolicyConfigError
from taintguard.core.events import Call, History, Start
from taintguard.core.policy import MIN_MATCH_CHARS, NGRAM_K, Mode
from taintguard.library import translation
from taintguard.library.audit import AuditSink
from taintguard.library.keeping import Keeper, Lease, own_store
from taintguard.library.ledger import positive
from taintguard.library.policies import (
    Files,
    action_named,
    load,
    mode_named,
    no_files,
    speaks_of_result,
)
from taintguard.library.protect import check_fit, protected
from taintguard.library.running import OnBlock, check_on_block
from taintguard.library.session import Session
from taintguard.library.threads import in_thread
from taintguard.policy.loading import File
from taintguard.policy.tool_policy import Action, ToolPolicy, compile_tool_policies
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore, Store, open_store


class SessionOptions(TypedDict, total=False):
    """What the program says of a session. It is not stored, so each worker gives it again."""

    context: Mapping[str, Any] | None
    allowed_tools: Iterable[str] | None
    forbidden_tools: Iterable[str] | None


class Guard:
    """Make one when the program starts, and a session for each conversation."""

    def __init__(
        self,
        policies: Iterable[ToolPolicy] = (),
        *,
        default_action: str | None = None,
        mode: str | None = None,
        audit_sink: AuditSink | None = None,
        min_match_chars: int = MIN_MATCH_CHARS,
        ngram_k: int = NGRAM_K,
        files: Iterable[File] = (),
        workspace: File = "",
        store: Store | str | None = None,
        tenant: str = "",
        key: bytes | str | None = None,
        approval_seconds: float | None = None,
        observe_all: bool | None = None,
        max_result_chars: int | None = None,
        fence_results: bool = False,
    ) -> None:
        if audit_sink is not None and not callable(getattr(audit_sink, "emit", None)):
            raise PolicyConfigError("`audit_sink` has no `emit`. Wrap a function in CallableSink.")
        self.audit_sink = audit_sink
        self.min_match_chars = positive(min_match_chars, "min_match_chars")
        self.ngram_k = positive(ngram_k, "ngram_k")
        self.max_result_chars = (
            None if max_result_chars is None else positive(max_result_chars, "max_result_chars")
        )
        self.fence_results = fence_results
        self.workspace = os.path.realpath(workspace) if workspace else ""

        files = [files] if isinstance(files, str | os.PathLike) else list(files)
        self._lock = threading.Lock()
        self._registered: dict[str, ToolPolicy] = {}
        self._files: Files = load(files, self.workspace) if files else no_files()
        self.policy = replace(self._files.policy, min_match_chars=min_match_chars, ngram_k=ngram_k)
        self._observe_all = observe_all
        self._needs_results = bool(files or max_result_chars or fence_results)
        if mode is not None:
            self.mode = mode
        if default_action is not None:
            self.default_action = default_action
        if approval_seconds is not None:
            self.policy = replace(self.policy, approval_seconds=_seconds(approval_seconds))
        self.register(*([policies] if isinstance(policies, ToolPolicy) else policies))

        self.store = _store(store, tenant, key)
        self._opened_store = self.store is not store
        self.is_in_memory = isinstance(self.store, MemoryStore)
        self.monitor = Monitor(self.store, lambda root: self.policy, RealMachine())
        self._keeper = Keeper(self.monitor, owns_store=store is None)

    @classmethod
    def from_policy(cls, file: File, *more: File, **options: Any) -> Self:
        """Load policy files or presets, each laid over the last. The options are `Guard`'s."""
        return cls(files=(file, *more), **options)

    @property
    def policies(self) -> dict[str, ToolPolicy]:
        return self._files.tools | self._registered

    @property
    def mode(self) -> Mode:
        return self.policy.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        with self._lock:
            self.policy = replace(self.policy, mode=mode_named(mode))

    @property
    def default_action(self) -> Action:
        """What a tool with no policy gets."""
        return next(action for action in Action if action.outcome is self.policy.other_tools)

    @default_action.setter
    def default_action(self, action: str) -> None:
        with self._lock:
            self.policy = replace(self.policy, other_tools=action_named(action).outcome)

    def register(self, *policies: ToolPolicy) -> None:
        """Add tools' policies. They hold in the sessions that are already open too."""
        with self._lock:
            registered = dict(self._registered)
            for policy in policies:
                if not isinstance(policy, ToolPolicy):
                    raise PolicyConfigError(
                        "A guard takes a list of ToolPolicy. For a file, use `Guard.from_policy`."
                    )
                if policy.name in registered:
                    raise PolicyConfigError(f"{policy.name} has two policies. Keep one of them.")
                registered[policy.name] = policy
            self.policy, self._registered = compile_tool_policies(policies, self.policy), registered
            self._needs_results |= any(each.destinations or each.targets for each in policies)

    def feeds_back(self, tool: str, args: Mapping[str, Any]) -> bool:
        """Whether `protect` and a wrapped dispatcher observe this call's result."""
        everything = self._needs_results if self._observe_all is None else self._observe_all
        return everything or speaks_of_result(self.policy, Call(tool, args))

    def session(
        self,
        *,
        prompt: str | None = None,
        session_id: str | None = None,
        **options: Unpack[SessionOptions],
    ) -> Session:
        """Begin a conversation. An id that the store knows keeps all that it has seen."""
        lease = Lease(os.urandom(6).hex(), False) if session_id is None else _named(session_id)
        return self._open(lease, History.NONE, prompt, options)

    def resume(
        self, session_id: str, *, prompt: str | None = None, **options: Unpack[SessionOptions]
    ) -> Session:
        """Go on with a conversation. If the store does not know it, it holds every label."""
        return self._open(_named(session_id), History.UNKNOWN, prompt, options)

    def approve(self, approval_id: str) -> None:
        """Let an escalated call pass once, when it is repeated with the same arguments."""
        translation.answer(self.monitor, approval_id, approved=True)

    def deny(self, approval_id: str) -> None:
        translation.answer(self.monitor, approval_id, approved=False)

    async def asession(self, **options: Any) -> Session:
        return await in_thread(self.session, **options)

    async def aresume(self, session_id: str, **options: Any) -> Session:
        return await in_thread(self.resume, session_id, **options)

    async def aapprove(self, approval_id: str) -> None:
        await in_thread(self.approve, approval_id)

    async def adeny(self, approval_id: str) -> None:
        await in_thread(self.deny, approval_id)

    @overload
    def protect[F: Callable[..., Any]](
        self, fn: F, *, name: str | None = None, on_block: OnBlock = "raise", **fields: Any
    ) -> F: ...

    @overload
    def protect[F: Callable[..., Any]](
        self, *, name: str | None = None, on_block: OnBlock = "raise", **fields: Any
    ) -> Callable[[F], F]: ...

    def protect(
        self, fn: Any = None, *, name: str | None = None, on_block: OnBlock = "raise", **fields: Any
    ) -> Any:
        """Check a function at each call. `fields` are those of a `ToolPolicy` to register."""
        check_on_block(on_block)

        def decorate(fn: Callable[..., Any]) -> Callable[..., Any]:
            tool = name or getattr(fn, "__name__", "")
            if not (callable(fn) and tool):
                raise PolicyConfigError(
                    "`protect` takes a function. Give a tool's name as `name=`."
                )
            policy = _tool_policy(tool, fields) if fields else self.policies.get(tool)
            if policy:
                check_fit(policy, fn)
            if policy and fields:
                self.register(policy)
            return protected(self, fn, tool, on_block)

        return decorate if fn is None else decorate(fn)

    def close(self) -> None:
        """Close the audit sink, and the store if it was given as a URL."""
        if close_sink := getattr(self.audit_sink, "close", None):
            close_sink()
        if self._opened_store:
            self.store.close()

    def _open(
        self, lease: Lease, history: History, prompt: str | None, options: SessionOptions
    ) -> Session:
        session = Session(self, self.monitor, lease, **options)
        self._keeper.hold(session, lease)
        self.monitor.handle(Start(lease.session_id, self.workspace, history))
        if prompt is not None:
            session.hear(prompt)
        return session


def _store(store: Store | str | None, tenant: str, key: bytes | str | None) -> Store:
    if isinstance(store, str):
        return open_store(store, tenant=tenant, key=key)
    if tenant or key:
        raise PolicyConfigError("`tenant` and `key` go with a store's URL. Give `store` one.")
    return own_store() if store is None else store


def _named(session_id: object) -> Lease:
    if session_id is None or not str(session_id).strip():
        raise InputError("A session's id can't be empty.")
    return Lease(str(session_id), resumable=True)


def _seconds(seconds: float) -> float:
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise PolicyConfigError("`approval_seconds` must be a number above 0.")
    return seconds


def _tool_policy(tool: str, fields: dict[str, Any]) -> ToolPolicy:
    try:
        return ToolPolicy(tool, **fields)
    except TypeError as error:
        raise PolicyConfigError(f"In the policy of {tool}: {error}") from None
