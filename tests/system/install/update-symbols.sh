#!/bin/bash
# Usage: update-symbols.sh LIBRARY VERSION
# Makes the tfpb_ names in Debian's symbols file those of LIBRARY. New ones date from VERSION.
. tests/system/install/common.sh

list=debian/libtfpb1.symbols
{
    grep -v '^ tfpb_' "$list"
    nm --dynamic --defined-only "$1" | awk '$3 ~ /^tfpb_/ { sub("@@", "@", $3); print $3 }' | sort -t@ -k1,1 |
        while read -r symbol; do
            grep "^ $symbol " "$list" || echo " $symbol $2"
        done
} >"$work/list"
cp "$work/list" "$list"
