#!/bin/bash
# Usage: check-install.sh [MAKE_VARIABLE=VALUE...]
# Installs this tree and a clone of it in temporary folders, uses each, and removes it again.
. tests/system/install/common.sh

# Runs checks against the installation whose LIBDIR is $1.
check_installed() {
    local check
    for check in "${@:2}"; do
        PKG_CONFIG_PATH=$1/pkgconfig "tests/system/install/check-$check.sh"
    done
}

step "this tree, with spaces in PREFIX and a LIBDIR of its own"
prefix="$work/R&D tools"
settings=("$@" PREFIX="$prefix" LIBDIR="$prefix/lib/$(cc -dumpmachine)" LDCONFIG=true)
(umask 077 && quietly make install "${settings[@]}")
unreadable=$(find "$prefix" -mindepth 1 ! -perm -o=r)
[ -z "$unreadable" ] || fail "other users cannot read $unreadable"
for program in tfpb protoc-gen-tfpb; do
    quietly "$prefix/bin/$program" --version
    cmp "man/$program.1" "$prefix/share/man/man1/$program.1"
done
check_installed "$prefix/lib/$(cc -dumpmachine)" programs headers library own-schema
quietly make uninstall "${settings[@]}"
check_nothing_left "$prefix"

step "a clone, staged with DESTDIR"
git clone --quiet . "$work/clone"
prefix=$work/prefix
stage="$work/staging area"
quietly make -C "$work/clone" -j"$jobs" install PREFIX="$prefix" DESTDIR="$stage"
[ ! -e "$prefix" ] || fail "install wrote outside DESTDIR"
[ -z "$(git -C "$work/clone" status --porcelain)" ] || fail "make left files that git does not ignore"
! grep -rl "$stage" "$stage" || fail "installed files name DESTDIR"
cp -a "$stage$prefix" "$prefix"
quietly make -C "$work/clone" uninstall PREFIX="$prefix" DESTDIR="$stage"
check_nothing_left "$stage"
rm -rf "$work/clone"
check_installed "$prefix/lib" programs
