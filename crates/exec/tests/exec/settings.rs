//! The text that sets registers.

use crate::{run, value};
use gfxlens_decoder::{Cpu, Target};
use gfxlens_exec::Wave;

#[test]
fn a_setting_can_say_what_people_write() {
    for (setting, place, wanted) in [
        ("V1=0XFF", "v1@63", "ff"),
        ("v1=-1", "v1", "ffffffff"),
        ("v1=1,2", "v1@1", "2"),
        ("v1=1,2", "v1@2", "????????"),
        ("v1=[1,2,...]", "v1@63", "2"),
        ("v1@5=0b11", "v1@5", "3"),
        ("v1=4*lane+0x10", "v1@3", "1c"),
        ("v1=0.5*lane-1", "v1@1", "bf000000"),
        ("v1=1.5", "v1", "3fc00000"),
        ("v1=1f16", "v1", "3c003c00"),
        ("v1=0x1f16", "v1", "1f16"),
        ("v1.h=1.0", "v1", "3c00????"),
        ("v1=1.0:-2.0", "v1", "c0003c00"),
        ("v1=1:lane:-1:?", "v1@2", "??ff0201"),
        ("v1=1bf16:1e8m0", "v1", "7f7f3f80"),
        ("v1=1e2f32", "v1", "42c80000"),
        ("v1=0x100+lane*4", "v1@3", "10c"),
        ("v1=4*(lane^1)", "v1@3", "8"),
        ("v1=2+5", "v1", "7"),
        ("s1=1<<4|1", "s1", "11"),
        ("s1=1e1+2", "s1", "41400000"),
        ("v1=63-lane", "v1@3", "3c"),
        ("v1=1e-1*0-lane/2+4.0", "v1@3", "40200000"),
        ("v1=2.0f", "v1", "40000000"),
        ("v1=nan", "v1", "7fc00000"),
        ("v[0:1]=1.0", "v[0:1]", "3ff0000000000000"),
        ("a[0:3]=1.0", "a3", "3f800000"),
        ("s[4:7]=1,2,3,4", "s6", "3"),
        ("vcc=0x100000002", "vcc_hi", "1"),
    ] {
        assert_eq!(value(&run("gfx90a", "s_nop 0", setting).0, place), wanted, "{setting}");
    }
}

#[test]
fn a_bad_setting_names_its_fault_and_changes_nothing() {
    let mut wave = Wave::new(Target::new(Cpu::from_name("gfx1100").unwrap()));
    for (setting, words) in [
        ("v1", "as in v1=0x10"),
        ("x1=1", "no register x1"),
        ("s106=1", "no register"),
        ("v[255:256]=1", "gfx1100 has no v[255:256]"),
        ("a0=1", "gfx1100 has no a0"),
        ("v1=1,zz", "`zz` is no value"),
        ("v1=", "no value"),
        ("v1=0x100000000", "does not fit in 32 bits"),
        ("v1=99999999999999999999999999999999999999999999999", "does not fit"),
        ("exec=0x100000000", "does not fit in 32 bits"),
        ("scc=2", "does not fit"),
        ("v1@32=1", "lanes are 0 to 31"),
        ("v1@31=1,2", "2 values for 1 lanes"),
        ("s1@0=1", "same in all lanes"),
        ("s[0:3]=1,2", "one for each dword"),
        ("v1=1:2:3", "cannot share 32 bits"),
        ("v1=1 2 3", "no value"),
        ("s0=lane", "only a vector register"),
        ("lds[0]=lane", "only a vector register"),
        ("v1=1000fp8", "does not fit in fp8"),
        ("v1=1e39", "does not fit in f32"),
        ("v1=1.0,v2=2.0", "a setting of its own"),
        ("v1=1f64", "does not fill"),
        ("lds[0x100000]=1", "addresses of LDS"),
    ] {
        let message = wave.set(setting).unwrap_err().to_string();
        assert!(message.contains(words), "{setting}: {message}");
    }
    assert_eq!(
        wave.registers().map(|each| each.to_string()).collect::<Vec<_>>(),
        ["exec_lo", "mode"]
    );
}

#[test]
fn fp8_is_the_kind_that_the_gpu_has() {
    let one = |gpu| value(&run(gpu, "s_nop 0", "v1=1fp8").0, "v1");
    assert_eq!([one("gfx942"), one("gfx950")], ["40404040", "38383838"]);
}

#[test]
fn a_gpu_s_own_further_registers_can_be_set() {
    for (cpu, setting) in [
        ("gfx908", "a255=1"),
        ("gfx950", "a0=1"),
        ("gfx9-4-generic", "a0=1"),
        ("gfx1250", "v1023=1"),
    ] {
        assert_eq!(
            Wave::new(Target::new(Cpu::from_name(cpu).unwrap())).set(setting),
            Ok(()),
            "{cpu}"
        );
    }
}
