#!/bin/sh
# Usage: run.sh RUNNER [OPTION...] TESTEE
# Starts Google's conformance runner. It needs glibc 2.38, so it goes through conda-forge's loader.
set -eu

prefix=$(scripts/conda-env.sh conformance sysroot_linux-64=2.39 libstdcxx)
libc=$prefix/x86_64-conda-linux-gnu/sysroot/lib64
exec "$libc/ld-linux-x86-64.so.2" --library-path "$libc:$prefix/lib" "$@"
