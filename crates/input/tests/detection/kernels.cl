// Small kernels of several kinds, to give detection real code. They need no library.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define LANE __builtin_amdgcn_workitem_id_x()
#define INDEX (__builtin_amdgcn_workgroup_id_x() * 256 + LANE)
#define BARRIER                                            \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); \
    __builtin_amdgcn_s_barrier();                          \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")

kernel void walk(global const int *next, global const double *weight, global double *out, int n) {
    int node = INDEX;
    if (node >= n) return;
    double total = 0;
    for (long steps = 0; node > 0 && steps < n; steps++) {
        total += weight[node + steps] * weight[node];
        node = next[node];
    }
    out[INDEX] = total;
}

kernel void sum(global const float4 *in, global float *out, int n) {
    local float partial[256];
    float4 own = 0;
    for (int i = INDEX; i < n; i += 4096) own += in[i];
    partial[LANE] = own.x + own.y + own.z + own.w;
    for (int step = 128; step > 0; step /= 2) {
        BARRIER;
        if (LANE < step) partial[LANE] += partial[LANE + step];
    }
    if (LANE == 0) out[INDEX / 256] = partial[0];
}

kernel void multiply(global const float *a, global const float *b, global float *c, int n) {
    local float left[8][256], right[8][256];
    float tile[8][8] = {0};
    for (int k = 0; k < n; k += 8) {
        for (int i = 0; i < 8; i++) {
            left[i][LANE] = a[(k + i) * n + INDEX];
            right[i][LANE] = b[(k + i) * n + INDEX];
        }
        BARRIER;
#pragma unroll 2
        for (int step = 0; step < 8; step++)
#pragma unroll
            for (int i = 0; i < 64; i++)
                tile[i / 8][i % 8] += left[step][LANE / 8 * 8 + i / 8] * right[step][LANE % 32 * 8 + i % 8];
        BARRIER;
    }
#pragma unroll
    for (int i = 0; i < 64; i++) c[(INDEX + i / 8) * n + i % 8] = tile[i / 8][i % 8];
}

kernel void histogram(global const uchar *text, global uint *bins, ulong n, uint count) {
    for (ulong i = INDEX; i + 8 < n; i += 1024) {
        ulong hash = 0x9e3779b97f4a7c15;
        for (int j = 0; j < 8; j++) hash = (hash ^ text[i + j] ^ hash >> 29) * 0x100000001b3;
        __atomic_fetch_add(&bins[hash % count], 1, __ATOMIC_RELAXED);
    }
}

kernel void blend(global const half4 *front, global const uchar4 *back, global uchar4 *out, float gamma) {
    half4 colour = front[INDEX];
    float4 under = __builtin_convertvector(back[INDEX], float4) / 255;
    float4 over = __builtin_convertvector(colour * colour.w + (half)0.01f, float4);
    float4 mixed = over + under * (1 - over.w);
    for (int i = 0; i < 3; i++)
        mixed[i] = mixed[i] < 0.003f ? 12.92f * mixed[i] : __builtin_amdgcn_exp2f(gamma * __builtin_amdgcn_logf(mixed[i]));
    out[INDEX] = __builtin_convertvector(mixed * 255, uchar4);
}

kernel void sort(global short *keys, int stride) {
    short own[24];
    for (int i = 0; i < 24; i++) own[i] = keys[INDEX * stride + i];
    for (int i = 1; i < stride % 24; i++)
        for (int j = i; j > 0 && own[j - 1] > own[j]; j--) {
            short moved = own[j];
            own[j] = own[j - 1];
            own[j - 1] = moved;
        }
    for (int i = 0; i < 24; i++) keys[INDEX * stride + i] = own[i];
}
