//! Descriptors and registers, against the positions that their sources give.

use gfxlens_decoder::{
    Context, Cpu, FieldRole, Structure, StructureKind, Target, assemble::Assembler,
};

fn target(cpu: &str) -> Target {
    Target::new(Cpu::from_name(cpu).unwrap())
}

fn read(cpu: &str, kind: &str, words: &[u32]) -> Structure {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    target(cpu).structure(StructureKind::from_name(kind).unwrap(), &bytes).unwrap()
}

#[test]
fn every_field_is_where_its_source_has_it() {
    let mut misses = Vec::new();
    for line in include_str!("structures.txt").lines().filter(|line| line.contains(" | ")) {
        let [kind, cpus, fields] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (is_whole, kind) = kind.strip_prefix("= ").map_or((false, kind), |kind| (true, kind));
        for cpu in cpus.split(' ') {
            let size = StructureKind::from_name(kind).unwrap().sizes()[0];
            let structure = read(cpu, kind, &vec![0; size / 4]);
            let mut unclaimed: Vec<u16> =
                (structure.fields.iter().filter(|field| field.role != FieldRole::Unused))
                    .flat_map(|field| field.bit..field.bit + u16::from(field.width))
                    .collect();
            for (name, bits) in fields.split(' ').map(|field| field.split_once('=').unwrap()) {
                let (high, low) = bits.split_once(':').unwrap_or((bits, bits));
                let bits = low.parse::<u16>().unwrap()..high.parse::<u16>().unwrap() + 1;
                // A source's field may be several of ours, or a part of one, and then has another name.
                let own = structure
                    .field(name)
                    .map(|field| field.bit..field.bit + u16::from(field.width));
                if own.is_some_and(|own| own != bits)
                    || !bits.clone().all(|bit| unclaimed.contains(&bit))
                {
                    misses.push(format!("{cpu} {kind} {name}"));
                }
                unclaimed.retain(|bit| !bits.contains(bit));
            }
            misses.extend(
                (is_whole && !unclaimed.is_empty())
                    .then(|| format!("{cpu} {kind} has more: {unclaimed:?}")),
            );
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn every_bit_is_in_one_field_which_an_edit_alone_changes() {
    for target in Cpu::all().map(Target::new) {
        for kind in StructureKind::all().filter(|kind| kind.is_known_on(target)) {
            for (&size, filler) in kind.sizes().iter().flat_map(|size| [(size, 0), (size, 0xff)]) {
                let structure = target.structure(kind, &vec![filler; size]).unwrap();
                let mut next = 0;
                for field in &structure.fields {
                    assert_eq!(
                        field.bit,
                        next,
                        "{} {} {}",
                        target.cpu().name(),
                        kind.name(),
                        field.name
                    );
                    next += u16::from(field.width);
                    let flipped = structure.with(field, !field.value);
                    let changed: u32 =
                        flipped.iter().map(|byte| (byte ^ filler).count_ones()).sum();
                    assert_eq!(changed, u32::from(field.width));
                }
                assert_eq!(usize::from(next), 8 * size);
            }
        }
    }
}

#[test]
fn a_summary_says_what_the_fields_add_up_to() {
    let dispatch = [
        0x2_1502, 0x8_0010, 1, 1920, 1080, 1, 0, 4096, 0x1640, 0x7f31, 0x80_0000, 0x7f31, 0, 0, 0,
        0,
    ];
    for (cpu, kind, words, summary) in [
        (
            "gfx900",
            "buffer",
            &[0x4000_1000, 0x10_7f12, 1024, 0x2_7fac][..],
            "1024 records of 16 bytes at 0x7f1240001000, 32_FLOAT",
        ),
        (
            "gfx803",
            "buffer",
            &[0x4000_1000, 0x10_7f12, 1024, 0x2_7fac],
            "1024 bytes, with a stride of 16, at 0x7f1240001000, 32_FLOAT",
        ),
        (
            "gfx1030",
            "buffer",
            &[0x1000, 0x8000, 256, 0x3101_6fac],
            "256 bytes at 0x800000001000, 32_FLOAT",
        ),
        (
            "gfx1200",
            "buffer",
            &[0x1000, 0x4_0000, 9, 0x1007_ffac],
            "9 records of 16 bytes at 0x1000, 32_32_32_32_FLOAT",
        ),
        ("gfx1250", "buffer", &[0x1000, 0, 2, 0], "256 bytes at 0x1000"),
        ("gfx1100", "buffer", &[0; 4], "all zeros, so nothing is bound"),
        (
            "gfx900",
            "image",
            &[0x10_0000, 0xa0_0080, 0x10d_c77f, 0x9000_0fac],
            "2D image of 1920 × 1080 at 0x800010000000, 8_8_8_8_UNORM",
        ),
        (
            "gfx1100",
            "image",
            &[0x10_0000, 0xc423_0080, 0x10d_c1df, 0xd003_0fac, 5, 0, 0, 0],
            "2D array image of 1920 × 1080 at 0x800010000000, 8_8_8_8_SRGB, layers 0 to 5, levels 0 to 3",
        ),
        (
            "gfx1030",
            "sampler",
            &[0x92, 0xf0_0000, 0x850_0000, 0],
            "linear, mipmaps linear, clamp to the edge, levels 0 to 15",
        ),
        (
            "gfx942",
            "dispatch",
            &dispatch,
            "1920 × 1080 work-items in groups of 16 × 8, kernel descriptor at 0x7f3100001640, arguments at 0x7f3100800000",
        ),
        (
            "gfx900",
            "mode",
            &[0x3f0],
            "it rounds to nearest even, denormals are kept, DX10_CLAMP, IEEE",
        ),
        (
            "gfx1200",
            "mode",
            &[0xc0],
            "it rounds to nearest even, for f32 denormals are flushed, for f16 and f64 denormals are kept",
        ),
        ("gfx90a", "trapsts", &[0x120], "a memory violation, ALU_INEXACT"),
        ("gfx900", "ib_sts", &[0x40_0102], "VM_CNT 18, LGKM_CNT 1"),
        (
            "gfx90a",
            "gpr_alloc",
            &[0x100_1080],
            "24 VGPRs and AGPRs, the AGPRs start after 8 VGPRs, 32 SGPRs",
        ),
    ] {
        let structure = read(cpu, kind, words);
        assert_eq!(
            (structure.summary.as_str(), &structure.notes),
            (summary, &Vec::new()),
            "{cpu} {kind}"
        );
    }
}

#[test]
fn notes_name_what_is_reserved_or_inconsistent() {
    for (cpu, kind, words, note) in [
        ("gfx900", "buffer", &[0x1000, 0, 0, 0x2_7fac][..], "NUM_RECORDS is 0"),
        ("gfx900", "buffer", &[0x1000, 0, 4, 0x9002_7fac], "those of an image"),
        ("gfx1030", "buffer", &[0x1000, 0, 4, 0x3001_6fac], "RESOURCE_LEVEL is 0"),
        ("gfx1100", "buffer", &[0x1000, 0, 4, 0x1_6fac], "against a stride of 0"),
        ("gfx1100", "buffer", &[0x1000, 0, 4, 0x3001_6faa], "DST_SEL_X is 2, which has no meaning"),
        ("gfx1100", "image", &[1, 0x2a0_0000, 0, 0x9003_0fac], "LAST_LEVEL is above MAX_MIP"),
        ("gfx900", "sampler", &[0, 0x100, 0, 0], "MIN_LOD is above MAX_LOD"),
        ("gfx1200", "mode", &[0x3f0], "Bits 22:8 are not 0"),
    ] {
        let notes = read(cpu, kind, words).notes;
        assert!(notes[0].contains(note), "{cpu} {kind}: {notes:?}");
    }
}

#[test]
fn a_field_can_be_given_by_its_meaning() {
    let image = read("gfx1200", "image", &[0; 8]);
    let (width, level) = (image.field("WIDTH").unwrap(), image.field("MIN_LOD").unwrap());
    assert_eq!(
        [1920.0, 0.0, 65537.0].map(|texels| width.value_for(texels)),
        [Some(1919), None, None]
    );
    assert_eq!(level.value_for(1.5), Some(0x180));
    assert!(image.choices(image.field("FORMAT").unwrap()).contains(&(121, "BC7_UNORM".into())));
    let bias = read("gfx900", "sampler", &[0, 0, 0x3f00, 0]).field("LOD_BIAS").unwrap().clone();
    assert_eq!((bias.meaning.as_str(), bias.value_for(-1.0)), ("-1", Some(0x3f00)));
}

#[test]
fn only_a_sound_descriptor_is_taken_for_one() {
    let kind = |words: [u32; 4]| {
        target("gfx900")
            .likely_structure(words.map(u32::to_le_bytes).as_flattened())
            .map(|each| each.kind)
    };
    assert_eq!(kind([0x4000_1000, 0x10_7f12, 1024, 0x2_7fac]), Some(StructureKind::BUFFER));
    assert_eq!(kind([0x92, 0xf0_0000, 0x850_0000, 0]), Some(StructureKind::SAMPLER));
    assert_eq!(kind([0xc006_0080, 8, 0x2402_0083, 0xbf8c_c07f]), None);
    assert_eq!(kind([0; 4]), None);
}

#[test]
fn getreg_and_setreg_name_the_fields_that_they_reach() {
    let fields = |cpu, text| {
        Assembler::new(target(cpu))
            .instruction(text, 0, &|_| None)
            .unwrap()
            .instruction
            .explain(Context::default())
            .fields
    };
    let read = fields("gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_HW_ID1, 8, 4)");
    assert!(
        read[0].meaning.ends_with("so it reads SIMD_ID, some of WGP_ID"),
        "{}",
        read[0].meaning
    );

    let set = fields("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 5), 0x13");
    let parts = set
        .last()
        .unwrap()
        .parts
        .iter()
        .map(|part| (part.name, part.bits[0], part.meaning.as_str()));
    assert_eq!(
        parts.collect::<Vec<_>>(),
        [
            ("FP_DENORM_32", (33, 32), "denormals are kept"),
            ("FP_DENORM_16_64", (35, 34), "denormals are flushed"),
            ("DX10_CLAMP", (36, 36), "clamp turns NaN into 0"),
        ]
    );
}
