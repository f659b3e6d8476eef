PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint up train recount bench speed chaos

# One stamp for each set of extras, so that a target installs only what it needs.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter core,$*),,[$*])'
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "JaSocial needs Python 3.11 or later: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv .venv

install: .venv/.core

demo: .venv/.ui
	$(BIN)/jasocial demo

up: .venv/.platform,ui
	$(BIN)/jasocial up

test: .venv/.dev
	$(BIN)/pytest

train: .venv/.train
	$(BIN)/jasocial train training/corpus --out jasocial/data/judge \
		--epochs 4 --sentences training/sentences.jsonl --good-mails benchmarks/sets/good.jsonl \
		--provenance "JaSocial's reference corpus: model-written and model-labelled"

# After a change to the rules: the card's false alarms, without training again.
recount: .venv/.core
	$(BIN)/python -m jasocial_training.false_alarms jasocial/data/judge benchmarks/sets/good.jsonl

# ARGS names other people's data to measure on too: see `python -m benchmarks.accuracy --help`.
bench: .venv/.bench
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

# ARGS picks parts: see `python -m benchmarks.speed --help`.
speed: .venv/.local,platform
	$(BIN)/python -m benchmarks.speed $(ARGS)

chaos: .venv/.platform
	$(BIN)/python -m benchmarks.chaos $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
