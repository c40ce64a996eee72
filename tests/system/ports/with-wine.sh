#!/bin/sh
# Usage: with-wine.sh FOLDER DLL_FOLDER COMMAND...
# Runs the command with a wine of its own, which lives in FOLDER and stays up meanwhile.
set -eu

mkdir -p "$1"
WINEPREFIX=$(cd "$1" && pwd)
# Debian's `wine` is a script that takes longer than most of the programs do.
export WINEPREFIX WINEPATH="$2" WINELOADER=/usr/lib/wine/wine64 WINEDEBUG=-all \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
shift 2
unset DISPLAY TMPDIR
/usr/lib/wine/wineserver64 --persistent
trap '/usr/lib/wine/wineserver64 --kill' EXIT
# Its services would otherwise start with the first program, and hold that one's pipes open.
LC_ALL=C.UTF-8 "$WINELOADER" wineboot </dev/null >"$WINEPREFIX/boot.log" 2>&1
"$@"
