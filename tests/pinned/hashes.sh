#!/usr/bin/env bash
# usage: [SUFFIX=.exe] hashes.sh BIN [EMULATOR]
# Prints the SHA-256 of the ROM that each scene in this folder makes.
set -euo pipefail
bin=$1 emulator=("${@:2}")

stage() {
    "${emulator[@]}" "$bin/$1${SUFFIX-}" "${@:2}"
}

# A build with REAL_SHADOW reports on every fall.
simulate() {
    stage simulate "$1" 2> >(grep -v 'drift from doubles' >&2)
}

for scene in "$(dirname "$0")"/*.json; do
    sum=$(simulate "$scene" | stage quantize | stage sepmatrix | stage shuffle | stage romlink |
        sha256sum)
    echo "${sum%% *}  $(basename "$scene")"
done
