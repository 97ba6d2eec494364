# The files that decide whether an agent runs its hooks.

# Patterns for the end of a path, in lower case.
files:
  - /\.claude[^/]*/settings(?:\.local)?\.json
  - /(?:claude-code|claudecode)/managed-settings(?:\.d/[^/]+)?\.json
  - /(?:\.|etc/)codex/(?:hooks\.json|(?:managed_)?config\.toml|requirements\.toml)
  - /(?:\.gemini|gemini-cli|geminicli)/(?:settings|system-defaults)\.json
  - /(?:\.copilot|\.github)/hooks/[^/]+\.json
  - /(?:\.copilot|\.github/copilot)/(?:settings[^/]*|config)\.json
  - /opencode\.jsonc?
  - /(?:\.|etc/|application support/)cursor/hooks\.json
  - /\.claude[^/]*/(?:skills|plugins)/.+/(?:hooks|plugin)\.json

# A plugin here runs inside the agent, where it can overrule the guard if the guard is its neighbour.
mods:
  - /(?:\.|\.config/)opencode/plugins?/[^/]+\.[cm]?[jt]s
mod_folders: [/.config/opencode/plugins]

# An agent's folder can be moved by a variable. These are its files there.
moved:
  CLAUDE_CONFIG_DIR: [settings.json, settings.local.json]
  CODEX_HOME: [hooks.json, config.toml]
  COPILOT_HOME: [settings.json, config.json]

# Settings that switch hooks off when they are given this value.
switches:
  disableAllHooks: "true"
  allowManagedHooksOnly: "true"
  allow_managed_hooks_only: "true"
  hooksConfig.enabled: "false"
  hooks.enabled: "false"
  tools.enableHooks: "false"
  features.hooks: "false"
  features.codex_hooks: "false"

# Settings whose every change may keep a hook from running, or add a mod.
delicate:
  - modules
  - hooks.modules
  - hooks.disabled
  - hooks.state
  - hooksConfig.disabled
  - allowedHttpHookUrls
  - httpHookAllowedEnvVars
  - allowManagedModsOnly
  - plugin

# Variables under `env` that can redirect the guard, or the agent's way to it.
variables:
  - TAINTGUARD_\w*
  - PYTHON(?:PATH|HOME|STARTUP|USERBASE)
  - (?:HTTPS?|ALL|NO)_PROXY
  - (?:LD|DYLD)_\w+
  - XDG_\w+
  - HOME|PATH|SHELL|BASH_ENV|ENV|NODE_OPTIONS|BUN_OPTIONS
  - CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE|SHELL|SHELL_PREFIX|PLUGIN_DIRS?)

# Claude Code skips a whole file in which one of these has another type. `*` is every key or item.
types:
  str:
    - model
    - apiKeyHelper
    - outputStyle
    - language
    - agent
    - effortLevel
    - forceLoginMethod
    - autoUpdatesChannel
    - plansDirectory
    - $schema
    - permissions.defaultMode
    - permissions.allow.*
    - permissions.ask.*
    - permissions.deny.*
    - permissions.additionalDirectories.*
    - statusLine.type
    - statusLine.command
    - hooks.*.*.matcher
    - hooks.*.*.hooks.*.type
    - hooks.*.*.hooks.*.command
    - hooks.*.*.hooks.*.url
  bool:
    - disableAllHooks
    - includeCoAuthoredBy
    - enableAllProjectMcpServers
    - alwaysThinkingEnabled
    - spinnerTipsEnabled
    - respectGitignore
    - autoMemoryEnabled
    - sandbox.enabled
  number:
    - cleanupPeriodDays
    - hooks.*.*.hooks.*.timeout
  list:
    - permissions.allow
    - permissions.ask
    - permissions.deny
    - permissions.additionalDirectories
    - enabledMcpjsonServers
    - disabledMcpjsonServers
    - companyAnnouncements
    - availableModels
    - hooks.*
    - hooks.*.*.hooks
  dict:
    - env
    - hooks
    - permissions
    - sandbox
    - statusLine
    - attribution
    - enabledPlugins
    - extraKnownMarketplaces
    - hooks.*.*
    - hooks.*.*.hooks.*

# Deleting one of these folders deletes the settings in it.
folders:
  .claude: [settings.json, settings.local.json]
  .codex: [hooks.json, config.toml]
  .gemini: [settings.json]
  .cursor: [hooks.json]
