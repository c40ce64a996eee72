#!/bin/bash
# Checks the exports and the size of the tfpb that pkg-config finds.
. tests/system/install/common.sh

library=$(pkg-config --variable=libdir tfpb)/libtfpb.so
includedir=$(pkg-config --variable=includedir tfpb)
declare -a cflags static
tfpb_flags cflags --cflags
tfpb_flags static --cflags --libs --static
cd "$work"

step "the library exports what its headers declare, and nothing else"
# protoc-c forgets to make one table of each service static.
exported_names "$library" | grep -v __method_indices_by_name >exported
(cd "$includedir" && find tfpb -name '*.h' ! -name c_api.h -printf '#include <%p>\n') >all.c
CCACHE_DISABLE=1 gcc "${cflags[@]}" -c -aux-info functions all.c
{
    grep -F "$includedir/tfpb/" functions | sed -nE 's/.*\*\/ extern [^(]*\b(\w+) \(.*/\1/p'
    grep -rhE '^(TFPB_STEP )?extern .*;' "$includedir/tfpb" | sed -E 's/.*\b(\w+)(\[\])?;.*/\1/'
} | sort -u >declared
diff declared exported || fail "declared (<) and exported (>) names differ"

step "its hand-written names are those of the committed list"
sed -nE 's/^ (tfpb_\w+)@.*/\1/p' "$project/debian/libtfpb1.symbols" >listed
grep ^tfpb_ exported | diff listed - ||
    fail "listed (<) and exported (>) names differ; if that is meant, run make update-symbols"

step "a static program carries only the schema that it uses"
"${strict_c[@]}" -o step_stats_only "$project/tests/system/install/step_stats_only.c" -static "${static[@]}"
./step_stats_only
nm step_stats_only | sed -nE 's/.* (\w+)__file$/\1/p' | sort >linked
printf 'tensorflow_core_framework_%s\n' allocation_description step_stats tensor_description \
    tensor_shape types | diff - linked || fail "imported (<) and linked (>) files differ"

step "a static program that parses a SavedModel leaves out what an Any could hold"
"${strict_c[@]}" -O2 -s -o model_only "$project/tests/system/install/model_only.c" \
    -Wl,--gc-sections,-Bstatic "${static[@]}" -Wl,-Bdynamic
./model_only
size=$(stat --format=%s model_only)
step "it has $size bytes"
[ "$size" -le 900000 ] || fail "that is more than 900 KB"

step "the steps have a version of their own"
! nm --dynamic --defined-only "$library" | grep ' tfpb_step_' | grep -v @TFPB_STEPS_ || fail "these lack it"

strip -o stripped.so "$library"
size=$(stat --format=%s stripped.so)
step "the stripped shared library has $size bytes"
[ "$size" -le 4000000 ] || fail "that is more than 4 MB"
