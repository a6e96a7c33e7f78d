#!/bin/sh
# embed.sh FILE.asm... writes C source that defines what sources.h declares.
set -eu

echo '#include "romlink/coco3/sources.h"'
echo 'const struct asm_file coco3_sources[] = {'
for file; do
    echo "{\"${file##*/}\", (const char[]){"
    od -An -v -tu1 <"$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "}, $(wc -c <"$file")},"
done
echo '};'
echo "const int coco3_source_count = $#;"
