#!/bin/bash
# Usage: check.sh BUILD GEN
# Programs built with AddressSanitizer, against the shared library as it ships.
. tests/system/install/common.sh

build=$(realpath "$1")
here=tests/system/process
read -ra protobuf_c <<<"$(pkg-config --cflags --libs libprotobuf-c)"
compile=(cc -std=c11 -g1 -fsanitize=address -Isrc/include -I"$2" -Itests)
tfpb=(-L"$build" "-Wl,-rpath,$build" -ltfpb "${protobuf_c[@]}")

step "AddressSanitizer sees inside an arena"
"${compile[@]}" -o "$work/misuse" $here/misuse.c "${tfpb[@]}"
"$work/misuse" none
for mistake in alloc buffer large string text list reset; do
    ! "$work/misuse" $mistake 2>"$work/report" || fail "$mistake went unnoticed"
    grep -q 'AddressSanitizer: use-after-poison' "$work/report" || fail "$mistake: $(cat "$work/report")"
done

# Builds library.c with protoc-c's code for the schema $1, and runs the program on it.
try_copy() {
    local schema=$1 visibility=$2 folder=$work/$1-$2
    cp -r proto "$folder"
    [ "$schema" = same ] ||
        sed -i '/experimental_\(type\|debug_info\) =/d; /full_type.proto/d' "$folder/tensorflow/core/framework/node_def.proto"
    (
        cd "$folder"
        protoc --c_out=. google/protobuf/timestamp.proto \
            tensorflow/core/framework/{node_def,attr_value,full_type,resource_handle,tensor,tensor_shape,types}.proto
        cc -w -shared -fPIC -fvisibility="$visibility" -I. -o libtheirs.so "$project/$here/library.c" \
            google/protobuf/*.c tensorflow/core/framework/*.c "${protobuf_c[@]}"
    )
    step "another copy of protoc-c's code: $schema schema, $visibility symbols"
    "${compile[@]}" -o "$folder/copies" $here/copies.c "$folder/libtheirs.so" "${tfpb[@]}"
    "$folder/copies" "$schema"
}
try_copy same hidden
try_copy older hidden
try_copy older default
