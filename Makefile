# Each target makes the environment it needs, in .venv. Pass flags with ARGS="--seed 7".
NEW_ENOUGH := 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c $(NEW_ENOUGH) 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: play serve test test-browser lint bench figures pictures reference clean

play: .venv/.play
	@$(BIN)/tavern $(if $(ARGS),play $(ARGS))

serve: .venv/.browser
	@$(BIN)/tavern serve $(ARGS)

# Many tests start the game as a process, which without bytecode compiles all of it each time.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto $(ARGS)

test-browser: .venv/.dev .venv/.browser-test
	$(BIN)/pytest tests/browser/night.py $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

figures: .venv/.dev
	$(BIN)/python -m tests.figures $(ARGS)

pictures: .venv/.dev
	$(BIN)/python -m tests.pictures $(ARGS)

reference: .venv/.dev
	$(BIN)/python -m tavern.workshop.reference

clean:
	rm -rf .venv

.venv/.made:
	@$(or $(PYTHON),false) -c $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Hearsay needs Python 3.11 or later. Install it, or name it: make PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make environments. Add that (Debian, Ubuntu: sudo apt install python3-venv)," >&2; \
		echo "or name another Python: make PYTHON=..." >&2; exit 1; }
	@echo "Setting up in .venv. This happens once."
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/.play: .venv/.made pyproject.toml
	@$(INSTALL) --editable .
	@touch $@

.venv/.browser .venv/.browser-test: .venv/.%: .venv/.made pyproject.toml
	@$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/.play

.venv/.dev: .venv/.made pyproject.toml
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.play
