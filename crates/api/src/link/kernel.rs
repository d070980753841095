//! What a file knows of a region beyond its bytes, as the values of `meta`, `args` and `notes`.

use super::escape::{IN_NAME, push_escaped, unescape};
use gfxlens_input::{Annotation, AnnotationKind, Argument, KernelMetadata};

/// Each count by its name in `meta`.
fn counts(metadata: &mut KernelMetadata) -> [(&'static str, &mut Option<u32>); 9] {
    [
        ("kernarg", &mut metadata.argument_bytes),
        ("maxgroup", &mut metadata.max_workgroup_size),
        ("vgprs", &mut metadata.vgprs),
        ("agprs", &mut metadata.agprs),
        ("sgprs", &mut metadata.sgprs),
        ("vspills", &mut metadata.vgpr_spills),
        ("sspills", &mut metadata.sgpr_spills),
        ("lds", &mut metadata.lds_bytes),
        ("scratch", &mut metadata.scratch_bytes),
    ]
}

/// The values of `meta` and `args`.
pub fn write_metadata(metadata: &KernelMetadata) -> [String; 2] {
    let mut metadata = metadata.clone();
    let group = metadata.workgroup_size.map(|[x, y, z]| format!("group:{x:x}:{y:x}:{z:x}"));
    let counts =
        counts(&mut metadata).map(|(name, count)| count.map(|count| format!("{name}:{count:x}")));
    let meta: Vec<String> = counts.into_iter().chain([group]).flatten().collect();
    let argument = |Argument { name, type_name, kind, offset, size, .. }: &Argument| {
        item(format!("{offset:x}:{size:x}"), &[kind, type_name, name])
    };
    [meta.join(","), metadata.arguments.iter().map(argument).collect::<Vec<_>>().join(",")]
}

/// `None` if either is damaged.
pub fn read_metadata(meta: &str, args: &str) -> Option<KernelMetadata> {
    let mut metadata = KernelMetadata::default();
    for item in items(meta) {
        match item[..] {
            ["group", x, y, z] => metadata.workgroup_size = Some([hex(x)?, hex(y)?, hex(z)?]),
            // A count that a later release added is no damage.
            [name, value] => {
                if let Some((_, count)) =
                    counts(&mut metadata).into_iter().find(|own| own.0 == name)
                {
                    *count = Some(hex(value)?);
                }
            }
            _ => return None,
        }
    }
    for item in items(args) {
        let mut argument = Argument::default();
        let text = |index: usize| item.get(index).copied().map(unescape).unwrap_or_default();
        (argument.offset, argument.size) = (hex(item.first()?)?, hex(item.get(1)?)?);
        (argument.kind, argument.type_name, argument.name) = (text(2), text(3), text(4));
        metadata.arguments.push(argument);
    }
    Some(metadata)
}

/// The value of `notes`. Those on arguments are left out, since they follow from `args`.
pub fn write_annotations(annotations: &[Annotation]) -> String {
    let note = |Annotation { offset, kind, text, .. }: &Annotation| {
        let kind = match kind {
            AnnotationKind::Argument => return None,
            AnnotationKind::Relocation => "rel".into(),
            AnnotationKind::SourceLine => "src".into(),
            AnnotationKind::Reference(address) => format!("{address:x}"),
        };
        Some(item(format!("{offset:x}:{kind}"), &[text]))
    };
    annotations.iter().filter_map(note).collect::<Vec<_>>().join(",")
}

/// `None` if it is damaged, or has a place past the region's `size`.
pub fn read_annotations(notes: &str, size: usize) -> Option<Vec<Annotation>> {
    let annotation = |item: Vec<&str>| {
        let [offset, kind, text] = item[..] else { return None };
        let kind = match kind {
            "rel" => AnnotationKind::Relocation,
            "src" => AnnotationKind::SourceLine,
            address => AnnotationKind::Reference(u64::from_str_radix(address, 16).ok()?),
        };
        let offset = Some(hex(offset)? as usize).filter(|&offset| offset < size)?;
        Some(Annotation::new(offset, kind, unescape(text)))
    };
    items(notes)
        .map(annotation)
        .collect::<Option<Vec<_>>>()
        .filter(|all| all.is_sorted_by_key(|each| each.offset))
}

fn item(mut start: String, texts: &[&String]) -> String {
    for text in texts {
        start.push(':');
        push_escaped(&mut start, text, IN_NAME);
    }
    start.trim_end_matches(':').into()
}

fn items(list: &str) -> impl Iterator<Item = Vec<&str>> {
    list.split_terminator(',').map(|item| item.split(':').collect())
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits.strip_prefix("0x").unwrap_or(digits), 16).ok()
}
