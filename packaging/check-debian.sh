#!/bin/bash
# Usage: check-debian.sh TARBALL FOLDER
# Builds Debian's packages, leaves them in FOLDER and runs lintian. Then installs them on this
# machine, through sudo unless run as root, uses them and removes them.
. tests/system/install/common.sh

packages=(libtfpb1 libtfpb-dev tfpb)
apt=(apt-get --yes -o DPkg::Lock::Timeout=300)
[ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>&1) != *' installed' ]] ||
        fail "$package is installed, and this check would remove it"
done

step "dpkg-buildpackage"
unpack "$1" "$work/source"
(cd "$work/source" && quietly dpkg-buildpackage --no-sign)
rm -rf "$2"
install -D -m 644 -t "$2" "$work"/*tfpb*_*
install -m 644 "$work/output" "$2/build.log"

step "lintian, and hardening"
lintian --fail-on error --display-info "$work"/*.changes | tee "$work/tags"
! grep -q ' hardening-' "$work/tags" || fail "a binary is not hardened"

step "the installed packages"
trap 'quietly "${apt[@]}" purge "${packages[@]}"; rm -rf "$work"' EXIT
for package in "${packages[@]}"; do
    files+=("$work/$package"_*.deb)
done
quietly "${apt[@]}" install --no-install-recommends "${files[@]}"
unset PKG_CONFIG_PATH
[ "$(pkg-config --variable=prefix tfpb)" = /usr ] || fail "pkg-config finds another tfpb first"
/usr/bin/tfpb --version
tests/system/install/check-programs.sh
tests/system/install/check-own-schema.sh
