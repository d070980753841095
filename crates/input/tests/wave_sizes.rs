//! The wave sizes of code that has no kernel descriptor. `fixtures/build.sh` makes the files.

#![cfg(feature = "containers")]

use gfxlens_decoder::Attribute;
use gfxlens_input::{Options, read_file};

const FILES: [&str; 7] =
    ["pal", "pal-list", "pal-3", "pal-functions", "mesa", "functions", "kernel"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/waves-{name}.o", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each function's name, and whether it is read in wave64.
fn sizes(file: Vec<u8>, options: &Options) -> Vec<(String, bool)> {
    let input = read_file(file, options).unwrap();
    let target = input.target(options).unwrap().target;
    let is_wave64 = |index: usize| input.regions()[index].target(target).has(Attribute::WAVE64);
    input.functions().map(|each| (each.name.into(), is_wave64(each.regions.start))).collect()
}

fn with_mattr(mattr: &str) -> Options {
    let mut options = Options::default();
    options.mattr = Some(mattr.into());
    options
}

#[test]
fn each_function_has_the_size_that_it_was_compiled_for() {
    for file in FILES {
        for options in [Options::default(), with_mattr("+dl-insts")] {
            let sizes = sizes(fixture(file), &options);
            assert!(!sizes.is_empty());
            for (name, is_wave64) in sizes {
                assert_eq!(is_wave64, name.ends_with("64"), "{name} in {file}");
            }
        }
    }
}

#[test]
fn a_function_that_is_read_alone_keeps_its_size() {
    for file in FILES {
        for function in sizes(fixture(file), &Options::default()) {
            let mut options = Options::default();
            options.symbol = Some(function.0.clone());
            assert_eq!(sizes(fixture(file), &options), [function]);
        }
    }
}

#[test]
fn the_users_size_wins() {
    for file in FILES {
        for (mattr, is_wave64) in [("+wavefrontsize32", false), ("+wavefrontsize64", true)] {
            let sizes = sizes(fixture(file), &with_mattr(mattr));
            assert!(sizes.iter().all(|function| function.1 == is_wave64), "{file}");
        }
    }
}

#[test]
fn a_guess_is_called_one() {
    let guess = "from the ELF flags and, for the wave size, a guess from the code.";
    for (file, ending) in [
        ("pal-list", "with +wavefrontsize64, from the ELF flags and the metadata."),
        ("kernel", "gfx1030, from the ELF flags."),
        ("functions", guess),
        ("mesa", guess),
        ("pal-3", guess),
    ] {
        let options = Options::default();
        let choice = read_file(fixture(file), &options).unwrap().target(&options).unwrap();
        assert!(choice.to_string().ends_with(ending), "{file}: {choice}");
    }
}

#[test]
fn damaged_metadata_leaves_the_code_to_tell() {
    let mut file = fixture("pal");
    let key = b"amdpal.pipelines";
    let start = file.windows(key.len()).position(|window| window == key).unwrap();
    // Arrays within arrays, deeper than any metadata.
    file[start + key.len()..][..200].fill(0x91);
    assert!(sizes(file, &Options::default()).contains(&("branch_amdgpu_ls_64".into(), true)));
}
