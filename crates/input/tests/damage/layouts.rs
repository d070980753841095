//! The ways in which tools print code.

use crate::program::{Program, Row};

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub name: &'static str,
    pub has_addresses: bool,
    pub has_pc: bool,
    pub write: fn(&Program) -> String,
}

const fn plain(name: &'static str, write: fn(&Program) -> String) -> Layout {
    Layout { name, has_addresses: false, has_pc: false, write }
}

const fn addressed(name: &'static str, write: fn(&Program) -> String) -> Layout {
    Layout { has_addresses: true, ..plain(name, write) }
}

const fn with_pc(name: &'static str, write: fn(&Program) -> String) -> Layout {
    Layout { has_pc: true, ..addressed(name, write) }
}

fn numbers(bytes: &[u8], size: usize, joint: &str, spell: impl Fn(u64) -> String) -> String {
    let number = |value: &[u8]| value.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    bytes.chunks(size).map(|value| spell(number(value))).collect::<Vec<_>>().join(joint)
}

fn dwords(bytes: &[u8]) -> String {
    numbers(bytes, 4, " ", |dword| format!("{dword:08X}"))
}

fn pairs(bytes: &[u8], joint: &str) -> String {
    numbers(bytes, 1, joint, |byte| format!("{byte:02x}"))
}

fn characters(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| if (32..127).contains(&byte) { char::from(byte) } else { '.' })
        .collect()
}

fn listing(program: &Program, line: impl Fn(&Row) -> String) -> String {
    program.rows().iter().map(|row| line(row) + "\n").collect()
}

/// `line` gets an address and the bytes from there.
fn dump(program: &Program, size: usize, line: impl Fn(u64, &[u8]) -> String) -> String {
    let bytes = program.bytes();
    bytes
        .chunks(size)
        .zip((program.address..).step_by(size))
        .map(|(row, at)| line(at, row) + "\n")
        .collect()
}

fn arrow(row: &Row) -> &'static str {
    if row.is_pc { "=>" } else { "  " }
}

fn pc(program: &Program) -> u64 {
    program.address + program.pc_offset()
}

fn records(program: &Program, joint: &str, record: impl Fn(&Row) -> String) -> String {
    program.rows().iter().map(record).collect::<Vec<_>>().join(joint)
}

pub const LAYOUTS: &[Layout] = &[
    addressed("objdump", |p| {
        let rows =
            listing(p, |r| format!("\t{:59}// {:012X}: {}", r.text, r.address, dwords(&r.bytes)));
        format!("Disassembly of section .text:\n\n{:016x} <main>:\n{rows}", p.address)
    }),
    addressed("objdump without bytes", |p| {
        listing(p, |r| format!("\t{:59}// {:012X}:", r.text, r.address))
    }),
    plain("llvm-mc", |p| {
        listing(p, |r| {
            format!(
                "\t{:40}; encoding: [{}]",
                r.text,
                numbers(&r.bytes, 1, ",", |b| format!("{b:#04x}"))
            )
        })
    }),
    plain("a compiler's dump", |p| {
        listing(p, |r| format!("\t{:60}; {}", r.text, dwords(&r.bytes).to_lowercase()))
    }),
    addressed("our listing", |p| {
        listing(p, |r| {
            format!("{:08x}:  {:26}  {}", r.address, dwords(&r.bytes).to_lowercase(), r.text)
        })
    }),
    addressed("our JSON", |p| {
        listing(p, |r| {
            let (address, bytes, text) = (r.address, pairs(&r.bytes, ""), &r.text);
            format!(
                r#"{{"address":"{address:#x}","bytes":"{bytes}","valid":true,"text":"{text}","encoding":"{bytes}"}}"#
            )
        })
    }),
    addressed("a JSON array", |p| {
        let record = |r: &Row| {
            format!(
                r#"{{"addr": "{:#x}", "hex": "{}", "asm": "{}"}}"#,
                r.address,
                dwords(&r.bytes),
                r.text
            )
        };
        format!("[{}]\n", records(p, ", ", record))
    }),
    addressed("indented JSON", |p| {
        let record = |r: &Row| {
            format!(
                "  {{\n    \"offset\": 0,\n    \"address\": {},\n    \"text\": \"{}\",\n    \"bytes\": \"{}\"\n  }}",
                r.address,
                r.text,
                pairs(&r.bytes, " ")
            )
        };
        format!("[\n{}\n]\n", records(p, ",\n", record))
    }),
    addressed("YAML", |p| {
        listing(p, |r| {
            format!(
                "- address: {:#x}\n  text: {}\n  words: {}",
                r.address,
                r.text,
                dwords(&r.bytes)
            )
        })
    }),
    addressed("a Markdown table", |p| {
        let rows = listing(p, |r| {
            format!("| {} | {} | {:#x} |", r.text.replace('|', "\\|"), dwords(&r.bytes), r.address)
        });
        format!("| Instruction | Encoding | Address |\n|---|---|---|\n{rows}")
    }),
    addressed("a spreadsheet", |p| {
        let rows = listing(p, |r| {
            format!("{:#x},\"{}\",{}", r.address, r.text, dwords(&r.bytes).replace(' ', ","))
        });
        format!("addr,asm,w0,w1,w2\n{rows}")
    }),
    addressed("a profiler's CSV", |p| {
        let rows =
            listing(p, |r| format!("1,{},\"{}\",16,{},\"\"", r.address, r.text, r.offset % 7));
        format!("\"CodeObj\",\"Vaddr\",\"Instruction\",\"Hitcount\",\"Latency\",\"Source\"\n{rows}")
    }),
    addressed("a profiler's JSON", |p| {
        let record =
            |r: &Row| format!(r#"["{}",0,{},"",1,{},16,4]"#, r.text, r.offset % 7, r.address);
        format!("{{\"code\":[{}],\"version\":\"3.0.0\"}}\n", records(p, ",", record))
    }),
    with_pc("a debugger's text", |p| {
        let rows = listing(p, |r| {
            format!("{} {:#018x} <+{}>:\t{}", arrow(r), r.address, r.offset, r.text)
        });
        format!("Dump of assembler code for function main:\n{rows}End of assembler dump.\n")
    }),
    with_pc("a debugger's text and bytes", |p| {
        listing(p, |r| {
            format!(
                "{} {:#018x} <+{}>:\t{}\t{}",
                arrow(r),
                r.address,
                r.offset,
                pairs(&r.bytes, " "),
                r.text
            )
        })
    }),
    with_pc("a hang report", |p| {
        listing(p, |r| {
            let wave = if r.is_pc {
                "\n          ^ SE0 SH0 CU1 SIMD1 WAVE3  EXEC=00000000ffffffff"
            } else {
                ""
            };
            format!(
                "    {:62}; {} [PC={:#x}, off={}, size={}]{wave}",
                r.text,
                dwords(&r.bytes),
                r.address,
                r.offset,
                r.bytes.len()
            )
        })
    }),
    plain("assembly", |p| listing(p, |r| format!("\t{}", r.text))),
    plain("check lines", |p| {
        format!("; GCN-LABEL: main:\n{}", listing(p, |r| format!("; GCN-NEXT:    {}", r.text)))
    }),
    addressed("xxd", |p| {
        dump(p, 16, |at, row| {
            let groups: Vec<_> = row.chunks(2).map(|group| pairs(group, "")).collect();
            format!("{at:08x}: {:39}  {}", groups.join(" "), characters(row))
        })
    }),
    addressed("hexdump", |p| {
        dump(p, 16, |at, row| format!("{at:08x}  {:48}  |{}|", pairs(row, " "), characters(row)))
    }),
    addressed("od", |p| {
        dump(p, 16, |at, row| format!("{at:07o} {}", numbers(row, 2, " ", |n| format!("{n:06o}"))))
    }),
    addressed("od in dwords", |p| {
        dump(p, 32, |at, row| format!("{at:06x} {}", dwords(row).to_lowercase()))
    }),
    addressed("a debugger's words", |p| {
        dump(p, 16, |at, row| {
            format!(
                "{at:#x} <main+{}>:\t{}",
                at - p.address,
                numbers(row, 4, "\t", |n| format!("{n:#010x}"))
            )
        })
    }),
    with_pc("a header", |p| {
        format!(
            "PC={:#x}\nMemory at {:#x}:\n{}",
            pc(p),
            p.address,
            dump(p, 16, |_, row| dwords(row))
        )
    }),
    with_pc("offsets", |p| {
        let rows = dump(p, 8, |at, row| format!("  +{:#04x}: {}", at - p.address, dwords(row)));
        format!("Program counter: {:#x}\nshader at {:#x}:\n{rows}", pc(p), p.address)
    }),
    with_pc("distances from the PC", |p| {
        let rows =
            dump(p, 4, |at, row| format!("PC{:+}: {}", at.wrapping_sub(pc(p)) as i64, dwords(row)));
        format!("PC = {:#x}\n{rows}", pc(p))
    }),
    with_pc("a JSON object", |p| {
        let code = numbers(&p.bytes(), 4, ",\n    ", |n| format!("\"{n:#010x}\""));
        format!(
            "{{\n  \"code\": [\n    {code}\n  ],\n  \"pc\": {},\n  \"base\": {}\n}}\n",
            pc(p),
            p.address
        )
    }),
    plain("a C array", |p| {
        let rows =
            dump(p, 32, |_, row| format!("\t{},", numbers(row, 4, ", ", |n| format!("{n:#010x}"))));
        format!("static const uint32_t code[] = {{\n{rows}}};\n")
    }),
    plain("a list of decimal bytes", |p| {
        format!("[{}]\n", numbers(&p.bytes(), 1, ", ", |n| n.to_string()))
    }),
    plain("a list of hex bytes", |p| {
        format!("[{}]\n", numbers(&p.bytes(), 1, ",", |n| format!("{n:#04x}")))
    }),
    plain("a string", |p| format!("b'{}'\n", p.bytes().escape_ascii())),
    plain("bare dwords", |p| dwords(&p.bytes()) + "\n"),
    plain("bare bytes", |p| pairs(&p.bytes(), " ") + "\n"),
];
