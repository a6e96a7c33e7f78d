#!/usr/bin/env bash
# usage: install.sh install|uninstall ROOT PROGRAM...
# Only pegfall goes on the PATH, as a link: it finds the stages beside its real file.
set -euo pipefail
umask 022
action=$1 root=$2
shift 2
programs=("$@")

# Calls `$1 MODE SOURCE FOLDER` for each installed file.
each_file() {
    local file
    for file in "${programs[@]}"; do
        "$1" 755 "$file" libexec/pegfall
    done
    for file in man/*.[15]; do
        "$1" 644 "$file" "share/man/man${file##*.}"
    done
    "$1" 644 completion/pegfall share/bash-completion/completions
    if [ -f build/studio/index.html ] || [ "$action" = uninstall ]; then
        "$1" 644 build/studio/index.html share/pegfall/studio
    fi
    while IFS= read -r file; do
        "$1" 644 "$file" "share/pegfall/${file%/*}"
    done < <(find schemas examples -type f)
    while IFS= read -r file; do
        "$1" 644 "$file" "share/doc/pegfall/$(dirname "$file")"
    done < <(find README.md LICENSE docs -type f)
}

put() {
    mkdir -p "$root/$3"
    install -m "$1" "$2" "$root/$3/"
}

take() {
    rm -f "$root/$3/${2##*/}"
}

if [ "$action" = install ]; then
    each_file put
    mkdir -p "$root/bin"
    ln -sfr "$root/libexec/pegfall/pegfall" "$root/bin/pegfall"
else
    each_file take
    rm -f "$root/bin/pegfall"
    for folder in libexec share share/doc; do
        [ ! -d "$root/$folder/pegfall" ] || find "$root/$folder/pegfall" -type d -empty -delete
    done
fi
