use crate::{MIB, allocating, holding, last_notice, options};
use gfxlens_input::{Error, Input, MAX_REPEATED_BYTES, assemble};

fn assembled(text: &str) -> Input {
    assemble(text, &options()).unwrap()
}

#[test]
fn filling_and_padding_past_the_limit_are_refused_unexpanded() {
    for directive in [
        ".fill 0x1000001, 4, 1",
        ".fill 0x7fffffffffffffff, 8",
        ".space 0x4000001",
        ".zero 1 << 62",
        ".skip 1 << 32, 1",
        ".p2align 27",
        ".p2alignl 31, 0",
        ".balign 1 << 31, 0",
    ] {
        let refusal = allocating(MIB, || assemble(&format!("s_nop 0\n{directive}"), &options()));
        assert!(matches!(refusal, Err(Error::TooManyRepeats { line: 2, .. })), "{directive}");
    }
}

#[test]
fn fills_count_together() {
    let text = ".space 40 << 20\n".repeat(100);
    let refusal = allocating(2 * MAX_REPEATED_BYTES as u64, || assemble(&text, &options()));
    assert!(matches!(refusal, Err(Error::TooManyRepeats { line: 2, .. })));
}

#[test]
fn a_fill_of_no_size_costs_nothing_however_often() {
    let input = allocating(MIB, || assembled(".fill 0x7fffffffffffffff, 0\ns_endpgm"));
    assert_eq!((input.regions()[0].bytes().len(), input.notices()), (4, &[][..]));
}

#[test]
fn an_alignment_past_the_limit_is_a_mistake() {
    for text in [".p2align 32", ".p2align -1", ".balign 1 << 32"] {
        let input = allocating(MIB, || assembled(text));
        assert!(last_notice(&input).ends_with("a power of 2 below 2^32"), "{text}");
    }
}

#[test]
fn an_expression_past_the_limit_of_depth_is_a_mistake() {
    let nested = |depth| format!(".long {}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(assembled(&nested(63)).regions()[0].bytes(), [1, 0, 0, 0]);
    let chain = |link: &str| format!(".long {}1", link.repeat(500));
    for text in [nested(64), nested(1000), chain("-"), chain("~!"), chain("1||1&&1==1+1|1*(")] {
        let input = allocating(3 * MIB, || assembled(&text));
        assert!(last_notice(&input).ends_with("nested too deeply"), "{}", &text[..20]);
    }
}

#[test]
fn a_statement_past_the_limit_of_tokens_is_a_mistake() {
    for start in ["s_nop ", ".long ", "size = "] {
        let text = format!("{start}{}1", "1+".repeat(500_000));
        let input = holding(5 * text.len() as u64, || assembled(&text));
        assert!(last_notice(&input).contains("too long"), "{start}: {}", last_notice(&input));
    }
}

#[test]
fn assembling_stops_at_the_limit_of_errors() {
    let text = "s_nop oops oops\n".repeat(100_000) + "s_endpgm";
    let input = allocating(20 * MIB, || assembled(&text));
    assert!(input.regions().is_empty());
    assert!(last_notice(&input).starts_with("line 1000,"));
    assert!(last_notice(&input).ends_with("assembling stopped here, after 1000 errors"));
}

#[test]
fn a_chain_of_definitions_costs_the_same_for_each_link() {
    let chain: String = (0..10_000).map(|n| format!("n{n} = n{} + 1\n", n + 1)).collect();
    let text = format!(".long n0\n{chain}n10000 = 0");
    let input = allocating(40 * MIB, || assembled(&text));
    assert_eq!(input.regions()[0].bytes(), 10_000_u32.to_le_bytes());
}

#[test]
fn sizes_that_never_settle_are_refused() {
    // The number takes two bytes if it takes one, and one if it takes two.
    let refusal = allocating(MIB, || assemble("a: .uleb128 129 - (b - a)\nb:", &options()));
    assert!(refusal.unwrap_err().to_string().contains("depend on each other"));
}

#[test]
fn a_repeat_past_the_limit_is_refused_unexpanded() {
    let long = format!(".rept 100000\ns_nop {}1\n.endr", "0+".repeat(500));
    for (text, limit) in [
        (".rept 4000001\ns_nop 0\n.endr", "4000000 expanded lines"),
        (".rept 2\n.rept 1 << 62\ns_nop 0\n.endr\n.endr", "4000000 expanded lines"),
        (&long, "64 MiB of expanded text"),
        (".macro m\nm\n.endm\nm", "100 expansions within each other"),
    ] {
        let refusal = allocating(MIB, || assemble(text, &options())).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!(" passes the limit of {limit}")), "{refusal}");
    }
    assert_eq!(allocating(MIB, || assembled(".rept 1 << 62\n.endr")).notices(), []);
}

#[test]
fn a_limit_that_lies_ahead_is_found_before_the_lines_are_assembled() {
    let text = ".rept 200000\nv_add_f32 v0, v1, v2\n.endr\n.macro m\nm\n.endm\nm";
    // The assembler's own tables do not count.
    let tables = allocation_counter::measure(|| drop(assembled("s_nop 0"))).bytes_max;
    assert!(holding(tables + MIB / 4, || assemble(text, &options())).is_err());
}

#[test]
fn an_argument_that_grows_stops_at_the_limit() {
    let text =
        format!(".macro m a:vararg\nm {}\n.endm\nm {}", "\\a".repeat(10_000), "1".repeat(100_000));
    let refusal = holding(260 * MIB, || assemble(&text, &options())).unwrap_err();
    assert_eq!(refusal.to_string(), "line 4 passes the limit of 64 MiB of expanded text");
}

#[test]
fn data_outside_code_takes_no_memory() {
    let input = allocating(MIB, || assembled(".bss\n.zero 1 << 40\n.text\ns_endpgm"));
    assert_eq!((input.regions().len(), input.notices()), (1, &[][..]));
}

#[test]
fn symbols_past_the_limit_are_refused() {
    let text = "1:\n".repeat(3_000_000);
    let refusal = holding(48 * MIB, || assemble(&text, &options())).unwrap_err();
    assert_eq!(refusal.to_string(), "line 1000001 passes the limit of 1000000 symbols");
}

#[test]
fn runs_of_data_past_the_limit_are_refused() {
    let text = ".long 0\ns_endpgm\n".repeat(400_000);
    let refusal = holding(12 * MIB, || assemble(&text, &options())).unwrap_err();
    assert!(refusal.to_string().starts_with("line 200002 passes the limit of 100000 runs of data"));
}

/// Checks the most that assembling holds for each of many like parts, beside the code's own bytes.
/// The counter takes a buffer that grows for two, so this is up to half more than is ever touched.
#[track_caller]
fn assert_holds_for_each(most: u64, part: impl Fn(usize) -> String) {
    // Just short of a power of two, so that buffers are nearly full.
    const COUNT: usize = 4000;
    let mut options = options();
    options.compact_labels = true;
    let peak_of = |count| {
        let text = (0..count).map(&part).collect::<String>() + "s_branch end\nend: s_endpgm";
        let mut size = 0;
        let measured = allocation_counter::measure(|| {
            let input = assemble(&text, &options).unwrap();
            assert_eq!(input.notices(), []);
            size = input.as_part().total_size;
        });
        measured.bytes_max - size as u64
    };
    let each = (peak_of(2 * COUNT) - peak_of(COUNT)) / COUNT as u64;
    assert!(each <= most, "it held {each} bytes for each, which is over {most}");
}

#[test]
fn an_instruction_takes_a_few_bytes() {
    assert_holds_for_each(4, |_| "v_nop\n".into());
}

#[test]
fn notes_that_repeat_are_kept_once() {
    assert_holds_for_each(7, |_| "v_add_f32 v0, v1, s2\n".into());
}

#[test]
fn a_label_takes_little_more_than_its_name() {
    assert_holds_for_each(22, |index| format!(".LBB{index:05}:\n"));
}

#[test]
fn the_name_of_a_constant_is_not_copied() {
    assert_holds_for_each(38, |index| format!(".set a_kernel_with_a_long_name_{index}.size, 1\n"));
}

#[test]
fn a_fill_is_held_once() {
    let text = "s_branch next\nnext: .fill 1 << 21, 4, 0x04030201";
    let input = holding(9 * MIB, || assembled(text));
    assert!(input.regions()[0].bytes()[4..] == [1, 2, 3, 4].repeat(1 << 21));
}
