"""`cargo xtask test bindings` runs these against the installed wheel."""

import ast
import os
import tracemalloc
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import pytest

import gfxlens

ADD = bytes.fromhex("01050a06")
ADD_TEXT = "v_add_f32_e32 v5, v1, v2"
FIXTURES = Path(os.environ["GFXLENS_FIXTURES"])


@pytest.mark.parametrize("source", [ADD, bytearray(ADD), memoryview(ADD), "060a0501", ADD_TEXT])
def test_each_kind_of_source_decodes(source: gfxlens.Source) -> None:
    assert [each.text for each in gfxlens.decode(source, mcpu="gfx1100")] == [ADD_TEXT]


def test_a_record_has_the_keys_of_the_command() -> None:
    add = gfxlens.decode(ADD, mcpu="gfx1100", address=2**63)[0]
    assert add.to_dict() == {
        "address": "0x8000000000000000",
        "bytes": "01050a06",
        "valid": True,
        "text": ADD_TEXT,
        "encoding": "01050a06",
    }
    assert (add["text"], add.problem, add.format) == (ADD_TEXT, None, "VOP2")


def test_attributes_agree_with_the_record() -> None:
    listing = gfxlens.explain(FIXTURES / "gfx1100.hsaco")
    assert listing[0].descriptor is not None
    for instruction in listing:
        record = instruction.to_dict()
        assert "fields" in record
        assert {key: getattr(instruction, key) for key in record} == record


def test_the_stub_of_an_instruction_has_the_types_of_its_record() -> None:
    def members(file: str, name: str) -> list[ast.stmt]:
        module = ast.parse((files("gfxlens") / file).read_text("utf-8"))
        return next(
            it.body for it in module.body if isinstance(it, ast.ClassDef) and it.name == name
        )

    def as_attribute(key_type: str) -> str:
        inner = key_type.removeprefix("NotRequired[")
        return key_type if inner == key_type else f"{inner[:-1]} | None"

    keys = {
        ast.unparse(key.target): as_attribute(ast.unparse(key.annotation))
        for key in members("records.py", "ExplainedRecord")
        if isinstance(key, ast.AnnAssign)
    }
    properties = {
        method.name: ast.unparse(method.returns)
        for method in members("_native.pyi", "Instruction")
        if isinstance(method, ast.FunctionDef) and method.decorator_list and method.returns
    }
    assert properties == keys


def test_a_listing_is_a_sequence() -> None:
    listing = gfxlens.decode(ADD * 200, mcpu="gfx1100")
    assert len(listing) == len(list(listing)) == len(list(reversed(listing))) == 200
    assert (listing[130].address, listing[-1].address) == (hex(520), hex(796))
    assert [each.address for each in listing[1:6:2]] == ["0x4", "0xc", "0x14"]
    for index in (200, -201, 2**70):
        with pytest.raises(IndexError):
            listing[index]


def test_a_loop_holds_no_earlier_instruction() -> None:
    code = ADD * 50_000
    tracemalloc.start()
    count = sum(each.text == ADD_TEXT for each in gfxlens.decode(code, mcpu="gfx1100"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 50_000
    assert peak < count


def test_a_file_includes_its_neighbours(tmp_path: Path) -> None:
    (tmp_path / "end.inc").write_text("s_endpgm\n")
    (tmp_path / "main.s").write_text('.include "end.inc"\n')
    assert gfxlens.assemble(tmp_path / "main.s", mcpu="gfx1100")[0].text == "s_endpgm"


def test_an_object_and_a_symbol_are_chosen_from_a_bundle() -> None:
    [saxpy] = gfxlens.stats(FIXTURES / "plain.hipfb", object="gfx1100", symbol="saxpy")
    assert (saxpy["function"], saxpy["mcpu"]) == ("saxpy", "gfx1100")


def test_lanes_follow_a_setting() -> None:
    [record] = gfxlens.lanes("ds_bpermute_b32 v0, v1, v2", mcpu="gfx1100", set=["v1=4*(lane^1)"])
    assert record["lanes"][:4] == [1, 0, 3, 2]


def test_a_run_takes_settings_and_a_limit() -> None:
    wave = gfxlens.run("v_add_nc_u32 v0, s0, v1", mcpu="gfx1100", set={"s0": 5, "v1": range(32)})
    assert wave["registers"]["v0"] == list(range(5, 37))
    assert gfxlens.run("s_endpgm", mcpu="gfx1100", set={"s0": 2.0})["registers"]["s0"] == 1 << 30
    wave = gfxlens.run("again: s_branch again", mcpu="gfx1100", max_steps=7)
    assert (wave["stop"]["reason"], wave["steps"]) == ("limit", 7)


def test_a_value_keeps_its_meaning_on_the_way() -> None:
    wave = gfxlens.run("s_endpgm", mcpu="gfx1100", set={"s0": float("-inf"), "s[2:3]": 2**64 - 1})
    assert [wave["registers"][name] for name in ("s0", "s3")] == [0xFF800000, 0xFFFFFFFF]
    with pytest.raises(gfxlens.Error, match="s0=0x10000000000000000"):
        gfxlens.run("s_endpgm", mcpu="gfx1100", set={"s0": 2**64})


def test_a_guess_is_a_warning_at_the_call() -> None:
    with pytest.warns(gfxlens.InputWarning, match="is a guess") as caught:
        assert gfxlens.decode(ADD)[0].guessed
    assert caught[0].filename == __file__


def test_text_that_is_not_understood_is_a_record_and_a_warning() -> None:
    with pytest.warns(gfxlens.InputWarning, match="line 2, column 1"):
        _, bad = gfxlens.decode("s_nop 0\nv_bogus v1", mcpu="gfx1100")
    assert not bad.valid
    assert bad.problem is not None
    assert bad.problem["kind"] == "syntax"


@pytest.mark.parametrize("function", [gfxlens.assemble, gfxlens.check, gfxlens.run])
def test_an_error_has_its_place(function: Callable[..., object]) -> None:
    with pytest.raises(gfxlens.Error, match="v_bogus") as caught:
        function("s_nop 0\n  v_bogus v1", mcpu="gfx1100")
    assert (caught.value.line, caught.value.column) == (2, 3)


def test_a_file_named_by_a_string_is_not_taken_for_code() -> None:
    with pytest.raises(gfxlens.Error, match=r"pathlib\.Path"):
        gfxlens.decode(str(FIXTURES / "gfx1100.hsaco"))


def test_arguments_of_the_wrong_kind_are_refused(tmp_path: Path) -> None:
    with pytest.raises(TypeError, match="not int"):
        gfxlens.decode(4)  # type: ignore[arg-type]
    with pytest.raises(gfxlens.Error, match="unknown field `cpu`"):
        gfxlens.decode(ADD, cpu="gfx1100")  # type: ignore[call-arg]
    with pytest.raises(FileNotFoundError):
        gfxlens.decode(tmp_path / "missing.hsaco")
