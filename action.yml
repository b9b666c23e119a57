name: gqlconform
description: Holds your checkout of a Rust GraphQL parser or server to the specification, and fails on a new bug
branding:
  icon: check-circle
  color: purple

inputs:
  parser:
    description: Your crate, such as apollo-parser or async-graphql
    required: true
  suite:
    description: parse for a parser, and schema, validate or execute for a server
    default: parse
  path:
    description: The crate's folder, or its workspace's
    default: .
  fail-on:
    description: new, bug or never
    default: new
  known-issues:
    description: A folder of known issues, in place of the built-in ones
    default: ""
  seed:
    description: The seed of the generated inputs
    default: "1"
  cases:
    description: How many inputs to generate
    default: "100000"

outputs:
  results:
    description: The results folder, with the dashboard
    value: ${{ steps.locate.outputs.folder }}/results
  sarif:
    description: The findings as a SARIF file
    value: ${{ steps.locate.outputs.folder }}/gqlconform.sarif

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/steps" locate >>"$GITHUB_OUTPUT"'
    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.locate.outputs.binary }}
        key: gqlconform-${{ runner.os }}-${{ runner.arch }}-${{ steps.locate.outputs.sources }}
    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/steps" build'
      env:
        GQLCONFORM: ${{ steps.locate.outputs.binary }}
    # Saved at once: actions/cache saves only if the job passes, which one that finds a bug does not.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.locate.outputs.binary }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/steps" judge'
      env:
        GQLCONFORM: ${{ steps.locate.outputs.binary }}
        INPUT_PARSER: ${{ inputs.parser }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_KNOWN_ISSUES: ${{ inputs.known-issues }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_CASES: ${{ inputs.cases }}
