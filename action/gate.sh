#!/usr/bin/env bash
# The step of the gate Action.
set -euo pipefail
# shellcheck source=action/inputs.sh
. "$(dirname "$0")/inputs.sh"

values rerun webhook escalate issue trigger-label
report
take run-url

exec mulligan gate --actions "${mulligan_options[@]}" -- ${mulligan_input:+"$mulligan_input"} 2>&1
