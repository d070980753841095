//! The records of `--lanes`.

use crate::{Detail, Illustration, Illustrator, Record};
use gfxlens_analysis::Function;
use gfxlens_exec::{ByteMap, LaneMap, Matrix, Origin, Refusal};
use gfxlens_input::{Input, TargetChoice};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

/// An instruction's record, with the keys for its pictures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LanesRecord<'a> {
    /// The keys of `--json`.
    #[serde(flatten)]
    pub record: Record<'a>,
    /// What can be drawn, or why nothing can.
    #[serde(flatten, serialize_with = "illustration_keys")]
    #[cfg_attr(feature = "schema", schemars(with = "PictureKeys<'a>"))]
    pub illustration: Result<Illustration, Refusal>,
}

impl<'a> LanesRecord<'a> {
    /// One for each record of an input that has been [split](Input::split_into_functions).
    pub fn all(
        input: &'a Input,
        choice: &TargetChoice,
        illustrator: Illustrator,
    ) -> impl Iterator<Item = LanesRecord<'a>> + use<'a> {
        let mut functions = input.bodies().zip(Function::all(input, choice.target)).peekable();
        crate::records(&input.as_part(), choice, Detail::Plain).map(move |record| {
            let illustration = record.location().and_then(|(region, address)| {
                while functions.next_if(|(regions, _)| regions.end <= region).is_some() {}
                let (_, function) = functions.peek()?;
                Some(illustrator.illustrate(function, function.step_at(address)?))
            });
            LanesRecord {
                record,
                illustration: illustration.unwrap_or(Ok(Illustration::default())),
            }
        })
    }
}

fn illustration_keys<S: Serializer>(
    illustration: &Result<Illustration, Refusal>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match illustration {
        Ok(illustration) => PictureKeys::of(illustration),
        Err(refusal) => PictureKeys { no_picture: Some(refusal.to_string()), ..Default::default() },
    }
    .serialize(serializer)
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PictureKeys<'a> {
    /// Why nothing can be drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_picture: Option<String>,
    /// For each lane, the lane that it reads, or null where it is masked or has no source.
    #[serde(skip_serializing_if = "Option::is_none")]
    lanes: Option<Vec<Option<u8>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lane_maps: Vec<LaneMapRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    byte_map: Option<&'a ByteMap>,
    /// For each matrix by its name, each place of each element.
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<IndexMap<&'a str, Vec<PlaceRecord>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layouts: Option<IndexMap<&'a str, LayoutRecord<'a>>>,
    /// How long a matrix product takes, or null where AMD does not publish that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("x-nullable" = true)))]
    cycles: Option<Option<u64>>,
    /// The registers that choose its lanes or bytes, and whose values are not known.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unknown_selectors: &'a [String],
}

impl<'a> PictureKeys<'a> {
    fn of(Illustration { pictures, cycles }: &'a Illustration) -> PictureKeys<'a> {
        // There null means that a lane has no source, so it cannot also stand for one that is not known.
        let known = pictures.lanes.first().filter(|map| !map.origins.contains(&Origin::Unknown));
        let matrices = pictures.product.as_ref().map(|product| &product.matrices[..]);
        PictureKeys {
            no_picture: None,
            lanes: known.map(|map| map.origins.iter().map(|origin| origin.lane()).collect()),
            lane_maps: pictures.lanes.iter().map(LaneMapRecord::of).collect(),
            byte_map: pictures.bytes.as_ref(),
            matrix: matrices.map(|matrices| by_name(matrices, PlaceRecord::all)),
            layouts: matrices.map(|matrices| by_name(matrices, LayoutRecord::of)),
            cycles: matrices.map(|_| *cycles),
            unknown_selectors: &pictures.unknown_selectors,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LaneMapRecord<'a> {
    source: &'a str,
    destination: &'a str,
    origins: Vec<OriginRecord>,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum OriginRecord {
    Lane(u8),
    Other(&'static str),
}

impl<'a> LaneMapRecord<'a> {
    fn of(map: &'a LaneMap) -> LaneMapRecord<'a> {
        let origins = map.origins.iter().map(|origin| match origin.lane() {
            Some(lane) => OriginRecord::Lane(lane),
            None => OriginRecord::Other(origin.name()),
        });
        let (source, destination) = (&map.source, &map.destination);
        LaneMapRecord { source, destination, origins: origins.collect() }
    }
}

fn by_name<'a, T>(matrices: &'a [Matrix], of: fn(&'a Matrix) -> T) -> IndexMap<&'a str, T> {
    matrices.iter().map(|matrix| (&matrix.name[..], of(matrix))).collect()
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PlaceRecord {
    block: u8,
    row: u8,
    column: u8,
    register: u8,
    lane: u8,
    bits: [u8; 2],
}

impl PlaceRecord {
    fn all(matrix: &Matrix) -> Vec<PlaceRecord> {
        let records = matrix.places.iter().map(|place| PlaceRecord {
            block: place.block,
            row: place.row,
            column: place.column,
            register: place.register,
            lane: place.lane,
            bits: matrix.bits(place),
        });
        records.collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LayoutRecord<'a> {
    operand: &'a str,
    element: &'a str,
    blocks: u8,
    rows: u8,
    columns: u8,
    formula: &'a [String],
}

impl<'a> LayoutRecord<'a> {
    fn of(matrix: &'a Matrix) -> LayoutRecord<'a> {
        let Matrix { ref operand, ref element, blocks, rows, columns, ref formula, .. } = *matrix;
        LayoutRecord { operand, element, blocks, rows, columns, formula }
    }
}
