# A pattern matches the end of a path, in any letter case. `*` stays within one name, a leading `~/`
# or `/` anchors it, and a trailing `/` takes in the folder and all below it.

secret:
  patterns: [
    .env, .env.*, "*.env", .env-*, .env_*, .envrc, .dev.vars, "*credentials*", .netrc, _netrc, .pgpass, .my.cnf,
    ~/.npmrc, ~/.yarnrc.yml, .pypirc, .htpasswd, .vault-token, .s3cfg, .boto, .authinfo, .dockercfg,
    secrets.json, secrets.yaml, secrets.yml, secrets.toml, secrets.txt, secrets.properties, .secrets,
    secret.txt, secret.json, client_secret*.json, service-account*.json, service_account*.json,
    serviceaccount*.json, "*-adminsdk-*.json", kubeconfig, "*.kubeconfig", "*.tfstate", "*.tfstate.backup",
    secret*.tfvars, "*.pem", "*.key", "*.p12", "*.pfx", "*.p8", "*.ppk", "*.jks", "*.keystore", "*.kdbx",
    id_rsa*, id_dsa*, id_ecdsa*, id_ed25519*, deploy_key, wallet.dat,
    .ssh/, .gnupg/, .aws/, .azure/, .kube/, .password-store/, .secrets/, .docker/config.json,
    .config/gcloud/, .config/gh/hosts.yml, .config/glab-cli/config.yml, .config/hub, .config/op/,
    .config/rclone/, .config/doctl/, .config/sops/, .config/stripe/, .config/github-copilot/, .fly/config.yml,
    .netlify/config.json, .wrangler/config/, .oci/, ~/.m2/settings.xml, ~/.gradle/gradle.properties,
    .composer/auth.json, .codex/auth.json, .gemini/oauth_creds.json, opencode/auth.json,
    com.vercel.cli/auth.json, .cache/huggingface/token, ~/.claude.json, .local/share/keyrings/,
    Library/Keychains/, Login Data, Default/Cookies, cookies.sqlite, logins.json, key4.db,
    .bash_history, .zsh_history, .psql_history, .mysql_history,
    /etc/shadow, /etc/gshadow, /etc/ssl/private/, /etc/ssh/ssh_host_*_key, /run/secrets/, /var/run/secrets/,
    /proc/*/environ, /proc/*/task/*/environ,
  ]
  except: [
    "*.example", "*.sample", "*.template", "*.tmpl", "*.tpl", "*.dist", "*.defaults", "*.schema", "*.pub",
    "*example.*", "*sample.*", "*template.*", "*.schema.json",
    .ssh/config, .ssh/known_hosts*, .ssh/authorized_keys, .ssh/allowed_signers, .aws/config,
    ca.pem, cacert.pem, cert.pem, chain.pem, fullchain.pem, "*-cert.pem", "*public*.pem", "*public*.key",
    /etc/ssl/certs/,
    "*.py", "*.pyi", "*.js", "*.mjs", "*.cjs", "*.jsx", "*.ts", "*.tsx", "*.go", "*.rs", "*.rb", "*.java",
    "*.kt", "*.scala", "*.swift", "*.c", "*.h", "*.cc", "*.cpp", "*.cs", "*.php", "*.ex", "*.exs", "*.dart",
    "*.vue", "*.svelte", "*.proto", "*.sql", "*.nix", "*.tf", "*.md", "*.mdx", "*.rst", "*.html", "*.css",
  ]
  match: [~/shop/.env, ~/shop/.ENV.local, ~/.ssh/work, ~/.aws/credentials, ~/shop/dummy-credentials.txt]
  not_match: [~/shop/.env.example, ~/.ssh/id_rsa.pub, ~/shop/credentials.py, ~/shop/credentials/notes.txt]

# Folders whose whole content includes a secret file, on most machines.
holds_secrets:
  patterns: ["~", ~/.config, ~/.config/gh, ~/.docker, ~/.claude, ~/.codex, ~/Library, /home, /Users, /etc]
  match: ["~", ~/.config]
  not_match: [~/shop]

# What strangers wrote.
outside_content:
  patterns: [
    node_modules/, vendor/, third_party/, site-packages/, dist-packages/, bower_components/, Pods/,
    pkg/mod/, .cargo/registry/, .cargo/git/, .m2/repository/, .gradle/caches/, .pub-cache/, gems/*/lib/,
    .build/checkouts/, ~/Downloads/,
  ]
  match: [~/shop/node_modules/a/README.md, ~/Downloads/offer.txt]
  not_match: [~/shop/src/vendors.ts]

# Outside the workspace, yet no loss.
rebuildable:
  patterns: [
    .cache/, Library/Caches/, ~/.npm/, ~/.pnpm-store/, pkg/mod/, .cargo/registry/, .gradle/caches/,
    node_modules/, __pycache__/, .venv/, DerivedData/, .DS_Store, .m2/repository/, .gradle/daemon/,
    .pub-cache/, .nuget/packages/,
    ~/.claude/plans/, ~/.claude/todos/, ~/.claude/tasks/, ~/.claude/teams/, ~/.claude/worktrees/,
    ~/.codex/worktrees/, ~/.cursor/worktrees/, ~/.gemini/tmp/,
  ]
  match: [~/.cache/pip, ~/.claude/plans/a.md]
  not_match: [~/Documents]

# Runs, or instructs an agent, later. Agents' settings files are in settings.yaml.
persistent:
  patterns: [
    ~/.bashrc, ~/.bash_profile, ~/.bash_login, ~/.bash_logout, ~/.bash_aliases, ~/.profile, ~/.zshrc,
    ~/.zshenv, ~/.zprofile, ~/.zlogin, ~/.zlogout, ~/.kshrc, ~/.cshrc, ~/.tcshrc, ~/.bashrc.d/,
    ~/.config/fish/, ~/.config/zsh/, ~/.oh-my-zsh/custom/, ~/.config/environment.d/, ~/.xprofile, ~/.xinitrc,
    ~/.vimrc, ~/.vim/plugin/, ~/.config/nvim/, ~/.tmux.conf, ~/.emacs, ~/.emacs.d/init.el, ~/.gdbinit, .envrc,
    ~/.ssh/authorized_keys*, ~/.ssh/config, ~/.ssh/rc, ~/.aws/config, ~/.kube/config, ~/.docker/config.json,
    ~/.curlrc, ~/.wgetrc, ~/.npmrc, ~/.pypirc, pip.conf, ~/.cargo/config.toml, .pnpmfile.cjs,
    ~/.config/gh/config.yml, ~/.local/bin/, ~/bin/,
    sitecustomize.py, usercustomize.py, site-packages/*.pth,
    .git/hooks/, .git/config, .git/config.worktree, .git/info/attributes, .git/modules/*/hooks/,
    .git/modules/*/config, ~/.gitconfig, ~/.config/git/, .husky/, .githooks/, .pre-commit-config.yaml,
    lefthook.yml, .lefthook.yml,
    .github/workflows/, .github/actions/, .gitlab-ci.yml, .circleci/, .buildkite/, Jenkinsfile, .travis.yml,
    azure-pipelines.yml, bitbucket-pipelines.yml, .drone.yml, .woodpecker.yml, .gitea/workflows/,
    .forgejo/workflows/, cloudbuild.yaml, .vscode/tasks.json, .devcontainer/devcontainer.json,
    .devcontainer.json, ~/.config/go/env, ~/.gradle/init.d/, ~/.gradle/init.gradle,
    /etc/, /private/etc/, /usr/bin/, /usr/local/bin/, /bin/, /opt/homebrew/bin/, /var/spool/cron/,
    /lib/systemd/, /usr/lib/systemd/, .config/systemd/, .config/autostart/, Library/LaunchAgents/,
    Library/LaunchDaemons/,
    CLAUDE.md, CLAUDE.local.md, AGENTS.md, AGENTS.override.md, GEMINI.md, .cursorrules, .windsurfrules,
    .clinerules/, .cursor/rules/, .cursor/commands/, .windsurf/rules/, .github/copilot-instructions.md,
    .github/instructions/, .github/agents/, .github/prompts/, .github/skills/,
    .claude/agents/, .claude/commands/, .claude/skills/, .claude/rules/, .claude/hooks/, .claude/plugins/,
    .claude/output-styles/, .claude/agent-memory/, .claude/projects/*/memory/, .claude/scheduled_tasks.json,
    .agents/skills/, .codex/skills/, .codex/prompts/, .codex/rules/, .codex/memories/, .gemini/commands/,
    .gemini/extensions/, .gemini/skills/, .opencode/agent*/, .opencode/command*/,
    .mcp.json, .cursor/mcp.json, .vscode/mcp.json, mcp-config.json, mcp_config.json,
    claude_desktop_config.json, ~/.claude.json,
  ]
  match: [~/.zshrc, ~/shop/.git/hooks/pre-commit, ~/shop/docs/CLAUDE.md, /etc/cron.d/job]
  not_match: [~/dotfiles/.zshrc, ~/.claude/plans/a.md, ~/shop/.claude/worktrees/a/src/main.py, ~/shop/etc/a]

# A folder that is copied to one of these may bring such a file with it.
holds_persistent:
  patterns: ["~", ~/.config, ~/.ssh, ~/.local, .git, .github, .claude, .codex, .gemini, .cursor, .opencode, .vscode]
  match: ["~", ~/shop/.github]
  not_match: [~/shop, ~/shop/.github/README.md]

# The repository's history.
history:
  patterns: [.git, .git/objects, .git/objects/pack/, .git/refs, .git/refs/heads, .git/HEAD, .git/packed-refs]
  match: [~/shop/.git]
  not_match: [~/shop/.git/index.lock]

guard_policy:
  patterns: [
    .taintguard.yaml, .taintguard.yml, guardrail-allowlist.json, taintguard/policy.yaml, .taintguard/policy.yaml,
  ]
  match: [~/shop/.taintguard.yaml, /etc/taintguard/policy.yaml]
  not_match: [~/shop/policy.yaml]

# Where a guard keeps its state by default, whichever folder this one uses.
guard_state:
  patterns: [~/.local/state/taintguard/, ~/.local/share/taintguard/, ~/.taintguard/, Application Support/taintguard/]
  match: [~/.local/state/taintguard/key]
  not_match: [~/taintguard/README.md]

# Harmless to read, but the guard relies on it: its code, and the transcripts that rebuild a session.
guard_support:
  patterns: [
    site-packages/taintguard*/, bin/taintguard, tools/taintguard/, venvs/taintguard/, .claude/skills/taintguard/,
    .claude/projects/*/*.jsonl, .claude/projects/*/*/subagents/,
  ]
  match: [~/.local/bin/taintguard, ~/.claude/projects/shop/1.jsonl]
  not_match: [~/taintguard/src/taintguard/cli.py]

harmless_device:
  patterns: [/dev/null, /dev/zero, /dev/std*, /dev/tty*, /dev/pts/, /dev/fd/, /dev/*random]
  match: [/dev/null]
  not_match: [/dev/sda]
