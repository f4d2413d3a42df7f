# Each target sets up what it needs in .venv, and rebuilds first: a stale extension hides an edit.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
HAND ?= 2234677889m56p23s

.PHONY: demo test test-checked lint bench fits build clean

demo: build
	$(BIN)/tingpai advise "$(HAND)"

test: .venv/.test build
	$(BIN)/python -m pytest -n auto

# The same tests on a build that stops at any bad array index or integer overflow.
test-checked: .venv/.test
	TINGPAI_CHECKED=1 $(BIN)/python setup.py --quiet build_ext --inplace --force
	$(BIN)/python -m pytest -n auto --capture=sys; status=$$?; \
	$(BIN)/python setup.py --quiet build_ext --inplace --force; exit $$status

lint: .venv/.lint build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/.bench build
	$(BIN)/python -m benchmarks

# Refits the search for each family, in about an hour on two cores. See docs/advice.md.
fit = $(BIN)/tingpai fit --rules $(1) --tune $(2) --calibrate 4000 --check 4000 \
	--out src/tingpai/analysis/fits/$(1).toml

fits: build
	$(call fit,botzone,81920)
	$(call fit,hk,20480)
	$(call fit,hk-association,10240)
	$(call fit,korean,20480)
	$(call fit,taiwanese,10240)

build: .venv/.installed
	@$(BIN)/python setup.py --quiet build_ext --inplace

clean:
	rm -rf build dist
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

.venv/.installed: pyproject.toml constraints.txt
	@echo "Setting up .venv and compiling; this takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(PIP) setuptools wheel Cython
	$(BIN)/python setup.py --quiet build_ext --inplace
	$(PIP) --no-build-isolation --editable .
	touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.installed
	$(PIP) --no-build-isolation --editable ".[$*]"
	touch $@
