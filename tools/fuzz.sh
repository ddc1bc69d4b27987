#!/usr/bin/env bash
# Usage: tools/fuzz.sh [SECONDS] [TARGET...]
# Runs the targets of tests/fuzz with libFuzzer, ASan and UBSan, each for that long (60 seconds
# unless given). What they learn stays in build/fuzz/corpus, and what fails in build/fuzz/finds.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
seconds=60
[[ ${1-} =~ ^[0-9]+$ ]] && seconds=$1 && shift
(($#)) || set -- tests/fuzz/*_fuzzer.c
folder=$PWD/build/fuzz

cmake -G Ninja -B "$folder" -DCMAKE_C_COMPILER=clang -DKARST_GAME=OFF -DKARST_TESTS=ON \
    -DCMAKE_BUILD_TYPE=Debug '-DCMAKE_C_FLAGS_DEBUG=-O1 -gline-tables-only' \
    -DKARST_SANITIZE=address,undefined,fuzzer-no-link
cmake --build "$folder" --target fuzzers
/usr/bin/python3 -B tests/fuzz/seeds.py "$folder/tests/fuzz" "$folder/seeds"

status=0
for name in "$@"; do
    name=$(basename "$name" _fuzzer.c)
    mkdir -p "$folder/corpus/$name" "$folder/finds"
    "$folder/tests/fuzz/${name}_fuzzer" -max_total_time="$seconds" -timeout=60 -verbosity=0 \
        -entropic_scale_per_exec_time=1 -print_final_stats=1 -dict="$folder/seeds/$name.dict" \
        -artifact_prefix="$folder/finds/$name-" "$folder"/{corpus,seeds}/"$name" || status=1
done
exit $status
