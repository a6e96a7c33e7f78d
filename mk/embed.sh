#!/bin/sh
# embed.sh FILE... writes the C source of embedded_files, which src/lib/base/embedded.h declares.
set -eu

echo '#include "lib/base/embedded.h"'
echo 'const struct embedded_file embedded_files[] = {'
for file; do
    echo "{\"${file#src/}\", (const char[]){"
    od -An -v -tu1 <"$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
