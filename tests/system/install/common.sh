# shellcheck shell=bash
# Sourced by the checks of installation and packaging, which start in the project's root.
set -euo pipefail
export LC_ALL=C

# They run make as a user would, whichever make started them.
unset MAKEFLAGS MAKELEVEL MFLAGS

# shellcheck disable=SC2034 # each is for some of the scripts that source this one
{
    project=$PWD
    jobs=$(nproc)
    strict_c=(cc -std=c11 -pedantic -Wall -Wextra -Werror)
    strict_cxx=(c++ -std=c++17 -Wall -Wextra -Werror)
    # What own_schema.c builds.
    own_schema_text='model: "m" version: 0 inputs { key: "x" value { dtype: DT_FLOAT } } outputs: "y"
        context { [type.googleapis.com/acme.Caller] { name: "me" } }'
}

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR

step() {
    echo "== $*"
}

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$work/output" 2>&1 || {
        cat "$work/output" >&2
        fail "failed: $*"
    }
}

# Stores in the array $1 what pkg-config says of tfpb for the options after it.
tfpb_flags() {
    local flags
    flags=$(pkg-config "${@:2}" tfpb)
    # shellcheck disable=SC2162 # pkg-config writes a space in a path with a backslash
    read -a "${1?}" <<<"$flags"
}

# The names that a shared library exports.
exported_names() {
    nm --dynamic --defined-only --without-symbol-versions "$1" | awk '$2 != "A" { print $3 }' | sort
}

# Unpacks the source tarball $1 as the folder $2.
unpack() {
    mkdir -p "$2"
    tar --extract --file "$1" --directory "$2" --strip-components=1
}

# Folders such as bin/ are shared with other software, and stay.
check_nothing_left() {
    local left
    left=$(find "$1" -mindepth 1 \( ! -type d -o -name '*tfpb*' \))
    [ -z "$left" ] || fail "uninstall left $left"
}
