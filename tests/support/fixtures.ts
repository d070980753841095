import { readFileSync } from "node:fs";

/** A file that clang made for the input crate's tests. */
export function fixture(name: string): Buffer {
  return readFileSync(new URL(`../../crates/input/tests/fixtures/${name}`, import.meta.url));
}
