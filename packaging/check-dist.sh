#!/bin/bash
# Usage: check-dist.sh TARBALL
# Shows that the tarball is reproducible, builds, tests and installs by itself, and gives the same
# files wherever it is built.
. tests/system/install/common.sh

# A compiler cache would make the two builds agree whatever the compiler did.
export CCACHE_DISABLE=1

step "it builds, tests and installs"
unpack "$1" "$work/first"
quietly make -C "$work/first" -j"$jobs" all check
quietly make -C "$work/first" install PREFIX="$work/prefix" LDCONFIG=true
PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig tests/system/install/check-programs.sh

step "a later build, in another folder and time zone, installs the same bytes"
export TZ=UTC-14 LC_ALL=C.UTF-8
unpack "$1" "$work/second/and deeper"
quietly make -C "$work/second/and deeper" -j"$jobs" install PREFIX="$work/prefix" DESTDIR="$work/stage"
diff --recursive --no-dereference "$work/prefix" "$work/stage$work/prefix"

step "a later tarball is the same"
quietly make dist BUILD="$work/again"
cmp "$1" "$work/again/${1##*/}"
