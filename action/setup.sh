#!/usr/bin/env bash
# Puts mulligan on the PATH of the job's later steps, and names the ledger and its cache key.
# Usage: setup.sh job|gate, which says whose ledger it is: this job's, or the one that all gates share.
set -euo pipefail

source_folder=$(cd "$(dirname "$0")/.." && pwd)
temporary=${RUNNER_TEMP//\\//}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1
}

# Sets $installed to the release's package, if the Action was named by a release's tag.
fetch_release() {
  [[ ${ACTION_REF-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ && -n ${ACTION_REPOSITORY-} ]] || return 0
  local name=mulligan-${ACTION_REF#v} folder=$temporary/mulligan-release expected
  local url=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$name.tar.gz
  local curl=(curl --fail --silent --location --retry 2 --connect-timeout 20 --max-time 300)
  if ! [ -d "$folder/$name" ]; then
    mkdir -p "$folder"
    expected=$("${curl[@]}" "$url.sha256") && "${curl[@]}" --output "$folder/package.tar.gz" "$url" || return 0
    if [ "$(sha256 <"$folder/package.tar.gz")" != "${expected%% *}" ]; then
      echo "::error title=Mulligan::$name.tar.gz does not match its checksum, so it is not used."
      exit 1
    fi
    (cd "$folder" && tar -xzf package.tar.gz)
  fi
  installed=$folder/$name
}

installed=$source_folder
fetch_release
# From source, this builds.
bash "$installed/bin/mulligan" --version

home=${MULLIGAN_HOME:-$temporary/mulligan}
scope=$1
[ "$scope" = gate ] || scope=$(printf '%s\n' "$GITHUB_WORKFLOW" "$GITHUB_JOB" | sha256 | cut -c1-16)
echo "$installed/bin" >>"$GITHUB_PATH"
echo "MULLIGAN_HOME=$home" >>"$GITHUB_ENV"
{
  echo "has-ledger=$([ -f "$home/ledger.db" ] && echo true || echo false)"
  # The write-ahead log exists only after a kill. Diagnostics are never cached: they hold a job's output.
  printf '%s\n' 'ledger<<END' "$home/ledger.db" "$home/ledger.db-wal" END
  echo "cache-prefix=mulligan-ledger-$scope-"
  # A cache entry cannot be replaced, so each save has a new key and a restore takes the latest.
  echo "cache-key=mulligan-ledger-$scope-$GITHUB_RUN_ID-${GITHUB_RUN_ATTEMPT:-1}-$RANDOM$RANDOM"
} >>"$GITHUB_OUTPUT"
