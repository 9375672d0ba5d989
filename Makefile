# `make banks` and `make test` set up their own environment, in .venv.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Many tests start a process, and without bytecode each would compile the source again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal
# .ci/run has a pass for each of these marks. `make test MARKS=` runs everything at once.
MARKS := not slow and not plain and not other_browsers

.PHONY: banks test lint serve clean

banks: $(VENV)/.has-puzzlemill
	$(BIN)/puzzlemill build

serve: banks
	$(BIN)/puzzlemill serve

test: $(VENV)/.has-test
	$(PYTEST) -m '$(MARKS)' $(ARGS)

lint: $(VENV)/.has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports

clean:
	rm -rf $(VENV) build *.egg-info .mypy_cache .pytest_cache .ruff_cache .import_linter_cache

# A stamp is written only after its step has worked, so a step that fails is run again.
$(VENV)/.has-puzzlemill: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.has-test: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test]'
	@touch $@ $(VENV)/.has-puzzlemill

$(VENV)/.has-lint: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	@touch $@ $(VENV)/.has-test $(VENV)/.has-puzzlemill

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "puzzlemill needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.12" >&2; \
		exit 1; }
	@$(PYTHON) -c 'import venv, ensurepip' 2>/dev/null || { \
		echo "$(PYTHON) lacks venv. Install it (Debian, Ubuntu: sudo apt install python3-venv), and run make again." >&2; \
		exit 1; }
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }
