//! Links as release 0.1.0 wrote them. Its assembler followed LLVM 22, which put 0 in an unused
//! source, and wrote gfx12's 16-bit operands as whole registers.

use super::{bytes, open, write};
use crate::model::hex;

#[test]
fn assembly_opens_on_its_own_bytes_and_is_shared_with_them() {
    for (target, digits, text) in [
        ("cpu=gfx1200", "050003d501050200", "v_add_f32_e64%20v5,%20v1,%20v2"),
        ("cpu=gfx1030&auto=guess", "050003d501050200", "v_add_f32_e64%20v5,%20v1,%20v2"),
        ("cpu=gfx1200", "01050a64", "v_add_f16%20v5,%20v1,%20v2"),
        ("cpu=gfx1200", "c80032d501050200", "v_add_f16%20v200,%20v1,%20v2"),
        ("cpu=gfx1200&attr=+real-true16", "81050a64", "v_add_f16%20v5.l,%20v1.h,%20v2.l"),
        ("cpu=gfx1100&attr=-real-true16", "01050a64", "v_add_f16%20v5,%20v1,%20v2"),
        ("cpu=gfx1250", "050081d501010000", "top:%20v_mov_b32_e64%20v5,%20v1"),
    ] {
        let fragment = format!("{target}&hex={digits}&text={text}");
        let opened = open(&fragment);
        assert_eq!(hex::byte_list(&bytes(&opened), "", ""), digits, "{fragment}");
        assert!(opened.source.lists_its_assembly(), "{fragment}");
        assert_eq!(bytes(&open(&write(&opened).fragment)), bytes(&opened), "{fragment}");
    }
}
