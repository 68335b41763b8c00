PYTHON ?= python3
BIN := .venv/bin
# The versions that CI tests. Newer pips take the second variable for building the engine.
PINS := .ci/constraints.txt
PIP := PIP_CONSTRAINT=$(PINS) PIP_BUILD_CONSTRAINT=$(PINS) \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check
# More processes than two cores, since many tests wait on a browser or a server.
PARALLEL := -n 3 --dist worksteal

# Tests start hundreds of processes, each of which would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-narrow test-interpreted test-postgres lint messages install

run: install
	@exec $(BIN)/palace serve $(ARGS)

test: install .venv/.test
	$(BIN)/pytest $(PARALLEL) -m "not slow" $(ARGS)

# Fuzzing the API, racing every pair of actions, installing a wheel, and killing real servers.
test-slow: install .venv/.test
	$(BIN)/pytest $(PARALLEL) -m slow $(ARGS)

# The phone layouts again, in narrower fonts.
test-narrow: install .venv/.test
	PALACE_FONTS=narrow $(BIN)/pytest $(PARALLEL) -m layout tests/browser $(ARGS)

# The engine's tests on its Python sources, as it runs in the sandbox and without a C compiler.
test-interpreted: install .venv/.test
	PALACE_INTERPRETED=1 $(BIN)/pytest $(PARALLEL) tests/games/engine $(ARGS)

# The database tests on a throwaway PostgreSQL.
test-postgres: install .venv/.test
	$(BIN)/python -m tests.support.on_postgres $(PARALLEL) $(ARGS)

lint: install .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings the catalogues up to date with the code, and compiles them. It needs GNU gettext.
MANAGE := $(BIN)/python manage.py
COLLECT := makemessages --all --no-obsolete --add-location file --ignore tests --ignore build
messages: install
	$(MANAGE) $(COLLECT) --domain django
	$(MANAGE) $(COLLECT) --domain djangojs
	$(MANAGE) compilemessages --ignore .venv

# Compiles the engine again if its sources have changed; pip fetches mypyc if it is not at hand.
install: .venv/.installed
	@$(BIN)/python .build/extension.py || { \
		echo "Compiling the engine (about a minute)..."; $(PIP) --no-deps --editable .; }

.venv/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Palace needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.13"; \
		exit 1; }
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || { \
		echo "Making a virtual environment in .venv/..."; $(PYTHON) -m venv .venv; }
	@touch $@

.venv/.installed: pyproject.toml $(PINS) | .venv/.created
	@echo "Installing Palace and compiling its engine (a minute or two)..."
	@$(PIP) --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml $(PINS) | .venv/.installed
	@echo "Installing the $* tools..."
	@$(PIP) --editable ".[$*]"
	@touch $@
