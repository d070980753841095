//! The JSON Schema of a record.

use super::{Detail, Explained, Keys, Record};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::borrow::Cow;

/// An instruction's record with its explanation.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct ExplainedRecord<'a> {
    #[serde(flatten)]
    plain: Keys<'a>,
    #[serde(flatten)]
    explained: Explained,
}

impl Record<'_> {
    /// Adds the schema of a record with this detail to the generator's definitions, and refers to it.
    pub fn schema(detail: Detail, generator: &mut SchemaGenerator) -> Schema {
        match detail {
            Detail::Plain => generator.subschema_for::<Keys>(),
            Detail::Explained => generator.subschema_for::<ExplainedRecord>(),
        }
    }
}

/// That of a plain record.
impl JsonSchema for Record<'_> {
    fn schema_name() -> Cow<'static, str> {
        Keys::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Keys::json_schema(generator)
    }
}
