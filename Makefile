PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ASSIGNMENTS := rps guessit blackjack cyoa
# The folders of tests that play few games and start few processes.
QUICK := analysis checks compatibility downloads export intake mutation play programs report results review \
	rubric rules run similarity store text

.PHONY: install demo quick test lint

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q harness specs  # as pip would, were the install not editable
	touch $@

# The sample students are the project's own, so the demo also runs where programs cannot be confined.
demo: install
	for name in $(ASSIGNMENTS); do \
		$(BIN)/playgrade grade $$name submissions/$$name --out graded/$$name --unconfined || exit; \
	done

quick: install
	$(BIN)/pytest --numprocesses auto -m "not slow" tests/test_layout.py $(addprefix tests/,$(QUICK))

test: install
	$(BIN)/pytest --numprocesses auto --dist worksteal -ra

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
