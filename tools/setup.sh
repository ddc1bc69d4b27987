#!/usr/bin/env bash
# Usage: setup.sh GROUP...
# Installs what is missing from those groups of packages.txt, or without apt, names the packages.
set -euo pipefail
exec </dev/null >&2

tools=$(dirname "${BASH_SOURCE[0]}")
groups=" $* "

packages_in_column() {
    awk -v groups="$groups" -v column="$1" \
        'index(groups, " " $1 " ") && $column != "-" && !seen[$column]++ { print $column }' \
        "$tools/packages.txt" | paste -s -d ' ' -
}

if ! command -v apt-get >/dev/null; then
    if [[ $groups != " play " || ! -x $tools/../build/karst ]]; then
        echo "Karst needs these packages. If any is missing, install them with one of:"
        echo "  sudo dnf install $(packages_in_column 3)"
        echo "  sudo pacman -S --needed $(packages_in_column 4)"
        echo "  brew install $(packages_in_column 5)"
    fi
    exit
fi

read -ra wanted <<<"$(packages_in_column 2)"
# This fails for packages that dpkg has never heard of, which are simply missing.
known=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "${wanted[@]}" 2>/dev/null || true)
missing=()
for package in "${wanted[@]}"; do
    [[ $known == *" $package=installed "* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

echo "Installing missing packages: ${missing[*]}"
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
"${apt[@]}" update || echo "Carrying on with the package lists that there are."
"${apt[@]}" install -y --no-install-recommends "${missing[@]}"
