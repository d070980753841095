"""Decodes, explains, assembles, checks and runs AMD GPU machine code.

A source is a `str` of text, `bytes` of machine code or of a code object, or a `pathlib.Path`.
Bad input raises `Error`. Whatever is only assumed, such as the GPU, is an `InputWarning`.
"""

import json
import math
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias, TypedDict, Unpack, cast

from gfxlens import _native
from gfxlens._listing import Listing
from gfxlens._native import Instruction
from gfxlens.errors import Error, InputWarning
from gfxlens.records import FindingRecord, LanesRecord, RunRecord, StatsRecord

__all__ = [
    "Error",
    "FindingRecord",
    "InputWarning",
    "Instruction",
    "LanesRecord",
    "Listing",
    "Options",
    "RunRecord",
    "Settings",
    "Source",
    "StatsRecord",
    "assemble",
    "check",
    "decode",
    "explain",
    "lanes",
    "run",
    "stats",
]
__version__ = _native.VERSION

Source: TypeAlias = str | bytes | bytearray | memoryview | os.PathLike[str]

Settings: TypeAlias = Mapping[str, float | str | Sequence[float | str]] | Sequence[str]
"""What registers hold: `{"v1": [1, 2], "s4": 1.5}`, or as for `--set`, `["v1=4*lane"]`."""


class Options(TypedDict, total=False):
    """The keywords that every function takes. They are the command's options."""

    mcpu: str | None
    """The GPU, such as `gfx1100`. Without it, the input names one, or it is guessed."""
    mattr: str | None
    """Attributes, such as `+wavefrontsize64`."""
    address: int | str | None
    """The address of the first byte. A string is hex."""
    byte_order: Literal["memory", "halfwords", "dwords", "qwords"] | None
    """How to read a text's groups of digits."""
    object: int | str | None
    """One of a file's code objects, by its number from 1, its name or its target."""
    symbol: str | None
    """One function, by its symbol, its demangled name or a part of either."""


def decode(source: Source, **options: Unpack[Options]) -> Listing:
    """The instructions of a source, with any words and text that are not understood."""
    return Listing(cast(_native.Listing, _answer("decode", source, options)))


def explain(source: Source, **options: Unpack[Options]) -> Listing:
    """As `decode`, but each instruction's `to_dict()` has the keys of its explanation too."""
    return Listing(cast(_native.Listing, _answer("explain", source, options)))


def assemble(source: Source, **options: Unpack[Options]) -> Listing:
    """The instructions of a text that is taken as assembly. Any error in it raises `Error`."""
    return Listing(cast(_native.Listing, _answer("assemble", source, options)))


def check(source: Source, **options: Unpack[Options]) -> list[FindingRecord]:
    """The missing waits and the hazards of each function, and notes on it."""
    return cast(list[FindingRecord], _answer("check", source, options))


def stats(source: Source, **options: Unpack[Options]) -> list[StatsRecord]:
    """The occupancy, the registers and the loops of each function."""
    return cast(list[StatsRecord], _answer("stats", source, options))


def lanes(
    source: Source, *, set: Settings | None = None, **options: Unpack[Options]
) -> list[LanesRecord]:
    """Each instruction's record, with where its lanes, bytes and matrix elements go."""
    return cast(list[LanesRecord], _answer("lanes", source, {**options, "set": set}))


def run(
    source: Source,
    *,
    set: Settings | None = None,
    max_steps: int | None = None,
    **options: Unpack[Options],
) -> RunRecord:
    """One wave after it has run a function, from the registers that `set` gives."""
    return cast(RunRecord, _answer("run", source, {**options, "set": set, "max_steps": max_steps}))


def _answer(mode: str, source: Source, options: Mapping[str, object]) -> object:
    records, doubts = _native.answer(mode, _load(source), json.dumps(_plain(options)))
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=3)
    return records


def _plain(value: object) -> object:
    """Turns what JSON would refuse or round into something that means the same."""
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        return hex(value)
    return value


def _load(source: Source) -> str | bytes | tuple[bytes, Path]:
    if isinstance(source, str):
        # As text, a name such as `dump/0a1b2c3d.bin` could even seem to hold code.
        if os.path.isfile(source):
            raise Error(f"a str is read as text; to read the file {source!r}, pass a pathlib.Path")
        return source
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, os.PathLike):
        path = Path(source)
        return path.read_bytes(), path.parent
    raise TypeError(f"the source must be a str, bytes or a path, and not {type(source).__name__}")
