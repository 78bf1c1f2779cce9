PYTHON ?= python3
BIN := .venv/bin
NPM_INSTALL := npm install --no-audit --no-fund --silent

.PHONY: serve test slow lint bench stress firefox windows toolchains container cluster tls openspiel constraints migrations

serve: .venv/.installed
	@scripts/system-packages offer-sandbox
	@$(BIN)/botbattle serve $(ARGS)

# Tests that load or time the machine run afterwards, by themselves.
test: .venv/.installed-dev
	@scripts/system-packages test
	if command -v npm >/dev/null; then $(NPM_INSTALL); fi
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m "not alone and not slow and not toolchains"
	$(BIN)/pytest -m alone

# The long journeys, which would take CI past its time.
slow: .venv/.installed-dev
	@scripts/system-packages test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m slow

lint: .venv/.installed-dev
	@scripts/system-packages lint
	$(NPM_INSTALL)
	scripts/lint

bench: .venv/.installed
	$(BIN)/python -m benchmarks $(ARGS)

stress: .venv/.installed-dev
	$(BIN)/python -m tests.stress.load
	$(BIN)/python -m tests.stress.thousand
	$(BIN)/python -m tests.stress.finals
	$(BIN)/python -m tests.stress.small_server
	$(BIN)/python -m tests.stress.audience
	$(BIN)/python -m tests.stress.faults
	$(BIN)/python -m tests.stress.fuzz

# Takes geckodriver from the PATH, or else from conda-forge. ARGS go to pytest.
firefox: .venv/.installed-dev
	scripts/firefox $(ARGS)

# Needs Wine, and micromamba for conda-forge's Windows Python. ARGS go to pytest.
windows: .venv/.installed-dev
	scripts/windows $(ARGS)

# ARGS go to pytest. scripts/toolchains says how to pick the toolchains.
toolchains: .venv/.installed
	scripts/toolchains $(ARGS)

# Builds the image and tests it, as root. ARGS go to pytest.
container: .venv/.installed-dev
	scripts/container $(ARGS)

# Runs a contest on workers that have networks and disks of their own, as root. ARGS go to pytest.
cluster: .venv/.installed-dev
	@scripts/system-packages cluster
	unshare --net sh -c 'ip link set lo up && exec $(BIN)/pytest tests/hosting/cluster.py $(ARGS)'

# Follows the manual's Caddy guide on loopback. ARGS go to pytest.
tls: .venv/.installed-dev
	@scripts/system-packages test
	@scripts/system-packages tls
	$(BIN)/pytest tests/hosting/tls.py $(ARGS)

# Checks every OpenSpiel game on offer, or those that ARGS names.
openspiel: .venv/.installed-dev
	$(BIN)/python -m scripts.check_openspiel $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv/pins
	.venv/pins/bin/pip install --quiet --editable '.[dev,firefox]'
	.venv/pins/bin/pip freeze --exclude-editable > constraints.txt
	rm -r .venv/pins

# Writes the migration for a change to a model.
migrations: .venv/.installed-dev
	$(BIN)/python -m django makemigrations --settings scripts.django_settings --skip-checks --no-header
	$(BIN)/ruff format --quiet src/botbattle/web/*/migrations
	$(BIN)/ruff check --quiet --fix src/botbattle/web/*/migrations

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Bot!Battle! needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")'
	@PYTHON=$(PYTHON) scripts/system-packages venv
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	scripts/install .venv .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	scripts/install .venv '.[dev]' --no-compile
	@touch $@ .venv/.installed
