"""The sequence that `decode`, `explain` and `assemble` return."""

import sys
from collections.abc import Iterator, Sequence
from typing import overload

from gfxlens import _native
from gfxlens._native import Instruction


class Listing(Sequence[Instruction]):
    """The instructions of a source. It holds their code, and decodes each as it is asked for."""

    def __init__(self, rows: _native.Listing) -> None:
        self._rows = rows

    def __iter__(self) -> Iterator[Instruction]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Instruction: ...
    @overload
    def __getitem__(self, index: slice) -> list[Instruction]: ...
    def __getitem__(self, index: int | slice) -> Instruction | list[Instruction]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        place = index + len(self) if index < 0 else index
        found = self._rows.get(place) if 0 <= place <= sys.maxsize else None
        if found is None:
            raise IndexError(f"there is no instruction {index} among {len(self)}")
        return found

    def __repr__(self) -> str:
        return f"<Listing of length {len(self)}>"
