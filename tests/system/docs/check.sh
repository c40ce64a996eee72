#!/bin/sh
# Usage: check.sh FOLDER PAGE...
# Builds each C block of the pages that has a main, in FOLDER, runs it, and compares what it prints
# with the output block that follows it, if any. COMPILE, LIBS and RUN come from make.
set -eu

folder=$1
shift
rm -rf "$folder"
mkdir -p "$folder"
awk -v folder="$folder" '
    /^```c$/ { page = FILENAME; gsub(/[\/.]/, "_", page); stem = folder "/" page "_" FNR; out = stem ".c"; next }
    /^```output$/ { out = stem ".expected"; next }
    /^```/ { if (out) close(out); out = ""; next }
    out { print >out }
' "$@"

passed=0
failed=0
for source in "$folder"/*.c; do
    grep -q '^int main' "$source" || continue
    program=${source%.c}
    touch "$program.expected"
    if eval "$COMPILE -Werror -o \"\$program\" \"\$source\" $LIBS" &&
        eval "$RUN \"\$program\"" >"$program.actual" &&
        diff -u --strip-trailing-cr "$program.expected" "$program.actual"; then
        passed=$((passed + 1))
    else
        echo "failed: $source"
        failed=$((failed + 1))
    fi
done
echo "samples: $passed passed, $failed failed"
[ "$passed" -gt 0 ] && [ "$failed" -eq 0 ]
