# Files of a project that choose what code runs.

# Where a project is set up to run its scripts.
task_files: [Makefile, makefile, package.json, justfile, Taskfile.yml, mise.toml, pyproject.toml, tox.ini,
             Dockerfile, CMakeLists.txt]

# Everyday files, in which a few settings choose what runs later.
delicate_settings:
  - files: [/.npmrc, /.yarnrc, /.yarnrc.yml, /bunfig.toml, /uv.toml, /.cargo/config.toml]
    setting: (?i)(?:script-shell|node-options|yarnPath|runner|wrapper|preload).*
  - files: [/.vscode/settings.json, /User/settings.json, .code-workspace]
    setting: (?i)(?:autoApprove|executablePath|allowAutomaticTasks|terminal\.integrated|"mcp).*

# Settings whose group is the address of a package registry.
registry_settings:
  - files: [/.npmrc, /.yarnrc, /.yarnrc.yml, /bunfig.toml, /uv.toml, /pyproject.toml, /.cargo/config.toml,
            /requirements.txt]
    setting: (?i)(?:registry(?:Server)?|index(?:-url)?|\.index\]\][^[]*?url)["'\s=:[]+(?:sparse\+)?(https?://[^\s"']+)
  - files: [/Gemfile]
    setting: source[ (:]+["'](https?://[^\s"']+)
