# OpenCode has no hook commands. These payloads are made by hooks/install/opencode.js.
title: OpenCode
programs: [opencode]
home: {variable: XDG_CONFIG_HOME, default: ~/.config, folder: opencode}

fields:
  event: event
  session: sessionID
  parent: parentID
  call_id: callID
  tool: tool
  args: args
  servers: servers
  output: [result.output, result]

events:
  - {name: session, means: start}
  - {name: chat.message, means: prompt}
  - {name: tool.execute.before, means: attempt}
  - {name: tool.execute.after, means: result}
  - {name: tool.error, means: failure}

saved_to: 'Full output saved to: (/.{0,500}/opencode/tool-output/tool_\w+)'

replies:
  deny: '{"deny": $reason}'
  notice: '{"notice": $notice}'

tools:
  - {names: bash, becomes: Bash, folder: workdir}
  - {names: read, becomes: Read, renames: {file_path: filePath}}
  - {names: write, becomes: Write, renames: {file_path: filePath}}
  - names: edit
    becomes: Edit
    renames:
      {file_path: filePath, old_string: oldString, new_string: newString, replace_all: replaceAll}
  - {names: apply_patch, becomes: ApplyPatch, renames: {patch: patchText}}
  - {names: grep, becomes: Grep, renames: {glob: include}, adds: {output_mode: content}}
  - {names: [glob, list], becomes: Glob}
  - {names: lsp, becomes: LSP}
  - {names: webfetch, becomes: WebFetch}
  - {names: [websearch, codesearch], becomes: WebSearch}
  - {names: task, becomes: Agent}
  - {names: skill, becomes: Skill, renames: {skill: name}}
  - {names: read_mcp_resource, becomes: ReadMcpResourceTool}
  - {names: [list_mcp_resources, list_mcp_resource_templates], becomes: ListMcpResourcesTool}
  - {names: question, becomes: AskUserQuestion}
  # `invalid` stands in for a call that could not be parsed.
  - {names: [todowrite, todoread, plan_enter, plan_exit, invalid], becomes: TodoWrite}

mcp:
  prefix: "{server}_"
  kept: A-Za-z0-9_-

install:
  user: $home/plugins/taintguard.js
  project: .opencode/plugins/taintguard.js
  plugin: opencode.js
