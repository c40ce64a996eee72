#!/bin/bash
# Follows docs/own-schemas.md with the tfpb that pkg-config finds.
. tests/system/install/common.sh

block=$project/tests/system/install/doc-block.sh

# A shell splits $(pkg-config ...) at every space, so the page's commands get a path without any.
ln -s "$(pkg-config --variable=prefix tfpb)" "$work/prefix"
sed "s|$(pkg-config --variable=prefix tfpb)|$work/prefix|" "$(pkg-config --path tfpb)" >"$work/tfpb.pc"
export PKG_CONFIG_PATH=$work
PATH=$(dirname "$(pkg-config --variable=plugin tfpb)"):$PATH
LD_LIBRARY_PATH=$(pkg-config --variable=libdir tfpb)
export LD_LIBRARY_PATH
cd "$work"

step "the commands of docs/own-schemas.md"
"$block" proto >job.proto
"$block" c | sed '/^}$/q' >client.c
bash -ec "$("$block" sh)" >printed
"$block" json | diff - printed || fail "the page (<) and its program (>) differ"

step "the same by CMake and by Meson"
"$block" cmake >CMakeLists.txt
"$block" meson >meson.build
mkdir generated && mv job.tfpb.? job.pb-c.? generated
printf '#include "job.tfpb.h"\nAcme__Job job = ACME__JOB__INIT;\n' >initial.c
read -ra flags <<<"$(pkg-config --cflags tfpb)"
"${strict_c[@]}" "${flags[@]}" -Igenerated -fsyntax-only initial.c generated/*.c
quietly cmake -S . -B by-cmake -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_C_FLAGS='-Wall -Wextra -Werror'
quietly cmake --build by-cmake
quietly meson setup by-meson
quietly meson compile -C by-meson
for builder in cmake meson; do
    "by-$builder/client" | diff printed - || fail "$builder built another program"
done

step "names that look like the plugin's own"
mkdir odd
echo 'syntax = "proto3"; message P { enum E { NOT_SET = 0; } E e = 1; optional int32 v = 2; optional bytes b = 3; }' >odd/odd.proto
protoc -Iodd --tfpb_out=structs,registry=files:odd odd.proto
printf '#include "odd.tfpb.h"\nP p = P__INIT;\n' >odd/initial.c
"${strict_c[@]}" "${flags[@]}" -fsyntax-only odd/*.c

step "protoc-c run by hand, and tables alone"
protoc -I. -I"$(pkg-config --variable=protodir tfpb)" --tfpb_out=compact,registry=acme_schema:. \
    --include_imports --descriptor_set_out=schema.binpb job.proto
protoc-gen-tfpb --stage <schema.binpb >staged.binpb
protoc --descriptor_set_in=staged.binpb --c_out=. job.proto
cc "${flags[@]}" -c job.pb-c.c

step "a user's schema has the whole API"
declare -a cflags shared static
tfpb_flags cflags --cflags
tfpb_flags shared --libs
tfpb_flags static --libs --static
"${strict_cxx[@]}" "${cflags[@]}" -fsyntax-only -x c++ client.c
"${strict_c[@]}" "${cflags[@]}" -I. -O2 -c job.tfpb.c acme_schema.c \
    "$project/tests/system/install/own_schema.c"
cc -o shared ./*.o "${shared[@]}"
cc -o static ./*.o -static "${static[@]}"
protoc --descriptor_set_in=schema.binpb --encode=acme.Job <<<"$own_schema_text" >expected.pb
./shared expected.pb "$own_schema_text"
./static expected.pb "$own_schema_text"

step "a program that has its own copy of one of Google's files"
mkdir timed && cd timed
cat >timed.proto <<'END'
syntax = "proto3";
import "google/protobuf/timestamp.proto";
import "tensorflow/core/framework/types.proto";
message Timed { google.protobuf.Timestamp at = 1; tensorflow.DataType type = 2; }
END
cat >main.c <<'END'
#include "timed.tfpb.h"
int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    Timed *timed = timed__new(arena);
    timed__mut_at(arena, timed)->seconds = 86400;
    return puts(timed__to_json(arena, timed, NULL)) < 0;
}
END
protoc -I. -I"$(pkg-config --variable=protodir tfpb)" --c_out=. --tfpb_out=. timed.proto \
    google/protobuf/timestamp.proto
"${strict_c[@]}" -I. "${cflags[@]}" -o timed ./*.c google/protobuf/*.c "${shared[@]}"
[ "$(./timed)" = '{"at":"1970-01-02T00:00:00Z"}' ] || fail "it printed $(./timed)"
"${strict_c[@]}" -I. "${cflags[@]}" -o timed ./*.c google/protobuf/*.c -static "${static[@]}"
[ "$(./timed)" = '{"at":"1970-01-02T00:00:00Z"}' ] || fail "statically linked, it printed $(./timed)"
