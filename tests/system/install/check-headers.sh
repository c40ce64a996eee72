#!/bin/bash
# Checks the headers of the tfpb that pkg-config finds.
. tests/system/install/common.sh

declare -a cflags
tfpb_flags cflags --cflags
cd "$(pkg-config --variable=includedir tfpb)"

# Compiles, with the command in the arguments, each header named on standard input.
compile_each() {
    xargs -P"$jobs" -I{} "$@" "${cflags[@]}" -fsyntax-only -include {} "$work/empty"
}

step "each header compiles alone"
echo 'extern int not_empty;' >"$work/empty"
# c_api.h needs libtensorflow, and tfpb/internal/ is for generated C.
find tfpb -name '*.h' ! -name c_api.h >"$work/headers"
grep -v ^tfpb/internal/ "$work/headers" >"$work/public"
compile_each "${strict_c[@]}" -Wcast-qual -x c <"$work/public"
compile_each "${strict_cxx[@]}" -Wcast-qual -x c++ <"$work/public"
grep ^tfpb/internal/ "$work/headers" | compile_each "${strict_c[@]}" -x c

step "a compiler that is not GCC's like meets no extension, and one before C11 no _Generic"
sed 's/.*/#include <&>/' "$work/public" >"$work/all.c"
echo 'TFPB_ONE_OF(pointer, EACH)' >>"$work/all.c"
cc -std=c99 -U__GNUC__ -E "${cflags[@]}" "$work/all.c" |
    awk '/^# [0-9]/ { is_ours = /\/tfpb\/|all\.c/; next } is_ours' >"$work/text"
grep -q tfpb_arena_new "$work/text" || fail "the headers' text was not found"
! grep -E '#pragma|\b__[a-z]|_Generic' "$work/text" || fail "these lines have one"

step "programs include nothing internal"
! grep -rl 'include <tfpb/internal/' tfpb --exclude-dir=internal || fail "these headers do"

# Compiles the statement $1 with the command after it.
compiles() {
    "${@:2}" "${cflags[@]}" -fsyntax-only - 2>"$work/errors" <<END
#include <tensorflow/core/framework/node_def.tfpb.h>
void use(tfpb_arena *arena, Tensorflow__NodeDef *node, Tensorflow__AttrValue *attr,
         Tensorflow__TensorShapeProto *shape) { $1; }
END
}

# Before GCC 14, what C forbids here is only a warning without -pedantic-errors or -Werror.
step "a wrong type does not compile"
while IFS='|' read -r statement right wrong; do
    for compiler in 'cc -std=c11 -pedantic-errors -x c' 'c++ -x c++'; do
        read -ra command <<<"$compiler"
        compiles "${statement/@/$right}" "${command[@]}" || fail "$(cat "$work/errors")"
        ! compiles "${statement/@/$wrong}" "${command[@]}" ||
            fail "$compiler accepts ${statement/@/$wrong}"
    done
done <<'END'
tensorflow__attr_value__clear(@)|attr|node
tensorflow__attr_value__merge(arena, attr, @)|attr|node
tensorflow__attr_value__set_i(attr, @)|7|"7"
tensorflow__attr_value__set_shape(arena, attr, @)|shape|node
tensorflow__node_def__set_name(arena, node, @)|"7"|7
tensorflow__node_def__add_input(arena, node, @)|"x"|attr
tensorflow__node_def__put_attr(arena, node, "T", @)|attr|shape
@ = tensorflow__attr_value__mut_shape(arena, attr)|shape|node
END
