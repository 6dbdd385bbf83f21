# shellcheck shell=bash
# Turns an Action's INPUT_* variables into the array $options. Inputs are only ever data here, never script text.

options=()

# Sets $value to an input, and keeps the variable from the user's script.
take() {
  local variable
  variable=INPUT_$(tr 'a-z-' 'A-Z_' <<<"$1")
  value=${!variable-}
  unset "$variable"
}

values() {
  local name
  for name; do
    take "$name"
    [ -z "$value" ] || options+=("--$name=$value")
  done
}

# Inputs with one value a line.
lists() {
  local name line
  for name; do
    take "$name"
    while read -r line; do
      line=${line%$'\r'}
      [ -z "$line" ] || options+=("--$name=$line")
    done <<<"$value"
  done
}

# Adds --report, and tells later steps the path now, in case the runner ends this one.
report() {
  take report
  value=${value:-$RUNNER_TEMP/mulligan-report-$RANDOM$RANDOM.json}
  options+=("--report=$value")
  printf 'report=%s\n' "${value//[$'\r\n']/ }" >>"$GITHUB_OUTPUT"
}
