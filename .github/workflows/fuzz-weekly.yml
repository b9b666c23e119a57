name: ClusterFuzzLite upkeep

on:
  schedule:
    - cron: "29 6 * * 0"
  workflow_dispatch:

permissions: {}

jobs:
  upkeep:
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      actions: read # The corpora are artifacts of earlier runs.
      contents: read
    strategy:
      fail-fast: false
      matrix:
        include:
          - { mode: prune, sanitizer: address }
          - { mode: coverage, sanitizer: coverage }
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          github-token: ${{ github.token }}
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: rust
          github-token: ${{ github.token }}
          mode: ${{ matrix.mode }}
          sanitizer: ${{ matrix.sanitizer }}
          fuzz-seconds: 1200
