# Each target builds .venv from constraints.txt when needed. `make help` lists them.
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
INSTALL := $(RUN) pip install --quiet -c constraints.txt -e
PYTEST := $(RUN) pytest --numprocesses auto --maxprocesses 4 --dist loadfile --ignore tests/docs
INSTALLED := .venv/installed
NPM := $(shell command -v npm)
NODE_MODULES := js/node_modules/.package-lock.json

# Asking for another interpreter than the one in .venv builds it anew.
ifneq ($(origin PYTHON),file)
WANTED := $(shell $(PYTHON) -c "import sys; print(sys._base_executable)")
version_of = $(shell "$(1)" -c "import sys; print(sys.version)")
ifeq ($(WANTED),)
$(error PYTHON is $(PYTHON), which does not run)
else ifneq ($(wildcard $(BIN)/python*),)
ifneq ($(call version_of,$(WANTED)),$(call version_of,$(BIN)/python))
CLEAR := --clear
.PHONY: $(INSTALLED)
endif
endif
endif

ifneq ($(wildcard ../shared/corpora),)
export HASHLANG_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: help install demo test test-quick lint check-params check-lock
.PHONY: repro compare sweep study detector ship site docs benchmark

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /make \1: /p' Makefile

$(INSTALLED): pyproject.toml constraints.txt $(wildcard setup.py hashlang/detector/model/*.[ch])
	$(if $(CLEAR),"$(WANTED)",$(PYTHON)) -m venv $(CLEAR) .venv
	$(RM) hashlang/detector/model/_kernel.*.so
	$(INSTALL) ".[workflow,web,dask,dev]"
	touch $@

$(INSTALLED)-%: $(INSTALLED)
	$(INSTALL) ".[$*]"
	touch $@

$(NODE_MODULES): js/package-lock.json
	cd js && npm ci

install: $(INSTALLED) ## build .venv

check-params: $(INSTALLED) ## look for mistakes in params.yaml
	@$(RUN) scripts.check_params

demo: $(INSTALLED) ## run the workflow on the bundled corpus, in build/demo
	$(RUN) scripts.demo

repro: $(INSTALLED) ## run the workflow on the real corpus
	$(RUN) scripts.repro

compare: $(INSTALLED) ## compare the commit or experiment A with B, by default HEAD with the workspace
	@$(RUN) scripts.compare $(or $(A),HEAD) $(B) $(C)

sweep: $(INSTALLED) ## compare WIDTHS with no hashing, and recommend one
	@$(RUN) scripts.sweep $(WIDTHS)

study: $(INSTALLED) ## run the collision study
	$(RUN) scripts.repro --cd pipelines/study

detector: $(INSTALLED) ## train and evaluate the detector
	$(RUN) scripts.repro --cd pipelines/detector

ship: $(INSTALLED) ## copy the detector's model into the package
	$(RUN) scripts.ship

site: $(NODE_MODULES) ## write the page that needs no server to build/site
	cd js && npm run --silent site

docs: $(INSTALLED)-docs $(if $(NPM),site) ## write the manual to build/docs
	$(if $(NPM),,@echo "Leaving out the detector's demo: Node 20 is not installed.")
	$(RUN) mkdocs build
	@echo "To read it: python3 -m http.server --bind 127.0.0.1 --directory build/docs"

benchmark: $(INSTALLED)-benchmark ## compare with Magika and Pygments
	$(RUN) scripts.repro --cd pipelines/detector examples
	$(RUN) benchmarks.peers

test: $(INSTALLED) $(if $(NPM),$(NODE_MODULES)) ## run the tests
	$(if $(NPM),,@echo "Skipping the JavaScript package and the static site: Node 20 is not installed.")
	$(PYTEST)

test-quick: $(INSTALLED) $(if $(NPM),$(NODE_MODULES)) ## run the quick tests of every folder
	$(PYTEST) -p quick -rfE

lint: $(INSTALLED) $(if $(NPM),$(NODE_MODULES)) ## run the linters and type checkers, and check the docs' figures
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) pytest --quiet tests/docs
	$(if $(NPM),cd js && npm run --silent lint,@echo "Skipping tsc and Biome: Node 20 is not installed.")

check-lock: $(INSTALLED) ## check the locks and the shipped model, without data
	$(RUN) scripts.check_lock
