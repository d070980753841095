#!/usr/bin/env bash
# Rebuilds each CPU's assembly with LLVM 23's clang, and the code that llvm-mc makes of it.
# The object is not linked, so its relocated operands are 0.
set -euo pipefail
cd "$(dirname "$0")"
for cpu in gfx900 gfx942 gfx1100 gfx1200; do
    clang-23 -target amdgcn-amd-amdhsa -mcpu=$cpu -O2 -nogpulib -fno-ident -cl-no-stdinc -S kernels.cl -o $cpu.s
    llvm-mc-23 -triple=amdgcn-amd-amdhsa -mcpu=$cpu -filetype=obj $cpu.s -o $cpu.bin
    llvm-objcopy-23 -O binary --only-section=.text $cpu.bin
done
