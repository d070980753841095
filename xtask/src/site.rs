//! Builds and serves the playground with Trunk, and prepares a release of it.

use crate::setup;
use crate::shell::{self, Shell, announce};
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, path::Path, process::Command};

/// Within the target directory.
const LINKED_MODULE: &str = "wasm32-unknown-unknown/wasm-release/gfxlens-playground.wasm";

/// The passes that are left out make a module smaller, but larger once it is compressed.
const OPTIMISE: &str = "wasm-opt -Oz --strip-producers --strip-target-features \
    --skip-pass=memory-packing --skip-pass=local-cse --skip-pass=merge-similar-functions \
    --one-caller-inline-max-function-size=20 --reorder-functions-by-name";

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
    prepare(shell)?;
    announce(&format!("Building the playground, to serve at http://127.0.0.1:{}/", options.port));
    // A folder of its own keeps development builds out of the site that people publish.
    let mut trunk = trunk(shell, "serve --dist target/serve");
    trunk.args(["--port", &options.port.to_string()]);
    trunk.args(options.open.then_some("--open")).args(options.release.then_some("--release"));
    shell::run(&mut trunk)
}

pub fn dist(shell: &mut Shell) -> Result<()> {
    prepare(shell)?;
    setup::wasm_opt(shell)?;
    announce("Building the site into dist/");
    shell::run(&mut trunk(shell, "build --release"))?;
    announce("Splitting and optimising its module");
    split_module(shell, &shell::root().join("dist"))?;

    let archive = concat!("target/gfxlens-site-", env!("CARGO_PKG_VERSION"), ".tar.gz");
    announce(&format!("Packing it as {archive}"));
    fs::create_dir_all(shell::root().join("target"))?;
    shell::run(
        &mut shell.command(&format!("tar -czf {archive} LICENSE-APACHE LICENSE-MIT -C dist .")),
    )
}

/// Installs all that a build of the page needs.
fn prepare(shell: &mut Shell) -> Result<()> {
    setup::wasm_target(shell)?;
    // Offline, Trunk keeps cargo offline too.
    shell::run(&mut shell.command("cargo fetch"))?;
    setup::trunk(shell)?;
    setup::wasm_bindgen(shell)
}

/// Puts a core and an extension in the place of Trunk's one module.
fn split_module(shell: &Shell, site: &Path) -> Result<()> {
    let mut names =
        fs::read_dir(site)?.filter_map(|file| file.ok()?.file_name().into_string().ok());
    let whole = names.find(|name| name.ends_with(".wasm")).context("Trunk made no module")?;
    let parts = ["core", "extension"].map(|name| site.join(name).with_extension("wasm"));
    let mut split = shell.command("cargo run --quiet --package gfxlens-split --");
    let glue = site.join(whole.replace("_bg.wasm", ".js"));
    let linked = shell::target_directory()?.join(LINKED_MODULE);
    shell::run(split.arg(linked).arg(site.join(&whole)).arg(glue).args(&parts))?;
    fs::remove_file(site.join(&whole))?;

    // The parts only work together, so they share a hash.
    let mut hasher = DefaultHasher::new();
    for part in &parts {
        shell::run(shell.command(OPTIMISE).arg(part).arg("-o").arg(part))?;
        fs::read(part)?.hash(&mut hasher);
    }
    let hashed = ["core", "extension"].map(|name| format!("{name}-{:016x}.wasm", hasher.finish()));
    for (part, name) in parts.iter().zip(&hashed) {
        fs::rename(part, site.join(name))?;
    }

    let [core, extension] = hashed;
    let page = fs::read_to_string(site.join("index.html"))?.replace(&whole, &core);
    ensure!(page.contains(" data-wasm="), "index.html has no boot script");
    let page =
        page.replace(" data-wasm=", &format!(" data-extension=\"./{extension}\" data-wasm="));
    Ok(fs::write(site.join("index.html"), page)?)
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
