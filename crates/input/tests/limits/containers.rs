use crate::{KIB, MIB, allocating, holding, options};
use gfxlens_input::{Error, File, MAX_UNPACKED_BYTES, read_file};
use md5::{Digest, Md5};

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const ZLIB: u8 = 0;
const ZSTD: u8 = 1;

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u64).to_le_bytes()).collect()
}

/// A bundle of `count` entries of `size` bytes, which start `step` apart in `contents`.
fn bundle(count: usize, size: usize, step: usize, contents: &[u8]) -> Vec<u8> {
    let start = MAGIC.len() + 8 + 24 * count;
    let entries = (0..count).flat_map(|index| words(&[start + step * index, size, 0]));
    [MAGIC, &words(&[count]), &entries.collect::<Vec<u8>>(), contents].concat()
}

fn compressed(method: u8, declared: usize, stream: &[u8]) -> Vec<u8> {
    [b"CCOB", &[3, 0, method, 0][..], &words(&[32 + stream.len(), declared, 0]), stream].concat()
}

/// A zstd frame of `blocks` times 128 KiB of zeros, whose window is 2 to the `window` bytes.
fn zstd_zeros(window: u8, blocks: usize) -> Vec<u8> {
    let header = [0x28, 0xb5, 0x2f, 0xfd, 0, (window - 10) << 3];
    [&header[..], &[0x02, 0x00, 0x10, 0].repeat(blocks - 1), &[0x03, 0x00, 0x10, 0]].concat()
}

/// A section's header. Its name is the first of the names.
fn section(kind: usize, flags: usize, (offset, size): (usize, usize), link: usize) -> Vec<u8> {
    words(&[kind << 32, flags, 0, 64 + offset, size, link, 1, 24])
}

/// An ELF object whose `sections` follow the null one. The first of them holds the names.
fn elf(machine: usize, contents: &[u8], sections: &[Vec<u8>]) -> Vec<u8> {
    const GFX1100: usize = 0x41;
    let (kind, table) = (1 | machine << 16 | 1 << 32, 64 + contents.len());
    let counts = 64 << 16 | (1 + sections.len()) << 32 | 1 << 48;
    let header = words(&[0, kind, 0, 0, table, GFX1100 | 64 << 32, counts]);
    [b"\x7fELF\x02\x01\x01\0", &header[..], contents, &[0; 64], &sections.concat()].concat()
}

const AMDGPU: usize = 224;
const X86_64: usize = 62;
const PROGBITS: usize = 1;
const SYMTAB: usize = 2;
const STRTAB: usize = 3;
const EXECUTABLE: usize = 6;

#[track_caller]
fn assert_refused(most: u64, file: Vec<u8>, message: &str) {
    let refusal =
        allocating(most, || read_file(file, &options()).map(drop)).unwrap_err().to_string();
    assert!(refusal.contains(message), "{refusal:?} lacks {message:?}");
}

#[test]
fn a_header_that_declares_too_much_is_refused_before_unpacking() {
    let file = compressed(ZSTD, MAX_UNPACKED_BYTES + 1, &zstd_zeros(20, 20_000));
    assert_eq!(allocating(KIB, || File::open(file)).err(), Some(Error::UnpackedTooLarge));
}

#[test]
fn a_header_that_declares_more_than_there_is_costs_nothing() {
    let zlib = miniz_oxide::deflate::compress_to_vec_zlib(MAGIC, 1);
    for (method, stream) in [(ZLIB, zlib), (ZSTD, zstd_zeros(31, 1))] {
        assert_refused(MIB, compressed(method, MAX_UNPACKED_BYTES, &stream), "does not unpack");
    }
}

#[test]
fn a_bomb_is_not_unpacked_past_the_size_that_it_declares() {
    let zlib = miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 4 << 20], 1);
    // A window is no reason to unpack more.
    for (method, stream) in
        [(ZLIB, zlib), (ZSTD, zstd_zeros(17, 8000)), (ZSTD, zstd_zeros(27, 8000))]
    {
        assert_refused(MIB, compressed(method, 1000, &stream), "does not unpack to the 1000 bytes");
    }
}

#[test]
fn a_bundle_is_held_once_while_it_is_unpacked() {
    let plain = bundle(1, 8 << 20, 0, &vec![1; 8 << 20]);
    // As clang packs it: the frame gives its size, and its window is all of it.
    let zstd = zrip::compress_opts(&plain, 1, &zrip::Options::default().window_log(27)).unwrap();
    let zlib = miniz_oxide::deflate::compress_to_vec_zlib(&plain, 1);
    let hash = Md5::digest(&plain);
    for (method, stream) in [(ZSTD, zstd), (ZLIB, zlib)] {
        let mut file = compressed(method, plain.len(), &stream);
        file[24..32].copy_from_slice(&hash[..8]);
        // The buffer never grows, since only asking for it at the start can fail without an abort.
        let opened = allocating(9 * MIB, || File::open(file)).unwrap();
        assert_eq!(opened.objects().len(), 1);
    }
}

/// The test runs itself again in a process that may not have the memory.
#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    const NAME: &str = "containers::running_out_of_memory_is_an_error";
    const SIZE: usize = 1 << 30;
    if std::env::var_os("GFXLENS_TEST_HAS_LITTLE_MEMORY").is_none() {
        let script =
            r#"ulimit -v 500000 && GFXLENS_TEST_HAS_LITTLE_MEMORY=1 exec "$0" --exact "$1""#;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).arg(NAME);
        let output = shell.output().unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains(" 1 passed"),
            "{output:?}"
        );
    }
    for (method, stream) in [(ZSTD, zstd_zeros(30, SIZE >> 17)), (ZLIB, vec![0; SIZE / 1000])] {
        let error = File::open(compressed(method, SIZE, &stream)).unwrap_err();
        assert!(matches!(error, Error::OutOfMemory { bytes: SIZE, .. }), "{error}");
    }
}

#[test]
fn code_objects_past_the_limit_are_refused() {
    let of = |count| bundle(count, 1, 1, &vec![1; count]);
    assert_eq!(File::open(of(100_000)).unwrap().objects().len(), 100_000);
    let file = of(400_000);
    let refusal = holding(32 * MIB, || File::open(file).map(drop)).unwrap_err().to_string();
    assert!(refusal.ends_with("more than the limit of 100000 code objects"), "{refusal}");
}

#[test]
fn a_count_of_entries_reserves_nothing() {
    assert_refused(KIB, [MAGIC, &words(&[usize::MAX])].concat(), "its list of entries");
}

#[test]
fn entries_that_overlap_are_refused() {
    let object = elf(AMDGPU, &[0], &vec![section(STRTAB, 0, (0, 1), 0); 1000]);
    assert_refused(64 * KIB, bundle(1000, object.len(), 0, &object), "its entries overlap");
}

#[test]
fn sections_of_code_that_overlap_are_refused() {
    let code = [0x00, 0x00, 0x80, 0xbf].repeat(10_000);
    let with = |count| {
        let text = vec![section(PROGBITS, EXECUTABLE, (0, code.len()), 0); count];
        elf(AMDGPU, &code, &[vec![section(STRTAB, 0, (0, 1), 0)], text].concat())
    };
    assert_eq!(read_file(with(1), &options()).unwrap().regions()[0].bytes(), code);
    assert_refused(128 * KIB, with(1000), "all of its code");
}

#[test]
fn symbols_that_share_one_long_name_are_refused() {
    let name = [&[b'a'; 40_000][..], &[0; 8]].concat();
    let with = |count| {
        let symbols = words(&[0x12 << 32 | 2 << 48, 0, 0]).repeat(count);
        let sections = [
            section(STRTAB, 0, (0, name.len()), 0),
            section(PROGBITS, EXECUTABLE, (0, 4), 0),
            section(SYMTAB, 0, (name.len(), symbols.len()), 1),
        ];
        elf(AMDGPU, &[&name[..], &symbols].concat(), &sections)
    };
    assert_eq!(read_file(with(3), &options()).unwrap().functions().count(), 3);
    assert_refused(64 * KIB, with(1000), "its symbols' names");
}

#[test]
fn a_host_s_sections_that_overlap_are_refused() {
    let contents = [&b".hip_fatbin\0"[..], &[0; 40_000]].concat();
    let fatbins = vec![section(PROGBITS, 0, (12, 40_000), 0); 1000];
    let mut sections = [vec![section(STRTAB, 0, (0, 12), 0)], fatbins].concat();
    // The table of names itself gets the empty one.
    sections[0][0] = 11;
    assert_refused(4 * KIB, elf(X86_64, &contents, &sections), "its GPU code");
}
