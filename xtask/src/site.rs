//! Builds and serves the playground with Trunk.

use crate::setup;
use crate::shell::{self, Shell, announce};
use anyhow::Result;
use std::{fs, process::Command};

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The port to listen on
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Open the page in the default browser
    #[arg(long)]
    open: bool,
    /// Optimise the code: a faster page, and much slower rebuilds
    #[arg(long)]
    release: bool,
}

pub fn serve(shell: &mut Shell, options: &ServeOptions) -> Result<()> {
    prepare(shell, options.release)?;
    announce(&format!("Building the playground, to serve at http://127.0.0.1:{}/", options.port));
    // A folder of its own keeps development builds out of the site that people publish.
    let mut trunk = trunk(shell, "serve --dist target/serve");
    trunk.args(["--port", &options.port.to_string()]);
    trunk.args(options.open.then_some("--open")).args(options.release.then_some("--release"));
    shell::run(&mut trunk)
}

pub fn dist(shell: &mut Shell) -> Result<()> {
    prepare(shell, true)?;
    announce("Building the site into dist/");
    shell::run(&mut trunk(shell, "build --release"))?;

    let archive = concat!("target/gfxlens-site-", env!("CARGO_PKG_VERSION"), ".tar.gz");
    announce(&format!("Packing it as {archive}"));
    fs::create_dir_all(shell::root().join("target"))?;
    shell::run(
        &mut shell.command(&format!("tar -czf {archive} LICENSE-APACHE LICENSE-MIT -C dist .")),
    )
}

/// Installs all that a build of the page needs.
fn prepare(shell: &mut Shell, is_release: bool) -> Result<()> {
    setup::wasm_target(shell)?;
    // Offline, Trunk keeps cargo offline too.
    shell::run(&mut shell.command("cargo fetch"))?;
    setup::trunk(shell)?;
    if is_release {
        setup::wasm_opt(shell)?;
    }
    setup::wasm_bindgen(shell)
}

fn trunk(shell: &Shell, arguments: &str) -> Command {
    let mut command = shell.command(&format!("trunk {arguments}"));
    // Otherwise Trunk downloads tools of its own choosing.
    command.env("TRUNK_OFFLINE", "true").env("TRUNK_SKIP_VERSION_CHECK", "true");
    // Trunk reads this as a boolean, and refuses the customary `NO_COLOR=1`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        command.env("NO_COLOR", "true");
    } else {
        command.env_remove("NO_COLOR");
    }
    command
}
