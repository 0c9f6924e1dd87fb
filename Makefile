PYTHON ?= python3
BIN := .venv/bin
OLDEST := matplotlib==3.9.0 numpy==2.0.0 pandas==2.2.2 scipy==1.13.0

.PHONY: demo test test-oldest lint package gallery baselines bench sweep

demo: .venv/installed
	$(BIN)/python gallery/demo.py build/demo

test: .venv/installed-test
	$(BIN)/pytest -q -n auto

test-oldest: .venv-oldest/installed
	.venv-oldest/bin/pytest -q -n auto

lint: export DENO_NO_UPDATE_CHECK = 1
lint: .venv/installed-lint .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/deno lint --rules-include=no-undef,eqeqeq glyphplot/explore/page
	$(BIN)/deno fmt --check --line-width=100 --ext=js glyphplot/explore/page/*.js
	$(BIN)/mypy
	$(BIN)/python .ci/check_types.py

package: .venv/installed-lint
	$(BIN)/python .ci/check_package.py

gallery: .venv/installed-test
	$(BIN)/python gallery/build.py

baselines: .venv/installed-test
	$(BIN)/pytest -q tests/test_baselines.py --mpl-generate-path=tests/baseline_images

bench: .venv/installed-bench
	$(BIN)/python -m bench $(PARTS)

sweep: .venv/installed-bench
	$(BIN)/python -m bench.sweep build/sweep

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@

.venv-oldest/installed: pyproject.toml
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/pip install -q -e ".[test]" $(OLDEST)
	touch $@
