PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
HOME_ASSISTANT_PYTHON ?= python3.14
HOME_ASSISTANT_VENV ?= $(VENV)/home-assistant

# Python compiles the modules that are used, which is quicker than having pip compile them all.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all twins lint bench chaos fuzz check-home-assistant lock catalogues pictures

run: $(VENV)/.run
	$(BIN)/recurring serve

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal --quick $(ARGS)

test-all: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

twins: $(VENV)/.dev
	rm -f $(VENV)/twins.jsonl
	$(BIN)/pytest --numprocesses auto --dist worksteal --no-skips \
		-p tests.support.twins.recording --record-in=$(VENV)/twins.jsonl
	$(BIN)/python -m tests.support.twins.choosing $(VENV)/twins.jsonl

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

chaos: $(VENV)/.dev
	$(BIN)/python -m benchmarks.chaos $(ARGS)

fuzz: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal --hypothesis-profile=long \
		tests/schedule/test_properties.py tests/schedule/test_languages.py \
		tests/transfer/test_fuzz.py \
		tests/verbs/test_any_sequence.py tests/dav/test_refusing.py \
		tests/web/test_every_form.py tests/web/test_every_route.py tests/api/test_openapi.py $(ARGS)

check-home-assistant: $(VENV)/.dev $(HOME_ASSISTANT_VENV)/.installed
	$(BIN)/python -m tests.dav.home_assistant $(HOME_ASSISTANT_VENV)/bin/python

lock: $(VENV)/.dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 \
		--custom-compile-command "make lock" pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet --no-annotate --python-version 3.11 --custom-compile-command \
		"make lock" tests/dav/clients/requirements.in -o tests/dav/clients/requirements.txt

# An empty LANG.po in the folder starts a new language.
catalogues: $(VENV)/.dev
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --keywords N_ \
		--add-comments Translators: --strip-comments --add-location file --sort-by-file \
		--project Recurring --msgid-bugs-address none --output-file $(VENV)/messages.pot .
	for file in recurring/i18n/catalogues/*.po; do \
		$(BIN)/pybabel --quiet update --input-file $(VENV)/messages.pot --output-file $$file \
			--locale $$(basename $$file .po) --width 100 --no-fuzzy-matching --ignore-obsolete \
			--ignore-pot-creation-date || exit; \
	done

pictures: $(VENV)/.dev
	$(BIN)/python -m docs.guide.take_pictures $(ARGS)

$(VENV)/.run: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --no-compile -r requirements.txt -e .
	touch $@

$(VENV)/.dev: $(VENV)/.run
	$(BIN)/pip install --quiet --no-compile -r requirements.txt -e ".[dev]"
	touch $@

$(HOME_ASSISTANT_VENV)/.installed: tests/dav/home_assistant/requirements.txt | $(VENV)/.dev
	$(HOME_ASSISTANT_PYTHON) -m venv $(HOME_ASSISTANT_VENV)
	$(BIN)/uv pip install --quiet --python $(HOME_ASSISTANT_VENV)/bin/python -r $<
	touch $@
