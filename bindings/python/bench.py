"""Measures how fast the installed package gives the text of a file's instructions."""

import argparse
import time
from pathlib import Path

import gfxlens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a large code object, or raw code")
    parser.add_argument("--mcpu", help="the GPU, if the file names none")
    parser.add_argument("--runs", type=int, default=5, help="the fastest of these counts")
    arguments = parser.parse_args()

    count, seconds = min(measure(arguments.file, arguments.mcpu) for _ in range(arguments.runs))
    print(f"{count:,} instructions in {seconds:.3f} s of CPU time: {count / seconds:,.0f} a second")


def measure(file: Path, mcpu: str | None) -> tuple[int, float]:
    """The count of instructions, and the time to read the file and get the text of each."""
    start, count = time.process_time(), 0
    for instruction in gfxlens.decode(file, mcpu=mcpu):
        _ = instruction.text
        count += 1
    return count, time.process_time() - start


if __name__ == "__main__":
    main()
