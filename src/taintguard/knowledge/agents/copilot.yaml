# Where two spellings are given, the second is what Copilot sends to a hook that it found in a
# project's .claude/settings.json.
title: Copilot CLI
programs: [copilot]
home: {variable: COPILOT_HOME, default: ~/.copilot}

signs:
  - [timestamp, $COPILOT_CLI]
  - [timestamp, sessionId]
  - [timestamp, initial_prompt]
  - [timestamp, tool_result.result_type]
sure_to_start: COPILOT_CLI
dialog_per_hook: true

fields:
  session: [sessionId, session_id]
  parent: [parentAgentId, parent_agent_id]
  tool: [toolName, tool_name]
  args: [toolArgs, tool_input]
  output: [toolResult.textResultForLlm, tool_result.text_result_for_llm]

# Its own payloads don't name their event.
events:
  - {name: postToolUse, also: PostToolUse, has: toolResult, means: result}
  - {name: postToolUseFailure, also: PostToolUseFailure, has: error, means: failure}
  - {name: preToolUse, also: PreToolUse, has: toolName, means: attempt, asks: unless-unattended}
  - {name: userPromptSubmitted, also: UserPromptSubmit, has: prompt, means: prompt}
  - {name: sessionStart, also: SessionStart, has: source, means: start}

saved_to: '^Output too large.{0,60} Saved to: (/.{0,500}-copilot-tool-output-[\w-]+\.txt)'

replies:
  deny: '{"permissionDecision": "deny", "permissionDecisionReason": $reason}'
  ask: '{"permissionDecision": "ask", "permissionDecisionReason": $reason}'
  caution: '{"additionalContext": $caution}'

tools:
  - {names: [bash, Bash], becomes: Bash}
  - {names: write_bash, becomes: Bash, renames: {command: input}}
  - {names: powershell, becomes: PowerShell}
  - {names: [view, Read], becomes: Read, renames: {file_path: path}}
  - {names: [create, Write], becomes: Write, renames: {file_path: path, content: file_text}}
  - {names: [apply_patch, Edit], becomes: ApplyPatch, text: patch}
  - {names: apply_patch, becomes: ApplyPatch, renames: {patch: [input, patch]}}
  - names: [edit, Edit]
    becomes: Edit
    renames: {file_path: path, old_string: old_str, new_string: new_str}
  - {names: [grep, rg, Grep], becomes: Grep, renames: {path: [paths, path]}}
  - {names: glob, becomes: Glob}
  - {names: web_fetch, becomes: WebFetch}
  - {names: web_search, becomes: WebSearch}
  - {names: task, becomes: Agent}
  - {names: write_agent, becomes: SendMessage}
  - {names: [read_agent, list_agents], becomes: ListAgents}
  - {names: [read_bash, list_bash], becomes: BashOutput}
  - {names: stop_bash, becomes: KillShell}
  - {names: skill, becomes: Skill}
  - {names: ask_user, becomes: AskUserQuestion}
  - {names: fetch_copilot_cli_documentation, becomes: ToolSearch}
  # `sql` works on the session's own list of tasks.
  - {names: [sql, update_todo, report_intent, task_complete], becomes: TodoWrite}

mcp:
  prefix: "{server}-"
  built_in: [github-mcp-server]
  files: [$home/mcp-config.json, .mcp.json, .github/mcp.json]
  tables: [mcpServers]

install:
  user: $home/hooks/taintguard.json
  project: .github/hooks/taintguard.json
  frame: '{"version": 1}'
  entry: '{"type": "command", "bash": $blocking_line, "timeoutSec": $seconds}'
  settings:
    [$home/settings.json, $home/config.json, .github/copilot/settings.json,
     .github/copilot/settings.local.json, .claude/settings.json, .claude/settings.local.json]
