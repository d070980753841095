//! Knows files by their first bytes.

use crate::Error;

pub(super) const BUNDLE_MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

/// The files that are, or may hold, code objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Elf,
    Bundle,
    CompressedBundle,
    OffloadBinary,
}

const EXTRACT: &str = "extract its code with `llvm-objcopy -O binary --only-section=.text`";
const UNBUNDLE: &str = "take a code object out with `clang-offload-bundler --unbundle`";
const COMPILE: &str = "compile it to machine code first";
const UNPACK: &str = "unpack it first";
const NO_CODE: &str = "it holds no AMD GPU code";

/// Their first bytes, what they are, and what to do in a build that does not open them.
const CONTAINERS: [(&[u8], Container, &str, &str); 4] = [
    (b"\x7fELF", Container::Elf, "an ELF file", EXTRACT),
    (BUNDLE_MAGIC, Container::Bundle, "a clang offload bundle", UNBUNDLE),
    (b"CCOB", Container::CompressedBundle, "a compressed clang offload bundle", UNBUNDLE),
    (b"\x10\xff\x10\xad", Container::OffloadBinary, "an LLVM offload binary", UNPACK),
];

/// Files that would decode as nonsense: their first bytes, what they are, and what to do.
const FOREIGN: [(&[u8], &str, &str); 20] = [
    (b"BC\xc0\xde", "LLVM bitcode", COMPILE),
    (b"\xde\xc0\x17\x0b", "LLVM bitcode", COMPILE),
    (b"\x03\x02\x23\x07", "a SPIR-V module", COMPILE),
    (b"DXBC", "a DirectX shader", COMPILE),
    (b"!<arch>\n", "a static library", "take its objects out with `llvm-ar x`"),
    (b"!<thin>\n", "a thin static library", "open the objects that it names"),
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"\x1f\x8b\x08\x00", "a gzip file", UNPACK),
    (b"\x1f\x8b\x08\x08", "a gzip file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd file", UNPACK),
    (b"\xfd7zXZ\0", "an xz file", UNPACK),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    (b"\x50\xed\x55\xba", "a CUDA fat binary", NO_CODE),
    (b"\xcf\xfa\xed\xfe", "a Mach-O file", NO_CODE),
    (b"\0asm\x01\0\0\0", "a WebAssembly module", NO_CODE),
    (b"\x89PNG", "a PNG image", NO_CODE),
    (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image", NO_CODE),
    (b"GIF89a", "a GIF image", NO_CODE),
    (b"%PDF-", "a PDF document", NO_CODE),
    (b"B00P", "a Radeon GPU Profiler capture", "export a pipeline's ELF file from it"),
];

pub(super) fn container(file: &[u8]) -> Option<Container> {
    CONTAINERS.iter().find(|row| file.starts_with(row.0)).map(|row| row.1)
}

/// What the file is and what to do about it, if it is of a kind that this build does not open.
pub(super) fn foreign(file: &[u8]) -> Option<(&'static str, &'static str)> {
    if is_portable_executable(file) {
        let advice =
            "if it has HIP code, open what `llvm-objcopy --dump-section=.hip_fat=OUT` gives";
        return Some(("a Windows executable or library", advice));
    }
    if file.get(257..262) == Some(b"ustar") && file[..257].contains(&0) && container(file).is_none()
    {
        return Some(("a tar archive", UNPACK));
    }
    let closed = CONTAINERS.iter().filter(|_| !cfg!(feature = "containers"));
    let mut rows = closed.map(|&(magic, _, kind, advice)| (magic, kind, advice)).chain(FOREIGN);
    rows.find(|row| file.starts_with(row.0)).map(|(_, kind, advice)| (kind, advice))
}

pub(super) fn refuse_foreign(file: &[u8]) -> Result<(), Error> {
    foreign(file).map_or(Ok(()), |(kind, advice)| Err(Error::UnsupportedFile { kind, advice }))
}

/// `MZ` alone can start an instruction, so this follows it to the signature.
fn is_portable_executable(file: &[u8]) -> bool {
    let header = || file.get(u32::from_le_bytes(*file.get(0x3c..)?.first_chunk()?) as usize..);
    file.starts_with(b"MZ") && header().is_some_and(|header| header.starts_with(b"PE\0\0"))
}
