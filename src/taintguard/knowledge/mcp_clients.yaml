# Where MCP clients keep their servers. A file that does not start with ~ or $ is a project's.
files:
  Claude Desktop:
    - ~/Library/Application Support/Claude/claude_desktop_config.json
    - $XDG_CONFIG_HOME/Claude/claude_desktop_config.json
  Claude Code: [~/.claude.json, $CLAUDE_CONFIG_DIR/.claude.json, .mcp.json]
  Cursor: [~/.cursor/mcp.json, .cursor/mcp.json]
  VS Code:
    - ~/Library/Application Support/Code/User/mcp.json
    - $XDG_CONFIG_HOME/Code/User/mcp.json
    - .vscode/mcp.json
  Windsurf: [~/.codeium/windsurf/mcp_config.json]
  Gemini CLI: [$GEMINI_CLI_HOME/.gemini/settings.json, .gemini/settings.json]
  Copilot CLI: [$COPILOT_HOME/mcp-config.json]
  OpenCode:
    - $XDG_CONFIG_HOME/opencode/opencode.json
    - $XDG_CONFIG_HOME/opencode/opencode.jsonc
    - opencode.json
    - opencode.jsonc
  Codex: [$CODEX_HOME/config.toml, .codex/config.toml]

# What those variables stand for when they are not set.
folders:
  XDG_CONFIG_HOME: ~/.config
  CLAUDE_CONFIG_DIR: "~"
  GEMINI_CLI_HOME: "~"
  COPILOT_HOME: ~/.copilot
  CODEX_HOME: ~/.codex

# The tables that map names to servers, and how each spells a server that runs as a process.
tables:
  - path: [mcpServers]
  - path: [projects, "*", mcpServers]
  - path: [servers]
  - path: [mcp, servers]
  - path: [mcp_servers]
  - {path: [mcp], one_list: true, type: local, environment: environment}

# How a server that is reached over HTTP is spelled.
remote:
  urls: [url, httpUrl, serverUrl]
  headers: [headers, http_headers]
  types: [http, streamable-http, streamableHttp, remote]
  # With one of these the client signs in by itself, which it can't do through the proxy.
  signs_in:
    [oauth, auth, authProviderType, headersHelper, bearer_token, bearer_token_env_var,
     env_http_headers, http_headers_helper, oauthClientId, oauth_resource, scopes]
