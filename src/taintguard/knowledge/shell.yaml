# Commands whose output only sets up a shell, as in `eval "$(ssh-agent)"`.
set_up_commands:
  - brew shellenv
  - conda shell.bash hook
  - conda shell.zsh hook
  - dircolors
  - direnv export
  - direnv hook
  - docker-machine env
  - fnm env
  - goenv init
  - jenv init
  - luarocks path
  - micromamba shell hook
  - minikube docker-env
  - mise activate
  - mise env
  - nodenv init
  - opam env
  - pdm venv activate
  - pixi shell-hook
  - poetry env activate
  - pyenv init
  - pyenv virtualenv-init
  - rbenv init
  - ssh-agent
  - starship init
  - zoxide init

# Variables that change how a program reports, and not what it runs. The allow-list lets these be set.
harmless_variables:
  [BASH_REMATCH, CI, CLICOLOR, CLICOLOR_FORCE, COLUMNS, DEBUG, FORCE_COLOR, IFS, LANG, LANGUAGE,
   LC_ALL, LC_COLLATE, LC_CTYPE, LINES, NODE_ENV, NO_COLOR, OLDPWD, OPTARG, PYTHONDONTWRITEBYTECODE,
   PYTHONUNBUFFERED, REPLY, RUST_BACKTRACE, RUST_LOG, TERM, TZ]
