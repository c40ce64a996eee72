#!/bin/bash
# Usage: check-debian.sh TARBALL FOLDER
# Builds Debian's packages in a minimal root, leaves them in FOLDER, runs lintian, and runs their
# autopkgtests in another such root. Needs root.
. packaging/fresh-root.sh

make_root "$work/builder"
cp -a "$work/builder" "$work/tester"
results=$work/builder/build
version=$(basename "$1" .tar.gz)

step "dpkg-buildpackage"
unpack "$1" "$results/$version"
cp "$1" "$results/${version/-/_}.orig.tar.gz"
run_in_root "$work/builder" "/build/$version" 'apt-get update &&
    DEBIAN_FRONTEND=noninteractive apt-get build-dep --yes ./ && dpkg-buildpackage --no-sign'
rm -rf "$2"
install -D -m 644 -t "$2" "$results"/*tfpb*_*
install -m 644 "$work/output" "$2/build.log"

step "lintian"
lintian --allow-root --display-info "$results"/*.changes | tee "$work/tags"
# Debian 12's dpkg knows that field, and its lintian does not.
! grep '^[EW]:' "$work/tags" | grep -v 'unknown-field Static-Built-Using$' || fail "lintian warns"
! grep -q ' hardening-' "$work/tags" || fail "a binary is not hardened"

step "autopkgtest"
quietly with_mounts "$work/tester" autopkgtest --summary-file="$2/autopkgtest.txt" "$results"/*.changes \
    -- chroot "$work/tester"
cat "$2/autopkgtest.txt"
