# From Cursor's documentation. It does not name the file tools' arguments, so several are taken.
title: Cursor
programs: [cursor-agent, cursor]
home: {default: ~/.cursor}

signs: [[cursor_version], [conversation_id, workspace_roots]]

fields:
  session: [conversation_id, session_id]
  parent: parent_conversation_id
  workspace: workspace_roots
  transcript: transcript_path
  call_id: tool_use_id
  tool: tool_name
  args: tool_input
  server: mcp_server_name
  server_tool: tool_name
  output: [tool_output, result_json]
  error: error_message

# The general events don't name an MCP tool's server, and `preToolUse` lets an asked call run.
events:
  - {name: sessionStart, means: start}
  - name: subagentStart
    means: link
    fields: {session: subagent_id}
    otherwise: &allow '{"permission": "allow"}'
  - {name: beforeSubmitPrompt, means: prompt, otherwise: '{"continue": true}'}
  - {name: preToolUse, means: attempt, leaves_mcp: true, otherwise: *allow}
  - {name: postToolUse, means: result, leaves_mcp: true}
  - {name: postToolUseFailure, means: failure, unless: {failure_type: permission_denied}}
  - {name: beforeMCPExecution, means: attempt, tool: "MCP:{}", asks: always, otherwise: *allow}
  - {name: afterMCPExecution, means: result, tool: "MCP:{}"}
  # The general events cover these too, so they are understood but not installed.
  - name: beforeShellExecution
    means: attempt
    installed: false
    tool: Shell
    takes: [command]
    asks: always
    otherwise: *allow
  - name: afterShellExecution
    means: result
    installed: false
    tool: Shell
    takes: [command]
    fields: {output: output}
  - name: beforeReadFile
    means: attempt
    installed: false
    tool: Read
    takes: [file_path]
    otherwise: *allow

replies:
  # No output counts as a hook that failed.
  otherwise: "{}"
  deny: '{"permission": "deny", "user_message": $reason, "agent_message": $reason}'
  ask: '{"permission": "ask", "user_message": $reason, "agent_message": $reason}'

json_output: true

tools:
  - {names: Shell, becomes: Bash, folder: [working_directory, cwd]}
  - {names: Read, becomes: Read, renames: &file {file_path: [file_path, path, target_file]}}
  - {names: Write, becomes: Write, renames: {file_path: [file_path, path], content: [content, contents]}}
  - {names: [StrReplace, Edit], becomes: Edit, renames: *file}
  - {names: Delete, becomes: ApplyPatch, renames: *file, adds: {patch: "*** Delete File: $file_path"}}
  - {names: Grep, becomes: Grep, renames: {path: [path, file_path]}, adds: {output_mode: content}}
  - {names: [List, ReadLints, SemanticSearch], becomes: Glob}
  - {names: Fetch, becomes: WebFetch}
  - {names: WebSearch, becomes: WebSearch, renames: {query: [query, search_term]}}
  - {names: Task, becomes: Agent}
  - {names: FetchMcpResource, becomes: ReadMcpResourceTool}
  - {names: ListMcpResources, becomes: ListMcpResourcesTool}

mcp:
  prefix: "MCP:"

install:
  user: $home/hooks.json
  project: .cursor/hooks.json
  frame: '{"version": 1}'
  entry: '{"command": $line, "timeout": $seconds, "failClosed": true}'
