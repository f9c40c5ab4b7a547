# Each target builds .venv from constraints.txt when needed. docs/workflow.md gives the plain commands.
PYTHON ?= python3
WIDTHS ?= 64 256 1024 4096

ifeq ($(OS),Windows_NT)
BIN := $(CURDIR)/.venv/Scripts
export PATH := $(BIN);$(PATH)
else
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
endif
RUN := "$(BIN)/python" -m
INSTALLED := .venv/installed

ifneq ($(wildcard ../shared/corpora),)
export HASHLANG_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: help install demo test lint check-params check-lock repro sweep study detector ship benchmark

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /make \1: /p' Makefile

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet -c constraints.txt -e ".[workflow,web,dask,dev]"
	touch $@

install: $(INSTALLED) ## build .venv

check-params: $(INSTALLED) ## look for mistakes in params.yaml
	@$(RUN) scripts.check_params

demo: check-params ## run the workflow on the bundled corpus, in build/demo
	$(RUN) scripts.demo

repro: check-params ## run the workflow on the real corpus
	$(RUN) dvc repro

sweep: check-params ## compare WIDTHS with faster LightGBM settings
	@$(RUN) scripts.sweep $(WIDTHS)

study: check-params ## run the collision study
	$(RUN) dvc repro pipelines/study/dvc.yaml

detector: check-params ## train and evaluate the detector
	$(RUN) dvc repro pipelines/detector/dvc.yaml

ship: $(INSTALLED) ## copy the detector's model into the package
	$(RUN) scripts.ship models/detector

benchmark: check-params ## compare with Magika and Pygments
	$(RUN) pip install --quiet -c constraints.txt -e ".[benchmark]"
	$(RUN) dvc repro pipelines/detector/dvc.yaml:examples
	$(RUN) benchmarks.peers

test: $(INSTALLED) ## run the tests
	$(RUN) pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(INSTALLED) ## run ruff and mypy
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

check-lock: $(INSTALLED) ## check the locks and the shipped model, without data
	$(RUN) scripts.check_lock
