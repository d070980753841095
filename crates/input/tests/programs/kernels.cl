// Loops, LDS, atomics, doubles and a call, for the assembler's tests.

__attribute__((noinline)) double polynomial(double x, int terms) {
    double sum = 1.0;
    for (int term = 1; term < terms; term++)
        sum = sum * x / term + 0.125;
    return sum;
}

kernel void histogram(global const unsigned char *in, global unsigned *bins, unsigned count,
                      local unsigned *tile) {
    unsigned lane = __builtin_amdgcn_workitem_id_x();
    tile[lane] = 0;
    __builtin_amdgcn_s_barrier();
    for (unsigned at = lane; at < count; at += 64)
        __atomic_fetch_add(&tile[in[at] >> 2], 1, __ATOMIC_RELAXED);
    __builtin_amdgcn_s_barrier();
    if (tile[lane])
        __atomic_fetch_add(&bins[lane], tile[lane], __ATOMIC_SEQ_CST);
}

kernel void series(global double *values, global float *roots, int terms) {
    unsigned lane = __builtin_amdgcn_workitem_id_x();
    values[lane] = polynomial(values[lane], terms);
    roots[lane] = __builtin_sqrtf(__builtin_fabsf(roots[lane])) * -3.7f;
}
