#!/bin/sh
# Usage: run.sh RUNNER [OPTION...] TESTEE
# Starts Google's conformance runner. It needs glibc 2.38, so it goes through conda-forge's loader.
set -eu

prefix=$(scripts/conda-env.sh conformance)
libc=$prefix/x86_64-conda-linux-gnu/sysroot/lib64
exec "$libc/ld-linux-x86-64.so.2" --library-path "$libc:$prefix/lib" "$@"
