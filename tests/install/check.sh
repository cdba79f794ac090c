#!/bin/bash
# Installs the build in $1, and runs a client on it in each way that docs/installing.md gives.
set -euxo pipefail
build=$1
client=$(dirname "$0")/client
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WEFT_CACHE=off
read -ra cc <<<"$CC $CFLAGS"

cmake --install "$build" --prefix "$work/first"
"${cc[@]}" "$client/client.c" -lOpenCL -o "$work/with-loader"
OCL_ICD_VENDORS=$work/first/etc/OpenCL/vendors "$work/with-loader"

prefix=$work/moved
mv "$work/first" "$prefix"
OCL_ICD_VENDORS=$prefix/lib/libweft.so "$work/with-loader"

mkdir "$work/no-vendors"
export OCL_ICD_VENDORS=$work/no-vendors
LD_LIBRARY_PATH=$prefix/lib/weft "$work/with-loader"

cmake -S "$client" -B "$work/client" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$work/client"
"$work/client/client"

read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs weft)
"${cc[@]}" "$client/client.c" "${flags[@]}" -o "$work/with-pkg-config"
"$work/with-pkg-config"

# The drop-in has every symbol of the system's loader, at the same version, and the ICD only what a loader looks up.
exports() { nm -D --defined-only "$1" | awk '$2 == "T" { print $3 }' | sort; }
test -z "$(comm -23 <(exports "$("$CC" -print-file-name=libOpenCL.so)") <(exports "$prefix/lib/weft/libOpenCL.so.1"))"
test "$(nm -D --defined-only "$prefix/lib/libweft.so" | wc -l)" = 3
