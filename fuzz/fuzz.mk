.PHONY: fuzz fuzz-build fuzz-prune fuzz-coverage fuzz-bundle

fuzz: $(RUNNER_BUILD) fuzz-build ## Run the coverage-guided targets and triage what they find; TARGETS=, FUZZ_SECONDS=
	@GQLCONFORM="$(GQLCONFORM)" fuzz/scripts/run $(TARGETS)

fuzz-build: ## Build those targets, or only TARGETS= (needs cargo-fuzz and a C++ compiler)
	@fuzz/scripts/build $(TARGETS)

fuzz-prune: fuzz-build ## Drop the inputs of their corpora that add no coverage
	@fuzz/scripts/prune $(TARGETS)

fuzz-coverage: ## Report the lines of each parser that those corpora reach (needs llvm-tools)
	@fuzz/scripts/coverage

fuzz-bundle: ## Put the targets, or only TARGETS=, in OUT=, as ClusterFuzzLite wants them
	@fuzz/scripts/bundle "$$OUT" $(TARGETS)
