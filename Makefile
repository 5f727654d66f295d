PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: install demo demo-mail test lint benchmark lock

install: .venv/.run

demo: .venv/.run
	@$(BIN)/adjudicator adjudicate games/duel

demo-mail: .venv/.test
	@$(BIN)/python -m demos.mail

test: .venv/.test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.run
	$(BIN)/python benchmarks/speed.py

lock: .venv/.run
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

.venv/.run: pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q adjudicator
	@touch $@

.venv/.test .venv/.lint: .venv/.%: .venv/.run
	$(INSTALL) --editable '.[$*]'
	@touch $@
