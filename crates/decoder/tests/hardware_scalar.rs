//! What scalar and memory instructions do in the hardware, by AMD's manuals.

mod hardware;

use hardware::{check_effects, check_meanings, check_summaries};

#[test]
fn an_immediate_has_the_width_of_its_generation() {
    check_meanings(
        "
        gfx700 | s_sleep 20 | SIMM16 | about 4 times 64
        gfx900 | s_sleep 20 | SIMM16 | about 20 times 64
        gfx1100 | s_sleep 0x8001 | SIMM16 | about 1 times 64
        gfx1201 | s_sleep 0x8001 | SIMM16 | until something wakes
        gfx1310 | s_sleep 0x8001 | SIMM16 | until something wakes
        gfx700 | s_nop 9 | SIMM16 | 2 wait states
        gfx1170 | s_nop 17 | SIMM16 | 2 wait states
        gfx1250 | s_nop 17 | SIMM16 | 18 wait states
        gfx1100 | s_trap 0x12 | SIMM16 | the id 18
        gfx1201 | s_trap 0x12 | SIMM16 | the id 2
        gfx1310 | s_trap 0x12 | SIMM16 | the id 2
        gfx942 | s_sethalt 5 | SIMM16 | sets the bit
        gfx1030 | s_sethalt 5 | SIMM16 | sets FATAL_HALT
        gfx1310 | s_sethalt 4 | SIMM16 | clears FATAL_HALT
        gfx1010 | s_clause 0x203 | SIMM16 | after every 2 instructions
        gfx1201 | s_clause 0x203 | SIMM16 | after every 2 instructions
        gfx900 | s_setprio 6 | SIMM16 | becomes 2
        gfx1250 | s_barrier_wait -3 | SIMM16 | the cluster's barrier
        gfx1310 | s_barrier_wait -3 | SIMM16 | the cluster's barrier
        gfx1310 | s_barrier_wait 1 | SIMM16 | that the wave has joined",
    );
}

#[test]
fn a_wait_counts_only_the_bits_that_its_counter_has() {
    check_meanings(
        "
        gfx1201 | s_waitcnt vmcnt(35) | SIMM16 | waits for everything
        gfx1201 | s_wait_loadcnt 0x40 | SIMM16 | until none
        gfx1310 | s_wait_dscnt 0x41 | SIMM16 | at most 1 are
        gfx1201 | s_wait_kmcnt 0x20 | SIMM16 | until none
        gfx1201 | s_wait_kmcnt 0x1f | SIMM16 | no wait
        gfx1201 | s_wait_expcnt 0x8 | SIMM16 | until none
        gfx1201 | s_wait_bvhcnt 0xa | SIMM16 | at most 2 are
        gfx1250 | s_wait_tensorcnt 0x40 | SIMM16 | until none
        gfx1030 | s_waitcnt_vscnt s2, 0x41 | SIMM16 | 1 is added to the register's value, modulo 64
        gfx1030 | s_waitcnt_expcnt s2, 0x9 | SIMM16 | 1 is added to the register's value, modulo 8",
    );
}

#[test]
fn an_offset_means_what_the_instruction_makes_of_it() {
    check_meanings(
        "
        gfx900 | ds_add_src2_u32 v1 offset:4 | OFFSET | the second operand is 16 bytes past it
        gfx900 | ds_add_src2_u32 v1 offset:0x7fff | OFFSET | -1 dwords
        gfx900 | ds_add_src2_u32 v1 offset:0x8000 | OFFSET | bits 31:17
        gfx900 | ds_read2st64_b64 v[0:3], v4 offset1:2 | OFFSET1 | 1024 bytes
        gfx900 | ds_bpermute_b32 v5, v1, v2 offset:8 | OFFSET | each lane's selector
        gfx900 | ds_gws_init v1 offset:3 gds | OFFSET | resource 3
        gfx1100 | ds_add_gs_reg_rtn v[0:1], v2 offset:32 gds | OFFSET | register 8, of 64 bits
        gfx700 | s_load_dword s4, s[0:1], 0x4 | OFFSET | adds 16 bytes
        gfx900 | s_scratch_load_dword s4, s[0:1], s2 | OFFSET | units of 64 bytes
        gfx1201 | s_prefetch_data s[0:1], 0, s2, 1 | SOFFSET | part of the length
        gfx950 | global_load_lds_dwordx4 v[0:1], off offset:16 | OFFSET | and the one in LDS
        gfx900 | buffer_load_dword off, s[0:3], 0 offset:16 lds | OFFSET | and the one in LDS
        gfx1250 | global_load_async_to_lds_b32 v1, v[2:3], off offset:16 | IOFFSET | and the one in LDS",
    );
}

#[test]
fn a_cache_bit_depends_on_the_access_and_the_generation() {
    check_meanings(
        "
        gfx1030 | global_load_dword v5, v0, s[2:3] dlc | DLC | misses the L1
        gfx1030 | global_store_dword v0, v5, s[2:3] dlc | DLC | bypasses L2
        gfx1100 | global_store_b32 v0, v5, s[2:3] dlc | DLC | last-level cache
        gfx900 | s_load_dword s4, s[0:1], 0 glc | GLC | misses the scalar cache
        gfx942 | global_load_dword v5, v0, s[2:3] sc0 | SC0 | the scope is the workgroup
        gfx942 | global_atomic_add v5, v0, v1, s[2:3] sc0 | SC0 | returns the value
        gfx942 | global_atomic_add v0, v1, s[2:3] sc1 | SC1 | the scope is the system
        gfx1201 | global_inv scope:SCOPE_DEV | SCOPE | not on L2
        gfx1310 | global_load_b32 v5, v0, s[2:3] nv | NV | nothing else changes",
    );
}

#[test]
fn an_image_modifier_depends_on_the_operation() {
    check_meanings(
        "
        gfx1100 | image_load v4, v0, s[0:7] dmask:1 dim:1D | UNRM | there is no sampler
        gfx1100 | image_sample v4, v0, s[0:7], s[8:11] dmask:1 dim:1D | UNRM | the sampler says
        gfx1100 | image_store v[4:5], v0, s[0:7] dmask:5 dim:1D unorm | DMASK | written as 0
        gfx1201 | image_store v[4:5], v0, s[0:7] dmask:5 dim:1D | DMASK | value of the first channel
        gfx1310 | image_store v[4:5], v0, s[0:7] dmask:5 dim:1D | DMASK | value of the first channel
        gfx900 | image_store v4, v0, s[0:7] dmask:5 unorm d16 | DMASK | number of 16-bit values: 2
        gfx900 | image_atomic_cmpswap v[4:5], v0, s[0:7] dmask:3 unorm | DMASK | two 32-bit values
        gfx900 | image_gather4 v[4:7], v0, s[0:7], s[8:11] dmask:2 | DMASK | G of each of four texels
        gfx900 | image_get_resinfo v4, v0, s[0:7] dmask:8 | DMASK | LEVELS: included
        gfx1201 | image_load v4, v0, s[0:7] dim:1D | DMASK | receives zero",
    );
}

#[test]
fn a_compare_and_swap_returns_half_of_its_data() {
    check_effects(
        "
        gfx900 | buffer_atomic_cmpswap v[4:5], off, s[0:3], 0 glc | v[4:5] s[0:3] exec memory -> v4
        gfx900 | buffer_atomic_cmpswap v[4:5], off, s[0:3], 0 | v[4:5] s[0:3] exec memory ->
        gfx1310 | buffer_atomic_cmpswap_b64 v[4:7], off, s[0:3], null th:TH_ATOMIC_RETURN | v[4:7] s[0:3] exec_lo memory -> v[4:5]
        gfx900 | image_atomic_cmpswap v[4:5], v0, s[0:7] dmask:3 unorm glc | v[4:5] v0 s[0:7] exec memory -> v4
        gfx900 | s_atomic_cmpswap_x2 s[4:7], s[0:1], 0 glc | s[4:7] s[0:1] memory -> s[4:5]",
    );
}

#[test]
fn a_destination_that_partly_survives_is_read() {
    check_effects(
        "
        gfx900 | global_load_short_d16_hi v5, v[0:1], off | v5 v[0:1] exec memory -> v5
        gfx1030 | ds_read_u8_d16 v5, v1 | v5 v1 exec_lo memory -> v5
        gfx803 | buffer_load_format_d16_x v5, off, s[0:3], 0 | s[0:3] exec memory -> v5
        gfx900 | buffer_load_format_d16_x v5, off, s[0:3], 0 | v5 s[0:3] exec memory -> v5
        gfx900 | buffer_load_format_d16_xy v5, off, s[0:3], 0 | s[0:3] exec memory -> v5
        gfx900 | image_load v5, v0, s[0:7] dmask:1 d16 | v5 v0 s[0:7] exec memory -> v5
        gfx900 | buffer_load_dword v[4:5], off, s[0:3], 0 tfe | v[4:5] s[0:3] exec memory -> v[4:5]
        gfx1201 | global_load_block v[32:63], v[0:1], off | v[32:63] v[0:1] exec_lo m0 memory -> v[32:63]
        gfx900 | s_cmov_b32 s4, s2 | s4 s2 scc -> s4
        gfx900 | s_bitset1_b32 s4, s2 | s4 s2 -> s4",
    );
}

#[test]
fn a_tuple_has_the_length_that_the_fields_give_it() {
    check_effects(
        "
        gfx803 | image_load v4, v0, s[0:7] dmask:1 r128 | v0 s[0:3] exec memory -> v4
        gfx1100 | image_sample v4, v0, s[0:7], s[8:11] dmask:1 dim:1D lwe | v[4:5] v0 s[0:7] s[8:11] exec_lo memory -> v[4:5]
        gfx1100 | image_load v4, v0, s[0:7] dmask:1 dim:1D lwe | v0 s[0:7] exec_lo memory -> v4
        gfx1100 | ds_add_gs_reg_rtn v[4:5], v1 gds | v1 exec_lo -> v4
        gfx1100 | ds_add_gs_reg_rtn v[4:5], v1 offset:32 gds | v1 exec_lo -> v[4:5]",
    );
}

#[test]
fn exec_and_vcc_have_the_width_that_the_hardware_uses() {
    check_effects(
        "
        gfx1100 | s_and_saveexec_b32 s4, s2 | s2 exec_lo -> s4 exec_lo scc
        gfx1100 +wavefrontsize64 | s_and_saveexec_b32 s4, s2 | s2 exec_lo -> s4 exec_lo scc
        gfx1100 | s_and_saveexec_b64 s[4:5], s[2:3] | s[2:3] exec -> s[4:5] exec scc
        gfx1100 | s_cbranch_vccz 1 | vcc_lo ->
        gfx1100 +wavefrontsize64 | s_cbranch_execz 1 | exec ->
        gfx1030 | s_subvector_loop_begin s4, 1 | s4 exec -> s4 exec
        gfx1030 | buffer_gl0_inv | ->
        gfx1201 | global_wb | ->
        gfx950 | ds_read_b64_tr_b8 v[4:5], v1 | v1 exec memory -> v[4:5]
        gfx1250 | ds_load_tr8_b64 v[4:5], v1 | v1 memory -> v[4:5]
        gfx1250 | tensor_load_to_lds s[0:3], s[4:11] | s[0:3] s[4:11] memory ->",
    );
}

#[test]
fn control_instructions_name_the_state_that_they_touch() {
    check_effects(
        "
        gfx900 | s_cbranch_g_fork s[0:1], s[2:3] | s[0:1] s[2:3] exec mode -> exec mode branch_stack
        gfx900 | s_cbranch_i_fork s[0:1], 1 | s[0:1] exec mode -> exec mode branch_stack
        gfx900 | s_cbranch_join s0 | s0 exec mode branch_stack -> exec mode
        gfx900 | s_trap 2 | tba -> ttmp[0:1]
        gfx900 | s_rfe_restore_b64 s[0:1], s2 | s[0:1] ->
        gfx900 | s_set_gpr_idx_idx s2 | s2 m0 -> m0
        gfx900 | s_getreg_b32 s4, hwreg(HW_REG_MODE) | mode -> s4
        gfx900 | s_getreg_b32 s4, hwreg(HW_REG_STATUS, 0, 1) | HW_REG_STATUS scc -> s4
        gfx900 | s_setreg_b32 hwreg(HW_REG_MODE), s2 | s2 -> mode
        gfx900 | s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s2 | mode s2 -> mode
        gfx1310 | s_denorm_mode 3 | mode -> mode
        gfx1100 | s_sendmsg sendmsg(MSG_INTERRUPT) | m0 ->
        gfx1100 | s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) | ->
        gfx1201 | s_barrier_signal_isfirst -1 | -> scc",
    );
}

#[test]
fn memory_instructions_read_m0_and_mode_only_where_they_matter() {
    check_effects(
        "
        gfx803 | ds_read_b32 v5, v1 | v1 exec m0 memory -> v5
        gfx900 | ds_read_b32 v5, v1 | v1 exec memory -> v5
        gfx900 | ds_read_b32 v5, v1 gds | v1 exec m0 memory -> v5
        gfx803 | ds_bpermute_b32 v5, v1, v2 | v1 v2 exec -> v5
        gfx1100 | ds_append v5 | exec_lo m0 memory -> v5
        gfx1201 | ds_append v5 | exec_lo memory -> v5
        gfx942 | ds_add_f32 v1, v2 | v1 v2 exec mode memory ->
        gfx942 | ds_add_f64 v1, v[2:3] | v1 v[2:3] exec memory ->
        gfx1100 | global_atomic_max_f32 v[0:1], v2, off | v[0:1] v2 exec_lo mode memory ->
        gfx1201 | global_atomic_max_num_f32 v[0:1], v2, off | v[0:1] v2 exec_lo memory ->
        gfx1100 | exp pos0 v1, off, off, off row_en | v1 exec_lo m0 ->",
    );
}

#[test]
fn summaries_follow_the_generation_the_wave_size_and_mode() {
    check_summaries(
        "
        gfx900 | ds_bpermute_b32 v5, v1, v2 | modulo 64
        gfx1170 | ds_bpermute_b32 v5, v1, v2 | within its own half of a wave64
        gfx1310 | ds_permute_b32 v5, v1, v2 | modulo the wave size
        gfx700 | s_sleep 20 | low 3 bits
        gfx942 | global_load_short_d16_hi v5, v[0:1], off | zeroed if ECC is on
        gfx1030 | global_load_short_d16_hi v5, v[0:1], off | the low half is kept.
        gfx1201 | ds_load_addtid_b32 v5 | M0[15:0]
        gfx1250 | ds_load_addtid_b32 v5 | M0[19:0]
        gfx950 | ds_read_b64_tr_b8 v[4:5], v1 | must all be active
        gfx1250 | ds_load_tr8_b64 v[4:5], v1 | whatever EXEC holds
        gfx942 | ds_add_f32 v1, v2 | MODE says whether denormals are flushed
        gfx942 | ds_add_f64 v1, v[2:3] | whatever MODE says
        gfx1310 | ds_max_num_f32 v1, v2 | MODE says whether denormals count as zero
        gfx1250 | s_barrier_signal m0 | bits 22:16 set its member count",
    );
}
