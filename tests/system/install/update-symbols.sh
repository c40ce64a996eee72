#!/bin/bash
# Usage: update-symbols.sh LIBRARY VERSION
# Makes the tfpb_ names in Debian's symbols file those of LIBRARY. New ones date from VERSION.
. tests/system/install/common.sh

list=debian/libtfpb0.symbols
{
    grep -v '^ tfpb_' "$list"
    for name in $(exported_names "$1" | grep ^tfpb_); do
        grep "^ $name@" "$list" || echo " $name@TFPB_0 $2"
    done
} >"$work/list"
cp "$work/list" "$list"
