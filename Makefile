PYTHON ?= python3
FUZZ_SECONDS ?= 60
BIN := .venv/bin
ESLINT := 9.39.1
BROWSER_GLOBALS := 16.5.0
AXE := 4.14.1
AXE_HOME := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/daisychain-axe
ESLINT_HOME := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/daisychain-eslint-$(ESLINT)-$(BROWSER_GLOBALS)

.PHONY: play test test-process test-network test-install lint lint-js axe bench soak fuzz

play: .venv/has-bot
	@$(BIN)/daisychain play

# Without cached bytecode, every worker and child process would compile the sources again.
test test-process bench: export PYTHONDONTWRITEBYTECODE :=

test: .venv/has-dev
	$(BIN)/pytest -q -n auto --dist worksteal

# These tests often wait, so there are more workers than cores.
test-process: .venv/has-dev axe
	$(BIN)/pytest -q -n 4 --dist loadfile tests/process

test-network: .venv/has-dev
	$(BIN)/pytest -q -n 4 --dist worksteal tests/network

test-install: .venv/has-dev
	tests/install.sh

lint: .venv/has-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(ESLINT_HOME)/installed
	NODE_PATH=$(ESLINT_HOME)/node_modules $(ESLINT_HOME)/node_modules/.bin/eslint bot/web/static

axe: $(AXE_HOME)/has-$(AXE)

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

soak: .venv/has-dev
	$(BIN)/python -m tests.soak $(SOAK)

fuzz: .venv/has-dev
	$(BIN)/python -m pip install -q atheris
	$(BIN)/python -m tests.fuzz $(FUZZ) -max_total_time=$(FUZZ_SECONDS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml | $(BIN)/python
	@echo "Installing Daisychain into .venv (once)..."
	@$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/has-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	@touch $@ .venv/has-bot

$(ESLINT_HOME)/installed:
	npm install --prefix $(ESLINT_HOME) --no-audit --no-fund --ignore-scripts --no-package-lock \
		eslint@$(ESLINT) @eslint/js@$(ESLINT) globals@$(BROWSER_GLOBALS)
	@touch $@

$(AXE_HOME)/has-$(AXE):
	npm install --prefix $(AXE_HOME) --no-audit --no-fund --ignore-scripts --no-package-lock axe-core@$(AXE)
	@touch $@
