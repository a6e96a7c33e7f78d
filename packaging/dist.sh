#!/usr/bin/env bash
# usage: dist.sh VERSION FOLDER
# Packs the source as FOLDER/pegfall-VERSION.tar.gz, and prints that path.
set -euo pipefail
name=pegfall-$1 folder=$2

# An unpacked archive has no git to ask.
list_files() {
    if [ -e .git ] && git rev-parse >/dev/null 2>&1; then
        git ls-files -z
    else
        find . \( -path ./bin -o -path ./build -o -path "./$folder" -o -name .git \
            -o -name __pycache__ -o -name node_modules \) -prune -o -type f -printf '%P\0'
    fi
}

mkdir -p "$folder"
list_files | LC_ALL=C sort -z |
    tar --null --files-from=- --transform="s,^,$name/,S" --owner=0 --group=0 --numeric-owner \
        --mode=go=rX,u+rw --gzip --create --file="$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
