CARGO ?= cargo
BIN := target/release/gqlconform
# Name another binary, and the targets of the included files use it without building ours.
GQLCONFORM ?= $(BIN)
RUNNER_BUILD := $(if $(filter $(BIN),$(GQLCONFORM)),build)
SAMPLES := $(CARGO) run --quiet --locked --package graphql_fuzz --example oracle_samples --target-dir target --
# Every folder with a locked npm install.
NODE_PACKAGES := $(patsubst %/package-lock.json,%,$(wildcard */package-lock.json */*/package-lock.json))
NODE_MODULES := $(NODE_PACKAGES:%=%/node_modules)
# graphql-core, for the tests of its driver, and mypy.
PYTHON_ENV := drivers/graphql-core/.venv
# The commit whose users must not be broken, and the folders of the packages that they program against.
RELEASED := b6786b8
LIBRARIES := reference wiring corpus grammar graphql-fuzz adapters site runner
# The benchmarks measure this build of it beside ours.
RELEASED_TREE := target/released
BENCH := $(CARGO) bench --locked --package gqlconform --bench throughput --target-dir target
SEMVER_CHECKS := target/tools/bin/cargo-semver-checks
TEST_ENGINES := GQLCONFORM_CACHE="$${GQLCONFORM_TEST_CACHE:-target/tmp/cache}" target/debug/gqlconform engines --out target/debug
# Tests that read files from outside the repository are marked as ignored, and run where the files are.
# The quick ones on ../shared have `shared_` in their names.
SLOW_SHARED_TESTS := history:: recall:: plans::a_minute_ plans::real_routers_ reports::a_minute_
# So are those that need what `make test` builds and installs.
PREPARED_TESTS := drivers::graphql_core_passes_ suites::the_real_engines_replay_
OUTSIDE_TESTS := $(if $(wildcard ../shared),shared_) $(if $(GRAMMARS_V4),public_grammars::)
ABSENT_TESTS := $(if $(wildcard ../shared),,shared_ $(SLOW_SHARED_TESTS)) $(if $(GRAMMARS_V4),,public_grammars::)

.DEFAULT_GOAL := help
.PHONY: engines run-schema run-validate run-plan run-execute bench-programs bench-suites bench-planted
.PHONY: help run-differential build serve-site test lint test-build test-rust test-site test-slow test-semver oracles supergraphs site \
	run-json test-install bench bench-build bench-runner bench-generators bench-grammar bench-contest grammarinator \
	gen-corpus clean-corpus clean-results clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run-differential: build ## Judge the parsers for about 30 s and write the dashboard; ARGS= passes flags on
	@$(BIN) run $(ARGS)

run-json: ## Hold serde_json and async-graphql-value to RFC 8259; ARGS= is a number of cases
	@$(CARGO) run --quiet --locked --package gqlconform-adapters --example json_readers --target-dir target -- $(ARGS)

build: ## Build target/release/gqlconform, and install graphql-js if Node is here
	$(CARGO) build --release --locked --package gqlconform --target-dir target
	@if command -v node >/dev/null; then $(BIN) witness || echo "Going on without graphql-js."; fi

engines: build ## Build the validators and executors now, and put them beside the runner
	$(BIN) engines --out $(dir $(BIN))

run-schema: build ## Judge the checks of schemas for about 30 s, with graphql-js; ARGS= passes flags on
	@$(BIN) run --suite schema $(ARGS)

run-validate: build ## Judge the validators for about 30 s, with graphql-js; ARGS= passes flags on
	@$(BIN) run --suite validate $(ARGS)

run-plan: build ## Judge the query planner for about 30 s; ARGS= passes flags on
	@$(BIN) run --suite plan $(ARGS)

run-execute: build ## Judge the executors for about 30 s, with graphql-js; ARGS= passes flags on
	@$(BIN) run --suite execute $(ARGS)

serve-site: build ## Serve the dashboard on this machine, with "Try an input"; ARGS= passes flags on
	@$(BIN) serve $(ARGS)

# Neither the linters nor the engines' builds keep two cores busy, so they run together.
test: test-build ## Run the linters and all quick tests (needs Node; browser tests need Chromium and Firefox)
	$(TEST_ENGINES) & $(MAKE) lint; status=$$?; wait $$! && exit $$status
	$(MAKE) test-site

test-build: $(NODE_MODULES) $(PYTHON_ENV)
	$(CARGO) test --locked --workspace --no-run --target-dir target

lint: $(NODE_MODULES) $(PYTHON_ENV) lint-automation ## Run rustfmt, clippy, ESLint, tsc, mypy, actionlint and ShellCheck
	$(CARGO) fmt --all --check
	$(CARGO) fmt --check --manifest-path graphql-fuzz/examples/cargo-fuzz/Cargo.toml
	$(CARGO) clippy --locked --workspace --all-targets --features gqlconform-fuzz/targets,gqlconform-adapters/_lint-engines -- -D warnings
	$(CARGO) fmt --check --manifest-path contest/Cargo.toml
	$(CARGO) clippy --locked --manifest-path contest/Cargo.toml --target-dir target -- -D warnings
	set -e; for package in $(NODE_PACKAGES); do npm --prefix $$package run --silent lint; done
	npm --prefix site run --silent typecheck
	rustfmt --check --edition 2024 adapters/fallbacks/*/*.rs
	$(PYTHON_ENV)/bin/mypy --strict --cache-dir $(PYTHON_ENV)/mypy drivers/graphql-core/driver.py bench/planted

test-rust: test-build ## Run the Rust tests
	$(TEST_ENGINES)
	GQLCONFORM_EXAMPLES_ARE_FRESH=1 $(CARGO) test --locked --workspace --target-dir target
	GQLCONFORM_EXAMPLES_ARE_FRESH=1 $(CARGO) test --locked --workspace --tests --target-dir target -- --ignored $(PREPARED_TESTS) $(OUTSIDE_TESTS)

test-site: test-rust ## Run the dashboard's tests, and fail if its committed bundle is stale
	npm --prefix site run --silent check-fresh
	npm --prefix site run --silent test
	GQLCONFORM="$(CURDIR)/target/debug/gqlconform" npm --prefix site run --silent test:browser

test-slow: $(NODE_MODULES) test-semver ## Run the tests that take minutes
	$(CARGO) clippy --locked --package gqlconform-fuzz --features targets -- -D warnings
	$(CARGO) test --locked --workspace --tests --target-dir target -- --ignored $(addprefix --skip ,$(ABSENT_TESTS) $(PREPARED_TESTS))
	GQLCONFORM="$(CURDIR)/target/debug/gqlconform" npm --prefix site run --silent test:slow

test-semver: $(SEMVER_CHECKS) ## Fail if a program written against the released libraries would not compile
	.ci/check-semver $(SEMVER_CHECKS) $(RELEASED) $(LIBRARIES)

test-install: ## Install from the last commit and from its packages, and run every suite with both; ARGS=--debug is quicker
	.ci/check-install $(ARGS)

oracles: graphql-fuzz/oracles/node_modules ## Check the schema-aware and federation generators with graphql-js and a composer
	npm --prefix graphql-fuzz/oracles run --silent build
	$(SAMPLES) pairs 10000 | node graphql-fuzz/oracles/dist/check.js
	$(SAMPLES) federation 2000 | node graphql-fuzz/oracles/dist/check.js

supergraphs: ## Generate subgraphs and compose them anew, for the plan suite (needs Node)
	$(CARGO) run --quiet --locked --package gqlconform-federation --example supergraphs --target-dir target >target/composed.txt
	mv target/composed.txt runner/src/suites/plan/composed.txt

bench: bench-build bench-runner bench-planted bench-generators bench-grammar bench-contest ## Run every benchmark; it takes over an hour

bench-build: ## Time a first build of the release and of the last commit
	bench/first-build $(RELEASED) $(RELEASED_TREE) HEAD target/first-build

# `cargo bench` builds the runner with other features than `build` does, so these do without that.
bench-programs:
	$(BENCH) --no-run
	$(BIN) witness
	$(BIN) engines --out $(dir $(BIN))

bench-runner: bench-programs $(RELEASED_TREE) ## Measure speed and memory beside the release; ARGS= names sections, as in docs/performance.md
	$(MAKE) --directory $(RELEASED_TREE) build engines
	GQLCONFORM_RELEASED="$(CURDIR)/$(RELEASED_TREE)/$(BIN)" $(BENCH) -- $(ARGS)

bench-suites: bench-programs ## Measure each suite beside its slowest engine; ARGS= names suites, or a number of cases
	$(BENCH) -- engines $(ARGS)

bench-planted: build adapters/graphql-js/node_modules ## Plant faults in graphql-js and graphql-parser, and count the bugs listed for each; ARGS= passes flags on
	npm --prefix adapters/graphql-js run --silent build
	python3 bench/planted/measure.py $(ARGS)

bench-generators: ## Measure the generators against apollo-smith's
	$(CARGO) bench --locked --package graphql_fuzz --bench generators --features bench-apollo-smith --target-dir target

bench-grammar: ## Measure generation from a grammar against grammarinator's
	$(CARGO) bench --locked --package gqlconform-grammar --bench generation --target-dir target

grammarinator: ## Install grammarinator, a yardstick of `make bench`, in target/ (needs Python)
	python3 -m venv target/grammarinator
	target/grammarinator/bin/pip install --quiet grammarinator==26.1

bench-contest: build ## Count the causes that we and three rivals find in the same time; ARGS= passes flags on
	$(MAKE) fuzz-build TARGETS=plain
	$(CARGO) run --release --locked --manifest-path contest/Cargo.toml --target-dir target -- \
		run --libfuzzer "target/$$(rustc --print host-tuple)/release/plain" $(ARGS)

site: site/node_modules ## Rebuild the dashboard's committed bundle and types
	npm --prefix site run --silent build

gen-corpus: build ## Write 1,000 generated inputs to corpus/generated; ARGS= replaces the flags
	@$(BIN) gen --out corpus/generated $(or $(ARGS),--count 1000)

clean-corpus: ## Remove the generated inputs; the curated ones stay
	rm -rf corpus/generated

clean-results: ## Remove all runs and the dashboard
	rm -rf results

clean: ## Remove what builds made; results and inputs stay
	rm -rf target $(NODE_MODULES) $(PYTHON_ENV)

include fuzz/fuzz.mk .ci/automation.mk

$(RELEASED_TREE):
	git archive --prefix=$@/ $(RELEASED) | tar -x

%/node_modules: %/package-lock.json
	npm --prefix $* ci --no-audit --no-fund --loglevel error
	@touch $@

# It reads rustdoc's JSON, whose format changes, so a newer Rust may need a newer version.
$(SEMVER_CHECKS):
	$(CARGO) install --locked --debug --root target/tools cargo-semver-checks@0.51.0

$(PYTHON_ENV): drivers/graphql-core/requirements.txt
	python3 -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check --requirement $< 'mypy~=1.18'
	@touch $@
