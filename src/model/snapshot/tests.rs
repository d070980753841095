use super::*;
use crate::link;

const SELECT: &str = "01050002";
const NOP: &str = "0x00,0x00,0x80,0xbf";

fn settled(mut snapshot: Snapshot) -> Snapshot {
    while let Some(job) = snapshot.source.pending.clone() {
        snapshot = snapshot.with_outcome(job.run(snapshot.source.bytes().to_vec()));
    }
    snapshot
}

fn open(fragment: &str) -> Snapshot {
    let opened = link::read(fragment, None);
    assert_eq!(opened.problems, [""; 0], "{fragment}");
    settled(opened.snapshot)
}

fn reloaded(snapshot: &Snapshot) -> Snapshot {
    open(&link::write(snapshot).fragment)
}

fn pasted(text: &str) -> Snapshot {
    settled(open("").with_text(text.into(), Edit::Replacement))
}

/// Puts `new` in the place of the first `old`, which the user has selected.
fn retyped(snapshot: &Snapshot, old: &str, new: &str) -> Snapshot {
    let start = snapshot.source.text.find(old).expect(old);
    let text = snapshot.source.text.replacen(old, new, 1);
    let edit = snapshot.source.edit_to(&text, start..start + old.len());
    settled(snapshot.with_text(text, edit))
}

fn adjusted(snapshot: &Snapshot, address: Option<u64>, skip: Option<usize>) -> Snapshot {
    settled(snapshot.with_adjustments(Adjustments { address, skip, ..snapshot.source.adjustments }))
}

fn cancelled(snapshot: &Snapshot) -> Snapshot {
    snapshot.with_outcome(Outcome::new(Err("you cancelled")))
}

fn file_opened_on(before: &Snapshot, name: &str) -> Snapshot {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/input/tests/fixtures/");
    let bytes = std::fs::read([folder, name].concat()).unwrap();
    let outcome = before.file_job().run(bytes.clone());
    before.with_file(name.into(), bytes.into(), outcome).unwrap()
}

/// For each region, whether it is listed in wave64.
fn waves(Snapshot { source, target, .. }: &Snapshot) -> Vec<bool> {
    source.code.regions().iter().map(|each| each.target(*target).has(Attribute::WAVE64)).collect()
}

fn in_wave64(snapshot: &Snapshot, is_on: bool) -> Snapshot {
    settled(snapshot.with_mode(Mode::Wave64, is_on))
}

fn on(snapshot: &Snapshot, cpu: &str) -> Snapshot {
    let cpu = gfxlens_decoder::Cpu::from_name(cpu).unwrap();
    settled(snapshot.with_target(Some(crate::model::target::with_cpu(snapshot.target, cpu))))
}

#[test]
fn a_wave64_file_can_be_shown_in_wave32() {
    let file = file_opened_on(&open(""), "gfx1030-wave64.hsaco");
    let switched = in_wave64(&file, false);
    for snapshot in [&switched, &adjusted(&switched, Some(0x100), None), &on(&switched, "gfx1031")]
    {
        assert!(!waves(snapshot).contains(&true));
    }
    let round_trip = on(&on(&file, "gfx900"), "gfx1030");
    for snapshot in
        [&file, &in_wave64(&switched, true), &settled(switched.with_target(None)), &round_trip]
    {
        assert!(!waves(snapshot).contains(&false));
    }
}

#[test]
fn each_function_keeps_its_wave_size_until_that_is_overruled() {
    let file = file_opened_on(&open(""), "mixed-waves.hsaco");
    let own = waves(&file);
    assert!(own.contains(&true) && own.contains(&false));
    for (region, &is_wave64) in own.iter().enumerate() {
        let selected = Snapshot { selection: file.source.code.start_of(region), ..file.clone() };
        let switched = in_wave64(&selected, !is_wave64);
        assert_eq!(waves(&switched)[region], !is_wave64);
        assert_eq!(waves(&adjusted(&switched, Some(0), None)), waves(&switched));
        assert_eq!(waves(&in_wave64(&switched, is_wave64)), own);
    }
    assert_eq!(waves(&on(&file, file.target.cpu().name())), own);
}

#[test]
fn a_bundle_takes_the_chosen_cpu_but_keeps_its_own_wave_size() {
    let bundle = file_opened_on(&open("cpu=gfx1100&attr=+wavefrontsize64"), "plain.hipfb");
    assert_eq!(bundle.target.cpu().name(), "gfx1100");
    assert!(!waves(&bundle).contains(&true));
}

#[test]
fn the_modes_of_a_link_s_regions_can_be_switched_and_shared() {
    let link = open(&format!("cpu=gfx1200&attr.1=+wavefrontsize64,-real-true16&hex={SELECT}"));
    let switched = in_wave64(&link, false).with_mode(Mode::True16, true);
    for snapshot in [&switched, &reloaded(&switched), &retyped(&switched, "", " ")] {
        assert_eq!(snapshot.source.code.target_at(0, snapshot.target), link.target);
    }
    assert_eq!(waves(&in_wave64(&reloaded(&switched), true)), [true]);
}

const HEADER: &str = "# A dump of the wave that hung, with a header longer than all of its code\n";

#[test]
fn a_new_paste_drops_the_start_address_and_offset_whatever_it_shares_with_the_old() {
    let body = "bf800000 bf800001\nbf800002 bfb00000";
    let text = [HEADER, body].concat();
    let old = adjusted(&pasted(&text), Some(0x100), Some(4));
    for (selected, new) in [
        (&*text, text.replace("bf800002", "060a0501")),
        (&*text, text.replace("0002", "0003")),
        (&*text, text.clone()),
        (body, body.replace("bfb00000", "060a0501")),
        ("bf800000", "060a0501 bf800000".into()),
    ] {
        let next = retyped(&old, selected, &new);
        assert_eq!(next.source.adjustments, Adjustments::default(), "{new}");
    }
    for (selected, new) in [("bfb00000", "060a0501 bfb00000"), ("A", "a"), ("\n", "\n\n\n")] {
        assert_eq!(retyped(&old, selected, new).source.adjustments, old.source.adjustments);
    }
}

fn kernel(auto: &str) -> Snapshot {
    let descriptor = "00".repeat(64);
    open(&format!(
        "cpu=gfx950&auto={auto}&addr=0x1600&hex=000080bf010080bf&kd={descriptor}&labels=0x0:main\
         &addr.2=0x1608&hex.2=020080bf000081bf&labels.2=0x0:loop,0x4:done&pc=0x160c"
    ))
}

/// The CPU, each label and PC with its address, and `kd` for a descriptor.
fn landmarks(snapshot: &Snapshot) -> String {
    let mut words = vec![snapshot.target.cpu().name().to_owned()];
    for region in snapshot.source.code.regions() {
        words.extend(region.descriptor().map(|_| "kd".into()));
        let place = |offset: usize| region.address() + offset as u64;
        words.extend(region.labels().iter().map(|l| format!("{}@{:x}", l.name, place(l.offset))));
    }
    words.extend(snapshot.source.code.pcs.iter().map(|pc| format!("pc@{pc:x}")));
    words.join(" ")
}

const KERNEL: &str = "gfx950 kd main@1600 loop@1608 done@160c pc@160c";

#[test]
fn a_shared_kernel_stays_whole_when_it_is_adjusted() {
    for link in [kernel("named"), kernel("guess")] {
        let (moved, cut) = (adjusted(&link, Some(0x100), None), adjusted(&link, None, Some(4)));
        for (snapshot, expected) in [
            (&moved, "gfx950 kd main@100 loop@108 done@10c pc@10c"),
            (&cut, "gfx950 loop@1608 done@160c pc@160c"),
            (&adjusted(&moved, None, None), KERNEL),
            (&adjusted(&cut, None, None), KERNEL),
            (&adjusted(&reloaded(&cut), None, None), "gfx950 loop@1608 done@160c pc@160c"),
        ] {
            assert_eq!((&*landmarks(snapshot), snapshot.basis), (expected, link.basis));
            assert_eq!(landmarks(&reloaded(snapshot)), expected);
        }
    }
}

#[test]
fn a_shared_kernel_stays_whole_when_its_text_is_edited() {
    for link in [kernel("named"), kernel("guess")] {
        for (old, new, expected) in [
            ("", " ", KERNEL),
            ("\n", " # a remark\n", KERNEL),
            ("0x01", "0x07", KERNEL),
            ("\n", &format!("\n{NOP}\n"), "gfx950 kd main@1600 loop@160c done@1610 pc@1610"),
            ("0x01,0x00,0x80,0xbf\n", "", "gfx950 kd main@1600 loop@1604 done@1608 pc@1608"),
        ] {
            let edited = retyped(&link, old, new);
            assert_eq!((&*landmarks(&edited), edited.basis), (expected, link.basis), "{new}");
            assert_eq!(landmarks(&reloaded(&edited)), expected);
        }
        let commented = retyped(&link, "\n0x00,0x00,0x81", "\n#0x00,0x00,0x81");
        assert_eq!(landmarks(&retyped(&commented, "#", "")), KERNEL);
        assert_eq!(
            landmarks(&retyped(&link, "", "# -mcpu=gfx900\n")),
            KERNEL.replace("950", "900")
        );
        let replaced = retyped(&link, &link.source.text, "bfb00000");
        assert_eq!(landmarks(&replaced), "gfx1200");
    }
}

#[test]
fn a_text_with_addresses_of_its_own_keeps_the_link_s_descriptor_and_wave_size() {
    let link = open(&format!(
        "cpu=gfx1100&addr=0x100&attr.1=+wavefrontsize64&hex={SELECT}&kd={}&labels=0x0:main\
         &text=0000000000000100%20%3Cmain%3E:%0A000000000100:%2002000501",
        "00".repeat(64)
    ));
    let renamed = retyped(&link, "n>", "n2>");
    assert_eq!((&*landmarks(&renamed), waves(&renamed)), ("gfx1100 kd main2@100", vec![true]));
}

#[test]
fn a_space_changes_no_guess_that_a_link_made() {
    for link in ["hex=000081bf", "hex=000081bf&text=s_endpgm"] {
        let link = open(&format!("cpu=gfx803&auto=guess&{link}"));
        let spaced = retyped(&link, "", " ");
        assert_eq!((spaced.target, &spaced.source.code), (link.target, &link.source.code));
    }
}

#[test]
fn cancel_changes_no_target_whether_the_text_is_then_read_or_reloaded() {
    let read_again = |from: &Snapshot| settled(from.with_adjustments(from.source.adjustments));
    let long = format!("# -mcpu=gfx950\n{}", "bf810000\n".repeat(10_000));
    let unread = |text: &str| open("").with_text(text.into(), Edit::Replacement);
    let link = "cpu=gfx803&auto=guess&hex=000081bf&text=s_endpgm";
    for before in [
        unread(&long),
        unread(&long[15..]),
        unread("v_mac_f32 v0, v1, v2"),
        pasted(&long),
        kernel("named"),
        kernel("guess"),
        link::read(link, None).snapshot,
    ] {
        let (expected, stopped) = (settled(before.clone()), cancelled(&before));
        for after in [read_again(&stopped), reloaded(&stopped)] {
            assert_eq!((after.target, after.basis), (expected.target, expected.basis));
            assert!(after.source.code == expected.source.code);
        }
    }
}

#[test]
fn new_input_opens_on_its_pc_unless_a_link_says_otherwise() {
    let dump = "   0x1000: 0xbf800000\n   0x1004: 0xbf800001\n=> 0x1008: 0xbfb00000\n";
    let long = format!("{dump}{}", "# and so on\n".repeat(10_000));
    for text in [dump, &long] {
        let opened = pasted(text);
        assert_eq!(opened.selection, 8);
        let moved = Snapshot { selection: 0, ..opened };
        assert_eq!(retyped(&moved, "\n", " \n").selection, 0);
        assert_eq!(reloaded(&moved).selection, 0);
        let reopened = |fragment: &str| settled(link::read(fragment, Some(text.into())).snapshot);
        assert_eq!(reopened(&link::write_bare(&moved)).selection, 0);
        assert_eq!(reopened("cpu=gfx1200").selection, 8);
    }
}

fn dwords(snapshot: &Snapshot) -> String {
    crate::model::hex::dwords(&snapshot.source.code.bytes().collect::<Vec<_>>())
}

#[test]
fn a_listing_can_be_read_for_its_bytes_or_its_text_and_a_link_keeps_the_choice() {
    let text = "# -mcpu=gfx1200\ns_nop 0 // 000000001000: BF800000\ns_nop 1 // 000000001004: BF800001\n\
                s_nop 2 // 000000001008: BF800007";
    let mut snapshot = pasted(text);
    let readings = snapshot.source.readings();
    for (reading, last) in [(readings.last(), "bf800002"), (readings.first(), "bf800007")] {
        snapshot =
            settled(snapshot.with_adjustments(snapshot.source.adjustments_for(*reading.unwrap())));
        for each in [&snapshot, &reloaded(&snapshot), &retyped(&snapshot, "\n", "\n\n\n")] {
            assert_eq!(dwords(each), format!("bf800000 bf800001 {last}"));
            assert_eq!(Some(&each.source.read.input.reading()), reading);
            assert_eq!(each.source.readings().last(), readings.last());
        }
    }
}

#[test]
fn each_array_of_a_text_opens_on_its_own_target_and_a_link_keeps_the_choice() {
    let first =
        "static const uint32_t trap_gfx9_hex[] = {\n\t0xbf800000, 0xbf8c0070,\n\t0xbf810000,\n};\n";
    let second = "static const uint32_t trap_gfx11_hex[] = {\n\t0xbf800001, 0xbf89fc07,\n\t0xbfb00000,\n};\n";
    for padding in [0, 10_000] {
        let opened = pasted(&[first, second, &"// more\n".repeat(padding)].concat());
        assert_eq!((opened.source.arrays().len(), opened.source.open_object()), (2, Some(0)));
        assert!(landmarks(&opened).starts_with("gfx9"));
        let chosen = settled(opened.with_object(1));
        for each in
            [&chosen, &reloaded(&chosen), &retyped(&chosen, "", " "), &on(&chosen, "gfx1101")]
        {
            assert_eq!(dwords(each), "bf800001 bf89fc07 bfb00000");
            assert_eq!((each.source.open_object(), &landmarks(each)[..5]), (Some(1), "gfx11"));
        }
        assert_eq!(landmarks(&settled(reloaded(&chosen).with_object(0))), landmarks(&opened));
        assert_eq!(dwords(&retyped(&chosen, first, "")), dwords(&chosen));
    }
}
