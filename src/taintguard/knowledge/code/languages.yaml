# How a file's language is known: by its name, its extension, or the program of its `#!` line.
names:
  make: Makefile makefile GNUmakefile justfile Justfile .justfile
  npm: package.json composer.json deno.json
  toml-tasks: mise.toml .mise.toml mise.local.toml pyproject.toml Makefile.toml
  yaml-tasks: Taskfile.yml Taskfile.yaml taskfile.yml lefthook.yml .pre-commit-config.yaml
  tox: tox.ini
  dockerfile: Dockerfile Containerfile
  embedded: >-
    CMakeLists.txt meson.build pom.xml build.xml BUILD BUILD.bazel compose.yml compose.yaml
    docker-compose.yml docker-compose.yaml docker-compose.override.yml Procfile
  shell: .envrc
  ruby: Rakefile Gemfile
extensions:
  shell: sh bash zsh ksh bats
  python: py pyw pth ipynb
  javascript: js mjs cjs jsx ts mts cts tsx
  make: mk just
  embedded: tf cmake csproj fsproj targets bzl
  go: go
  rust: rs
  ruby: rb rake gemspec
  java: java kt kts gradle groovy scala
  c: c cc cpp h hpp m cs swift dart ex exs
  php: php
  perl: pl pm
  lua: lua
  powershell: ps1
programs:
  shell: sh bash zsh dash ksh
  python: python pypy uv
  javascript: node bun deno tsx ts-node zx
  ruby: ruby
  perl: perl
  php: php
  lua: lua
  powershell: pwsh
