name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/use-rust
      - run: .ci/run

  minimum-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/use-rust minimum
      - run: cargo build --locked --workspace
      - run: target/debug/gqlconform engines --out target/debug

  # The action, as a parser's repository would use it, on a release whose bugs are all known.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/use-rust
      - run: make --silent parser-source PARSER=graphql-parser
      - uses: ./
        with:
          parser: graphql-parser
          path: target/parser-source/graphql-parser
          cases: 0
