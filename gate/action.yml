name: Mulligan gate
description: Decide whether a failed workflow run deserves a rerun.
branding:
  icon: shield
  color: green

inputs:
  run-url:
    description: The run to judge (default the workflow_run event's).
  rerun:
    description: true to start the rerun when it is justified.
    default: 'false'
  webhook:
    description: A URL for alerts, as Slack-compatible JSON.
  escalate:
    description: true to comment on the issue or pull request, and label it, when it stops.
  issue:
    description: The issue or pull request to comment on (default the event's).
  trigger-label:
    description: The label that starts the agent; a timeout or loop removes it.
  github-token:
    description: Needs to read actions, checks, contents and pull requests; to rerun, actions must be write.
    default: ${{ github.token }}
  cache:
    description: false to keep the ledger out of the Actions cache.
    default: 'true'

outputs:
  decision:
    description: retry or stop.
    value: ${{ steps.gate.outputs.decision }}
  reason:
    description: The reason code.
    value: ${{ steps.gate.outputs.reason }}
  rerun:
    description: Whether a rerun was started.
    value: ${{ steps.gate.outputs.rerun }}
  report:
    description: The path of the whole decision, as JSON.
    value: ${{ steps.gate.outputs.report }}

runs:
  using: composite
  steps:
    - id: setup
      name: Set up Mulligan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/../action/setup.sh" gate
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}

    - name: Restore the ledger
      if: inputs.cache == 'true' && steps.setup.outputs.has-ledger != 'true'
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.setup.outputs.ledger }}
        key: ${{ steps.setup.outputs.cache-key }}
        restore-keys: ${{ steps.setup.outputs.cache-prefix }}

    - id: gate
      name: Decide
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/../action/gate.sh"
      env:
        MULLIGAN_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_RUN_URL: ${{ inputs.run-url }}
        INPUT_RERUN: ${{ inputs.rerun }}
        INPUT_WEBHOOK: ${{ inputs.webhook }}
        INPUT_ESCALATE: ${{ inputs.escalate }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_TRIGGER_LABEL: ${{ inputs.trigger-label }}

    - name: Save the ledger
      if: always() && inputs.cache == 'true' && steps.setup.outcome == 'success'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.setup.outputs.ledger }}
        key: ${{ steps.setup.outputs.cache-key }}
