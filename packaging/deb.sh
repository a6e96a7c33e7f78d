#!/usr/bin/env bash
# usage: deb.sh VERSION FOLDER PROGRAM...
# Packs the built programs as FOLDER/pegfall_VERSION_ARCH.deb, and prints that path.
set -euo pipefail
umask 022
version=$1 folder=$2
shift 2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/pegfall
packaging/install.sh install "$tree/usr" "$@"
strip "$tree"/usr/libexec/pegfall/*
gzip -9n "$tree"/usr/share/man/man?/*
mv "$tree"/usr/share/doc/pegfall/{LICENSE,copyright}

mkdir "$tree/DEBIAN"
touch "$work/debian/control" # dpkg-shlibdeps wants one
depends=$(cd "$work" && dpkg-shlibdeps -O "$tree"/usr/libexec/pegfall/* 2>log) || {
    cat "$work/log" >&2
    exit 1
}
architecture=$(dpkg --print-architecture)
cat >"$tree/DEBIAN/control" <<END
Package: pegfall
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The pegfall authors} <${DEBEMAIL:-pegfall@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: stella, mame, ffmpeg, jq, dasm
Section: devel
Priority: optional
Description: turn a peg map into a cartridge in which bodies tumble through pegs
 A pipe of small filters that simulate falling bodies, pack their paths and
 link them with a player into a cartridge for the Atari 2600 or the Tandy
 CoCo 3, or into assembler source for a demo.
END
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$folder/pegfall_${version}_$architecture.deb
mkdir -p "$folder"
dpkg-deb --root-owner-group -Zgzip --build "$tree" "$package" >/dev/null
echo "$package"
