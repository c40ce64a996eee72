#!/bin/bash
# Usage: check-conda.sh TARBALL FOLDER
# Builds and tests the conda package with rattler-build, and leaves it in FOLDER. The environments
# that this takes are temporary.
. tests/system/install/common.sh

builder=$(scripts/conda-env.sh rattler-build)/bin
unpack "$1" "$work/source"
step "rattler-build"
PATH=$builder:$PATH quietly rattler-build build --recipe "$work/source/packaging/conda" \
    --channel conda-forge --output-dir "$work/packages"
rm -rf "$2"
install -D -m 644 -t "$2" "$work"/packages/*/tfpb-*.conda
install -m 644 "$work/output" "$2/build.log"
ls "$2"
