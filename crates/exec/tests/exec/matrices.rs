//! Layouts, and products through them.

use crate::{assembled, check, instruction, start};
use gfxlens_exec::{Matrix, Pictures, Refusal, Register, Wave, Word};
use std::collections::BTreeSet;

fn matrices(gpu: &str, text: &str) -> Result<Vec<Matrix>, Refusal> {
    let (instruction, context) = instruction(gpu, text);
    Ok(Pictures::of(&instruction, context, &Wave::new(instruction.target()))?
        .product
        .unwrap()
        .matrices)
}

/// A CPU, an instruction, a matrix, its block, row and column, and then the register, lane and lowest bit.
type Placed = (&'static str, &'static str, &'static str, [u8; 3], [u8; 3]);

#[rustfmt::skip]
const PLACES: &[Placed] = &[
    ("gfx942", "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], 0", "A", [0, 3, 7], [1, 35, 16]),
    ("gfx942", "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], 0", "D", [0, 13, 2], [5, 34, 0]),
    ("gfx90a", "v_mfma_f32_16x16x1f32 a[0:15], v0, v1, 0 cbsz:1 abid:1", "A", [2, 5, 0], [0, 53, 0]),
    ("gfx90a", "v_mfma_f32_16x16x1f32 a[0:15], v0, v1, 0 blgp:3", "B", [3, 0, 2], [0, 2, 0]),
    ("gfx942", "v_mfma_f64_16x16x4_f64 a[0:7], v[0:1], v[2:3], 0", "D", [0, 6, 1], [2, 33, 0]),
    ("gfx942", "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6 abid:1", "index", [0, 1, 6], [0, 17, 12]),
    ("gfx950", "v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:13], 0 blgp:2", "B", [0, 37, 1], [0, 17, 30]),
    ("gfx950", "v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:13], 0 blgp:2", "A", [0, 0, 65], [4, 0, 8]),
    ("gfx1100", "v_wmma_f16_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7] op_sel:[0,0,1]", "D", [0, 3, 2], [1, 18, 16]),
    ("gfx1201", "v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]", "A", [0, 1, 13], [2, 17, 16]),
    ("gfx1201 +wavefrontsize64", "v_wmma_f32_16x16x16_f16 v[0:3], v[8:9], v[12:13], v[0:3]", "D", [0, 13, 1], [1, 49, 0]),
    ("gfx1250", "v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]", "B", [0, 25, 3], [4, 19, 16]),
];

#[test]
fn elements_are_where_the_sources_put_them() {
    for &(gpu, text, name, [block, row, column], wanted) in PLACES {
        let all = matrices(gpu, text).unwrap();
        let place =
            all.iter().find(|each| each.name == name).unwrap().places_of(block, row, column)[0];
        assert_eq!([place.register, place.lane, place.bit], wanted, "{text}: {name}");
    }
}

#[test]
fn without_a_broadcast_no_two_elements_share_a_place() {
    for &(gpu, text, ..) in PLACES.iter().filter(|each| !each.1.contains("cbsz")) {
        for matrix in matrices(gpu, text).unwrap() {
            let places: BTreeSet<_> =
                matrix.places.iter().map(|place| (place.register, place.lane, place.bit)).collect();
            assert_eq!(places.len(), matrix.places.len(), "{text}: {}", matrix.name);
        }
    }
}

#[test]
fn a_formula_has_only_the_terms_that_matter() {
    let all = matrices("gfx942", "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0").unwrap();
    assert_eq!(
        all[0].formula,
        [
            "lane = row + 16 * (column / 4)",
            "slot = column % 4",
            "register = slot / 2",
            "bit = 16 * (slot % 2)"
        ]
    );
}

#[test]
fn where_no_source_gives_a_layout_there_is_none() {
    for (gpu, text, words) in [
        (
            "gfx1170",
            "v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]",
            "no layout for this GPU",
        ),
        ("gfx90a", "v_mfma_f32_16x16x1f32 a[0:15], v0, v1, 0 cbsz:3", "more blocks than there are"),
        (
            "gfx1250",
            "v_swmmac_f32_16x16x64_f16 v[0:7], v[8:15], v[16:31], v32 index_key:1",
            "index_key",
        ),
    ] {
        let why = matrices(gpu, text).unwrap_err().to_string();
        assert!(why.contains(words), "{text}: {why}");
    }
}

#[test]
fn a_product_goes_through_the_layouts() {
    for (gpu, text) in [
        ("gfx908", "v_mfma_i32_16x16x4i8 a[0:15], v0, v1, a[0:15]"),
        ("gfx1100", "v_wmma_i32_16x16x16_iu8 v[0:7], v[8:11], v[12:15], v[0:7]"),
        ("gfx942", "v_smfmac_i32_16x16x64_i8 a[0:3], v[0:1], v[2:5], v6"),
        ("gfx1250", "v_swmmac_i32_16x16x128_iu8 v[0:7], v[8:15], v[16:31], v[32:33]"),
    ] {
        let (all, (input, target)) = (matrices(gpu, text).unwrap(), assembled(gpu, text));
        let element = |name: &str, [block, row, column]: [u32; 3]| match name {
            "index" => column % 2 * 2 + (row + column / 2) % 2,
            _ => {
                (name.len() as u32
                    + u32::from(name.as_bytes()[0])
                    + 3 * block
                    + 5 * row
                    + 7 * column)
                    % 11
            }
        };
        let zeros = if text.contains("a[") { "v[0:39]=0 a[0:15]=0" } else { "v[0:39]=0" };
        let mut run = start(&input, target, zeros);
        let register = |matrix: &Matrix, index: u8| {
            Register::named(&matrix.registers[usize::from(index)]).unwrap().0
        };
        for matrix in all.iter().filter(|each| each.name != "D") {
            for place in &matrix.places {
                let (register, lane) = (register(matrix, place.register), place.lane.into());
                let bits =
                    element(&matrix.name, [place.block, place.row, place.column].map(Into::into))
                        << place.bit;
                let word = Word::from(run.wave().word(register, lane).bits | bits);
                run.wave_mut().set_word(register, lane, word);
            }
        }
        run.step();
        for place in &all[3].places {
            let [block, row, column] = [place.block, place.row, place.column].map(u32::from);
            let row_of_b =
                |k| if all.len() > 4 { k / 2 * 4 + element("index", [block, row, k]) } else { k };
            let products = (0..all[0].columns.into()).map(|k| {
                element("A", [block, row, k]) * element("B", [block, row_of_b(k), column])
            });
            let wanted = products.sum::<u32>() + element("C", [block, row, column]);
            assert_eq!(
                run.wave().word(register(&all[3], place.register), place.lane.into()),
                wanted.into(),
                "{text}"
            );
        }
    }
}

#[test]
fn products_take_constants_signs_and_scales() {
    check(
        "gfx942 | v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 1.0 | v[0:1]=2f16 v[2:3]=0.5f16 exec=0 | a3@9=~41880000
        gfx942 | v_mfma_f64_16x16x4_f64 v[0:7], v[8:9], v[8:9], 1.0 neg:[1,0,0] | v[8:9]=1.0 | v[0:1]=~c008000000000000
        gfx1100 | v_wmma_f16_16x16x16_f16 v[0:7], v[8:15], v[8:15], 1.0 op_sel:[0,0,1] | v[0:7]=5 v[8:15]=1f16 | v7=~4c400005
        gfx1100 | v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[8:15], 0 | v[8:15]=1f16 v8@16=0 | v0=~???????? v0@17=~41800000
        gfx1201 | v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[8:11], v[0:7] neg_lo:[1,0,1] | v[0:7]=3.0 v[8:11]=1f16 | v0=~c0400000
        gfx950 | v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[0:3], 0, v4, v4 op_sel:[1,0,0] op_sel_hi:[0,0,0] cbsz:4 blgp:4 | v[0:3]=1fp4 v4=0x807f | a0=~43800000",
    );
}

#[test]
fn some_products_flush_denormals() {
    check(
        "gfx90a | v_mfma_f32_4x4x4f16 v[0:3], v[4:5], v[6:7], 0 | v4=0x200 v5=0 v6=0x3c00 v7=0 | v0=~0
        gfx942 | v_mfma_f32_4x4x4_16b_f16 v[0:3], v[4:5], v[6:7], 0 | v4=0x200 v5=0 v6=0x3c00 v7=0 | v0=~38000000
        gfx942 | v_mfma_f32_4x4x1_16b_f32 v[0:3], v4, v5, 0 | v4=0x400000 v5=2.0 | v0=~800000
        gfx942 | v_mfma_f32_4x4x1_16b_f32 v[0:3], v4, v5, 0 | v4=0x400000 v5=2.0 mode=0 | v0=~0
        gfx1100 | v_wmma_bf16_16x16x16_bf16 v[0:7], v[8:15], v[8:15], 3 | v0=0 v[8:9]=0 v[10:11]=0 v[12:13]=0 v[14:15]=0 | v0=~0",
    );
}
