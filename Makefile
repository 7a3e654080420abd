# Every target sets up what it needs in .venv. `make run ARGS="--rules switch"` passes options on.

BIN := .venv/bin
SUITABLE := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python $(SUITABLE) 2>/dev/null && { echo $$python; exit; }; done; echo python3)

# The pinned versions are not all built for Pythons after 3.13, so those get the newest that fit.
PINS = $(shell $(BIN)/python -c 'import sys; print("--constraint constraints.txt" * (sys.version_info < (3, 14)))')
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check $(PINS) --editable

# Without npm, the tests that need these are skipped.
WEB_TOOLS := $(if $(shell command -v npm),web/node_modules/.installed)
PRETTIER = $(if $(WEB_TOOLS),web/node_modules/.bin/prettier --log-level warn,true)
WEB_SOURCES := 'web/**/*.{mjs,css}' 'agents/**/*.mjs' 'crazy_eights/export/*.mjs'

.PHONY: run web docs test test-slow test-browsers test-libraries test-lowest test-readings language-model lint format setup setup-dev help

run: setup ## Train the default recipe, and report its win rates
	$(BIN)/crazy-eights train $(ARGS)

web: setup web/node_modules/.installed ## Build the JavaScript into crazy_eights/export/built, which is committed
	$(BIN)/python -m crazy_eights.export.constants
	npm --prefix web run --silent build

docs: setup-dev ## Write the generated tables of the manual and of results/
	$(BIN)/python -m docs.generate

test: setup-dev ## Run the tests on two workers, but for the slow ones
	$(BIN)/python -m tests.warm_cache
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile -m "not slow" $(ARGS)

test-slow: setup-dev ## Run the slow tests
	$(BIN)/python -m tests.warm_cache
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile -m slow $(ARGS)

test-browsers: setup-dev ## Play the page in Firefox, WebKit and Chromium. CONTRIBUTING.md lists what that needs
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement tests/browsers/requirements.txt
	SE_AVOID_STATS=true SE_OFFLINE=true xvfb-run --auto-servernum $(BIN)/python -m pytest tests/browsers $(ARGS)

test-libraries: .venv-libraries/.installed ## Run the examples for RLlib, Tianshou, TorchRL and CleanRL, in .venv-libraries
	OMP_NUM_THREADS=1 .venv-libraries/bin/python -m pytest tests/libraries tests/agents/tables tests/envs/test_aec.py $(ARGS)

test-lowest: .venv-lowest/.installed $(WEB_TOOLS) ## Run the tests with every dependency at its lower bound, in .venv-lowest
	.venv-lowest/bin/python -m tests.lower_bounds
	.venv-lowest/bin/python -m tests.warm_cache
	OMP_NUM_THREADS=1 .venv-lowest/bin/python -m pytest -n 2 --dist loadfile $(ARGS)

test-readings: setup-dev ## Drive the browser's bot from another engine, for 10,000 hands under each reading
	$(BIN)/python -m results.readings --workers 2
	$(BIN)/python -m docs.generate

language-model: .venv-language-model/.installed ## Score a small chat model from Hugging Face, in .venv-language-model
	.venv-language-model/bin/python examples/language_model/play.py $(ARGS)

lint: setup-dev ## Check style, formatting, types, the layers of imports, and that the built JavaScript is fresh
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(PRETTIER) --check $(WEB_SOURCES)
	$(BIN)/python -m pytest -q tests/export/test_built.py -k are_fresh
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: setup-dev ## Fix what ruff and Prettier can
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(PRETTIER) --write $(WEB_SOURCES)

setup: .venv/.installed ## Install the package alone
setup-dev: .venv/.installed-dev $(WEB_TOOLS) ## Install it with the test tools and the peers of the benchmarks

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-15s %s\n", $$1, $$2 }' Makefile

# A stamp is written only when its step has succeeded, so one that was interrupted is done again.
.venv/.created:
	@$(PYTHON) $(SUITABLE) 2>/dev/null || { \
		echo "Crazy Eights needs Python 3.11 or newer, but $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing or too old)."; \
		echo "Install one, or name yours: make run PYTHON=/path/to/python"; exit 1; } >&2
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.installed: .venv/.created pyproject.toml constraints.txt
	@echo "Installing into .venv; the first time, PyTorch takes a few minutes..."
	$(INSTALL) .
	@touch $@

.venv/.installed-dev: .venv/.created pyproject.toml constraints.txt
	@echo "Installing into .venv, with the test tools; the first time takes a few minutes..."
	$(INSTALL) '.[dev]'
	@touch .venv/.installed $@

web/node_modules/.installed: web/package-lock.json
	cd web && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

# Apart from .venv, because RLlib pins an older Gymnasium.
.venv-libraries/.installed: .venv/.created pyproject.toml examples/libraries/requirements.txt
	$(PYTHON) -m venv .venv-libraries
	.venv-libraries/bin/python -m pip install --quiet --disable-pip-version-check \
		--requirement examples/libraries/requirements.txt --editable . pytest
	@touch $@

.venv-language-model/.installed: .venv/.created pyproject.toml constraints.txt examples/language_model/requirements.txt
	$(PYTHON) -m venv .venv-language-model
	.venv-language-model/bin/python -m pip install --quiet --disable-pip-version-check $(PINS) \
		--requirement examples/language_model/requirements.txt --editable .
	@touch $@

# The package's own dependencies are at their oldest, and theirs and the test tools at their newest.
.venv-lowest/.installed: .venv/.created pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python -m pip install --quiet --disable-pip-version-check uv
	.venv-lowest/bin/python -m uv pip compile --quiet pyproject.toml --extra cluster --extra open-spiel \
		--resolution lowest-direct --output-file .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m uv pip install --quiet --constraint .venv-lowest/constraints.txt --editable '.[dev]'
	@touch $@
