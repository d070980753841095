use crate::{assert_assembles, assert_errors, hex, on};
use gfxlens_input::{MarkRole, Options, Severity, assemble, read_text};

#[test]
fn macros() {
    assert_assembles(&[
        (
            ".macro pair r, v=7\n.byte \\r, \\v\n.endm\npair 1\npair 2, 3\npair v=4, r=5\npair 6,",
            "0107020305040607",
        ),
        (
            ".macro m a b c=9\n.byte \\a, \\b, \\c\n.endm\nm 1 2 3\nm 1 + 2 (3 * 2)\n\
             m 4 -1, 5\nm \"1, 2\" 3",
            "01020303060903050901020309",
        ),
        (
            ".macro m first:req, rest:vararg\n.byte \\first\n.ifnb \\rest\nm \\rest\n.endif\n\
             .endm\nm 1, 2, 3 + 1",
            "010204",
        ),
        (
            ".macro op kind, mods\nv_\\kind\\()_f32 v0, v1, v2 \\mods\n.endm\nop add\n\
             op mul clamp",
            "01050006008008d501050202",
        ),
        (".macro m a, ab\n.byte \\a, \\ab, \\a\\()0\n.endm\nm 1, 2", "01020a"),
        (
            ".macro spin\nl\\@: s_branch l\\@\n.byte \\@, \\+, 0, 0\n.endm\n.macro other\n\
             .endm\nspin\nother\nspin",
            "ffffa0bf00000000ffffa0bf02010000",
        ),
        (
            ".macro maker name, n\n.macro \\name x\n.byte \\n + \\x\n.endm\n.endm\n\
             maker five, 5\nfive 1",
            "06",
        ),
        (
            ".macro down n\n.if \\n == 0\n.exitm\n.endif\n.byte \\n\ndown (\\n-1)\n.endm\ndown 3",
            "030201",
        ),
        (".macro s_trap n\n.long 9\n.endm\ns_trap 1\n.purgem s_trap\ns_trap 1", "09000000010090bf"),
        (".macro .dotted\n.byte 1\n.endmacro\nstart: .dotted", "01"),
        (".macro m a\n.byte \\a ; \\a is no code here\n.endm\nm ';' // nor here", "3b"),
        (
            ".altmacro\n.macro set n, t\nr\\n = n * 2\n.byte t\n.endm\ni = 2\n\
             set %i + 1, <1, 2>\n.noaltmacro\n.byte r3",
            "010206",
        ),
        (
            ".macro m\n1: s_branch 1f\ns_branch 1b\n1:\n.endm\nm\nm",
            "0100a0bffeffa0bf0100a0bffeffa0bf",
        ),
    ]);
}

#[test]
fn repeats() {
    assert_assembles(&[
        (".rept 3\n.byte \\+\n.endr\n.rept 0\noops\n.endr", "000102"),
        ("i = 0\n.rept 2\n.rept 2\n.byte i\ni = i + 1\n.endr\n.endr", "00010203"),
        (".irp r, s4, s6\ns_mov_b32 \\r, 0\n.endr", "800084be800086be"),
        (".irp n, 1 2,,3\n.byte \\n+0\n.endr\n.irpc d, 456\n.byte \\d\n.endr", "01020003040506"),
        (".macro m\n.rept 3\n.byte 1\n.exitm\n.endr\n.byte 2\n.endm\nm", "0102"),
    ]);
}

#[test]
fn conditions() {
    assert_assembles(&[
        (
            ".if 0\n.byte 1\n.elseif 2 > 1\n.byte 2\n.elseif 1\n.byte 3\n.else\n.byte 4\n.endif",
            "02",
        ),
        (".if 0\n.if nowhere\n.error \"no\"\n.else\noops\n.endif\n.else\n.byte 1\n.endif", "01"),
        (
            ".irp test, eq, ne, gt, ge, lt, le\n.if\\test 0\n.byte 1\n.else\n.byte 0\n.endif\n\
             .endr",
            "010000010001",
        ),
        (
            ".ifndef a\na = 1\n.endif\n.ifndef a\na = 2\n.endif\nb:\n.ifdef b\n.byte a\n\
             .endif\n.ifdef c\n.byte 9\n.endif\nc:",
            "01",
        ),
        (
            ".ifc v0 , v0\n.byte 1\n.endif\n.ifnc v0,v1\n.byte 2\n.endif\n\
             .ifeqs \"a,\", \"a,\"\n.byte 3\n.endif\n.ifb\n.byte 4\n.endif",
            "01020304",
        ),
        ("a: s_nop 0\nb:\n.IF b - a == 4\n.fill b - a, 1, 7\n.ENDIF", "000080bf07070707"),
        (".byte 1\n.end\noops", "01"),
    ]);
}

#[test]
fn a_wrong_call_or_directive_is_an_error() {
    assert_errors(&[
        (".macro m a:req\n.endm\nm", "m", "the argument \"a\" is missing"),
        (".macro m a\n.endm\nm 1, 2", "2", "too many arguments"),
        (".macro m count\n.endm\nm cont=2", "cont", "the nearest is count"),
        (".macro m a, b\n.endm\nm b=1, 2", "2", "each needs its name"),
        (".macro m a\n.endm\nm (1", "(1", "never closed"),
        (".macro m a\n.endm\nm \"1", "\"1", "never closed"),
        (".macro m a:rq\noops\n.endm", "rq", "req or vararg"),
        (".macro m\n.endm\n.macro m\noops\n.endm", "m", "already defined"),
        (".purgem m", "m", "no such macro"),
        (".rept 1 - 2\noops\n.endr", "1 - 2", "negative"),
        ("count = 1\n.if cout\noops\n.else\noops\n.endif", "cout", "did you mean count?"),
        (".if later\n.endif\nlater = 1", "later", "before it is used"),
        (".if 1\n.else if 2\n.endif", "if 2", ".elseif"),
        (".if 0\n.else\n.else\noops\n.endif", ".else", "cannot follow .else"),
        (".endif", ".endif", "no .if"),
        (".endr", ".endr", "no .rept"),
        (".exitm", ".exitm", "outside any macro"),
        (".if 1", ".if 1", "never closed with .endif"),
        ("a = 1\n.equiv a, 2", "a", "already defined"),
        (".error \"too wide\"", ".error \"too wide\"", "too wide"),
        (".include \"common.inc\"", "\"common.inc\"", "there are no files here"),
    ]);
    for (text, end) in [(".macro m\ns_nop 0", ".endm"), (".rept 2\ns_nop 0", ".endr")] {
        let message = format!("line 1, column 1: this is never closed with {end}");
        assert_eq!(on("gfx1100", text).notices()[0].to_string(), message);
    }
}

#[test]
fn a_mistake_in_an_expansion_names_its_line_and_each_call_once() {
    let text = ".macro clear r\n.rept 9\nv_mov_b32 v[\\r], 0\n.endr\n.endm\ns_nop 0\n  clear 300";
    let input = on("gfx1100", text);
    let [notice] = input.notices() else { panic!("{:?}", input.notices()) };
    assert_eq!(
        notice.to_string(),
        "line 7, column 3: gfx1100 has no v300 (at \"v[300]\" in \"v_mov_b32 v[300], 0\" \
         on line 3, reached from line 2, from line 7)"
    );
    assert_eq!(&text[notice.span()], "clear 300");
}

#[test]
fn what_a_program_says_is_a_warning() {
    let input = on("gfx1100", ".warning \"slow\"\n.print \"hello\"\ns_endpgm");
    let said = input.notices().iter().map(|each| (each.severity(), each.message()));
    assert!(said.eq([".warning: slow", ".print: hello"].map(|text| (Severity::Warning, text))));
}

#[test]
fn an_expanded_instruction_has_the_line_of_its_call_and_no_text_to_edit() {
    let text = ".macro two\ns_nop 1\nv_add_f32 v0, v1, s2\n.endm\ns_nop 0\ntwo\ns_endpgm";
    let mut options = Options::default();
    options.mark_text = true;
    let input = assemble(text, &options).unwrap();
    let addresses = [0, 4, 8, 16];
    let written = addresses.map(|at| input.statement_at(at).map(|span| &text[span]));
    assert_eq!(written, [Some("s_nop 0"), None, None, Some("s_endpgm")]);
    assert_eq!(addresses.map(|at| input.regions()[0].line_of(at as usize)), [5, 6, 6, 7].map(Some));
    assert!(input.notes_at(8)[0].contains("long form"));
    let marks = input.marks().iter().filter(|mark| mark.role == MarkRole::Code);
    assert!(marks.map(|mark| &text[mark.span.clone()]).eq(["s_nop 0", "s_endpgm"]));
}

#[test]
fn text_with_few_plain_mnemonics_is_assembly() {
    let mut options = Options::default();
    options.mcpu = Some("gfx1100".into());
    for (text, bytes) in [
        (
            ".macro w x\n.long \\x\n.endm\nw 0xbf800001\nw 0xbf800002\ns_endpgm",
            "010080bf020080bf0000b0bf",
        ),
        (".rept 2\n.long 0xbf800001\ns_nop 0\n.endr", "010080bf000080bf010080bf000080bf"),
        (".set a, 0xbf800001\n.set b, 0xbf800002\n.long b\ns_endpgm", "020080bf0000b0bf"),
    ] {
        let input = read_text(text, &options).unwrap();
        assert_eq!((input.is_assembly(), &hex(&input)[..]), (true, bytes), "{text}");
    }
    let listing = ".set a, 1\n".repeat(10) + "s_endpgm ; encoding: [0x00,0x00,0xb0,0xbf]";
    assert!(!read_text(&listing, &options).unwrap().is_assembly());
}

#[test]
fn a_misspelt_macro_is_named() {
    assert_errors(&[
        (".macro load_tile\n.endm\nload_tlie", "load_tlie", "the macro load_tile"),
        (".macro .divide\n.endm\n.devide", ".devide", "the nearest is .divide"),
    ]);
}

#[test]
fn conditions_for_the_c_preprocessor_draw_a_warning() {
    let input = crate::on("gfx1100", "#ifdef A\ns_nop 1\n#else\ns_nop 2\n#endif");
    let [notice] = input.notices() else { panic!("{:?}", input.notices()) };
    assert!(notice.line() == 5 && notice.message().contains("preprocessor"), "{notice}");
    assert_assembles(&[("# if so\n/*\n#endif\n*/\ns_nop 1", "010080bf")]);
}
