#!/usr/bin/env bash
# Usage: sysroot.sh FOLDER
# Unpacks Debian's arm64 builds of what libkarst and its tests need. Nothing is installed.
set -euo pipefail

root=$(realpath -m "${1:?usage: sysroot.sh FOLDER}")
mapfile -t wanted < <(awk '$1 == "sysroot" { print $2 }' "$(dirname "$0")/packages.txt")
[[ -f $root/unpacked && $(<"$root/unpacked") == "${wanted[*]}" ]] && exit

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
chmod a+rx "$state" # for the user that apt downloads as
mkdir -p "$root" "$state"/{lists,archives}/partial
touch "$state/status"
# The system's hooks would act on its own lists and cache, so they are left out.
cat >"$state/apt.conf" <<END
#clear APT::Update;
#clear APT::Architectures;
#clear DPkg;
APT { Architecture "arm64"; Architectures { "arm64"; }; Install-Recommends "false"; };
Dir { State "$state"; State::status "$state/status"; Cache "$state"; Log "$state"; };
END
apt=(apt-get -qq -c "$state/apt.conf")
"${apt[@]}" update || echo "Carrying on with the package lists that there are."
"${apt[@]}" install --download-only "${wanted[@]}"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done

# Absolute links would lead out of the folder.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
echo "${wanted[*]}" >"$root/unpacked"
