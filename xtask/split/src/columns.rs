//! Stores large arrays column by column, and has the module put them back as it starts.
//!
//! The decoder's tables are rows of small fields, many of which count up. As differences down each
//! column, they compress to little more than half.

use crate::modules::value_of;
use anyhow::{Result, ensure};
use miniz_oxide::deflate::compress_to_vec;
use std::ops::Range;
use walrus::ir::{BinaryOp, ExtendedLoad, LoadKind, MemArg, StoreKind};
use walrus::{DataKind, FunctionBuilder, FunctionId, MemoryId, Module, ValType};

const MIN_ARRAY_BYTES: usize = 1024;
const MAX_ROW_BYTES: usize = 64;
const PAGE_BYTES: u64 = 1 << 16;

/// An array that has been rearranged.
struct Array {
    address: usize,
    len: usize,
    row_bytes: usize,
}

/// `pieces` are the addresses of the module's constants. Those that it helps are rearranged.
pub fn store_by_column(module: &mut Module, pieces: &[Range<usize>]) -> Result<()> {
    let mut arrays = Vec::new();
    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset, .. } = &data.kind else { continue };
        let base = value_of(offset)?;
        let large = |piece: &&Range<usize>| piece.start >= base && piece.len() >= MIN_ARRAY_BYTES;
        for piece in pieces.iter().filter(large) {
            let Some(bytes) = data.value.get_mut(piece.start - base..piece.end - base) else {
                break;
            };
            let row_bytes = likely_row_bytes(bytes);
            let columns = column_differences(bytes, row_bytes);
            if compress_to_vec(&columns, 6).len() < compress_to_vec(bytes, 6).len() * 9 / 10 {
                bytes.copy_from_slice(&columns);
                arrays.push(Array { address: piece.start, len: piece.len(), row_bytes });
            }
        }
    }
    restore_at_start(module, &arrays)
}

/// The distance at which the bytes repeat most often.
fn likely_row_bytes(bytes: &[u8]) -> usize {
    let changes = |size: usize| {
        bytes.iter().zip(bytes.iter().cycle().skip(size)).filter(|(one, next)| one != next).count()
    };
    let sizes =
        (1..=MAX_ROW_BYTES.min(bytes.len() / 2)).filter(|&size| bytes.len().is_multiple_of(size));
    sizes.min_by_key(|&size| changes(size)).unwrap_or(1)
}

fn column_differences(bytes: &[u8], row_bytes: usize) -> Vec<u8> {
    let by_column = (0..row_bytes).flat_map(|column| bytes[column..].iter().step_by(row_bytes));
    let mut last = 0;
    by_column.map(|&byte| byte.wrapping_sub(std::mem::replace(&mut last, byte))).collect()
}

fn restore_at_start(module: &mut Module, arrays: &[Array]) -> Result<()> {
    ensure!(module.start.is_none(), "the module has a start function already");
    // The allocator takes only pages that it adds itself, so these serve as scratch space.
    let memory = module.get_memory_id()?;
    let pages = &mut module.memories.get_mut(memory).initial;
    let scratch = i32::try_from(*pages * PAGE_BYTES)?;
    *pages += arrays.iter().map(|array| array.len as u64).max().unwrap_or(0).div_ceil(PAGE_BYTES);

    let restore = add_restore(module, memory);
    let mut start = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut body = start.func_body();
    for array in arrays {
        let (address, len) = (i32::try_from(array.address)?, i32::try_from(array.len)?);
        body.i32_const(scratch).i32_const(address).i32_const(len).memory_copy(memory, memory);
        body.i32_const(scratch).i32_const(address).i32_const(len);
        body.i32_const(array.row_bytes.try_into()?).call(restore);
    }
    module.start = Some(start.finish(Vec::new(), &mut module.funcs));
    Ok(())
}

/// Adds the inverse of [`column_differences`], as `fn(from, to, len, row_bytes)`.
fn add_restore(module: &mut Module, memory: MemoryId) -> FunctionId {
    use BinaryOp::{I32Add, I32DivU, I32LtU, I32Mul, I32RemU};
    let [from, to, len, row_bytes, rows, index, sum] =
        [(); 7].map(|()| module.locals.add(ValType::I32));
    let byte = MemArg { align: 1, offset: 0 };
    let mut function = FunctionBuilder::new(&mut module.types, &[ValType::I32; 4], &[]);
    let mut body = function.func_body();
    body.local_get(len).local_get(row_bytes).binop(I32DivU).local_set(rows);
    body.loop_(None, |step| {
        let again = step.id();
        // sum += from[index]
        step.local_get(from).local_get(index).binop(I32Add);
        step.load(memory, LoadKind::I32_8 { kind: ExtendedLoad::ZeroExtend }, byte);
        step.local_get(sum).binop(I32Add).local_set(sum);
        // to[index % rows * row_bytes + index / rows] = sum
        step.local_get(index).local_get(rows).binop(I32RemU).local_get(row_bytes).binop(I32Mul);
        step.local_get(index).local_get(rows).binop(I32DivU).binop(I32Add);
        step.local_get(to).binop(I32Add).local_get(sum);
        step.store(memory, StoreKind::I32_8 { atomic: false }, byte);
        // index += 1, until it is len
        step.local_get(index).i32_const(1).binop(I32Add).local_tee(index);
        step.local_get(len).binop(I32LtU).br_if(again);
    });
    function.finish(vec![from, to, len, row_bytes], &mut module.funcs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_count_up_become_runs() {
        let rows: Vec<u8> = (0..5).flat_map(|row| [10 + row, 7, 200]).collect();
        assert_eq!(likely_row_bytes(&rows), 3);
        let expected = [[10, 1, 1, 1, 1], [249, 0, 0, 0, 0], [193, 0, 0, 0, 0]];
        assert_eq!(column_differences(&rows, 3), expected.concat());
    }
}
