# dbt does not start on 3.14, so the first of these that fits is taken.
PYTHON ?= python3 python3.13 python3.12 python3.11
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed
EMULATOR := .cache/bqemulator
# Without cached bytecode, every dbt command starts seconds later.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: help setup demo test lint format docs bench lock test-bigquery test-trino check-bigquery check-athena neo4j

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

setup: $(INSTALLED) ## Make .venv and install the locked versions

$(BIN)/uv:
	@for python in $(PYTHON); do \
		$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null || continue; \
		$$python -m venv --clear $(VENV) >/dev/null && exit; \
		lacking=" $$python cannot make a venv: on Debian and Ubuntu, install python3-venv."; \
	done; \
	echo "Porteira needs Python 3.11, 3.12 or 3.13.$${lacking:- Install one, or name it: make PYTHON=/path/to/python}" >&2; \
	exit 1
	$(BIN)/python -m pip install --quiet uv

$(INSTALLED): pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement requirements.lock --editable .
	@# This leaves dbt's parse and the unit tests' passes in the user's cache, for every home.
	-PORTEIRA_HOME=.cache/setup PORTEIRA_TARGET=duckdb $(BIN)/porteira dbt build --quiet --empty \
		--select tag:gta_2026_09 --exclude-resource-type test
	rm -rf .cache/setup
	touch $@

demo: setup ## Write an invented sample, land it and build everything
	$(BIN)/porteira demo

test: setup ## Run every test
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

$(EMULATOR)/installed: tests/python/emulator/requirements.txt | setup
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(EMULATOR)
	$(BIN)/uv pip install --quiet --python $(EMULATOR)/bin/python --requirement $<
	touch $@

test-bigquery: $(EMULATOR)/installed ## Land, build and export on a BigQuery emulator
	$(BIN)/pytest tests/python/emulator

test-trino: setup ## Query an export with Trino; TRINO_HOME is its folder
	$(BIN)/pytest tests/python/trino

lint: setup ## Run ruff, mypy, import-linter and sqlfluff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .cache/mypy-windows loaders
	$(BIN)/lint-imports --no-logo
	PORTEIRA_HOME=.cache/lint $(BIN)/sqlfluff lint models tests

check-bigquery: setup ## Type-check all the SQL for BigQuery; SELECT picks models
	$(BIN)/python -m checks.bigquery $(SELECT)

check-athena: setup ## Compile the tests of the exported tables for Athena
	$(BIN)/python -m checks.athena

format: setup ## Let the formatters decide the layout
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	PORTEIRA_HOME=.cache/lint $(BIN)/sqlfluff format models tests

docs: setup ## Open the dbt docs: every table, column and the lineage
	$(BIN)/porteira dbt docs generate
	$(BIN)/porteira dbt docs serve

bench: setup ## Time Porteira beside its baselines; ARGS picks benchmarks and sizes
	$(BIN)/python -m benchmarks $(ARGS)

neo4j: setup ## Run Neo4j Community on loopback; needs Java and Maven
	$(BIN)/python -m checks.local_neo4j $(ARGS)

lock: | $(BIN)/uv ## Write requirements.lock anew from pyproject.toml
	$(BIN)/uv pip compile --quiet --universal --all-extras --no-header --no-annotate \
		--python-version 3.11 pyproject.toml --output-file requirements.lock
