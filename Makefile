# `make demo` needs only Python 3.14+ and make, and `make test` Node.js 26 too. They install the rest.
PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv pip install -q --system-certs
EXTRAS := postgres,otel,openai-agents,langchain,pydantic-ai,claude-agent-sdk
# The real sessions are not part of the project. See docs/benchmarks.md.
SESSIONS ?= ../shared/corpus/real-sessions.jsonl.gz

.PHONY: demo test lint bench bench-policy bench-agentdojo stress fuzz

demo: .venv/.installed
	@$(BIN)/python examples/demo.py

test: .venv/.dev tests/clients/node_modules/.installed
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh tests/install-programs.sh
	PATH="$(CURDIR)/$(BIN):$$PATH" pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev tests/clients/node_modules/.installed
	$(BIN)/python -m benchmarks.speed $(SESSIONS)

bench-policy: .venv/.dev
	$(BIN)/python benchmarks/policy.py $(SESSIONS)

bench-agentdojo: .tools/agentdojo/.installed
	.tools/agentdojo/bin/python benchmarks/agentdojo/run.py

stress: .venv/.dev
	$(BIN)/python -m benchmarks.stress

# atheris needs the Python of .python-version.
fuzz: .venv/.dev
	$(UV) --python $(BIN)/python 'atheris>=3.1'
	$(BIN)/python -m benchmarks.fuzz

# AgentDojo pins its own versions of the frameworks.
.tools/agentdojo/.installed: pyproject.toml | .venv/.dev
	$(PYTHON) -m venv .tools/agentdojo
	$(UV) --python .tools/agentdojo/bin/python -e . agentdojo==0.1.35
	@touch $@

.venv/.installed: pyproject.toml
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q uv
	$(UV) --compile-bytecode --python $(BIN)/python -e '.[$(EXTRAS)]' --group dev
	@touch $@ .venv/.installed

tests/clients/node_modules/.installed: tests/clients/package.json
	cd tests/clients && npm install --engine-strict --no-package-lock --loglevel=error
	@touch $@
