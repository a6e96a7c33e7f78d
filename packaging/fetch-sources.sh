#!/usr/bin/env bash
# usage: fetch-sources.sh FOLDER PACKAGE...
# Unpacks each Debian source package, patches applied, as FOLDER/PACKAGE. It asks the archive from
# which this machine's release came, through lists of its own, so it needs no root.
set -euo pipefail
mkdir -p "$1"
cd "$1"
shift
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
mkdir -p apt/parts apt/lists/partial apt/cache
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' | sort -u |
    awk -v release="$release" '$2 == release && $3 == "main" { print "deb-src", $0 }' > apt/sources.list
private=(-qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache"
    -o "APT::Sandbox::User=$(id -un)")
apt-get "${private[@]}" update
apt-get "${private[@]}" source --download-only --only-source "$@"
for package in "$@"; do
    rm -rf "$package"
    dpkg-source --no-check --no-copy -x "$package"_*.dsc "$package" > /dev/null
    rm -f "$package"_*
done
rm -rf apt
