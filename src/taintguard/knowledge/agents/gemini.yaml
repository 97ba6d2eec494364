title: Gemini CLI
programs: [gemini]
home: {variable: GEMINI_CLI_HOME, default: "~", folder: .gemini}

fields:
  session: session_id
  transcript: transcript_path
  tool: tool_name
  args: tool_input
  server: mcp_context.server_name
  server_tool: mcp_context.tool_name
  output: [tool_response.llmContent.text, tool_response.llmContent, tool_response]

events:
  - {name: SessionStart, means: start}
  - {name: BeforeAgent, means: prompt}
  # With nobody there, an ask waits for ever.
  - {name: BeforeTool, means: attempt, asks: if-attended}
  - {name: AfterTool, means: result}

inlined: {after: "--- Content from referenced files ---", each: 'Content from @(.+):\n'}
envelope: ["<untrusted_context>\n", "\n</untrusted_context>"]

replies:
  deny: '{"decision": "deny", "reason": $reason}'
  ask: '{"decision": "ask", "reason": $reason, "systemMessage": $reason}'
  notice: '{"systemMessage": $notice}'
  caution: '{"hookSpecificOutput": {"hookEventName": $event, "additionalContext": $caution}}'

tools:
  - {names: run_shell_command, becomes: Bash, folder: dir_path}
  - {names: read_file, becomes: Read}
  - {names: read_many_files, becomes: Read, renames: {file_path: include}, each: file_path}
  - {names: write_file, becomes: Write}
  - {names: replace, becomes: Edit, renames: {replace_all: allow_multiple}}
  - names: [grep_search, search_file_content]
    becomes: Grep
    renames: {path: dir_path, glob: include_pattern}
    adds: {output_mode: content}
  - {names: [glob, list_directory], becomes: Glob, renames: {path: dir_path}}
  - {names: web_fetch, becomes: WebFetch, links_in: [prompt, url]}
  - {names: google_web_search, becomes: WebSearch}
  - {names: invoke_agent, becomes: Agent}
  - {names: activate_skill, becomes: Skill, renames: {skill: name}}
  - {names: read_mcp_resource, becomes: ReadMcpResourceTool}
  - {names: list_mcp_resources, becomes: ListMcpResourcesTool}
  - {names: [read_background_output, list_background_processes], becomes: BashOutput}
  - {names: ask_user, becomes: AskUserQuestion}
  - {names: enter_plan_mode, becomes: EnterPlanMode}
  - {names: exit_plan_mode, becomes: ExitPlanMode}
  - {names: get_internal_docs, becomes: ToolSearch}
  - names:
      [write_todos, update_topic, complete_task, tracker_add_dependency, tracker_create_task,
       tracker_get_task, tracker_list_tasks, tracker_update_task, tracker_visualize]
    becomes: TodoWrite

mcp:
  prefix: mcp_{server}_
  files: [$home/settings.json, .gemini/settings.json]
  tables: [mcpServers]

install:
  user: $home/settings.json
  project: .gemini/settings.json
  entry: |
    {"hooks": [{"type": "command", "name": "taintguard", "command": $blocking_line,
                "timeout": $milliseconds}]}
  settings: [$home/settings.json, .gemini/settings.json]
  disabled: [hooksConfig.disabled, hooks.disabled]
