"""The variables by which a process can tell that an agent started it."""

SESSION_IDS = ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")
"""Each holds the id that the agent's hooks give for the session."""

AGENT_FLAGS = ("AI_AGENT", "CODEX_SANDBOX", "COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI", "OPENCODE")
"""`CLAUDECODE` is not one: an editor's extension also sets it in the user's own terminal."""
