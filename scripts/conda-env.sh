#!/bin/sh
# Usage: conda-env.sh NAME PACKAGE...
# Prints the prefix of a conda-forge environment that holds the packages, creating it if need be.
set -eu

cache=${TFPB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tfpb}
prefix=$cache/$1
shift

# Under make -j, several targets ask at once.
mkdir -p "$cache"
exec 9<"$cache"
flock 9

if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2
    echo "$*" >"$prefix/.packages"
fi
echo "$prefix"
