//! Triples, products and ELF numbers. What a triple names is what llc 23 writes in `.amdgcn_target`.

use gfxlens_decoder::{Cpu, Product, Target};

fn assert_name(cases: &[(&str, &str)]) {
    for &(name, cpu) in cases {
        let (target, warnings) = Target::parse(name, "").expect(name);
        assert_eq!((target.cpu().name(), warnings), (cpu, vec![]), "{name}");
    }
}

fn refusal(name: &str) -> String {
    Target::parse(name, "").expect_err(name).to_string()
}

fn cpu(name: &str) -> Cpu {
    Cpu::from_name(name).unwrap()
}

#[test]
fn a_triple_names_a_cpu_by_its_version() {
    assert_name(&[
        ("amdgpu11.00", "gfx1100"),
        ("amdgpu9.0a-amd-amdhsa", "gfx90a"),
        ("amdgpu8.10--amdpal", "gfx810"),
        ("amdgpu13.10-amd-amdhsa-unknown-", "gfx1310"),
        ("amdgpu12.01-amd-amdhsa--", "gfx1201"),
        ("amdgpu6", "gfx600"),
        ("amdgpu8", "gfx801"),
        ("amdgpu9", "gfx9-generic"),
        ("amdgpu9.4", "gfx9-4-generic"),
        ("amdgpu9.5", "gfx9-4-generic"),
        ("amdgpu10", "gfx10-1-generic"),
        ("amdgpu10.1", "gfx10-1-generic"),
        ("amdgpu10.10", "gfx1010"),
        ("amdgpu11.7-amd-amdhsa", "gfx11-7-generic"),
        ("amdgpu13", "gfx13-generic"),
    ]);
    for triple in ["amdgcn", "amdgpu-amd-amdhsa", "amdgcn--amdpal"] {
        assert_eq!(Cpu::from_triple(triple), Ok(None));
        assert!(refusal(triple).contains("a triple names one by its version"));
    }
    for triple in ["amdgpu11.0", "amdgpu9.40", "amdgpu14", "amdgcn11.00", "r600", "x86_64-pc", ""] {
        assert!(Cpu::from_triple(triple).is_err(), "{triple}");
    }
}

#[test]
fn the_cpu_after_a_triple_overrules_its_version() {
    assert_name(&[
        ("amdgpu12.01-amd-amdhsa-unknown-gfx1201", "gfx1201"),
        ("amdgcn-amd-amdhsa-unknown-gfx90a:xnack+", "gfx90a"),
        ("amdgpu11-amd-amdhsa-unknown-gfx1151", "gfx1151"),
        ("amdgpu12-amd-amdpal-unknown-gfx12-generic", "gfx12-generic"),
        ("amdgcn-amd-amdhsa--fiji", "gfx803"),
        ("amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc", "gfx906"),
        ("hipv4-amdgpu9.42-amd-amdhsa--gfx942:sramecc+", "gfx942"),
        ("hip-amdgcn-amd-amdhsa-gfx900", "gfx900"),
    ]);
    let newer = refusal("amdgpu12-amd-amdhsa-unknown-gfx14-generic");
    assert!(newer.starts_with(r#"unknown CPU "gfx14-generic""#), "{newer}");
}

#[test]
fn a_product_names_its_cpu_however_it_is_written() {
    assert_name(&[
        ("mi300x", "gfx942"),
        ("AMD Instinct MI300A", "gfx942"),
        ("MI-355X:xnack-", "gfx950"),
        ("rx7900xtx", "gfx1100"),
        ("Radeon RX 7900 XTX", "gfx1100"),
        ("radeon 7900xtx", "gfx1100"),
        ("7900_XTX", "gfx1100"),
        ("navi31", "gfx1100"),
        ("steamdeck", "gfx1033"),
        ("strix halo", "gfx1151"),
        ("AMD Radeon(TM) 780M Graphics", "gfx1103"),
        ("ryzen 5600g", "gfx90c"),
        ("RX 6800", "gfx1030"),
        ("RX 6800M", "gfx1031"),
        ("vega20", "gfx906"),
        ("Pro Vega 20", "gfx904"),
    ]);
}

#[test]
fn every_product_names_its_cpu_unless_two_share_the_name() {
    for product in Product::all() {
        let is_shared = Product::all().any(|other| other.name == product.name && other != product);
        let named = Cpu::from_target_id(product.name).ok();
        assert_eq!(named, Some(product.cpu).filter(|_| !is_shared), "{}", product.name);
        assert!(Product::search(product.name).any(|found| found == product));
    }
}

#[test]
fn a_name_that_may_be_several_cpus_is_refused_with_them() {
    assert_eq!(
        refusal("strix"),
        r#"ambiguous CPU "strix"; it could be Strix Point (gfx1150) or Strix Halo (gfx1151)"#
    );
    for (name, cpus) in [
        ("Vega 8", ["gfx902", "gfx90c"]),
        ("5600M", ["gfx1010", "gfx1011"]),
        ("navi3", ["gfx1100", "gfx1102"]),
        ("7700", ["gfx1101", "gfx1102"]),
    ] {
        let message = refusal(name);
        assert!(cpus.iter().all(|cpu| message.contains(cpu)), "{message}");
    }
    assert!(refusal("9070").ends_with("the nearest name is Radeon RX 9070 (gfx1201)"));
    for name in ["rdna3", "help", "", "amd", "RTX 4090"] {
        assert!(refusal(name).ends_with("or a product, such as MI300X"), "{}", refusal(name));
    }
}

#[test]
fn a_console_gives_the_nearest_cpu_and_says_so() {
    for (name, nearest) in [("ps4", "gfx700"), ("PS5", "gfx1013"), ("PlayStation 5", "gfx1013")] {
        let (target, warnings) = Target::parse(name, "").unwrap();
        assert_eq!(target.cpu().name(), nearest);
        let says_so = |text: String| text.contains(&format!("{nearest} is the nearest"));
        assert!(matches!(&warnings[..], [only] if says_so(only.to_string())), "{warnings:?}");
    }
}

#[test]
fn every_cpu_has_an_elf_number_of_its_own() {
    assert_eq!((0..=u8::MAX).filter_map(Cpu::from_elf_number).count(), Cpu::all().count());
    for (number, name) in [(0x20, "gfx600"), (0x50, "gfx1310"), (0x5c, "gfx1172")] {
        assert_eq!(Cpu::from_elf_number(number), Some(cpu(name)));
    }
}

#[test]
fn generic_code_runs_on_the_cpus_that_it_covers() {
    for (generic, covered, other) in [
        ("gfx9-generic", "gfx90c", "gfx908"),
        ("gfx11-generic", "gfx1154", "gfx1170"),
        ("gfx11-7-generic", "gfx1172", "gfx1151"),
        ("gfx12-generic", "gfx1201", "gfx1250"),
        ("gfx12-5-generic", "gfx1251", "gfx1200"),
        ("gfx13-generic", "gfx1310", "gfx1250"),
    ] {
        assert!(cpu(generic).runs_on(cpu(covered)), "{generic}");
        assert!(!cpu(generic).runs_on(cpu(other)) && !cpu(covered).runs_on(cpu(generic)));
    }
}
