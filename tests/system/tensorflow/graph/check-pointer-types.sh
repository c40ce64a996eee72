#!/bin/bash
# Usage: check-pointer-types.sh CC CXX FLAG...
# Checks that a pointer to the wrong message does not compile as an `owner` or a `graph`.
set -eu

compilers=("$1 -std=c11 -pedantic -x c" "$2 -std=c++17 -x c++")
shift 2
flags=(-Wall -Wextra -Wno-unused-parameter -fsyntax-only "$@")

# compile COMPILER STATEMENTS [FLAG]
compile() {
    read -ra command <<<"$1"
    "${command[@]}" "${flags[@]}" "${@:3}" - <<END
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tfpb/graph.h>
void use(tfpb_arena *arena, Tensorflow__NodeDef *node, const Tensorflow__OpInfo *info,
         Tensorflow__NameAttrList *func, Tensorflow__FunctionDef *function,
         Tensorflow__FunctionDef__ArgAttrs *arg, Tensorflow__GraphDef *graph, void *any) {
$2
}
END
}

right='tfpb_attr_set_int(arena, node, "a", 1, NULL);
tfpb_attr_set_bool(arena, any, "a", true, NULL);
tfpb_attr_find(info, "a", NULL); tfpb_attr_find(func, "a", NULL); tfpb_attr_find(arg, "a", NULL);
tfpb_attr_find(function, "a", NULL); tfpb_attr_find(NULL, "a", NULL);
tfpb_graph_rename(arena, graph, "a", "b", NULL); tfpb_graph_rename(arena, function, "a", "b", NULL);'

wrong=('tfpb_attr_find(graph, "a", NULL);' 'tfpb_attr_set_int(arena, &node, "a", 1, NULL);'
    'tfpb_graph_rename(arena, node, "a", "b", NULL);')

for compiler in "${compilers[@]}"; do
    compile "$compiler" "$right" -Werror
    for statement in "${wrong[@]}"; do
        if compile "$compiler" "$statement" 2>/dev/null; then
            echo "$compiler accepts $statement" >&2
            exit 1
        fi
    done
done

# Each function with such a parameter has a macro like theirs.
headers=(src/include/tfpb/{attr,graph}.h)
declared=$(cat "${headers[@]}" | tr -d '\n' |
    grep -oE 'tfpb_[a-z0-9_]+\([^()]*void \*(owner|graph),' | cut -d'(' -f1 | sort)
diff <(echo "$declared") <(sed -nE 's/^#define (tfpb_[a-z0-9_]+)\(.*/\1/p' "${headers[@]}" | sort)
echo "A wrong pointer is a compile error in C and C++, for $(wc -l <<<"$declared") functions."
