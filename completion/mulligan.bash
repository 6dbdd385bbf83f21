# shellcheck shell=bash disable=SC1090
# Completion for bash and zsh. Mulligan writes it, so that it always fits the installed version.
source <(mulligan completion)
