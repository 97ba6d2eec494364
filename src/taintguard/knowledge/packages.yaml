# Toolchains and everyday development tools. A stranger can ask for one, but can't choose its code,
# so they are vouched in every workspace. Libraries are not listed: a project declares those.
well_known:
  npm: [npm, pnpm, yarn, typescript, tsx, ts-node, jest, vitest, mocha, eslint, prettier, stylelint, oxlint,
        "@biomejs/biome", "@playwright/test", playwright, markdownlint-cli, markdownlint-cli2, vite, esbuild,
        webpack, rollup, turbo, knip]
  pypi: [pip, setuptools, wheel, build, uv, pytest, pytest-cov, coverage, tox, ruff, black, isort, flake8, pylint,
         mypy, pyright, pre-commit, hatchling, poetry-core, flit-core, uv-build, setuptools-scm]
  go: [golang.org/x/*, honnef.co/go/tools/*, github.com/golangci/golangci-lint/*, mvdan.cc/gofumpt,
       github.com/goreleaser/goreleaser, github.com/goreleaser/goreleaser/*, gotest.tools/gotestsum,
       github.com/go-delve/delve/*]
  mise: [go, node, python, ruby, java, rust, bun, deno, uv]
