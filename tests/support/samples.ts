/** Instructions with the text that llvm-mc 23 prints for them, on gfx1200 unless they name a CPU. */

export const ADD = { dwords: "060a0501", hex: "01050a06", text: "v_add_f32_e32 v5, v1, v2" };
export const END = { dwords: "bfb00000", hex: "0000b0bf", text: "s_endpgm" };
export const FMA = {
  dwords: "d6138105 2bfc0501 40490fdb",
  hex: "058113d60105fc2bdb0f4940",
  text: "v_fma_f32 v5, -|v1|, s2, 0x40490fdb clamp mul:2",
};
export const PACKED = {
  hex: "00400ecc01050e4c",
  text: "v_pk_fma_f16 v0, v1, v2, v3 op_sel_hi:[1,0,1] neg_lo:[0,1,0]",
};
export const SAMPLE = {
  hex: "01c0c6e70000000404050000",
  text: "image_sample v[0:3], [v4, v5], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D",
};
export const SELECT = {
  dwords: "02000501",
  wave32: "v_cndmask_b32_e32 v0, v1, v2, vcc_lo",
  wave64: "v_cndmask_b32_e32 v0, v1, v2, vcc",
};
export const ADDR64 = {
  cpu: "gfx600",
  hex: "108030e002010180",
  text: "buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 offset:16",
};
export const MFMA = { cpu: "gfx908", hex: "0000c2d300030204", text: "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]" };
export const SCALED_MFMA = {
  cpu: "gfx950",
  hex: "0000acd3142b02000088add304190204",
  text: "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[4:11], v[12:19], a[0:3], v20, v21 op_sel_hi:[0,0,0]",
};
export const RAY = {
  cpu: "gfx1030",
  hex: "079f9cf104000000050608090a0c0d0e10111200",
  text: "image_bvh64_intersect_ray v[0:3], [v4, v5, v6, v8, v9, v10, v12, v13, v14, v16, v17, v18], s[0:3]",
};

/** `count` instructions of 8 bytes, each of which moves its own number into v0. */
export function numberedMoves(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `7e0002ff ${(0x10000000 + index).toString(16)}`);
}

export function numberedMoveText(index: number): string {
  return `v_mov_b32_e32 v0, 0x${(0x10000000 + index).toString(16)}`;
}

/** Two programs in one text, as in Linux's cwsr_trap_handler.h. */
export const ARRAYS = `static const uint32_t cwsr_trap_gfx9_hex[] = {
	0xbf800000, 0xbf8c0070,
	0xbf810000,
};

static const uint32_t cwsr_trap_gfx11_hex[] = {
	0xbf800001, 0xbf89fc07,
	0xbfb00000,
};`;
