#!/bin/sh
# Usage: conda-env.sh [--create] NAME
# Prints the prefix of the conda-forge environment whose packages scripts/conda/NAME.txt lists.
# Only --create installs anything.
set -eu

create=false
if [ "$1" = --create ]; then
    create=true
    shift
fi
prefix=${TFPB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tfpb}/$1
packages=$(xargs <"$(dirname "$0")/conda/$1.txt")

if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$packages" ]; then
    if ! $create; then
        echo "The environment $1 is missing; \`make conda/$1\` installs it." >&2
        exit 1
    fi
    # Under make -j, several targets ask at once.
    exec 9<"$0"
    flock 9
    # shellcheck disable=SC2086 # one word for each package
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge $packages >&2
    echo "$packages" >"$prefix/.packages"
fi
echo "$prefix"
