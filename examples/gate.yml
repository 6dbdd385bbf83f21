# Reruns a failed run of the workflow "CI" when the evidence justifies it, and otherwise says why on its pull request.
# It takes effect from the default branch, and checks nothing out, so a fork's code never runs with this token.
name: Mulligan gate

on:
  workflow_run:
    workflows: [CI]
    types: [completed]

permissions:
  actions: write
  checks: read
  contents: read
  issues: write
  pull-requests: write

concurrency: mulligan-gate-${{ github.event.workflow_run.id }}

jobs:
  gate:
    # A rerun that passed is worth a look too: it goes on record as a recovery.
    if: github.event.workflow_run.conclusion == 'failure' || github.event.workflow_run.run_attempt > 1
    runs-on: ubuntu-latest
    timeout-minutes: 12
    steps:
      - uses: mulligan-ci/mulligan/gate@v0.1.0
        timeout-minutes: 10
        with:
          rerun: true
          escalate: true
