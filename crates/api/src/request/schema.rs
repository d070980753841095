//! The JSON Schema of the records, from which the packages' types are made.

use crate::{Detail, FindingRecord, LanesRecord, Record, RunRecord, StatsRecord};
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, RestrictFormats};
use schemars::{Schema, json_schema};
use serde_json::Value;

/// A schema that any record of any [`Mode`](super::Mode) fits, with a definition for each kind.
pub fn schema() -> Schema {
    let settings = SchemaSettings::draft07().for_serialize();
    let mut generator = settings
        .with_transform(RecursiveTransform(drop_nulls))
        // Formats such as `uint8` are not in the standard.
        .with_transform(RestrictFormats::default())
        .into_generator();
    let records = [
        Record::schema(Detail::Plain, &mut generator),
        Record::schema(Detail::Explained, &mut generator),
        generator.subschema_for::<FindingRecord>(),
        generator.subschema_for::<StatsRecord>(),
        generator.subschema_for::<LanesRecord>(),
        generator.subschema_for::<RunRecord>(),
    ];
    json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": "AnyRecord",
        "anyOf": records,
        "definitions": generator.take_definitions(true),
    })
}

/// A key that is left out when it is `None` is never null, though schemars says that it may be.
/// The few that can be both are marked `x-nullable`.
fn drop_nulls(object: &mut Schema) {
    let required = object.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let properties = object.get_mut("properties").and_then(Value::as_object_mut);
    for (key, property) in properties.into_iter().flatten() {
        if required.contains(&key[..].into()) || property.get("x-nullable").is_some() {
            continue;
        }
        if let Some(Value::Array(types)) = property.get_mut("type") {
            types.retain(|name| name != "null");
            if let [only] = &types[..] {
                property["type"] = only.clone();
            }
        }
        if let Some(Value::Array(choices)) = property.get_mut("anyOf") {
            choices.retain(|choice| choice["type"] != "null");
        }
    }
}
