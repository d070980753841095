/* gfxlens: decodes AMD GPU machine code. MIT or Apache-2.0, at your option. */

#ifndef GFXLENS_H
#define GFXLENS_H

/* cbindgen made this file from the Rust source. `cargo xtask generate` makes it again. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The room for an operand's name, with its zero.
 */
#define GFXLENS_NAME_SIZE 48

/**
 * How a call ended. After an error, which is negative, `gfxlens_message` gives the cause.
 */
typedef enum GfxlensStatus {
  GFXLENS_STATUS_OK = 0,
  /**
   * There are no more instructions.
   */
  GFXLENS_STATUS_END = 1,
  /**
   * The input, the GPU's name or an option is bad.
   */
  GFXLENS_STATUS_BAD_INPUT = -1,
  /**
   * A pointer is null, or there is no current instruction.
   */
  GFXLENS_STATUS_MISUSE = -2,
  /**
   * A fault in gfxlens itself.
   */
  GFXLENS_STATUS_INTERNAL_ERROR = -3,
} GfxlensStatus;

typedef enum GfxlensOperandKind {
  GFXLENS_OPERAND_KIND_OTHER,
  GFXLENS_OPERAND_KIND_REGISTERS,
  GFXLENS_OPERAND_KIND_NULL,
  /**
   * A value that the hardware works out, such as src_scc.
   */
  GFXLENS_OPERAND_KIND_STATUS,
  GFXLENS_OPERAND_KIND_INLINE_CONSTANT,
  GFXLENS_OPERAND_KIND_LITERAL,
  GFXLENS_OPERAND_KIND_IMMEDIATE,
  /**
   * Where a branch or a call goes.
   */
  GFXLENS_OPERAND_KIND_TARGET,
  /**
   * A field that chooses something, such as a message.
   */
  GFXLENS_OPERAND_KIND_CONTROL,
} GfxlensOperandKind;

/**
 * What the hardware does with an operand.
 */
typedef enum GfxlensAccess {
  GFXLENS_ACCESS_OTHER,
  GFXLENS_ACCESS_UNUSED,
  GFXLENS_ACCESS_READ,
  GFXLENS_ACCESS_WRITE,
  GFXLENS_ACCESS_READ_WRITE,
  /**
   * Some of its bits stay.
   */
  GFXLENS_ACCESS_PARTIAL_WRITE,
  /**
   * All of it may stay.
   */
  GFXLENS_ACCESS_CONDITIONAL_WRITE,
} GfxlensAccess;

typedef enum GfxlensRegisterFile {
  /**
   * Also that of an operand which is not registers.
   */
  GFXLENS_REGISTER_FILE_OTHER,
  GFXLENS_REGISTER_FILE_VGPR,
  GFXLENS_REGISTER_FILE_AGPR,
  GFXLENS_REGISTER_FILE_SGPR,
  GFXLENS_REGISTER_FILE_TTMP,
  /**
   * A register that goes by its name, such as vcc.
   */
  GFXLENS_REGISTER_FILE_SPECIAL,
  /**
   * One that only s_getreg and s_setreg reach.
   */
  GFXLENS_REGISTER_FILE_HARDWARE,
} GfxlensRegisterFile;

/**
 * The half of a VGPR that the text names.
 */
typedef enum GfxlensHalf {
  GFXLENS_HALF_NONE,
  GFXLENS_HALF_LOW,
  GFXLENS_HALF_HIGH,
} GfxlensHalf;

/**
 * Walks through the code of one GPU. Only one thread may use it at a time.
 */
typedef struct GfxlensDecoder GfxlensDecoder;

/**
 * An instruction, or a word that is not one.
 */
typedef struct GfxlensInstruction {
  uint64_t address;
  /**
   * How many bytes it takes, which is at least 1.
   */
  size_t size;
  /**
   * Whether it decodes. If not, `gfxlens_decoder_problem` says why.
   */
  bool valid;
} GfxlensInstruction;

/**
 * An operand of the text, or a register that the instruction uses without naming it.
 */
typedef struct GfxlensOperand {
  enum GfxlensOperandKind kind;
  enum GfxlensAccess access;
  /**
   * The bits of a constant, a literal or a control field, an immediate, or a target's address.
   * An immediate and an inline integer are extended with their sign.
   */
  uint64_t value;
  /**
   * Of registers or a status, such as "v[2:3]". Otherwise it is empty.
   */
  char name[GFXLENS_NAME_SIZE];
  enum GfxlensRegisterFile file;
  enum GfxlensHalf half;
  /**
   * The number of the first register. Of a special register, it is 1 for the high dword.
   */
  uint16_t first;
  /**
   * How many dwords of registers the hardware uses.
   */
  uint8_t count;
  /**
   * How many of the first of those may change.
   */
  uint8_t written_count;
  /**
   * Whether the text leaves it out.
   */
  bool implicit;
  /**
   * Whether it belongs to the second half of a dual instruction.
   */
  bool second_operation;
  bool neg;
  bool abs;
  bool sext;
} GfxlensOperand;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, such as "0.1.0".
 */
const char *gfxlens_version(void);

/**
 * Makes a decoder for a GPU such as "gfx1100". `mattr` is null, or attributes such as
 * "+wavefrontsize64". On success, `gfxlens_message` names any of those that had no effect.
 *
 * # Safety
 *
 * The strings must end with a zero.
 */
enum GfxlensStatus gfxlens_decoder_new(const char *mcpu,
                                       const char *mattr,
                                       struct GfxlensDecoder **decoder);

/**
 * Frees a decoder. Null is allowed.
 *
 * # Safety
 *
 * Neither it nor a pointer that it gave may be used afterwards.
 */
void gfxlens_decoder_free(struct GfxlensDecoder *decoder);

/**
 * Starts on `size` bytes of code, of which the first has `address`. It allocates nothing.
 *
 * # Safety
 *
 * The code is not copied, so it must last until the last `gfxlens_decoder_next`.
 */
enum GfxlensStatus gfxlens_decoder_start(struct GfxlensDecoder *decoder,
                                         const uint8_t *code,
                                         size_t size,
                                         uint64_t address);

/**
 * Decodes the next instruction and makes it the current one, or gives `GFXLENS_STATUS_END`.
 * It allocates nothing.
 *
 * # Safety
 *
 * The code that `gfxlens_decoder_start` was given must still be there.
 */
enum GfxlensStatus gfxlens_decoder_next(struct GfxlensDecoder *decoder,
                                        struct GfxlensInstruction *instruction);

/**
 * The current instruction as LLVM prints it, which is empty if it is not valid. Null is an error.
 * It allocates nothing, and lasts until this function is next called with this decoder.
 */
const char *gfxlens_decoder_text(struct GfxlensDecoder *decoder);

/**
 * The current instruction's operands: those of the text in its order, and then the implicit ones.
 * Null is an error, and `count` is then 0, as it is for an instruction that is not valid.
 * It allocates nothing, and they last until this function is next called with this decoder.
 *
 * # Safety
 *
 * `count` must be a place to write to.
 */
const struct GfxlensOperand *gfxlens_decoder_operands(struct GfxlensDecoder *decoder,
                                                      size_t *count);

/**
 * Why the current instruction is not valid, which is empty if it is. Null is an error.
 * It allocates, and lasts until this function is next called with this decoder.
 */
const char *gfxlens_decoder_problem(struct GfxlensDecoder *decoder);

/**
 * Answers a request about a text with code in it, or about assembly.
 *
 * `mode` is "decode", "explain", "assemble", "check", "stats", "lanes" or "run". `options` is null,
 * or a JSON object such as {"mcpu": "gfx1100"}. `json` gets an object with the keys "records" and
 * "warnings", or null after an error. Free it with `gfxlens_json_free`.
 *
 * # Safety
 *
 * The strings must end with a zero.
 */
enum GfxlensStatus gfxlens_request_text(const char *mode,
                                        const char *text,
                                        const char *options,
                                        char **json);

/**
 * As `gfxlens_request_text`, for machine code, a code object or a file that holds some.
 *
 * # Safety
 *
 * The strings must end with a zero, and there must be `size` bytes.
 */
enum GfxlensStatus gfxlens_request_bytes(const char *mode,
                                         const uint8_t *bytes,
                                         size_t size,
                                         const char *options,
                                         char **json);

/**
 * Frees the answer to a request. Null is allowed.
 *
 * # Safety
 *
 * Its length must not have been changed, and it may not be used afterwards.
 */
void gfxlens_json_free(char *json);

/**
 * The cause of this thread's last error, or the warnings of a later `gfxlens_decoder_new`.
 * It may be empty, and is never null. It lasts until the thread's next call.
 */
const char *gfxlens_message(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GFXLENS_H */
