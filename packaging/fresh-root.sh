# shellcheck shell=bash
# Sourced by the checks that need a minimal Debian root. DEBIAN_SUITE and DEBIAN_MIRROR choose it.
. tests/system/install/common.sh

[ "$(id -u)" = 0 ] || fail "debootstrap and chroot need root"

# Makes the folder $1 a root that has only make added.
make_root() {
    step "debootstrap"
    quietly unshare --mount debootstrap --variant=minbase --include=make "${DEBIAN_SUITE:-bookworm}" \
        "$1" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    cp /etc/hosts /etc/resolv.conf "$1/etc"
}

# Runs the command after $1 while that root has its /proc and its terminals. The mounts are made in a
# namespace of their own, and end with it.
with_mounts() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount -t devpts devpts "$0/dev/pts"; exec "$@"' "$@"
}

# Runs the shell command $3 in the folder $2 of the root $1.
run_in_root() {
    quietly with_mounts "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot "$1" sh -c "cd $2 && $3"
}
