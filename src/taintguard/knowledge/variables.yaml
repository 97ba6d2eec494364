# The variables that a call inherits. Patterns are tried on the name in upper case.

secret: >-
  (?:^|_)(?:TOKEN|SECRETS?|PASS(?:WORD|WD|PHRASE)?|CREDENTIALS?|PAT|DSN|COOKIE|JWT|MNEMONIC)(?:_|$)
  |(?:TOKEN|SECRET|PASSWORD|APIKEY|_KEY|_PWD|_AUTH)$|(?:API|ACCESS|PRIVATE|SECRET)_KEY
  |(?:DATABASE|DB|POSTGRES|MYSQL|MONGO|MONGODB|REDIS|AMQP|WEBHOOK)_UR[LI]$|CONNECTION_STRING$
about_a_secret: >-
  _(?:FILE|PATH|DIR|NAME|COUNT|LIMIT|LENGTH|TTL|TYPE|ENABLED|EXPIRY|ENDPOINT|HEADER|RATE)$
  |PUBLIC|PUBLISHABLE|^(?:PASS|CACHE_KEY|SORT_KEY|PRIMARY_KEY|ISSUE_KEY|PROJECT_KEY)$
# A search of the environment for one of these shows no secret.
harmless: >-
  \w*PATH|HOME|SHELL|LANG|LC_\w*|TERM|USER|PWD|TZ|EDITOR|DISPLAY|XDG_?\w*|\w*PROXY
  |\w+_(?:HOME|DIR|ENV|VERSION|FLAGS|OPTIONS|ROOT)|GOROOT|GOFLAGS|NVM|CONDA|PYTHON
  |CI|DEBUG|PORT|HOST|HOSTNAME|TMPDIR|\w+_(?:REGION|PROFILE|PORT|HOST|LEVEL)

numbers: [RANDOM, SECONDS, UID, EUID, PPID, LINENO, "$", "?", "!", "#"]

# What these hold on most machines, or a program that does the same.
usual:
  HOME: "~"
  XDG_CONFIG_HOME: ~/.config
  XDG_STATE_HOME: ~/.local/state
  XDG_DATA_HOME: ~/.local/share
  XDG_CACHE_HOME: ~/.cache
  CLAUDE_CONFIG_DIR: ~/.claude
  CODEX_HOME: ~/.codex
  ZDOTDIR: "~"
  SHELL: /bin/sh
  EDITOR: vi
  PAGER: less
  PYTHON: python
  CC: cc
  CXX: c++
  MAKE: make
