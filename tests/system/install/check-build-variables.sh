#!/bin/bash
# Builds a clone through a compiler that logs its arguments, to see that the usual variables reach
# every command and that make repeats no work.
. tests/system/install/common.sh

git clone --quiet . "$work/clone"
cd "$work/clone"
log=$work/commands
cat >"$work/logging-cc" <<END
#!/bin/sh
echo "\$*" >>'$log'
exec cc "\$@"
END
chmod +x "$work/logging-cc"

# In the environment, as packaging tools give them.
export CC=$work/logging-cc CFLAGS='-O0 -fno-common' CPPFLAGS=-DFROM_CPPFLAGS LDFLAGS=-Wl,-O1

# Fails unless the command that made each file after the first argument held that argument.
check_made_with() {
    local file
    for file in "${@:2}"; do
        [[ $(grep -F -- "-o $file " "$log") == *"$1"* ]] || fail "$file was not made with $1"
    done
}

step "CC, CFLAGS, CPPFLAGS and LDFLAGS"
quietly make -j"$jobs"
mapfile -t objects < <(find build -name '*.o')
linked=(build/tfpb build/protoc-gen-tfpb build/libtfpb.so.*.*)
check_made_with "$CPPFLAGS" "${objects[@]}"
check_made_with "$CFLAGS" "${objects[@]}" "${linked[@]}"
check_made_with "$LDFLAGS" "${linked[@]}"

step "a second make does nothing"
touch "$work/built"
quietly make -j"$jobs"
changed=$(find build gen -newer "$work/built")
[ -z "$changed" ] || fail "it changed $changed"

step "a changed header remakes what includes it, and no generated code"
touch src/wire/parser.h
quietly make -j"$jobs"
[ build/src/wire/parse.o -nt "$work/built" ] || fail "parse.o was not remade"
[ build/libtfpb.so -nt "$work/built" ] || fail "the library was not remade"
changed=$(find build/gen gen -newer "$work/built")
[ -z "$changed" ] || fail "it changed $changed"
