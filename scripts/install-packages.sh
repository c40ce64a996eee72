#!/bin/sh
# Usage: install-packages.sh PACKAGE...
# Installs those of the Debian packages that are missing, through sudo unless run as root.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "These checks run only on Debian and its like. They need its packages $*." >&2
    exit 1
fi

# Under make -j, several targets ask at once, and `apt-get update` fails if another is running.
exec 9<"$0"
flock 9

missing=
for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q ' installed$' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes \
    --no-install-recommends $missing
