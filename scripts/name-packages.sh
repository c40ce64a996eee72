#!/bin/sh
# Where there is no apt: succeeds if all that building and `make check` need is there, and otherwise
# says what is missing and how to install it.
set -eu

missing=
for program in cc pkg-config protoc protoc-gen-c cmp; do
    command -v "$program" >/dev/null || missing="$missing $program"
done
for library in libprotobuf-c libxxhash zlib check jansson; do
    pkg-config --exists "$library" 2>/dev/null || missing="$missing $library"
done
[ -n "$missing" ] || exit 0

cat >&2 <<END
Not found:$missing. Only the tests need check and jansson.
\`make setup\` installs packages only with apt. Elsewhere, run one of these, and then make again:

  dnf       sudo dnf install gcc diffutils findutils pkgconf-pkg-config protobuf-compiler protobuf-devel \\
                protobuf-c-compiler protobuf-c-devel xxhash-devel zlib-devel check-devel jansson-devel
  Homebrew  brew install make pkgconf protobuf protobuf-c xxhash check jansson
  conda     conda install -c conda-forge c-compiler make pkg-config libprotobuf protobuf-c xxhash \\
                zlib check jansson
  MSYS2     pacman -S diffutils \$MINGW_PACKAGE_PREFIX-{cc,pkgconf,protobuf,protobuf-c,xxhash,zlib,check,jansson}
END
exit 1
