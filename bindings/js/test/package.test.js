// `cargo xtask test bindings` runs this against the installed package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GfxlensError, assemble, check, decode, explain, lanes, run, stats } from "gfxlens";

const gfx1100 = { mcpu: "gfx1100" };

/** @param {string} name */
const fixture = (name) => readFileSync(`${process.env.GFXLENS_FIXTURES}/${name}`);

test("a record has the command's keys, and no others", () => {
  const [bytes, text] = ["01050a06", "v_add_f32_e32 v5, v1, v2"];
  assert.deepEqual(decode("060a0501", gfx1100), [
    { line: 1, address: "0x0", bytes, valid: true, text, encoding: bytes },
  ]);
});

test("a view stands for its own bytes only", () => {
  const words = new Uint32Array([0xffffffff, 0x060a0501]);
  assert.deepEqual(decode(words.subarray(1), gfx1100).map((each) => each.valid), [true]);
  assert.deepEqual(decode(words.buffer, gfx1100).map((each) => each.valid), [false, true]);
});

test("an address keeps all of its bits", () => {
  const [first] = assemble("s_endpgm", { ...gfx1100, address: 0xffff_8000_0000_0004n });
  assert.equal(first.address, "0xffff800000000004");
  assert.throws(() => decode("060a0501", { address: 2 ** 60 }), /may have lost bits/);
});

test("an explanation has fields and typed operands", () => {
  const [{ fields, operands }] = explain("060a0501", gfx1100);
  assert.deepEqual(fields[0].bits, [[8, 0]]);
  assert.equal(operands?.[0].kind === "registers" && operands[0].name, "v5");
});

test("an object and a symbol are chosen from a bundle", () => {
  const all = stats(fixture("plain.hipfb"), { object: "gfx1100", symbol: "saxpy" });
  assert.deepEqual(all.map((each) => [each.function, each.mcpu]), [["saxpy", "gfx1100"]]);
  assert.deepEqual(check(fixture("gfx1100.hsaco")).filter((each) => each.severity === "error"), []);
});

test("lanes and matrices are mapped", () => {
  const code = "v_mov_b32 v0, v1 row_shr:1\nv_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], 0";
  const [shift, product] = lanes(code, gfx1100);
  assert.deepEqual(shift.lanes?.slice(0, 3), [null, 0, 1]);
  assert.equal(product.matrix?.D.length, 256);
});

test("a run takes settings and a limit", () => {
  const set = { s0: -0, s1: -Infinity, s2: 1.5, "s[4:5]": 2n ** 63n, s6: -1n };
  const { s0, s1, s2, s4, s5, s6 } = run("s_endpgm", { ...gfx1100, set }).registers;
  assert.deepEqual([s0, s1, s2], [0x80000000, 0xff800000, 0x3fc00000]);
  assert.deepEqual([s4, s5, s6], [0, 0x80000000, 0xffffffff]);
  const { stop, steps } = run("again: s_branch again", { ...gfx1100, max_steps: 7 });
  assert.deepEqual([stop.reason, steps], ["limit", 7]);
});

test("a guess is told to onWarning, or else to the console", (t) => {
  const [consoleWarn, onWarning] = [t.mock.method(console, "warn", () => {}), t.mock.fn()];
  assert.equal(decode("060a0501", { onWarning })[0].guessed, true);
  assert.match(String(onWarning.mock.calls[0].arguments[0]), /is a guess/);
  assert.equal(consoleWarn.mock.callCount(), 0);
  decode("060a0501");
  assert.match(String(consoleWarn.mock.calls[0].arguments[0]), /is a guess/);
});

test("text that is not understood is a record, or an error with its place", () => {
  const code = "s_nop 0\n  v_bogus v1";
  assert.equal(decode(code, { ...gfx1100, onWarning() {} })[1].problem?.kind, "syntax");
  assert.throws(() => assemble(code, gfx1100), { line: 2, column: 3, message: /v_bogus/ });
  assert.throws(() => check(code, gfx1100), GfxlensError);
});

test("arguments of the wrong kind are refused", () => {
  // @ts-expect-error A number is no source.
  assert.throws(() => decode(0x060a0501), TypeError);
  // @ts-expect-error The options are an object.
  assert.throws(() => decode("060a0501", "gfx1100"), TypeError);
  // @ts-expect-error The key is mcpu.
  assert.throws(() => decode("060a0501", { cpu: "gfx1100" }), /unknown field `cpu`/);
});
