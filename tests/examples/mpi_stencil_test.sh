#!/usr/bin/env bash
# Two ranks that share an empty cache, each bound to a CPU, compute the same plate as one.
set -euo pipefail
stencil=$1
(($(nproc) >= 2)) || exit 77

WEFT_CACHE_DIR=$(mktemp -d)
trap 'rm -rf "$WEFT_CACHE_DIR"' EXIT
export WEFT_CACHE_DIR OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export HWLOC_COMPONENTS=-gl,-opencl # Or the launcher looks for X displays and OpenCL devices.

run() { mpirun --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo --use-hwthread-cpus "$@" "$stencil"; }
two=$(run -n 2 --bind-to hwthread)
one=$(run -n 1 --bind-to none)
printf '%s\n' "$two" "$one"

[[ $(grep -c ', 1 compute units' <<<"$two") == 2 ]]
[[ $(grep '^Plate' <<<"$two") == "$(grep '^Plate' <<<"$one")" ]]
# The hot disc has 20,069 cells of 100 degrees, and in 200 steps none of that heat reaches the rim.
grep -q '^Plate: heat 2006900,' <<<"$one"
