#!/usr/bin/env bash
# usage: newer-emulator.sh RELEASE mame|stella
# Unpacks another Debian release's emulator into the user's cache, with the libraries that it
# needs, and prints a command that runs it. The system's own packages are left alone.
set -euo pipefail
release=$1 package=$2
home=${XDG_CACHE_HOME:-$HOME/.cache}/pegfall-emulators/$release
root=$home/root

# From the archive that this machine already uses, with a private package database.
download() {
    local archive apt
    mkdir -p "$home"/{lists/partial,cache/archives/partial,parts}
    : > "$home/status"
    # shellcheck disable=SC2016  # apt expands the field
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' |
        sort -u | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $release main" \
        > "$home/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$home/sources.list"
        -o "Dir::Etc::SourceParts=$home/parts" -o "Dir::State::Lists=$home/lists"
        -o "Dir::State::Status=$home/status" -o "Dir::Cache=$home/cache")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "$package"
}

# The command starts the emulator through its own release's loader and C library.
unpack() {
    local deb program libs=$root/usr/lib/x86_64-linux-gnu
    mkdir -p "$root"
    for deb in "$home"/cache/archives/*.deb; do dpkg-deb -x "$deb" "$root"; done
    for program in "$root"/usr/{lib/"$package",games,bin}/"$package"; do
        [ -f "$program" ] && break
    done
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$libs/ld-linux-x86-64.so.2" \
        "$libs:$libs/pulseaudio:$libs/libproxy" "$program" > "$home/$package"
    chmod +x "$home/$package"
}

if [ ! -x "$home/$package" ]; then
    download >&2
    unpack
fi
echo "$home/$package"
