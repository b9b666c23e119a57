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
  fuzz:
    if: github.event_name == 'pull_request' || !github.event.repository.fork
    runs-on: ubuntu-latest
    timeout-minutes: 120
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
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: rust
          github-token: ${{ github.token }}
          mode: ${{ github.event_name == 'pull_request' && 'code-change' || 'batch' }}
          fuzz-seconds: ${{ github.event_name == 'pull_request' && 480 || 3600 }}
          output-sarif: true
      - if: ${{ !cancelled() && hashFiles('cifuzz-sarif/results.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cifuzz-sarif/results.sarif
          checkout_path: cifuzz-sarif
