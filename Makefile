# Each target sets up what it needs in .venv, and rebuilds first: a stale extension hides an edit.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
HAND ?= 2234677889m56p23s

.PHONY: demo test test-thorough all-extras test-checked fuzz lint catalogues bench fits resnet masters judges maxims site wheels build clean

demo: build
	$(BIN)/tingpai advise "$(HAND)"

test: .venv/.test build
	$(BIN)/python -m pytest -n auto --dist loadgroup

# Every case of every test, at full size, as in CI.
test-thorough: .venv/.test site
	TINGPAI_THOROUGH=1 $(BIN)/python -m pytest -n auto --dist loadgroup

# PyTorch, Ray and Playwright are large, so the tests that need them are skipped until this has run.
all-extras: .venv/.test-all

# The same tests under AddressSanitizer, on a build that also stops at an integer overflow.
SANITIZED = PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$(foreach name,libasan.so libstdc++.so,$(shell $(CC) -print-file-name=$(name)))"

test-checked: .venv/.test
	TINGPAI_CHECKED=1 $(BIN)/python setup.py --quiet build_ext --inplace --force
	$(SANITIZED) $(BIN)/python -m pytest -n auto --dist loadgroup --capture=sys; status=$$?; \
	$(BIN)/python setup.py --quiet build_ext --inplace --force; exit $$status

# Ten minutes on each reader. A finding is saved in runs/fuzz, and stops the run.
fuzz: .venv/.fuzz build
	for name in notation records rules protocol api players backup; do \
		$(BIN)/python -m tests.fuzz $$name runs/fuzz/$$name -max_total_time=600 || exit; \
	done

lint: .venv/.lint build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Adds new messages to each language's .po files, and drops those gone. See docs/languages.md.
catalogues: .venv/.installed
	$(BIN)/python tools/catalogues.py

bench: .venv/.bench site
	$(BIN)/python -m benchmarks

# The web app as static files that need no server. See docs/site.md.
site: build
	$(BIN)/python -m tools.site build/site

# For Linux, Windows and macOS, into wheelhouse/. See docs/releasing.md.
wheels: .venv/.wheels
	$(BIN)/python -m tools.wheels $(WHEELS)

# Refits the search for each family, in about half an hour on two cores. See docs/advice.md.
FITS := src/tingpai/search/fits

fits: build
	$(BIN)/tingpai fit --rules botzone --tune 74752 --calibrate 4000 --check 4000 \
		--out $(FITS)/botzone.toml
	for rules in hk hk-association korean taiwanese; do \
		$(BIN)/tingpai fit --rules $$rules --start $(FITS)/botzone.toml \
			--tune 8192 --calibrate 2000 --check 2000 --out $(FITS)/$$rules.toml || exit; \
	done
	$(BIN)/tingpai fit --rules taiwanese --start $(FITS)/taiwanese.toml --seed 2 \
		--tune 24576 --calibrate 2000 --check 2000 --out $(FITS)/taiwanese.toml
	$(BIN)/tingpai fit --rules sichuan --start $(FITS)/korean.toml \
		--tune 8192 --calibrate 2000 --check 2000 --out $(FITS)/sichuan.toml

# Trains the shipped network again. It resumes from runs/ if it is stopped.
WEIGHTS := src/tingpai/nets/weights

resnet: all-extras build
	$(BIN)/tingpai distil --samples 19900000 --out runs/resnet
	cp runs/resnet/model.safetensors $(WEIGHTS)/resnet.safetensors

# Trains master's networks again, in a few hours on two cores. It resumes too.
REINFORCE := $(BIN)/tingpai reinforce

masters: all-extras build
	$(REINFORCE) -r botzone -r botzone -r botzone -r mcr --games 81920 --out runs/master-botzone
	$(REINFORCE) -r hk --start runs/master-botzone --games 28672 --out runs/master-hk
	$(REINFORCE) -r hk-association -r hk-common --start runs/master-hk --games 20480 --out runs/master-hk-common
	$(REINFORCE) -r korean --start runs/master-botzone --games 12288 --out runs/master-korean
	$(REINFORCE) -r taiwanese --start runs/master-botzone --games 32768 --out runs/master-taiwanese
	$(REINFORCE) -r sichuan --start runs/master-korean --games 10240 --out runs/master-sichuan
	for name in botzone hk hk-common korean taiwanese sichuan; do \
		cp runs/master-$$name/master.safetensors $(WEIGHTS)/master-$$name.safetensors || exit; \
	done

# Trains the judges again, in about four hours on two cores. See docs/judge.md.
judge = $(BIN)/tingpai judge --rules $(1) --games $(2) --table-games $(3) --calibrate 8000 \
	--start $(if $(4),$(WEIGHTS)/judge-$(4).safetensors,nothing) --out $(WEIGHTS)/judge-$(1).safetensors

judges: build
	$(call judge,botzone,170000,0)
	$(call judge,mcr,340000,0,botzone)
	$(call judge,hk,70000,300000,botzone)
	$(call judge,hk-common,30000,250000,hk)
	$(call judge,hk-association,25000,25000,hk-common)
	$(call judge,korean,350000,160000,hk)
	$(call judge,taiwanese,55000,200000,botzone)
	$(call judge,sichuan,162000,200000,korean)

# Tests the Hong Kong maxims again, in about ten minutes. See docs/lessons.md.
maxims: build
	$(BIN)/python -m tools.maxims

build: .venv/.installed
	@$(BIN)/python setup.py --quiet build_ext --inplace

clean:
	rm -rf build dist
	find src \( -name '*.so' -o -name '*.pyd' -o -name '*.mo' \) -delete

# pip would compile in a folder of its own, and `build` would then have to compile it all again.
.venv/.installed: pyproject.toml constraints.txt
	@echo "Setting up .venv and compiling; this takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(PIP) "setuptools>=77" Babel Cython
	TINGPAI_NO_EXTENSIONS=1 $(PIP) --no-build-isolation --editable .
	touch $@

# The package is installed by now, so pip adds only what the extra lists.
.venv/.test .venv/.test-all .venv/.fuzz .venv/.lint .venv/.bench .venv/.wheels: .venv/.%: .venv/.installed
	$(PIP) "tingpai[$*]"
	touch $@
