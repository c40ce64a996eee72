#!/bin/sh
# Usage: wine.sh PROGRAM [ARGUMENT...]
# Runs PROGRAM.exe under wine. with-wine.sh must have prepared the environment.
program=${1%.exe}.exe
shift
# wine finds its server by TMPDIR, and converts arguments and file names by the locale.
unset TMPDIR
LC_ALL=C.UTF-8 exec "$WINELOADER" "$program" "$@"
