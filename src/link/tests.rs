mod checks;
mod hostile;
mod released;

use super::{MAX_LENGTH, Omission, write};
use crate::model::code::MachineCode;
use crate::model::target::Basis;
use crate::model::{Snapshot, source::Adjustments, source::Source, target::default_target};
use checks::read;
use gfxlens_input::{ByteOrder, Label, Region};

const ADD: [u8; 4] = [0x01, 0x05, 0x0a, 0x06];

fn typed(text: &str) -> Snapshot {
    let chosen = Some(default_target());
    Snapshot::new(Source::of_text(text.into(), Adjustments::default(), chosen), chosen, 0)
}

fn open(fragment: &str) -> Snapshot {
    let opened = read(fragment, None);
    assert_eq!(opened.problems, [""; 0], "{fragment}");
    opened.snapshot
}

fn bytes(snapshot: &Snapshot) -> Vec<u8> {
    snapshot.source.code.bytes().collect()
}

#[test]
fn the_plain_case_is_written_plainly() {
    let fragment = "cpu=gfx1200&attr=+wavefrontsize64&hex=01050a40";
    assert_eq!(write(&open(fragment)).fragment, fragment);
    assert_eq!(write(&typed("0x01,0x05,0x0a,0x06\n")).fragment, "cpu=gfx1200&hex=01050a06");
    assert_eq!(write(&typed("060a0501")).fragment, "cpu=gfx1200&hex=01050a06&as=dwords");
    assert_eq!(write(&typed("")).fragment, "cpu=gfx1200");
}

#[test]
fn any_text_comes_back_as_it_was_typed() {
    for text in [
        "01 05 0a 06\n00 00 b0 bf",
        "01050a060000b0bf",
        "01 05 0a",
        "0x060A0501,\t0xBFB00000\n\n",
        "060a0501 oops bfb00000",
        "# only a comment",
        "top: v_add_f32 v5, v1, s2 ; sum\n.long 0xffffffff\ns_oops\ns_branch top\nend:",
        "s_oops 1",
        "01 05 0a 06 // 100% <b>a+b</b> &hex=00 #π %41 🙂.",
    ] {
        let snapshot = typed(text);
        let fragment = write(&snapshot).fragment;
        assert!(fragment.bytes().all(|c| c.is_ascii_graphic() && !b"#<>\"()".contains(&c)));
        assert!(fragment.ends_with(|c: char| c.is_ascii_alphanumeric()), "{fragment}");
        assert_eq!(open(&fragment), snapshot, "{fragment}");
    }
}

#[test]
fn assembly_is_assembled_again_for_another_target() {
    let gfx900 = open("cpu=gfx900").chosen();
    for keys in ["asm=a:s_endpgm", "hex=0000b0bf&text=a:s_endpgm", "hex=0000b0bf&asm=a:s_endpgm"] {
        let snapshot = open(&format!("cpu=gfx1200&{keys}"));
        assert_eq!(
            bytes(&settled(snapshot.with_target(gfx900))),
            [0x00, 0x00, 0x81, 0xbf],
            "{keys}"
        );
    }
    // Data alone would be read as hex, so its link keeps the key.
    let data = open("cpu=gfx1200&asm=.long%201%2B2");
    assert_eq!(bytes(&data), [3, 0, 0, 0]);
    assert_eq!(open(&write(&data).fragment), data);
}

#[test]
fn the_chosen_reading_and_the_selection_come_back() {
    let (byte_order, address, skip) = (Some(ByteOrder::Memory), Some(0x100), Some(4));
    let adjustments = Adjustments { byte_order, address, skip, ..Adjustments::default() };
    let adjusted = typed("01050a06 01050a06 0000b0bf").with_adjustments(adjustments);
    let snapshot = Snapshot { selection: 4, ..adjusted };
    assert_eq!(open(&write(&snapshot).fragment), snapshot);
}

#[test]
fn regions_keep_their_addresses_labels_and_attributes() {
    let fragment = "cpu=gfx1201&addr=0x1000&hex=01050a060000b0bf&labels=0x0:main,0x4:a%2Cb%3A%26c\
        &addr.2=0xffff800000002000&attr.2=+wavefrontsize64&hex.2=01050a06&pc=0x1004&sel=0x8";
    let first = Region::new(0x1000, [ADD, [0x00, 0x00, 0xb0, 0xbf]].concat())
        .with_labels(vec![Label::new(0, "main"), Label::new(4, "a,b:&c")]);
    let second =
        Region::new(0xffff_8000_0000_2000, ADD.into()).with_attributes("+wavefrontsize64".into());
    let snapshot = open(fragment);
    assert_eq!(*snapshot.source.code, MachineCode::new(vec![first, second], vec![0x1004]));
    assert_eq!(write(&snapshot).fragment, fragment);
}

#[test]
fn links_that_passed_through_other_tools_open_the_same() {
    let clean = open("#cpu=gfx1200&attr=+wavefrontsize64,+real-true16&hex=01050a06");
    for fragment in [
        "cpu=gfx1200&attr=%2Bwavefrontsize64%2C%2Breal-true16&hex=01050A06",
        "cpu=gfx1200&attr=%20wavefrontsize64,%20real-true16&hex=0105%0A0a06",
        "cpu=gfx1200&amp;attr=+wavefrontsize64,+real-true16&amp;hex=01050a06",
        "hex.1=01050a06&cpu=gfx1200&view=later&as=later&&flag&attr=+real-true16,+wavefrontsize64",
    ] {
        assert_eq!(open(fragment), clean, "{fragment}");
    }
}

#[test]
fn damage_is_named_and_the_sound_part_is_kept() {
    for (fragment, kept, message) in [
        ("hex=01050a060", 4, "half a byte"),
        ("hex=01050a06).", 4, "“).” at digit 9"),
        ("hex=01050a060z00", 4, "“0z00” at digit 9"),
        ("hex=0%ff", 0, "at digit 1"),
        ("cpu=gfx9999&hex=01050a06", 4, "\"gfx9999\"; the nearest name is gfx9"),
        ("hex=01050a06&sel=first", 4, "its sel, “first”"),
        ("hex=01050a06&addr=0x10000000000000000", 4, "its addr"),
        ("hex=01050a06&kd=0000", 4, "not a whole descriptor"),
        ("hex=01050a06&lead=0x100", 4, "its lead"),
        ("hex=01050a06&pc=0x0,x", 4, "its pc"),
        ("hex=01050a06&order=odd", 4, "not a byte order"),
        ("hex=01050a06&labels=0x4:past", 4, "“0x4:past”"),
        ("hex=01050a06&text=01%2005%2", 4, "does not read as its bytes"),
        ("cpu=gfx1200&omitted=code", 0, "too long"),
        ("hex=01050a06", 4, "names no target"),
        ("%%%", 0, "no target and no code"),
    ] {
        let opened = read(fragment, None);
        assert_eq!(bytes(&opened.snapshot), ADD[..kept], "{fragment}");
        assert!(opened.problems.concat().contains(message), "{fragment}: {:?}", opened.problems);
    }
}

#[test]
fn a_link_cut_anywhere_opens_on_a_prefix_of_its_code() {
    let snapshot = typed("060a0501 // π\nbfb00000");
    let fragment = write(&snapshot).fragment;
    for end in 0..fragment.len() {
        let opened = read(&fragment[..end], None);
        assert!(bytes(&snapshot).starts_with(&bytes(&opened.snapshot)), "{}", &fragment[..end]);
    }
}

/// Lines of dwords that hardly compress, each with a comment of `comment_words` more.
fn noise(lines: u32, comment_words: usize) -> String {
    let mut state = 1_u64;
    let mut word = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        format!("{:08x}", state >> 32)
    };
    let line =
        |_| format!("0x{} #x{}\n", word(), (0..comment_words).map(|_| word()).collect::<String>());
    (0..lines).map(line).collect()
}

#[test]
fn a_long_link_is_compressed() {
    let snapshot = Snapshot { selection: 8, ..typed(&"060a0501 // an addition\n".repeat(500)) };
    let fragment = write(&snapshot).fragment;
    assert!(fragment.contains("&sel=0x8&zlen=") && fragment.len() < 400, "{fragment}");
    let opened = read(&fragment, None);
    assert!(opened.snapshot == snapshot && opened.problems.is_empty());
}

#[test]
fn a_damaged_compressed_link_never_gives_other_code() {
    let snapshot = typed(&noise(300, 0));
    let fragment = write(&snapshot).fragment;
    let start = fragment.find("z=").unwrap() + 4;
    for at in (start..fragment.len() - 4).step_by(37) {
        let cut = read(&fragment[..at], None);
        assert!(bytes(&snapshot).starts_with(&bytes(&cut.snapshot)), "cut at {at}");
        assert!(cut.problems[0].contains("cut short"), "{:?}", cut.problems);

        let other = if fragment[at..].starts_with('A') { "B" } else { "A" };
        let changed = read(&[&fragment[..at], other, &fragment[at + 1..]].concat(), None);
        assert!(bytes(&changed.snapshot).is_empty() && !changed.problems.is_empty(), "at {at}");
    }
    assert!(!bytes(&read(&fragment[..fragment.len() / 2], None).snapshot).is_empty());
}

#[test]
fn a_link_with_no_room_drops_the_text_before_the_code() {
    for (dwords, comment_words, omission) in
        [(1000, 200, Omission::Text), (180_000, 0, Omission::Code)]
    {
        let snapshot = Snapshot { selection: 8, ..typed(&noise(dwords, comment_words)) };
        let dwords = dwords as usize;
        let written = write(&snapshot);
        assert_eq!(written.omission, Some(omission));
        assert!(written.fragment.len() <= MAX_LENGTH);

        let shared = read(&written.fragment, None).snapshot;
        assert_eq!(bytes(&shared).len(), if omission == Omission::Text { dwords * 4 } else { 0 });
        let reloaded = read(&written.fragment, Some(snapshot.source.text.clone()));
        assert!(reloaded.problems.is_empty() && reloaded.snapshot == snapshot);
    }
}

#[test]
fn a_link_s_bytes_show_before_its_assembly_is_assembled() {
    let link = "cpu=gfx1200&auto=guess&hex=0000b0bf&from=0x1&text=end:%20s_endpgm";
    let waiting = super::read(link, None).snapshot;
    assert!(waiting.source.awaits_text_of_link());
    assert_eq!(bytes(&waiting), [0x00, 0x00, 0xb0, 0xbf]);

    let done = open(link);
    assert!(done.source.lists_its_assembly() && !done.source.has_code_of_link());
    assert_eq!(
        (done.target, done.basis, &done.view),
        (waiting.target, waiting.basis, &waiting.view)
    );

    let changed = read(&link.replace("s_endpgm", "s_nop%200"), None);
    assert_eq!(bytes(&changed.snapshot), bytes(&waiting));
    assert!(changed.problems[0].contains("does not read as its bytes"));
}

fn settled(mut snapshot: Snapshot) -> Snapshot {
    while let Some(job) = snapshot.source.pending.clone() {
        snapshot = snapshot.with_outcome(job.run(snapshot.source.bytes().to_vec()));
    }
    snapshot
}

#[test]
fn a_target_gives_the_same_whether_it_is_chosen_before_a_link_s_text_is_read_or_after() {
    let gfx900 = Some(gfxlens_decoder::Target::parse("gfx900", "").unwrap().0);
    for (link, expected) in [
        ("cpu=gfx1200&hex=0000b0bf&text=s_endpgm", &[0x00, 0x00, 0x81, 0xbf][..]),
        ("cpu=gfx1200&asm=s_endpgm", &[0x00, 0x00, 0x81, 0xbf]),
        ("cpu=gfx1200&hex=01050a06&text=s_endpgm", &ADD),
    ] {
        let early = settled(super::read(link, None).snapshot.with_target(gfx900));
        assert_eq!(bytes(&early), expected);
        assert!(early == settled(read(link, None).snapshot.with_target(gfx900)), "{link}");
    }
}

#[test]
fn a_link_s_bytes_outlast_a_cancelled_reading_of_its_text() {
    let waiting = super::read("cpu=gfx1200&hex=01050a06&text=s_endpgm", None).snapshot;
    let cancelled = waiting.with_outcome(crate::model::job::Outcome::new(Err("cancelled")));
    let again = settled(cancelled.with_adjustments(cancelled.source.adjustments));
    assert_eq!([bytes(&cancelled), bytes(&again)], [ADD; 2]);
    assert!(super::disagreement(&again.source).is_some());
}

#[test]
fn a_link_to_assembly_keeps_its_guess_and_owns_up_to_having_no_target() {
    assert_eq!(open("cpu=gfx900&auto=guess&text=s_endpgm").target.cpu().name(), "gfx900");
    assert!(read("asm=s_endpgm", None).problems[0].contains("names no target"));
}

#[test]
fn what_a_file_knew_of_a_kernel_comes_back() {
    let fragment = "cpu=gfx1200&view=kernel&hex=01050a060000b0bf&meta=kernarg:c,vspills:0,group:40:1:1\
        &args=0:8:global_buffer:float%2A:a%3Ab,8:4&notes=0:rel:f%40rel32%40lo,0:src:a.hip%3A12,4:1900:f";
    let snapshot = open(fragment);
    let region = &snapshot.source.code.regions()[0];
    let metadata = region.metadata().unwrap();
    assert_eq!((metadata.argument_bytes, metadata.workgroup_size), (Some(12), Some([64, 1, 1])));
    let argument = &metadata.arguments[0];
    assert_eq!([&argument.name, &argument.type_name], ["a:b", "float*"]);
    assert_eq!(write(&snapshot).fragment, fragment);
    for damage in ["notes=8:src:a", "notes=4:src:a,0:src:b", "args=x", "meta=vgprs"] {
        let opened = read(&format!("cpu=gfx1200&hex=01050a060000b0bf&{damage}"), None);
        assert_eq!((opened.problems.len(), bytes(&opened.snapshot).len()), (1, 8), "{damage}");
    }
}

#[test]
fn a_run_comes_back_with_its_settings_and_its_step() {
    let fragment = "cpu=gfx1200&view=run&hex=01050a06&run=selection&set=v1%3D1,2;v2%403%3D0.5&step=0x0&values=hex&cases=edge";
    let snapshot = open(fragment);
    assert_eq!(snapshot.view.run.settings, ["v1=1,2", "v2@3=0.5"]);
    assert_eq!((snapshot.view.run.step, snapshot.view.run.is_of_selection), (Some(0), true));
    assert_eq!(write(&snapshot).fragment, fragment);
}

#[test]
fn the_command_s_link_opens_on_the_code_that_it_read() {
    use gfxlens_api::link::{Shown, to_input};
    use gfxlens_input::{Options, read_file};
    let (plain, mut moved) =
        (Options::default(), Options::default().with_byte_order(Some(ByteOrder::Memory)));
    (moved.address, moved.skip, moved.mcpu) = (Some(0x4000), Some(4), Some("gfx900".into()));
    let inputs: [(&[u8], &Options); 5] = [
        (include_bytes!("../../crates/input/tests/fixtures/names.hsaco"), &plain),
        (include_bytes!("../../crates/dump/tests/fixtures/umr.txt"), &plain),
        (b"top: v_add_f32 v5, v1, v2 ; a & b\r\ns_branch top\r\n", &plain),
        (b"060a0501 bfb00000", &plain),
        (b"000080bf 01050a02 000081bf", &moved),
    ];
    for (file, options) in inputs {
        let input = read_file(file, options).unwrap();
        let (choice, text) = (input.target(options).unwrap(), str::from_utf8(file).ok());
        let written = to_input(Shown {
            input: &input,
            choice: &choice,
            text: text.map(|text| (text, options)),
        });
        let opened = checks::read(&written.fragment, None);
        assert_eq!((written.omission, opened.problems), (None, Vec::new()));
        let Snapshot { source, target, basis, selection, .. } = opened.snapshot;
        assert_eq!((target, basis), (choice.target, Basis::of(&choice.origin)));
        let facts = |region: &Region| {
            (region.address(), region.bytes().to_vec(), region.metadata().cloned())
        };
        assert!(source.code.regions().iter().map(facts).eq(input.regions().iter().map(facts)));
        assert_eq!(selection, source.code.opening_offset());
        assert!(text.is_none_or(|text| source.text == text.replace('\r', "")));
    }
}
