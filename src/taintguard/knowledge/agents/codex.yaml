title: Codex
programs: [codex]
home: {variable: CODEX_HOME, default: ~/.codex}

fields:
  session: session_id
  transcript: transcript_path
  subagent: agent_id
  call_id: tool_use_id
  tool: tool_name
  args: tool_input
  output: tool_response

events:
  - {name: SessionStart, means: start}
  - {name: UserPromptSubmit, means: prompt}
  - {name: PreToolUse, means: attempt}
  - {name: PostToolUse, means: result}

# An ask counts as a hook that failed, so there is none.
replies:
  deny: |
    {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny",
                            "permissionDecisionReason": $reason}}
  notice: '{"systemMessage": $notice}'
  caution: '{"hookSpecificOutput": {"hookEventName": $event, "additionalContext": $caution}}'

tools:
  # `write_stdin` can type into a running command, and fires no hook.
  - names: Bash
    becomes: Bash
    consoles:
      programs:
        '(?:ba|z|da|k|a|fi|t?c)?sh|pwsh': '(?: (?!--version|--help)[-+]\S*+)*+|(?: -\S++)*? (?:-[a-rt-z]*+s[a-z]*+|-|/dev/stdin)(?: .*)?'
        'i?python[\d.]*|pypy3?|node|bun|deno|lua|julia|R': '(?: -[bBdEIOqsSu]++| repl| --quiet)*+(?: (?:-[a-zA-Z]?i|-|--interactive|-m (?:code|pdb|asyncio))(?: .*)?)?'
        'ruby|perl|php': '(?: -[aw]?)?'
        'irb|pry|tclsh|ghci|iex|jshell': '(?! -v| --version| --help).*'
        'psql|mysql|mariadb|mongosh': '(?!.* (?:-[a-zA-Z]*[ceflV]\b|--(?:command|file|list|execute|eval|version|help))).*'
        'sqlite3|ssh': '(?: -(?![NVG]|-?version)\S++)*+ [^- ]\S*+'
      launchers: |
        (?:env|sudo|exec|eval|nohup|nice|time|timeout|stdbuf|setsid|script|rlwrap|busybox|ssh|npx
          |command(?!\s-[vV])|(?:ba|z|da)?sh
          |(?:docker|podman|kubectl|uv|poetry|pipenv|bundle)\s(?:\S+\s)*?(?:run|exec))\s
  - {names: apply_patch, becomes: ApplyPatch, renames: {patch: command}}
  - {names: view_image, becomes: Read, renames: {file_path: path}}
  - {names: [spawn_agent, send_input], becomes: Agent, renames: {prompt: message}}
  - {names: read_mcp_resource, becomes: ReadMcpResourceTool}
  - {names: [list_mcp_resources, list_mcp_resource_templates], becomes: ListMcpResourcesTool}
  - {names: tool_search, becomes: ToolSearch}
  - {names: [update_plan, get_goal, create_goal, update_goal], becomes: TodoWrite}
  - {names: request_user_input, becomes: AskUserQuestion}
  - {names: [wait_agent, resume_agent, close_agent, list_agents, list_agent_models], becomes: ListAgents}

mcp:
  prefix: mcp__{server}__
  kept: A-Za-z0-9_
  files: [$home/config.toml, .codex/config.toml]
  tables: [mcp_servers]

install:
  user: $home/hooks.json
  project: .codex/hooks.json
  entry: |
    {"hooks": [{"type": "command", "command": $blocking_line, "timeout": $seconds,
                "onFailure": "block"}]}
  settings: [$home/config.toml, .codex/config.toml]
  trust:
    file: $home/config.toml
    table: hooks.state
    advice: Codex skips a hook until you trust it. Start Codex, open /hooks and trust TaintGuard's.
