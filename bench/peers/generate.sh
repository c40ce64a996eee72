#!/bin/sh
# Usage: generate.sh PROTO_DIR
# Prints a folder that holds the peers' generated code for the workloads' types: its headers,
# libgenerated.a, and `env`, a link to the peers themselves. C++ is slow to compile, so the
# folder is kept in the cache, under a name that follows the schema and this script.
set -eu

proto_dir=$1
env=$(scripts/conda-env.sh peers)
PATH=$env/bin:$PATH
roots="tensorflow/core/framework/step_stats.proto tensorflow/core/framework/cost_graph.proto
    tensorflow/core/framework/graph.proto tensorflow/core/example/example.proto
    tensorflow/core/grappler/costs/op_performance_data.proto"

work=$(mktemp -d "$env-generating.XXXXXX")
trap 'rm -rf "$work"' EXIT
# shellcheck disable=SC2086 # one word for each file
protoc -I"$proto_dir" --include_imports -o "$work/schema.binpb" $roots
folder=$env-generated-$(cat "$0" "$work/schema.binpb" | sha256sum | cut -c1-16)

if [ ! -d "$folder" ]; then
    echo "Compiling the peers' generated code into $folder" >&2
    cd "$work"
    protoc --decode=google.protobuf.FileDescriptorSet google/protobuf/descriptor.proto \
        <schema.binpb | sed -n 's/^  name: "\(.*\)"$/\1/p' |
        xargs protoc --descriptor_set_in=schema.binpb --cpp_out=. --upb_out=. \
            --upb_minitable_out=. --upbdefs_out=.
    find . \( -name '*.pb.cc' -o -name '*.upb_minitable.c' -o -name '*.upbdefs.c' \) -print0 |
        xargs -0 -n1 -P"$(nproc)" x86_64-conda-linux-gnu-gcc -O2 -DNDEBUG -w -I. -I"$env/include" -c
    ar rcs libgenerated.a ./*.o
    rm ./*.o
    ln -s "$env" env
    mv -T "$work" "$folder"
fi
echo "$folder"
