# Each target installs what it needs in .venv, or with torch in .venv-train.
PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
TRAIN_BIN := .venv-train/$(SCRIPTS)
# The published abstracts, a JSON Lines file a venue and year: see docs/model.md.
CORPORA ?= ../shared/corpora
TRAINING ?= --from kg/extract/weights --frozen-layers 3

NEW_VENV = $(PYTHON) -c "import sys, venv; not (3, 11) <= sys.version_info < (3, 15) and \
	sys.exit('This needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.12'); venv.main()"

.PHONY: demo test lint weights lexicon benchmarks corpora

demo: .venv/installed
	mkdir -p demo
	$(BIN)/kg build data/sample.txt -g demo/sample.kg
	$(BIN)/kg query -g demo/sample.kg "MATCH (a)-[r:OUTPERFORMS]->(b) RETURN a.name AS winner, b.name AS beats, r.evidence AS sentence ORDER BY r.confidence DESC LIMIT 6"
	$(BIN)/kg survey "machine unlearning" -o demo/related.tex -g demo/sample.kg
	$(BIN)/kg export demo/sample.ttl -g demo/sample.kg
	$(BIN)/kg export demo/sample.html -g demo/sample.kg

test: .venv/installed-dev
	$(BIN)/python -m tests.neo4j_server
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32

# The first two settings keep freed memory and compiled kernels at hand; both only add speed.
weights: corpora .venv-train/installed
	mkdir -p .cache
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 ONEDNN_PRIMITIVE_CACHE_CAPACITY=4096 \
	$(TRAIN_BIN)/python -m kg.train $(CORPORA) $(TRAINING) --out kg/extract/weights --checkpoint .cache/checkpoint.pt

lexicon: corpora .venv/installed
	mkdir -p .cache
	$(BIN)/kg build $(CORPORA) -g .cache/corpora.kg
	$(BIN)/python -m kg.resolve.harvest .cache/corpora.kg data/lexicon.tsv

benchmarks: corpora .venv/installed-dev .venv-train/installed
	$(BIN)/python -m benchmarks $(CORPORA) --torch-python $(TRAIN_BIN)/python

corpora:
	$(if $(wildcard $(CORPORA)),,$(error No abstracts at $(CORPORA). Name their folder: CORPORA=FOLDER))

.venv/installed: pyproject.toml
	$(NEW_VENV) .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml
	$(NEW_VENV) .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

.venv-train/installed: pyproject.toml
	$(NEW_VENV) .venv-train
	$(TRAIN_BIN)/python -m pip install --quiet --editable ".[train]"
	touch $@
