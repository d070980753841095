// Decodes and prints raw code through libLLVM's C API, which Rust could only call with `unsafe`.
//
//   libllvm CPU FILE    prints how many instructions there were, and the CPU seconds of that loop

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    return 1;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END) != 0) return fail("usage: libllvm CPU FILE");
    size_t size = (size_t)ftell(file);
    uint8_t *code = malloc(size);
    rewind(file);
    if (!code || fread(code, 1, size, file) != size) return fail("cannot read the code");

    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    LLVMDisasmContextRef context =
        LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", argv[1], NULL, 0, NULL, NULL);
    if (!context) return fail("LLVM has no disassembler for this CPU");

    char text[512];
    size_t count = 0;
    clock_t start = clock();
    for (size_t at = 0; at < size; count++) {
        size_t length = LLVMDisasmInstruction(context, code + at, size - at, at, text, sizeof text);
        if (length == 0) return fail("a word does not decode");
        at += length;
    }
    printf("%zu %f\n", count, (double)(clock() - start) / CLOCKS_PER_SEC);
    return 0;
}
