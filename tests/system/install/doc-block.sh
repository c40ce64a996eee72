#!/bin/sh
# Usage: doc-block.sh LANGUAGE
# Prints the code block of docs/own-schemas.md that is in that language.
set -eu

sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$(dirname "$0")/../../../docs/own-schemas.md"
