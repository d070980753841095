/* The interface as C sees it. `cargo xtask test bindings` builds this against the unpacked package. */

#undef NDEBUG
#include <assert.h>
#include <gfxlens.h>
#include <string.h>

static bool message_has(const char *part) { return strstr(gfxlens_message(), part) != NULL; }

static void operands_have_their_fields(GfxlensDecoder *decoder) {
    /* v_add_f32_e64 v5, -v1, 0.5; s_branch -1 */
    const uint8_t code[] = {0x05, 0x00, 0x03, 0xd5, 0x01, 0xe1, 0x01, 0x20, 0xff, 0xff, 0xa0, 0xbf};
    GfxlensInstruction instruction;
    size_t count;
    assert(gfxlens_decoder_start(decoder, code, sizeof code, 0x1000) == GFXLENS_STATUS_OK);
    assert(gfxlens_decoder_next(decoder, &instruction) == GFXLENS_STATUS_OK);
    assert(instruction.address == 0x1000 && instruction.size == 8 && instruction.valid);
    assert(strcmp(gfxlens_decoder_text(decoder), "v_add_f32_e64 v5, -v1, 0.5") == 0);
    assert(strcmp(gfxlens_decoder_problem(decoder), "") == 0);

    const GfxlensOperand *operands = gfxlens_decoder_operands(decoder, &count);
    assert(count > 3 && operands[3].implicit && strcmp(operands[3].name, "exec_lo") == 0);
    assert(operands[0].file == GFXLENS_REGISTER_FILE_VGPR && operands[0].first == 5);
    assert(operands[0].access == GFXLENS_ACCESS_WRITE && operands[0].written_count == 1);
    assert(operands[1].neg && !operands[1].abs && operands[1].count == 1);
    assert(operands[2].kind == GFXLENS_OPERAND_KIND_INLINE_CONSTANT);
    assert(operands[2].value == 0x3f000000);

    assert(gfxlens_decoder_next(decoder, &instruction) == GFXLENS_STATUS_OK);
    operands = gfxlens_decoder_operands(decoder, &count);
    assert(operands[0].kind == GFXLENS_OPERAND_KIND_TARGET && operands[0].value == 0x1008);
    assert(gfxlens_decoder_next(decoder, &instruction) == GFXLENS_STATUS_END);
}

static void a_bad_word_says_why(GfxlensDecoder *decoder) {
    const uint8_t code[] = {0xff, 0xff, 0xff, 0xff};
    GfxlensInstruction instruction;
    size_t count = 1;
    assert(gfxlens_decoder_start(decoder, code, sizeof code, 0) == GFXLENS_STATUS_OK);
    assert(gfxlens_decoder_next(decoder, &instruction) == GFXLENS_STATUS_OK && !instruction.valid);
    assert(strstr(gfxlens_decoder_problem(decoder), "no format"));
    assert(gfxlens_decoder_operands(decoder, &count) && count == 0);
}

static void misuse_is_an_error(GfxlensDecoder *decoder) {
    GfxlensInstruction instruction;
    assert(gfxlens_decoder_next(NULL, &instruction) == GFXLENS_STATUS_MISUSE);
    assert(gfxlens_decoder_next(decoder, NULL) == GFXLENS_STATUS_MISUSE);
    assert(gfxlens_decoder_start(decoder, NULL, 4, 0) == GFXLENS_STATUS_MISUSE);
    assert(message_has("code is null"));
    assert(gfxlens_decoder_start(decoder, NULL, 0, 0) == GFXLENS_STATUS_OK);
    assert(gfxlens_decoder_next(decoder, &instruction) == GFXLENS_STATUS_END);
    assert(gfxlens_decoder_text(decoder) == NULL && message_has("no current instruction"));
}

static void a_bad_target_is_named(void) {
    GfxlensDecoder *decoder;
    assert(gfxlens_decoder_new("gfx9999", NULL, &decoder) == GFXLENS_STATUS_BAD_INPUT);
    assert(decoder == NULL && message_has("gfx9999"));
    assert(gfxlens_decoder_new("gfx1100", "+bogus", &decoder) == GFXLENS_STATUS_OK);
    assert(message_has("bogus"));
    gfxlens_decoder_free(decoder);
}

static void requests_give_json(void) {
    const uint8_t code[] = {0x01, 0x05, 0x0a, 0x06};
    const char *options = "{\"mcpu\": \"gfx1100\"}";
    char *json;
    assert(gfxlens_request_text("assemble", "s_endpgm", options, &json) == GFXLENS_STATUS_OK);
    assert(strstr(json, "\"bytes\":\"0000b0bf\"") && strstr(json, "\"warnings\":[]"));
    gfxlens_json_free(json);
    assert(gfxlens_request_bytes("explain", code, sizeof code, NULL, &json) == GFXLENS_STATUS_OK);
    assert(strstr(json, "\"format\":\"VOP2\"") && strstr(json, "is a guess"));
    gfxlens_json_free(json);
    assert(gfxlens_request_text("check", "s_nop 0\nv_bogus v1", options, &json) < 0);
    assert(json == NULL && message_has("line 2, column 1"));
    assert(gfxlens_request_text("frob", "", NULL, &json) < 0 && message_has("frob"));
}

int main(void) {
    GfxlensDecoder *decoder;
    assert(gfxlens_decoder_new("gfx1100", NULL, &decoder) == GFXLENS_STATUS_OK);
    operands_have_their_fields(decoder);
    a_bad_word_says_why(decoder);
    misuse_is_an_error(decoder);
    gfxlens_decoder_free(decoder);
    a_bad_target_is_named();
    requests_give_json();
    return 0;
}
