#!/usr/bin/env bash
# usage: windows.sh ZIP SOURCES PROGRAM...
# Packs the programs with the examples, the manual, and the licences of the libraries in SOURCES.
set -euo pipefail
archive=$(realpath -m "$1") sources=$2
shift 2
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
name=$(basename "$archive" .zip)
folder=$staging/$name

mkdir -p "$folder/licences" "$folder/man"
cp "$@" "$folder/"
cp -r README.md LICENSE docs examples schemas "$folder/"
for page in man/*.[15]; do
    mandoc -T html -O 'man=%N.%S.html' "$page" > "$folder/$page.html"
done
for licence in "$sources"/*/debian/copyright; do
    cp "$licence" "$folder/licences/$(basename "${licence%/debian/*}").txt"
done
cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"

rm -f "$archive"
(cd "$staging" && zip -qrX9 "$archive" "$name")
