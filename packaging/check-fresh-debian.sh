#!/bin/bash
# Usage: check-fresh-debian.sh TARBALL
# Follows the README's two commands in a minimal Debian root that has only make added. Needs root.
. tests/system/install/common.sh

[ "$(id -u)" = 0 ] || fail "debootstrap and chroot need root"
root=$work/root

# Mounts are made in a namespace of their own, and end with it.
step "debootstrap"
quietly unshare --mount debootstrap --variant=minbase --include=make "${DEBIAN_SUITE:-bookworm}" \
    "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
cp /etc/hosts /etc/resolv.conf "$root/etc"
unpack "$1" "$root/tfpb"

for command in 'make setup demo' 'make setup check'; do
    step "$command"
    grep -qF "$command" "$root/tfpb/README.md" || fail "the README does not say: $command"
    quietly unshare --mount --root="$root" --wd=/tfpb --mount-proc \
        env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin sh -c "mount -t devpts devpts /dev/pts && $command"
    tail "$work/output"
done
