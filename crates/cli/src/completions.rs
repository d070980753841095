//! `--completions`: a script with which a shell completes options and their values.

use crate::args::Args;
use crate::output::Output;
use crate::status::Status;
use clap::CommandFactory;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap_complete::Shell;
use gfxlens_decoder::Cpu;

/// bash splits `--mcpu=gfx` into three words, and clap's function knows only `--mcpu gfx`.
const BASH_SPELLINGS: &str = r#"
_gfxlens_any_spelling() {
    local option=$3
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $option == -[a-z][a-z]* ]] && option=-$option
    _gfxlens "$1" "$2" "$option"
}
complete -F _gfxlens_any_spelling -o bashdefault -o default gfxlens
"#;

pub fn print(shell: Shell, output: &mut Output) -> Status {
    // These options take other spellings too, such as `gfx90a:xnack+`, so only the shell has lists.
    let orders = ["memory", "halfwords", "dwords", "qwords"];
    let mut command = Args::command()
        .mut_arg("mcpu", |option| option.value_parser(PossibleValuesParser::new(cpu_names())))
        .mut_arg("byte_order", |option| option.value_parser(orders));
    clap_complete::generate(shell, &mut command, "gfxlens", &mut output.buffer);
    if shell == Shell::Bash {
        output.buffer.extend_from_slice(BASH_SPELLINGS.as_bytes());
    }
    Status::Success
}

fn cpu_names() -> impl Iterator<Item = PossibleValue> {
    Cpu::all().flat_map(|cpu| {
        let names = [cpu.name()].into_iter().chain(cpu.aliases().iter().copied());
        names.map(move |name| PossibleValue::new(name).help(cpu.family()))
    })
}
