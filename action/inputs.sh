# shellcheck shell=bash
# Turns an Action's INPUT_* variables into the array $mulligan_options. Inputs are only ever data here, never script text.
# Globals have a prefix, since assigning to a variable that the workflow exports would change it for the user's script.

mulligan_options=()

# Sets $mulligan_input to an input, and keeps the variable from the user's script.
take() {
  # macOS's bash 3.2 has no ${1^^}, and a tr for each input would take as long as Mulligan's start.
  local lower=abcdefghijklmnopqrstuvwxyz- upper=ABCDEFGHIJKLMNOPQRSTUVWXYZ_ variable=INPUT_ before i
  for ((i = 0; i < ${#1}; i++)); do
    before=${lower%"${1:i:1}"*}
    variable+=${upper:${#before}:1}
  done
  mulligan_input=${!variable-}
  unset "$variable"
}

values() {
  local name
  for name; do
    take "$name"
    [ -z "$mulligan_input" ] || mulligan_options+=("--$name=$mulligan_input")
  done
}

# Inputs with one value a line.
lists() {
  local name line
  for name; do
    take "$name"
    while read -r line; do
      line=${line%$'\r'}
      [ -z "$line" ] || mulligan_options+=("--$name=$line")
    done <<<"$mulligan_input"
  done
}

# Adds --report, and tells later steps the path now, in case the runner ends this one.
report() {
  take report
  local file=${mulligan_input:-$RUNNER_TEMP/mulligan-report-$RANDOM$RANDOM.json}
  mulligan_options+=("--report=$file")
  printf 'report=%s\n' "${file//[$'\r\n']/ }" >>"$GITHUB_OUTPUT"
}
