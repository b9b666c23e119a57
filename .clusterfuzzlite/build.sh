#!/bin/bash -eu
make fuzz-bundle OUT="$OUT" FUZZ_SANITIZER="$SANITIZER"
