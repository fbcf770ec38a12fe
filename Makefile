PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: install demo test lint

install: .venv/installed

demo: .venv/installed
	$(BIN)/phrasemill demo

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev .typecheck
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/installed

# mypy finds a package by its folder's name.
.typecheck:
	mkdir $@
	ln -s ../flows $@/nlg_flows
	ln -s ../tasks $@/nlg_tasks
