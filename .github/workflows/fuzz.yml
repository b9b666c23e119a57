name: ClusterFuzzLite

on:
  pull_request:
    paths:
      - .clusterfuzzlite/**
      - .github/workflows/fuzz.yml
      - Cargo.lock
      - adapters/**
      - corpus/**
      - fuzz/**
      - grammar/**
      - graphql-fuzz/**
      - reference/**
  schedule:
    - cron: "43 1 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  targets:
    if: github.event_name == 'pull_request' || !github.event.repository.fork
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: list
        run: names=$(fuzz/scripts/list) && echo "names=$names" >>"$GITHUB_OUTPUT"

  # A job for each target, as ClusterFuzzLite's SARIF tells only of the last one that it ran.
  fuzz:
    needs: targets
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.targets.outputs.names) }}
    permissions:
      actions: read # The corpora are artifacts of earlier runs.
      contents: read
      security-events: write
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          github-token: ${{ github.token }}
          # A new version of a parser changes no line that a coverage report knows.
          keep-unaffected-fuzz-targets: true
        env:
          CFL_EXTRA_TARGETS: ${{ matrix.target }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: rust
          github-token: ${{ github.token }}
          mode: ${{ github.event_name == 'pull_request' && 'code-change' || 'batch' }}
          fuzz-seconds: ${{ github.event_name == 'pull_request' && 60 || 360 }}
          output-sarif: true
        env:
          # Without it a hang is dropped. The tag v1 has no input for it.
          REPORT_TIMEOUTS: "True"
      - if: ${{ !cancelled() && hashFiles('cifuzz-sarif/results.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cifuzz-sarif/results.sarif
          checkout_path: cifuzz-sarif
          # Uploads of one category replace each other.
          category: fuzz-${{ matrix.target }}
