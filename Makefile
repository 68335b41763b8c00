PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint install

run: install
	@exec $(BIN)/palace serve $(ARGS)

test: install .venv/.test
	$(BIN)/pytest $(ARGS)

lint: install .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | .venv/.installed
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
