#!/bin/bash
# Usage: check-install.sh windows|macos SYSROOT HOST_BUILD MAKE_VARIABLE=VALUE...
# Installs a cross build, and links the main job and a user's own schema to it. For Windows it runs
# them, and the code for that schema comes from the plugin for Windows.
. tests/system/install/common.sh

system=$1 root=$2 host_build=$(realpath "$3")
prefix=$work/prefix
settings=("${@:4}" PREFIX="$prefix")
wine=$project/tests/system/ports/wine.sh
quietly make install "${settings[@]}"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig WINEPATH="${WINEPATH:-};$prefix/bin"
read -ra shared <<<"$("$root/bin/pkg-config" --cflags --libs tfpb)"
read -ra static <<<"$("$root/bin/pkg-config" --cflags --libs --static tfpb)"
static=("${static[@]/#-ltfpb/$prefix/lib/libtfpb.a}")
cp tests/system/install/{main_job.c,own_schema.c,require.h} "$work"
cd "$work"

step "$system: the main job and a user's own schema, shared and static"
plugin=$host_build/protoc-gen-tfpb
if [ "$system" = windows ]; then
    printf '#!/bin/sh\nexec "%s" "%s"\n' "$wine" "$("$root/bin/pkg-config" --variable=plugin tfpb)" >plugin
    chmod +x plugin
    plugin=./plugin
fi
"$project/tests/system/install/doc-block.sh" proto >job.proto
protoc=(protoc -I. -I"$prefix/share/tfpb/proto")
"${protoc[@]}" --plugin=protoc-gen-tfpb="$plugin" --tfpb_out=structs,registry=acme_schema:. job.proto
compile=("$root/bin/cc" -std=c11 -pedantic -Wall -Wextra -Werror -O1)
for linkage in shared static; do
    declare -n flags=$linkage
    "${compile[@]}" -o "main_$linkage" main_job.c "${flags[@]}"
    "${compile[@]}" -o "own_$linkage" own_schema.c job.*.c acme_schema.c "${flags[@]}"
done

if [ "$system" = macos ]; then
    grep -qF "$prefix/lib/libtfpb." main_shared || fail "programs do not load the installed library"
else
    step "windows: they run"
    input=$project/tests/data/small.run_metadata.pb
    "${protoc[@]}" --decode=tensorflow.RunMetadata tensorflow/core/protobuf/config.proto \
        <"$input" >expected.txt
    "${protoc[@]}" --encode=acme.Job job.proto <<<"$own_schema_text" >expected.pb
    for linkage in shared static; do
        "$wine" "main_$linkage" "$input" | tr -d '\r' | cmp expected.txt -
        "$wine" "own_$linkage" expected.pb "$own_schema_text"
    done

    step "windows: the command, from cmd"
    cp "$input" 模型.pb
    cmd() { LC_ALL=C.UTF-8 "$WINELOADER" cmd /c "$1"; }
    cmd 'tfpb convert --to binary - <模型.pb | tfpb convert - >données.txt'
    cmp expected.txt données.txt
    cmd 'tfpb convert .\模*.pb -o 模型.pb --to text'
    cmp expected.txt 模型.pb
    ! cmd 'tfpb convert 模型.pb >>模型.pb' 2>errors || fail "an input was taken as the output"
    grep -qF '模型.pb is also the output' errors

    step "windows: no macro of windows.h breaks a header"
    find "$prefix/include" -name '*.h' ! -name c_api.h ! -path '*/internal/*' -printf '#include <%P>\n' |
        "${compile[@]}" "${shared[@]}" -include windows.h -fsyntax-only -x c -

    step "windows: by CMake"
    mkdir project
    cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(main_job C)
find_package(tfpb REQUIRED)
add_executable(main_job ../main_job.c)
target_link_libraries(main_job PRIVATE tfpb::tfpb)
END
    quietly cmake -S project -B cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$root/bin/cc" \
        -DCMAKE_PREFIX_PATH="$prefix;$root/usr"
    quietly cmake --build cmake
    "$wine" cmake/main_job "$input" | tr -d '\r' | cmp expected.txt -

    step "windows: the DLL exports what the library for Linux does"
    x86_64-w64-mingw32-objdump --private-headers "$prefix"/bin/libtfpb-*.dll |
        sed -nE 's/^\t\[ *[0-9]+\] (\w+)$/\1/p' | sort | diff <(exported_names "$host_build/libtfpb.so") -
fi

quietly make -C "$project" uninstall "${settings[@]}"
check_nothing_left "$prefix"
