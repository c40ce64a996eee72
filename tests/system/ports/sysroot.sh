#!/bin/bash
# Usage: sysroot.sh [--create] NAME
# Prints the folder that holds, under usr/, the libraries that tfpb and its tests need on another
# system: windows, macos, musl, or one of Debian's architectures. Only --create fetches anything.
# apt runs with a state of its own, so nothing is installed and root is not needed.
set -euo pipefail

name=${*: -1}
root=${TFPB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tfpb}/sysroot-$name
work=$root/work
recipe=$(cksum <"$0")

private_apt() {
    apt-get --quiet=2 -o Dir::State="$work" -o Dir::State::status=/dev/null -o Dir::Cache="$work" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# libc-bin has the C.UTF-8 locale in the machine's own byte order.
unpack_debian_packages() {
    local settings=(-o APT::Architecture="$name" -o APT::Architectures="$name") package link
    private_apt "${settings[@]}" update
    private_apt "${settings[@]}" download libprotobuf-c-dev libprotobuf-c1 libxxhash-dev zlib1g-dev \
        zlib1g check libsubunit-dev libsubunit0 libjansson-dev libjansson4 libc-bin
    for package in ./*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
    # Absolute links would lead out of the folder.
    find "$root" -lname '/*' | while read -r link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
}

# Unpacks each of Debian's source packages, from wherever this machine gets the binary ones.
unpack_debian_sources() {
    local settings=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources") each
    mkdir sources
    find /etc/apt/sources.list* -type f | while read -r each; do
        sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$each" >"sources/${each##*/}"
    done
    private_apt "${settings[@]}" update
    private_apt "${settings[@]}" source --download-only --only-source "$@"
    for each; do
        mkdir "$each"
        tar --extract --file "$each"_*.orig.tar.*[z2] --directory "$each" --strip-components=1
    done
}

# describe NAME FLAGS: writes pkg-config's file for a library.
describe() {
    mkdir -p "$root/usr/lib/pkgconfig"
    printf '%s\n' "Name: $1" Description: 'Version: 99' "Cflags: -I$root/usr/include" \
        "Libs: -L$root/usr/lib $2" >"$root/usr/lib/pkgconfig/$1.pc"
}

# tool NAME COMMAND: writes the script bin/NAME.
tool() {
    printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$root/bin/$1"
    chmod +x "$root/bin/$1"
}

# build_libraries PROTOBUF_C_FILE [LINKER_FLAG...]
# protobuf-c is a shared library, as a user would have it.
build_libraries() {
    local cc=$root/bin/cc usr=$root/usr
    install -D -m 644 -t "$usr/include/protobuf-c" protobuf-c/protobuf-c/protobuf-c.h
    install -m 644 zlib/{zlib,zconf}.h /usr/include/xxhash.h "$usr/include"
    "$cc" -O2 -fPIC -shared -o "$usr/$1" protobuf-c/protobuf-c/protobuf-c.c "${@:2}"
    # Unless fdopen is a macro, this zlib defines it away for macOS.
    "$cc" -O1 -fPIC -w -Dfdopen=fdopen -c zlib/{adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
    "$root/bin/ar" qcs "$usr/lib/libz.a" ./*.o
    describe libprotobuf-c -lprotobuf-c
    describe zlib -lz
    describe libxxhash ''
}

# build_test_libraries CMAKE_SYSTEM
build_test_libraries() {
    local cc=$root/bin/cc usr=$root/usr each
    for each in check jansson; do
        cmake -S "$each" -B "$each/build" --log-level=ERROR -Wno-dev --no-warn-unused-cli -DCMAKE_SYSTEM_NAME="$1" -DCMAKE_C_COMPILER="$cc" \
            -DCMAKE_AR="$root/bin/ar" -DCMAKE_RANLIB=/bin/true -DCMAKE_C_FLAGS="-w -D_GNU_SOURCE" -DBUILD_TESTING=OFF \
            -DJANSSON_BUILD_DOCS=OFF >/dev/null
        cmake --build "$each/build" --target "$each" >/dev/null
        find "$each/build" -name "lib$each.a" -exec cp {} "$usr/lib" \;
        describe "$each" "-l$each -lm -pthread"
    done
    cp check/build/{src/check,check_stdint}.h jansson/build/include/*.h "$usr/include"
}

create() {
    rm -rf "$root"
    mkdir -p "$work/lists/partial" "$root"/{bin,usr/{bin,include,lib}}
    local zig moved
    [ "$name" != macos ] || zig=$(scripts/conda-env.sh zig)/bin/zig
    cd "$work"
    case $name in
    windows)
        tool cc x86_64-w64-mingw32-gcc
        tool ar x86_64-w64-mingw32-ar
        unpack_debian_sources protobuf-c zlib check jansson
        build_test_libraries Windows
        build_libraries bin/libprotobuf-c-1.dll -Wl,--out-implib,"$root/usr/lib/libprotobuf-c.dll.a"
        cp /usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll "$root/usr/bin"
        ;;
    macos)
        tool cc "env ZIG_GLOBAL_CACHE_DIR='$root/cache' ZIG_LOCAL_CACHE_DIR='$root/cache' '$zig' cc \
-target aarch64-macos -fno-sanitize=undefined"
        tool ar "'$zig' ar"
        unpack_debian_sources protobuf-c zlib
        build_libraries lib/libprotobuf-c.dylib
        ;;
    musl)
        tool cc musl-gcc
        tool ar ar
        unpack_debian_sources protobuf-c zlib check jansson
        build_test_libraries Linux
        build_libraries lib/libprotobuf-c.so
        ;;
    *)
        unpack_debian_packages
        moved="PKG_CONFIG_SYSROOT_DIR='$root'"
        ;;
    esac
    tool pkg-config "env ${moved:-} PKG_CONFIG_LIBDIR='$(find "$root/usr/lib" -name pkgconfig)' pkg-config"
    rm -rf "$work"
    echo "$recipe" >"$root/.recipe"
}

if [ "$(cat "$root/.recipe" 2>/dev/null)" != "$recipe" ]; then
    if [ "$1" != --create ]; then
        echo "The libraries for $name are missing; \`make sysroot/$name\` installs them." >&2
        exit 1
    fi
    unset MAKEFLAGS MAKELEVEL MFLAGS
    create >&2
fi
echo "$root"
