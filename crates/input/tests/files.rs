//! Files: text in the encodings that editors save, raw code, and what is neither.

use gfxlens_input::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES, Options, read_file, text_of};

const TEXT: &str = "# größe\r\n060a0501\u{a0}bfb00000\r\n";
const CODE: [u8; 8] = [0x01, 0x05, 0x0a, 0x06, 0x00, 0x00, 0xb0, 0xbf];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_text_and_code() {
    let marked = format!("\u{feff}{TEXT}");
    for file in [
        TEXT.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        TEXT.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(TEXT, u16::to_le_bytes),
        utf16(TEXT, u16::to_be_bytes),
    ] {
        assert_eq!(text_of(&file).unwrap().as_deref(), Some(TEXT), "{file:x?}");
        let input = read_file(&file, &Options::default()).unwrap();
        assert_eq!((input.regions()[0].bytes(), input.notices()), (&CODE[..], &[][..]));
    }
}

#[test]
fn an_empty_file_holds_no_code() {
    for file in [&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"] {
        assert_eq!(read_file(file, &Options::default()).unwrap().regions(), [], "{file:x?}");
    }
}

#[test]
fn a_stray_control_character_does_not_make_text_binary() {
    let input = read_file(b"060a0501 bfb00000\n\0", &Options::default()).unwrap();
    assert_eq!((input.regions()[0].bytes(), input.notices()[0].line()), (&CODE[..], 2));
}

#[test]
fn a_binary_file_is_raw_code() {
    let starts_like_utf16 = [0xff, 0xfe, 0x0b, 0x06, 0xdb, 0x0f, 0x49, 0x40];
    let mostly_letters = [0x41, 0x42, 0x43, 0x80];
    for file in [&CODE[..], &CODE[..4], &CODE[4..], &starts_like_utf16, &mostly_letters] {
        let input = read_file(file, &Options::default()).unwrap();
        let [region] = input.regions() else { panic!("{input:?}") };
        assert_eq!((region.address(), region.bytes(), region.line_of(0)), (0, file, None));
        assert_eq!(input.reading().to_string(), "raw bytes");
    }
}

#[test]
fn a_foreign_file_is_named_and_not_decoded() {
    let windows = [&b"MZ"[..], &[0; 0x3a], b"\x40\0\0\0PE\0\0"].concat();
    for (file, name) in [
        (&b"\x03\x02\x23\x07\0\x05\x01\0"[..], "a SPIR-V module"),
        (b"!<arch>\n/               0", "a static library"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "a gzip file"),
        (&windows, "a Windows executable or library"),
        #[cfg(not(feature = "containers"))]
        (b"\x7fELF\x02\x01\x01\x40\x03\0\0\0", "an ELF file"),
        #[cfg(not(feature = "containers"))]
        (b"__CLANG_OFFLOAD_BUNDLE__\x02\0\0\0", "a clang offload bundle"),
    ] {
        let error = read_file(file, &Options::default()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("this is {name}, ")), "{error}");
        assert_eq!(text_of(file), Err(error));
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let read = |file: Vec<u8>| read_file(file, &Options::default()).map(|i| i.regions().len());
    assert_eq!(read(vec![b'0'; MAX_TEXT_BYTES + 1]), Err(Error::TextTooLong));
    // Zeroed memory is not touched until it is read, so these cost little.
    assert_eq!(read(vec![0; MAX_TEXT_BYTES + 1]), Ok(1));
    assert_eq!(read(vec![0; MAX_FILE_BYTES + 1]), Err(Error::FileTooLarge));
}
