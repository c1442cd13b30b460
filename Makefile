# Each target installs what it needs into .venv. Python 3.11 or newer, pip and make are enough.
PYTHON ?= python3
CORES ?= all
BIN = .venv/bin

.PHONY: demo papers test lint generated

demo: .venv/installed  # every table and figure, on simulated data, in results/demo
	$(BIN)/python -m snakemake --cores $(CORES) demo

papers: .venv/installed  # both studies, on the real data, in results
	$(BIN)/python -m snakemake --cores $(CORES)

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/python -m snakemake --lint

generated: .venv/installed  # the files that are made from the pins, the schema and the rules
	$(BIN)/python tools/generate.py

.venv/installed: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("biotopics needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/installed-dev: .venv/installed envs/requirements-dev.txt
	$(BIN)/python -m pip install --requirement envs/requirements-dev.txt
	touch $@
