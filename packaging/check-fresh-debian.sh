#!/bin/bash
# Usage: check-fresh-debian.sh TARBALL
# Follows the README's two commands in a minimal Debian root. Needs root.
. packaging/fresh-root.sh

root=$work/root
make_root "$root"
unpack "$1" "$root/tfpb"

for command in 'make setup demo' 'make setup check'; do
    step "$command"
    grep -qF "$command" "$root/tfpb/README.md" || fail "the README does not say: $command"
    run_in_root "$root" /tfpb "$command"
    tail "$work/output"
done
