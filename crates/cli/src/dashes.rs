//! Respells arguments from the manner of LLVM's tools to that of clap.

use clap::{Arg, Command};
use std::ffi::OsString;

/// Gives every option of more than one letter two dashes, as in `--mcpu=x` for `-mcpu=x`. So one
/// that is not ours is refused by its name, and never read as a cluster of short flags.
pub fn respell(arguments: impl Iterator<Item = OsString>, command: &Command) -> Vec<OsString> {
    let (mut respelled, mut arguments) = (Vec::new(), arguments.fuse());
    respelled.extend(arguments.next());
    while let Some(argument) = arguments.next() {
        if argument == "--" {
            respelled.push(argument);
            respelled.extend(arguments);
            break;
        }
        // As with a compiler, a folder may follow -I directly.
        let text = argument.to_str().filter(|text| *text == "-I" || !text.starts_with("-I"));
        let Some((name, value)) = text.and_then(split_option) else {
            respelled.push(argument);
            continue;
        };
        let dashes = if name.chars().count() == 1 { "-" } else { "--" };
        let bare = OsString::from([dashes, name].concat());
        let option = find(command, name);
        // Where the value may be left out, what follows may be another option.
        let needs_value =
            option.and_then(Arg::get_num_args).is_none_or(|count| count.min_values() > 0);
        match (option.map(|option| option.get_action().takes_values()), value) {
            (Some(true), None) if needs_value => {
                respelled.extend([bare].into_iter().chain(arguments.next()))
            }
            (_, None) | (Some(false), Some("" | "1" | "true" | "True" | "TRUE")) => {
                respelled.push(bare);
            }
            (Some(false), Some("0" | "false" | "False" | "FALSE")) => {
                respelled.retain(|earlier| *earlier != bare);
            }
            (_, Some(value)) => respelled.push(format!("{dashes}{name}={value}").into()),
        }
    }
    respelled
}

/// The name of an option, and what follows its `=`.
fn split_option(argument: &str) -> Option<(&str, Option<&str>)> {
    let option = argument.strip_prefix("--").or_else(|| argument.strip_prefix('-'))?;
    let (name, value) = option.split_once('=').map_or((option, None), |(a, b)| (a, Some(b)));
    (!name.is_empty()).then_some((name, value))
}

fn find<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|option| {
        option.get_long() == Some(name) || option.get_short().is_some_and(|c| name.chars().eq([c]))
    })
}
