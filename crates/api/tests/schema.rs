//! The packages' types are made from `bindings/records.schema.json`, so it must follow the records.
#![cfg(feature = "schema")]

/// `cargo xtask generate` brings it up to date.
#[test]
fn the_stored_schema_is_that_of_the_records() {
    let schema = format!("{:#}\n", gfxlens_api::request::schema().as_value());
    expect_test::expect_file!["../../../bindings/records.schema.json"].assert_eq(&schema);
}
