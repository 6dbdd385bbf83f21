#!/usr/bin/env bash
# Installs PREFIX/bin/mulligan from a clone or an unpacked package, which can then be deleted.
set -euo pipefail
if [ $# != 1 ] || [[ $1 != [!-]* ]]; then
  echo "usage: ./install.sh PREFIX     (such as ~/.local or /usr/local)" >&2
  exit 2
fi
# As install(1) does, so that what root installs under a strict umask runs for everyone.
umask 022
from=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/bin" "$1/lib/mulligan" "$1/share/bash-completion/completions"
prefix=$(cd "$1" && pwd)

# In a clone, this builds.
version=$("$from/bin/mulligan" --version)
build=$from
[ -f "$from/mulligan-app.jar" ] || build=$from/mulligan-app/target

# Each install has a folder of its own and takes over with one link, so a running Mulligan never sees a mix.
home=$(mktemp -d "$prefix/lib/mulligan/${version#mulligan }.XXXXXX")
cp -R "$from/bin" "$from/LICENSE" "$build/mulligan-app.jar" "$build/lib" "$home"
chmod -R a+rX "$home"
"$home/bin/mulligan" --version >/dev/null
cp "$from/completion/mulligan.bash" "$prefix/share/bash-completion/completions/mulligan"
ln -sf "../lib/mulligan/${home##*/}/bin/mulligan" "$prefix/bin/mulligan"
for old in "$(cd -P "$prefix/lib/mulligan" && pwd)"/[0-9]*.??????; do
  # The launcher may have kept that install's class archive in the user's cache, under its path.
  [ "$old" -ef "$home" ] || rm -rf "$old" "${XDG_CACHE_HOME:-${HOME-}/.cache}"/mulligan/*"${old//[!A-Za-z0-9]/-}"
done

echo "Installed $version as $prefix/bin/mulligan"
[[ :$PATH: == *":$prefix/bin:"* ]] || echo "Add $prefix/bin to your PATH."
