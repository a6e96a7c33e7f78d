#!/usr/bin/env bash
# usage: sysroot.sh ARCHITECTURE FOLDER
# Unpacks Debian's static libraries for another processor. It needs no root and installs nothing.
set -euo pipefail
architecture=$1 folder=$2
[ ! -e "$folder/complete" ] || exit 0

mkdir -p "$folder/apt/partial"
cd "$folder"
apt=(apt-get -qq -o Dir::State::Lists="$PWD/apt" -o Dir::Cache="$PWD/apt"
    -o Dir::State::Status=/dev/null
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture")
"${apt[@]}" update
"${apt[@]}" download libjansson-dev libpng-dev zlib1g-dev libgif-dev libutf8proc-dev libmd-dev
for package in *.deb; do
    dpkg-deb --extract "$package" .
done
rm -r apt ./*.deb
touch complete
