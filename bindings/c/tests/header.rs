//! The stored header must be the one that cbindgen makes. `cargo xtask generate` brings it up to date.

use std::path::Path;

#[test]
fn the_stored_header_is_that_of_the_source() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    expect_test::expect_file!["../include/gfxlens.h"].assert_eq(str::from_utf8(&header).unwrap());
}
