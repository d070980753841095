//! Each limit that the docs state, and input that is made to multiply work.
//!
//! No test is timed. What a reader allocates in all shows how far it went.

mod assembly;
#[cfg(feature = "containers")]
mod containers;
mod text;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// Runs `work`, which may allocate `most` bytes in all, whatever it frees on the way.
#[track_caller]
fn allocating<T>(most: u64, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let total = allocation_counter::measure(|| result = Some(work())).bytes_total;
    assert!(total <= most, "it allocated {total} bytes in all, which is over {most}");
    result.unwrap()
}

/// Runs `work`, which may hold `most` bytes at any one time.
#[track_caller]
fn holding<T>(most: u64, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    assert!(peak <= most, "it held {peak} bytes, which is over {most}");
    result.unwrap()
}

fn options() -> gfxlens_input::Options {
    let mut options = gfxlens_input::Options::default();
    options.mcpu = Some("gfx1100".into());
    options
}

fn last_notice(input: &gfxlens_input::Input) -> String {
    input.notices().last().map(ToString::to_string).unwrap_or_default()
}
