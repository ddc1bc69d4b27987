#!/usr/bin/env bash
# Usage: cross_check.sh [COMPILER...]
# Builds the library with gcc and clang, for x86-64 and for 64-bit ARM, and checks that all give
# the hashes that build/ does. The library's tests run on ARM too, under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/.."
(($# > 0)) || set -- gcc clang
sysroot=$PWD/build/arm64/sysroot
cores=$(getconf _NPROCESSORS_ONLN)

# Usage: build FOLDER TARGET CMAKE_OPTION...
build() {
    cmake -B "$1" -G Ninja -DKARST_GAME=OFF -DKARST_TESTS=ON -DKARST_WERROR=ON "${@:3}"
    cmake --build "$1" --target "$2" --parallel "$cores"
}

same_hashes() {
    "$@" | diff build/hashes.txt -
    echo "The same hashes: $*"
}

tools/sysroot.sh "$sysroot"
cmake --build build --target hashes
build/tests/hashes | tee build/hashes.txt
same_hashes build/tests/hashes plain

for compiler; do
    folder=build/arm64/$compiler
    options=(--toolchain cmake/aarch64.cmake -DKARST_SYSROOT="$sysroot")
    if [[ $compiler == clang ]]; then
        build build/clang hashes -DCMAKE_C_COMPILER=clang
        same_hashes build/clang/tests/hashes
        options+=(-DCMAKE_C_COMPILER=clang)
    fi
    build "$folder" all "${options[@]}"
    same_hashes qemu-aarch64 -cpu cortex-a72 -L "$sysroot" "$folder/tests/hashes" neon
    ctest --test-dir "$folder" -L library -j "$cores" --output-on-failure --no-tests=error
done
