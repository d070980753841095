//! The C package: an archive that works wherever it is unpacked.

use super::readme::Readme;
use super::{Build, VERSION, empty_folder};
use crate::setup;
use crate::shell::{self, Shell, announce};
use anyhow::Result;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "bindings/c";
const NAME: &str = concat!("gfxlens-c-", env!("CARGO_PKG_VERSION"));
/// Raise it when a struct's layout or a function's signature changes.
const ABI_VERSION: u32 = 0;

/// Each file of the checkout that goes in as it is, and its place in the archive.
const COPIES: [(&str, &str); 5] = [
    ("bindings/c/include/gfxlens.h", "include/gfxlens.h"),
    ("bindings/c/README.md", "README.md"),
    ("bindings/records.schema.json", "share/gfxlens/records.schema.json"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
];
/// Each file that is made from a template in `package/`, and its folder in the archive.
const TEMPLATES: [(&str, &str); 4] = [
    ("gfxlens.pc", "lib/pkgconfig"),
    ("gfxlens-static.pc", "lib/pkgconfig"),
    ("gfxlens-config.cmake", "lib/cmake/gfxlens"),
    ("gfxlens-config-version.cmake", "lib/cmake/gfxlens"),
];

pub fn build(shell: &mut Shell, build: Build, output: &Path) -> Result<PathBuf> {
    announce("Building the C package");
    let staging = empty_folder("c-package")?;
    let prefix = staging.join(NAME);
    for folder in ["include", "lib/pkgconfig", "lib/cmake/gfxlens", "share/gfxlens"] {
        fs::create_dir_all(prefix.join(folder))?;
    }
    let system_libraries = build_libraries(shell, build, &prefix.join("lib"))?;
    for (source, place) in COPIES {
        fs::copy(shell::root().join(source), prefix.join(place))?;
    }
    for (name, folder) in TEMPLATES {
        let template = shell::root().join(format!("{FOLDER}/package/{name}.in"));
        let text = fs::read_to_string(template)?
            .replace("@VERSION@", VERSION)
            .replace("@SHARED_LIBRARY@", &shared_library())
            .replace("@SYSTEM_LIBRARIES@", system_libraries.trim());
        fs::write(prefix.join(folder).join(name), text)?;
    }
    let archive = output.join(format!("{NAME}.tar.gz"));
    shell::run(shell.command("tar -czf").arg(&archive).arg(NAME).current_dir(staging))?;
    Ok(archive)
}

/// Puts both libraries in `lib`, and gives the linker's options for what the static one needs.
fn build_libraries(shell: &Shell, build: Build, lib: &Path) -> Result<String> {
    let (profile, folder) = match build {
        Build::Quick => ("dev", "debug"),
        Build::Optimised => ("release", "release"),
    };
    let (built, shared) = (shell::target_directory()?.join(folder), shared_library());
    let needs = built.join("libgfxlens_c.needs");
    let own_name = if cfg!(target_os = "macos") { "-install_name,@rpath/" } else { "-soname," };
    let mut cargo = shell.command(&format!(
        "cargo rustc --locked -p gfxlens-c --profile {profile} --crate-type staticlib,cdylib \
         -- -Cstrip=symbols -Clink-arg=-Wl,{own_name}{shared}"
    ));
    shell::run(cargo.arg(format!("--print=native-static-libs={}", needs.display())))?;

    fs::copy(built.join("libgfxlens_c.a"), lib.join("libgfxlens.a"))?;
    fs::copy(built.join(format!("libgfxlens_c.{DLL_EXTENSION}")), lib.join(&shared))?;
    let link = format!("ln -s {shared} libgfxlens.{DLL_EXTENSION}");
    shell::run(shell.command(&link).current_dir(lib))?;
    Ok(fs::read_to_string(needs)?)
}

/// The name by which a program asks for the shared library as it starts.
fn shared_library() -> String {
    match DLL_EXTENSION {
        "so" => format!("libgfxlens.so.{ABI_VERSION}"),
        other => format!("libgfxlens.{ABI_VERSION}.{other}"),
    }
}

/// Unpacks the archive in an empty folder, and builds the example and the tests against it in each way.
pub fn test(shell: &mut Shell, archive: &Path, project: &Path) -> Result<()> {
    setup::cmake(shell)?;
    setup::pkg_config(shell)?;
    announce("Testing the unpacked C package");
    let (prefix, readme) = (project.join(NAME), Readme::of(FOLDER)?);
    let command = |line: &str| {
        let mut command = shell.command(line);
        command.current_dir(project).env("CMAKE_PREFIX_PATH", &prefix);
        command.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
        command
    };
    let program = |name: &str| shell.program(&project.join(name));
    shell::run(command("tar -xzf").arg(archive))?;
    readme.save("c", &project.join("example.c"))?;
    readme.save("cmake", &project.join("CMakeLists.txt"))?;
    fs::copy(shell::root().join(FOLDER).join("tests/interface.c"), project.join("interface.c"))?;

    for package in ["gfxlens", "gfxlens-static"] {
        let flags = shell::output(&mut command(&format!("pkg-config --cflags --libs {package}")))?;
        // A static program gets no path, so it would fail if it needed the shared library.
        let path = (package == "gfxlens").then(|| format!("-Wl,-rpath,{}/lib", prefix.display()));
        for name in ["example", "interface"] {
            let cc = format!("cc -std=c99 -Wall -Wextra -pedantic -Werror {name}.c -o {name}");
            shell::run(command(&cc).args(flags.split_whitespace()).args(&path))?;
        }
        readme.expect_output(&mut program("example"))?;
        shell::run(&mut program("interface"))?;
    }

    shell::output(&mut command("cmake -B build"))?;
    shell::output(&mut command("cmake --build build"))?;
    readme.expect_output(&mut program("build/example"))?;
    fs::remove_file(prefix.join("lib").join(shared_library()))?;
    readme.expect_output(&mut program("build/example-static"))
}
