#!/bin/bash -eu
# ClusterFuzzLite passes on the variables of a workflow whose names start with CFL_EXTRA_.
make fuzz-bundle OUT="$OUT" TARGETS="${CFL_EXTRA_TARGETS:-}" FUZZ_SANITIZER="$SANITIZER"
