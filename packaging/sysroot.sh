#!/bin/sh
# Usage: sysroot.sh ARCHITECTURE PACKAGE...
# Prints a folder in which Debian's packages for another architecture are unpacked, creating it if
# need be. apt runs with a state of its own, so nothing is installed and root is not needed.
set -eu

architecture=$1
shift
root=${TFPB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tfpb}/sysroot-$architecture

private_apt() {
    apt-get --quiet=2 -o Dir::State="$root/apt" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$root/apt" -o APT::Architecture="$architecture" \
        -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

if [ "$(cat "$root/.packages" 2>/dev/null)" != "$*" ]; then
    rm -rf "$root"
    mkdir -p "$root/apt/lists/partial"
    private_apt update
    (cd "$root/apt" && private_apt download "$@")
    for package in "$root"/apt/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
    rm -rf "$root/apt"
    # Absolute links would lead out of the folder.
    find "$root" -lname '/*' | while read -r link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
    echo "$*" >"$root/.packages"
fi
echo "$root"
