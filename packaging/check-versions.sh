#!/bin/sh
# Usage: check-versions.sh VERSION
# Fails unless the first version that each of these files names is that one.
set -eu

status=0
while read -r file pattern; do
    found=$(sed -nE "s/$pattern.*/\\1/p" "$file" | head -n 1)
    if [ "$found" != "$1" ]; then
        echo "$file has the version $found, but tfpb/base.h has $1" >&2
        status=1
    fi
done <<'END'
CHANGELOG.md ^## ([0-9.]+)
debian/changelog ^tfpb \(([0-9.]+)-
packaging/conda/recipe.yaml ^  version: "([0-9.]+)
END
exit $status
