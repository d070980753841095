"""The types of the JSON records. `cargo xtask generate` makes this file from the Rust types."""

from __future__ import annotations

from typing import Literal, NotRequired, TypeAlias, TypedDict

Access: TypeAlias = Literal[
    "unused", "read", "write", "read_write", "partial_write", "conditional_write"
]
"""
What the hardware does with an operand. A vector instruction never writes inactive lanes, and
that alone makes no write partial or conditional.
"""


class Argument(TypedDict):
    """
    An argument of a kernel. Its texts are as the input has them, so they may hold any character.
    """

    kind: str
    """
    How it is passed, such as `by_value` or `global_buffer`.
    """
    name: str
    """
    May be empty.
    """
    offset: int
    """
    In bytes, from the start of the arguments.
    """
    size: int
    """
    In bytes.
    """
    type_name: str
    """
    May be empty.
    """


class ByteOperand(TypedDict):
    """
    A register or a constant.
    """

    bytes: int
    """
    How many it has.
    """
    name: str
    """
    As in assembly.
    """


class DescriptorField(TypedDict):
    """
    A field of a [`KernelDescriptor`].
    """

    bit: int
    """
    Its lowest bit. Bit 0 is the lowest of the first byte.
    """
    meaning: str
    """
    What that value means. Empty where the name and the number say it all.
    """
    name: str
    """
    AMD's name, such as `GRANULATED_WORKITEM_VGPR_COUNT`.
    """
    value: int
    """
    The number that the bits hold.
    """
    width: int
    """
    In bits, at most 32.
    """


class Effects(TypedDict):
    """
    What an instruction reads and writes, by name. [`Facts`](crate::facts::Facts) has the same as types.
    """

    branch: bool
    """
    Whether it may go on at another instruction than the next.
    """
    load: bool
    """
    Whether it may read memory.
    """
    reads: list[str]
    """
    The registers that it reads: those in the text, and then the implicit ones.
    """
    size: int
    """
    In bytes, with any literal.
    """
    store: bool
    """
    Whether it may write memory.
    """
    writes: list[str]
    """
    The registers that it writes, in the same order.
    """


class EntryRegister(TypedDict):
    """
    Some registers that have a value when a kernel starts.
    """

    argument_offset: NotRequired[int]
    """
    If this is a dword of the arguments that was loaded beforehand, its offset among them.
    """
    meaning: str
    """
    What they hold, as a phrase.
    """
    registers: str
    """
    Which they are. They serialize as their name.
    """


Bit: TypeAlias = int


Span: TypeAlias = int


class Field(TypedDict):
    """
    A named group of bits.
    """

    at_fault: NotRequired[bool]
    """
    Whether this field is why the word does not decode.
    """
    bits: list[list[Bit]]
    """
    `(high, low)` ranges, most significant part first. Bit 32 is the lowest of the second dword.
    """
    meaning: str
    """
    What that value means here.
    """
    name: str
    """
    AMD's name. It is not unique: an instruction can have several `RESERVED` fields.
    """
    parts: NotRequired[list[Field]]
    """
    The sub-fields of a packed field, lowest first. They need not cover it.
    """
    purpose: NotRequired[str]
    """
    What the field is for, whatever its value. Empty for a sub-field.
    """
    spans: list[list[Span]]
    """
    Half-open byte ranges of the text that this field produced.
    """
    value: int
    """
    What the bits hold.
    """


class FindingRecord(TypedDict):
    """
    A fault in the code, or a note on it. Addresses are in hex.
    """

    address: str
    """
    Of the instruction that it is about.
    """
    cause: str | None
    """
    The address of the earlier instruction that leads to it.
    """
    fix: str | None
    """
    The assembly that cures it.
    """
    fix_is_partial: NotRequired[bool]
    """
    Whether that breaks the code around it unless more is changed, as the message says.
    """
    function: str | None
    """
    The symbol, as the input has it.
    """
    guessed_mcpu: NotRequired[str]
    """
    The CPU, if it is only a guess. The finding may not hold on another.
    """
    kind: str
    """
    `missing-wait`, `hazard`, `idle-wait`, `strict-wait` or `assumption`.
    """
    line: NotRequired[int]
    """
    That instruction's line, if the input was text.
    """
    message: str
    """
    A sentence.
    """
    path: list[str]
    """
    Those of the branches that are taken on one way from there.
    """
    replaces: bool
    """
    Whether that takes the instruction's place, rather than going before it.
    """
    severity: str
    """
    `error` or `note`.
    """
    source: str | None
    """
    Where the rule comes from.
    """


Half: TypeAlias = Literal["low", "high"]
"""
Sixteen bits of a VGPR.
"""


class KernelDescriptor(TypedDict):
    """
    A kernel's descriptor, or the `amd_kernel_code_t` that older code objects have in its place.
    """

    accum_offset: int | None
    """
    How many of the [`vgprs`](Self::vgprs) come before the AGPRs, where the two share a file.
    """
    argument_bytes: int
    """
    The size of its arguments.
    """
    entry_registers: list[EntryRegister]
    """
    What the registers hold when the kernel starts: SGPRs, then `ttmp` registers, then VGPRs.
    """
    fields: list[DescriptorField]
    """
    In order of position. Reserved bits are among them only where they are set.
    """
    lds_bytes: int
    """
    The LDS of a workgroup, without any that is asked for at launch.
    """
    scratch_bytes: int
    """
    The scratch memory of a work-item, without any stack that is sized at launch.
    """
    sgprs: int | None
    """
    How many SGPRs it asks for, in whole blocks. From gfx10 on, every wave has them all.
    """
    summary: str
    """
    The wave size, the registers and the memory, in one short line.
    """
    vgprs: int
    """
    How many VGPRs it asks for, in whole blocks. On CDNA 2 and later, the AGPRs are among them.
    """


WorkgroupSizeItem: TypeAlias = int


class KernelMetadata(TypedDict):
    """
    A kernel's entry in a code object's metadata. Whatever that leaves out is `None`.
    """

    agprs: int | None
    """
    How many AGPRs it uses.
    """
    argument_bytes: int | None
    """
    The size of them all.
    """
    arguments: list[Argument]
    """
    In order of offset, with the hidden ones that a runtime adds.
    """
    lds_bytes: int | None
    """
    The LDS of a workgroup, without any that is asked for at launch.
    """
    max_workgroup_size: int | None
    """
    The most work-items that a workgroup may have.
    """
    scratch_bytes: int | None
    """
    The scratch memory of a work-item.
    """
    sgpr_spills: int | None
    """
    How many times it spills an SGPR.
    """
    sgprs: int | None
    """
    How many SGPRs it uses, with the special ones such as VCC.
    """
    vgpr_spills: int | None
    """
    How many times the compiler spills a VGPR.
    """
    vgprs: int | None
    """
    How many VGPRs it uses. On CDNA 2 and later, the AGPRs are among them.
    """
    workgroup_size: list[WorkgroupSizeItem] | None
    """
    The size in X, Y and Z that its workgroups must have.
    """


class LayoutRecord(TypedDict):
    blocks: int
    columns: int
    element: str
    formula: list[str]
    operand: str
    rows: int


class Mix(TypedDict):
    """
    Instructions by the unit that runs them. Each counts once, however often it runs.
    """

    control: int
    """
    Branches, waits, barriers and the like.
    """
    export: int
    """
    Exports.
    """
    invalid: int
    """
    Words that do not decode.
    """
    lds: int
    """
    LDS and GDS instructions.
    """
    matrix: int
    """
    Matrix products.
    """
    matrix_cycles: int | None
    """
    How long the products keep the matrix unit busy. `None` if that is not known for one of them.
    """
    scalar: int
    """
    Scalar arithmetic.
    """
    scalar_memory: int
    """
    Scalar loads and stores.
    """
    transcendental: int
    """
    Reciprocals, roots, logarithms and the like.
    """
    vector: int
    """
    Other vector arithmetic, without the transcendentals.
    """
    vector_memory: int
    """
    Buffer, image, flat, global and scratch instructions.
    """


class Operand1(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    count: int
    file: str
    first: int
    half: NotRequired[Half]
    kind: Literal["registers"]
    name: str


class Operand2(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    kind: Literal["null"]


class Operand3(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    kind: Literal["status"]
    name: str


class Operand4(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    bits: str
    kind: Literal["inline_constant"]


class Operand5(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    bits: str
    kind: Literal["literal"]


class Operand6(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    kind: Literal["immediate"]
    value: int


class Operand7(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    address: str
    kind: Literal["target"]


class Operand8(TypedDict):
    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    kind: Literal["control"]
    value: int


class Operand9(TypedDict):
    """
    A kind that a later decoder has added.
    """

    abs: NotRequired[bool]
    access: Access
    implicit: NotRequired[bool]
    neg: NotRequired[bool]
    second_operation: NotRequired[bool]
    sext: NotRequired[bool]
    written_count: NotRequired[int]
    """
    Only where fewer dwords change than it has.
    """
    kind: Literal["other"]


Operand: TypeAlias = (
    Operand1 | Operand2 | Operand3 | Operand4 | Operand5 | Operand6 | Operand7 | Operand8 | Operand9
)


OriginRecord: TypeAlias = int | str


class PeakRecord(TypedDict):
    """
    The most registers of one file that are live at once.
    """

    address: str
    """
    Of the first instruction that has so many, in hex.
    """
    count: int
    """
    How many.
    """
    line: int | None
    """
    Its line, if the input was text.
    """


class PerFileNullablePeakRecord(TypedDict):
    """
    A figure for each file of numbered registers.
    """

    agprs: PeakRecord | None
    """
    For the AGPRs.
    """
    sgprs: PeakRecord | None
    """
    For the SGPRs, without special ones such as VCC.
    """
    vgprs: PeakRecord | None
    """
    For the VGPRs.
    """


class PerFileNullableUint32(TypedDict):
    """
    A figure for each file of numbered registers.
    """

    agprs: int | None
    """
    For the AGPRs.
    """
    sgprs: int | None
    """
    For the SGPRs, without special ones such as VCC.
    """
    vgprs: int | None
    """
    For the VGPRs.
    """


PerLaneNullableUint32: TypeAlias = int | list[int | None] | None
"""
Something about a register.
"""


PerLaneString: TypeAlias = str | list[str]
"""
Something about a register.
"""


class Pick(TypedDict):
    """
    Some bytes of a source.
    """

    count: int
    """
    How many.
    """
    first: int
    """
    The lowest.
    """
    is_negated: bool
    """
    Whether their value is negated.
    """
    source: int
    """
    Its index among the [sources](ByteMap::sources).
    """


class PlaceRecord(TypedDict):
    bits: list[Bit]
    block: int
    column: int
    lane: int
    register: int
    row: int


ProblemKind: TypeAlias = Literal[
    "truncated", "unknown-format", "unknown-opcode", "reserved-bits", "bad-operand", "syntax"
]
"""
The classes of fault.
"""


Provenance: TypeAlias = Literal["computed", "copied", "sign", "zeros", "ones", "kept", "unknown"]
"""
What some bytes of a result become.
"""


class Reference(TypedDict):
    """
    An address that is made from the PC.
    """

    address: str
    demangled: NotRequired[str]
    symbol: NotRequired[str]


Resource: TypeAlias = Literal["vgprs", "vgprs_and_agprs", "sgprs", "lds", "workgroup_size"]
"""
Something that can limit [`Occupancy`].
"""


class StopRecord(TypedDict):
    """
    The end of a run.
    """

    address: str
    """
    Of the instruction that ended it, or that was not run.
    """
    message: str
    """
    A sentence.
    """
    reason: str
    """
    `end`, `return`, `limit` or `unsupported`.
    """


class BytePart(TypedDict):
    """
    Some bytes of the result.
    """

    count: int
    """
    How many.
    """
    first: int
    """
    The lowest.
    """
    picks: list[Pick]
    """
    What goes into that.
    """
    provenance: Provenance
    """
    What they become.
    """


class LaneMapRecord(TypedDict):
    destination: str
    origins: list[OriginRecord]
    source: str


class Limit(TypedDict):
    """
    What one resource allows.
    """

    amount: int
    """
    How much of it counts: registers, bytes or work-items.
    """
    excess: int | None
    """
    If it does, how much less would let that wave in.
    """
    is_limiting: bool
    """
    Whether it keeps another wave out.
    """
    resource: Resource
    """
    Which it is.
    """
    waves: int
    """
    The waves that would fit if nothing else limited them.
    """


class LoopRecord(TypedDict):
    """
    A loop, with those inside it. Addresses are in hex.
    """

    blocks: int
    """
    How many basic blocks it has.
    """
    depth: int
    """
    1 if it is in no other loop.
    """
    first: str
    """
    The address of its lowest instruction.
    """
    header: str
    """
    The address by which it is entered.
    """
    instructions: int
    """
    How many instructions.
    """
    last: str
    """
    That of its highest.
    """
    line: int | None
    """
    The line there, if the input was text.
    """
    mix: Mix
    """
    Those by unit.
    """


class Problem(TypedDict):
    """
    Why a record is not valid.
    """

    kind: ProblemKind
    message: str


class RunRecord(TypedDict):
    """
    A wave after it has run. Addresses are in hex.
    """

    accesses: dict[str, list[str | None]]
    """
    For each memory instruction, by its address: where each lane last went, or `inactive`.
    """
    approximate: list[str]
    """
    The registers and the addresses of LDS that hold something which the hardware only approximates.
    """
    assumptions: list[str]
    """
    Sentences on what the results take for granted.
    """
    doubtful_branch: str | None
    """
    The first branch that went by such a value.
    """
    lds: dict[str, int | None]
    """
    The dwords of LDS that were set or written, by address.
    """
    partly_known: dict[str, PerLaneString]
    """
    Those of which only some bits are known, in hex with `?` for each other digit.
    """
    registers: dict[str, PerLaneNullableUint32]
    """
    Each dword that was set or written, by its name. `None` is a value that is not known whole.
    """
    steps: int
    """
    How many instructions ran.
    """
    stop: StopRecord
    """
    Why and where it ended.
    """


class StatsRecord(TypedDict):
    """
    A function at a glance. What its input does not tell is `None`.
    """

    address: str
    """
    Of its first instruction, in hex.
    """
    agprs: int
    """
    The same for AGPRs.
    """
    allocated: PerFileNullableUint32
    """
    What a kernel's descriptor asks for.
    """
    assumptions: list[str]
    """
    Sentences on what the figures take for granted.
    """
    blocks: int
    """
    How many basic blocks they make.
    """
    bytes: int
    """
    Their size.
    """
    demangled: str | None
    """
    The same for people, if it is mangled.
    """
    function: str | None
    """
    The symbol, as the input has it.
    """
    instructions: int
    """
    How many it has, with any words that do not decode.
    """
    kind: str
    """
    `kernel`, `function` or `fragment`.
    """
    lds_bytes: int | None
    """
    The LDS of a workgroup, without any that is asked for at launch.
    """
    limits: list[Limit]
    """
    What each resource allows.
    """
    live: PerFileNullablePeakRecord
    """
    The most that are live at once, if any are.
    """
    loops: list[LoopRecord]
    """
    In order of address, each followed by those inside it.
    """
    max_occupancy: int | None
    """
    How many a SIMD could hold.
    """
    mcpu: str
    """
    The CPU that the figures are for.
    """
    mix: Mix
    """
    Its instructions by unit.
    """
    occupancy: int | None
    """
    Waves for each SIMD, as clang counts them.
    """
    scratch_bytes: int | None
    """
    The scratch memory of a work-item.
    """
    sgpr_spills: int | None
    """
    The same for SGPRs.
    """
    sgprs: int
    """
    The same for SGPRs.
    """
    vgpr_spills: int | None
    """
    How many VGPRs the compiler says that it spilled.
    """
    vgprs: int
    """
    The highest number of a VGPR in the code, plus one.
    """
    wave_size: int
    """
    32 or 64.
    """


class ByteMap(TypedDict):
    """
    The same for every lane.
    """

    parts: list[BytePart]
    """
    They cover the result, from its lowest byte.
    """
    result: ByteOperand
    """
    It has no bytes if it is a lane's bit of a mask.
    """
    sources: list[ByteOperand]
    """
    In the order of the text.
    """


class ExplainedRecord(TypedDict):
    """
    An instruction's record with its explanation.
    """

    address: str
    arguments: NotRequired[str]
    branch_target: NotRequired[str]
    bytes: str
    cpus: list[str]
    demangled: NotRequired[list[str]]
    descriptor: NotRequired[KernelDescriptor]
    effects: NotRequired[Effects]
    encoding: NotRequired[str]
    fields: list[Field]
    following_fields: NotRequired[list[Field]]
    format: NotRequired[str]
    guessed: NotRequired[bool]
    labels: NotRequired[list[str]]
    line: NotRequired[int]
    mcpu: NotRequired[str]
    metadata: NotRequired[KernelMetadata]
    notes: list[str]
    operands: NotRequired[list[Operand]]
    pc: NotRequired[bool]
    problem: NotRequired[Problem]
    reasons: list[str]
    reference: NotRequired[Reference]
    relocation: NotRequired[str]
    source_line: NotRequired[str]
    summary: str
    text: str
    valid: bool
    valid_on: NotRequired[list[str]]
    would_be: NotRequired[str]


class InstructionRecord(TypedDict):
    """
    An instruction, a word that is not one, or text that was not understood.
    """

    address: str
    arguments: NotRequired[str]
    branch_target: NotRequired[str]
    bytes: str
    demangled: NotRequired[list[str]]
    descriptor: NotRequired[KernelDescriptor]
    encoding: NotRequired[str]
    guessed: NotRequired[bool]
    labels: NotRequired[list[str]]
    line: NotRequired[int]
    mcpu: NotRequired[str]
    metadata: NotRequired[KernelMetadata]
    pc: NotRequired[bool]
    problem: NotRequired[Problem]
    reference: NotRequired[Reference]
    relocation: NotRequired[str]
    source_line: NotRequired[str]
    text: str
    valid: bool
    would_be: NotRequired[str]


class LanesRecord(TypedDict):
    """
    An instruction's record, with the keys for its pictures.
    """

    address: str
    arguments: NotRequired[str]
    branch_target: NotRequired[str]
    byte_map: NotRequired[ByteMap]
    bytes: str
    cycles: NotRequired[int | None]
    """
    How long a matrix product takes, or null where AMD does not publish that.
    """
    demangled: NotRequired[list[str]]
    descriptor: NotRequired[KernelDescriptor]
    encoding: NotRequired[str]
    guessed: NotRequired[bool]
    labels: NotRequired[list[str]]
    lane_maps: NotRequired[list[LaneMapRecord]]
    lanes: NotRequired[list[int | None]]
    """
    For each lane, the lane that it reads, or null where it is masked or has no source.
    """
    layouts: NotRequired[dict[str, LayoutRecord]]
    line: NotRequired[int]
    matrix: NotRequired[dict[str, list[PlaceRecord]]]
    """
    For each matrix by its name, each place of each element.
    """
    mcpu: NotRequired[str]
    metadata: NotRequired[KernelMetadata]
    no_picture: NotRequired[str]
    """
    Why nothing can be drawn.
    """
    pc: NotRequired[bool]
    problem: NotRequired[Problem]
    reference: NotRequired[Reference]
    relocation: NotRequired[str]
    source_line: NotRequired[str]
    text: str
    unknown_selectors: NotRequired[list[str]]
    """
    The registers that choose its lanes or bytes, and whose values are not known.
    """
    valid: bool
    would_be: NotRequired[str]


AnyRecord: TypeAlias = (
    InstructionRecord | ExplainedRecord | FindingRecord | StatsRecord | LanesRecord | RunRecord
)
