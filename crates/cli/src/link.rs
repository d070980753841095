//! `--link`: the address of the page, opened on the input.

use crate::args::Args;
use crate::output::Output;
use crate::reader::for_each_input;
use crate::source::{Source, refusal};
use crate::status::{Failure, Status};
use crate::terminal::{self, escaped};
use gfxlens_api::link::{CHAT_LENGTH, MAX_LENGTH, Omission, Shown, Written, to_input};
use gfxlens_input::{Form, Input, Options, read_text, text_of};
use std::io::Write;

/// The site of the release that this is, or else where `cargo xtask serve` has it.
pub const DEFAULT_SITE: &str = match option_env!("GFXLENS_SITE") {
    Some(site) if !site.is_empty() => site,
    _ => "http://127.0.0.1:8080/",
};

pub fn link(
    source: Source,
    site: &str,
    args: &Args,
    output: &mut Output,
) -> Result<Status, Failure> {
    let (name, mut options) = (source.name.clone(), args.options_for(&source));
    let text = text_of(&source.bytes).ok().flatten().map(String::from);
    // With --symbol or --object, the user has asked for no more than a part.
    let text = text.filter(|_| options.symbol.is_none() && args.object.is_none());
    let reading = options.clone();
    options.form = args.assembles().then_some(Form::Assembly);
    for_each_input(source, args, reading, output, |part, notes, output| {
        let (input, choice) = (part.input, &part.input.target(&options)?);
        if input.regions().is_empty() {
            return Ok(());
        }
        notes.on_target(input, choice, output)?;
        let text = text.as_deref().filter(|text| !needs_files(text, input, &options));
        let text = text.map(|text| (text, &options));
        let Written { fragment, omission } = to_input(Shown { input, choice, text });
        if omission == Some(Omission::Code) {
            let cause = format!(
                "its code does not fit in a link of {MAX_LENGTH} characters; choose a function with --symbol"
            );
            return Err(refusal(&name, cause));
        }
        let link = format!("{site}#{fragment}");
        let holds = match (text, omission) {
            (Some(_), None) => "all of the text",
            (Some(_), Some(_)) => "the code, but has no room for the text around it",
            (None, _) => "the code and its names",
        };
        let length = match link.len() {
            ..=CHAT_LENGTH => String::new(),
            length => {
                format!(" It has {length} characters, and some chat tools take only {CHAT_LENGTH}.")
            }
        };
        terminal::say(format_args!("{name}: note: The link holds {holds}.{length}"));
        match args.json {
            true => output.json(&serde_json::json!({ "link": link }))?,
            false => writeln!(output.buffer, "{}", escaped(&link))?,
        }
        Ok(())
    })
}

/// Whether assembly reads otherwise in the page, which has no files to include.
fn needs_files(text: &str, input: &Input, options: &Options) -> bool {
    let mut alone = options.clone();
    alone.include_path.clear();
    input.is_assembly()
        && read_text(text, &alone).is_ok_and(|other| other.notices() != input.notices())
}

/// Any fragment that it has already is dropped. A file's name here is a mistake in the order of the arguments.
pub fn site(text: &str) -> Result<String, &'static str> {
    let site = text.split('#').next().unwrap_or_default();
    match site.starts_with("http://") || site.starts_with("https://") {
        true => Ok(site.into()),
        false => Err("the page's address starts with http:// or https://; give FILE before --link"),
    }
}
