name: Daily run

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: daily

env:
  GQLCONFORM: target/bin/gqlconform

jobs:
  build:
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/use-rust
      - run: make build engines
      - uses: actions/upload-artifact@v6
        with:
          name: gqlconform
          path: |
            target/release/gqlconform
            target/release/engine-*
            !target/release/*.d
          if-no-files-found: error
          overwrite: true
          retention-days: 3

  shard:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v7
        with:
          name: gqlconform
          path: target/bin
      - run: chmod +x target/bin/*
      - run: make daily-shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          SEED: ${{ github.run_id }}
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: target/shards/shard-${{ matrix.shard }}
          if-no-files-found: error
          overwrite: true
          retention-days: 3

  merge:
    needs: shard
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      new-bugs: ${{ steps.merge.outputs.new-bugs }}
      pages: ${{ steps.name.outputs.pages }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v7
        with:
          name: gqlconform
          path: target/bin
      - run: chmod +x target/bin/*
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: target/shards
      - id: merge
        run: make daily-suites daily-merge
      - uses: actions/upload-artifact@v6
        with:
          name: results
          path: results
          overwrite: true
          retention-days: 3
      # This upload cannot overwrite, so each attempt has a name of its own. It is an output because
      # `publish` can be run again alone, in a later attempt.
      - id: name
        run: echo "pages=github-pages-$GITHUB_RUN_ATTEMPT" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-pages-artifact@v4
        with:
          name: ${{ steps.name.outputs.pages }}
          retention-days: 3
          path: results

  # A job of its own, so that no parser and no dependency runs with the right to push.
  commit:
    needs: merge
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - run: make clean-results
      - uses: actions/download-artifact@v7
        with:
          name: results
          path: results
      - run: make daily-commit
        env:
          GIT_AUTHOR_NAME: github-actions[bot]
          GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com

  publish:
    needs: [merge, commit]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
        with:
          artifact_name: ${{ needs.merge.outputs.pages }}

  # A job of its own, so that a run with new bugs is committed and published all the same.
  new-bugs:
    needs: merge
    if: needs.merge.outputs.new-bugs == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: |
          echo "::error::A run found new bugs. The dashboard shows them, and so does: gqlconform triage --run ID"
          exit 1
