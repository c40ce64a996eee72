#!/bin/bash
# Builds and runs a C and a C++ program against the tfpb that pkg-config finds: shared and static,
# by pkg-config's flags and by CMake.
. tests/system/install/common.sh

libdir=$(pkg-config --variable=libdir tfpb)
input=$project/tests/data/small.run_metadata.pb
cp tests/system/install/{main_job.c,require.h,CMakeLists.txt} "$work"
cd "$work"
cp main_job.c main_job.cc
protoc -I"$(pkg-config --variable=protodir tfpb)" --decode=tensorflow.RunMetadata \
    tensorflow/core/protobuf/config.proto <"$input" >expected.txt

# A program's name says whether it must load the shared library.
run() {
    local program linkage
    for program; do
        linkage=static
        [[ $(readelf --dynamic "$program") != *libtfpb.so* ]] || linkage=shared
        [[ $program == *$linkage ]] || fail "$program is $linkage"
        "$program" "$input" >actual.txt
        cmp expected.txt actual.txt || fail "$program and protoc print different text"
    done
}

step "programs, by pkg-config"
declare -a shared static
tfpb_flags shared --cflags --libs
tfpb_flags static --cflags --libs --static
"${strict_c[@]}" -o c_shared main_job.c "${shared[@]}"
"${strict_c[@]}" -o c_static main_job.c -static "${static[@]}"
"${strict_cxx[@]}" -o cxx_shared main_job.cc "${shared[@]}"
"${strict_cxx[@]}" -o cxx_static main_job.cc -static "${static[@]}"
LD_LIBRARY_PATH=$libdir run ./{c,cxx}_{shared,static}

step "programs, by CMake"
quietly cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$(pkg-config --variable=prefix tfpb)" \
    -DVERSION="$(pkg-config --modversion tfpb)"
quietly cmake --build cmake
run cmake/{c,cxx}_{shared,static}
