//! A walk through machine code. The decoder has the room for every result from the start.

use crate::operand::Operand;
use crate::pointers;
use crate::status::{Failure, Status, c_string, guard, set_message};
use gfxlens_decoder::{Context, Target};
use std::ffi::{CString, c_char};
use std::ptr;

/// Several times what any instruction needs.
const ROOM_FOR_TEXT: usize = 2048;
const ROOM_FOR_OPERANDS: usize = 64;

/// Walks through the code of one GPU. Only one thread may use it at a time.
pub struct Decoder {
    target: Target,
    /// The caller's code that is still to come, and the context at its start.
    rest: *const [u8],
    context: Context,
    current: Option<(Context, gfxlens_decoder::Instruction)>,
    text: Vec<u8>,
    operands: Vec<Operand>,
    problem: CString,
}

/// An instruction, or a word that is not one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Instruction {
    pub address: u64,
    /// How many bytes it takes, which is at least 1.
    pub size: usize,
    /// Whether it decodes. If not, `gfxlens_decoder_problem` says why.
    pub valid: bool,
}

/// Makes a decoder for a GPU such as "gfx1100". `mattr` is null, or attributes such as
/// "+wavefrontsize64". On success, `gfxlens_message` names any of those that had no effect.
///
/// # Safety
///
/// The strings must end with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_decoder_new(
    mcpu: *const c_char,
    mattr: *const c_char,
    decoder: *mut *mut Decoder,
) -> Status {
    guard(|| {
        // SAFETY: The caller vouches for the pointers.
        let (decoder, mcpu, mattr) = unsafe {
            (
                pointers::out(decoder, "decoder")?.write(ptr::null_mut()),
                pointers::text(mcpu, "mcpu")?,
                pointers::optional_text(mattr, "mattr")?.unwrap_or_default(),
            )
        };
        let (target, warnings) = Target::parse(mcpu, mattr)
            .map_err(|unknown| Failure(Status::BadInput, unknown.to_string()))?;
        set_message(&warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
        *decoder = Box::into_raw(Box::new(Decoder {
            target,
            rest: &[],
            context: Context::default(),
            current: None,
            text: Vec::with_capacity(ROOM_FOR_TEXT),
            operands: Vec::with_capacity(ROOM_FOR_OPERANDS),
            problem: CString::default(),
        }));
        Ok(Status::Ok)
    })
}

/// Frees a decoder. Null is allowed.
///
/// # Safety
///
/// Neither it nor a pointer that it gave may be used afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_decoder_free(decoder: *mut Decoder) {
    if !decoder.is_null() {
        // SAFETY: It came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(decoder) });
    }
}

/// Starts on `size` bytes of code, of which the first has `address`. It allocates nothing.
///
/// # Safety
///
/// The code is not copied, so it must last until the last `gfxlens_decoder_next`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_decoder_start(
    decoder: Option<&mut Decoder>,
    code: *const u8,
    size: usize,
    address: u64,
) -> Status {
    guard(|| {
        let decoder = decoder.ok_or_else(|| pointers::null("decoder"))?;
        // SAFETY: The caller vouches for the code.
        decoder.rest = unsafe { pointers::bytes(code, size, "code") }?;
        (decoder.context, decoder.current) = (Context::at(address), None);
        Ok(Status::Ok)
    })
}

/// Decodes the next instruction and makes it the current one, or gives `GFXLENS_STATUS_END`.
/// It allocates nothing.
///
/// # Safety
///
/// The code that `gfxlens_decoder_start` was given must still be there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_decoder_next(
    decoder: Option<&mut Decoder>,
    instruction: *mut Instruction,
) -> Status {
    guard(|| {
        let decoder = decoder.ok_or_else(|| pointers::null("decoder"))?;
        // SAFETY: The caller vouches for the pointer, and keeps the code.
        let (out, rest) = unsafe { (pointers::out(instruction, "instruction")?, &*decoder.rest) };
        decoder.current = decoder.target.instructions(rest, decoder.context).next();
        let Some((context, found)) = &decoder.current else { return Ok(Status::End) };
        let size = found.bytes().len();
        (decoder.rest, decoder.context) = (&rest[size..], context.after(found));
        out.write(Instruction { address: context.address(), size, valid: found.is_valid() });
        Ok(Status::Ok)
    })
}

/// The current instruction as LLVM prints it, which is empty if it is not valid. Null is an error.
/// It allocates nothing, and lasts until this function is next called with this decoder.
#[unsafe(no_mangle)]
pub extern "C" fn gfxlens_decoder_text(decoder: Option<&mut Decoder>) -> *const c_char {
    about_current(decoder, |decoder, _, instruction| {
        decoder.text.clear();
        instruction.write_text(&mut decoder.text);
        decoder.text.push(0);
        Ok(decoder.text.as_ptr().cast())
    })
}

/// The current instruction's operands: those of the text in its order, and then the implicit ones.
/// Null is an error, and `count` is then 0, as it is for an instruction that is not valid.
/// It allocates nothing, and they last until this function is next called with this decoder.
///
/// # Safety
///
/// `count` must be a place to write to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_decoder_operands(
    decoder: Option<&mut Decoder>,
    count: *mut usize,
) -> *const Operand {
    // SAFETY: The caller vouches for the pointer.
    let count = unsafe { pointers::out(count, "count") }.map(|count| count.write(0));
    about_current(decoder, |decoder, context, instruction| {
        decoder.operands.clear();
        if let Some(facts) = instruction.facts(context) {
            decoder.operands.extend(facts.operands().iter().map(Operand::of));
        }
        *count? = decoder.operands.len();
        Ok(decoder.operands.as_ptr())
    })
}

/// Why the current instruction is not valid, which is empty if it is. Null is an error.
/// It allocates, and lasts until this function is next called with this decoder.
#[unsafe(no_mangle)]
pub extern "C" fn gfxlens_decoder_problem(decoder: Option<&mut Decoder>) -> *const c_char {
    about_current(decoder, |decoder, _, instruction| {
        decoder.problem = instruction.problem().map(|it| c_string(&it.message)).unwrap_or_default();
        Ok(decoder.problem.as_ptr())
    })
}

/// Guards a call that gives a pointer, which is null after a failure.
fn about_current<T>(
    decoder: Option<&mut Decoder>,
    work: impl FnOnce(&mut Decoder, Context, &gfxlens_decoder::Instruction) -> Result<*const T, Failure>,
) -> *const T {
    let mut result = ptr::null();
    guard(|| {
        let decoder = decoder.ok_or_else(|| pointers::null("decoder"))?;
        let none = || Failure(Status::Misuse, "there is no current instruction".into());
        let (context, instruction) = decoder.current.ok_or_else(none)?;
        result = work(decoder, context, &instruction)?;
        Ok(Status::Ok)
    });
    result
}
