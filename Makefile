PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test wheel lint bench docs system

run: $(INSTALLED)
	$(BIN)/rigged

test: $(INSTALLED)
	@sh .ci/system-packages '$(PYTHON)' browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal

wheel: $(INSTALLED)
	sh .ci/check-wheel $(BIN)/python

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m tests.benchmarks

docs: $(INSTALLED)
	$(BIN)/python docs/make_tables.py
	$(BIN)/python docs/make_screenshots.py

$(INSTALLED): pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

system:
	@sh .ci/system-packages '$(PYTHON)'
