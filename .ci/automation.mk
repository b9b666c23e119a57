# What the workflows in .github/ run. SHARD and SEED are read from the environment, as text.
SHARDS ?= target/shards
RESULTS ?= results
SHARD_ARGS ?= --time 20m
SUITE_ARGS ?= --time 2m
SHELL_SCRIPTS := .ci/run .ci/check-install .ci/check-semver .ci/use-rust bench/first-build .clusterfuzzlite/build.sh .github/action/steps $(wildcard fuzz/scripts/*)

.PHONY: daily-shard daily-suites daily-merge daily-commit parser-source lint-automation

daily-shard: $(RUNNER_BUILD) ## Run SHARD=I/N of the daily run, with SEED=; SHARD_ARGS= says for how long
	@: "$${SHARD:?say which shard, such as SHARD=1/4}" "$${SEED:?give all shards one seed, such as SEED=1}"
	"$(GQLCONFORM)" witness
	rm -rf "$(SHARDS)/shard-$${SHARD%/*}"
	"$(GQLCONFORM)" run --shard "$$SHARD" --seed "$$SEED" --out "$(SHARDS)/shard-$${SHARD%/*}" $(SHARD_ARGS)

# New bugs are passed on as an output and not as a failure, so that their run is still committed.
OR_NOTE_NEW_BUGS = || { [ $$? -eq 1 ] && echo new-bugs=true >>"$${GITHUB_OUTPUT:-/dev/null}"; }

daily-suites: $(RUNNER_BUILD) $(if $(RUNNER_BUILD),engines) ## Add a run of each further suite to the results; SUITE_ARGS= says for how long
	"$(GQLCONFORM)" witness
	for suite in schema validate plan execute; do \
		"$(GQLCONFORM)" run --suite $$suite --out "$(RESULTS)" --fail-on new $(SUITE_ARGS) $(OR_NOTE_NEW_BUGS) || exit; \
	done

daily-merge: $(RUNNER_BUILD) ## Merge the shards into the results, and thin the old runs
	"$(GQLCONFORM)" witness
	"$(GQLCONFORM)" merge "$(SHARDS)"/shard-* --out "$(RESULTS)" --fail-on new $(OR_NOTE_NEW_BUGS)
	"$(GQLCONFORM)" prune --out "$(RESULTS)"

daily-commit: ## Commit the results, and nothing else, and push them
	git add --all -- "$(RESULTS)"
	git diff --cached --quiet -- "$(RESULTS)" || git commit --quiet --message "Add the daily run" -- "$(RESULTS)"
	git pull --quiet --rebase --autostash
	git push --quiet

parser-source: ## Copy the pinned source of PARSER= to target/parser-source, to try a patch on it
	@: "$${PARSER:?name a crate, such as PARSER=graphql-parser}"
	manifest=$$($(CARGO) metadata --locked --format-version 1 | grep -o "\"manifest_path\":\"[^\"]*/$$PARSER-[0-9][^/]*/Cargo.toml" | cut -d '"' -f 4); \
		[ -f "$$manifest" ] || { echo "error: Cargo.lock has no one version of $$PARSER" >&2; exit 2; }; \
		mkdir -p target/parser-source && mkdir "target/parser-source/$$PARSER" && \
		cp -R "$${manifest%/*}/." "target/parser-source/$$PARSER"

lint-automation: ## Run actionlint and ShellCheck, where they are installed
	@if command -v actionlint >/dev/null; then actionlint; else echo "Skipped actionlint: it is not installed."; fi
	@if command -v shellcheck >/dev/null; then shellcheck --external-sources $(SHELL_SCRIPTS); \
		else echo "Skipped ShellCheck: it is not installed."; fi
