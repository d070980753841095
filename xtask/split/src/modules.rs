//! Makes each of the two modules out of a copy of the whole.
//!
//! The core owns the memory, the globals and the tables, and exports them. The extension imports
//! them. As it is instantiated, it fills the gaps that the core left for its data and its function
//! pointers, and a table that the core's stubs call through.

use crate::division::Division;
use anyhow::{Context, Result, bail};
use walrus::ir::Value;
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, FunctionBuilder, FunctionId, FunctionKind,
    GlobalKind, ImportKind, ImportedFunction, LocalFunction, Module, RefType, TableId, TypeId,
    passes::gc,
};

/// What the extension imports from. `static/runtime.js` gives it the core's exports by this name.
const CORE: &str = "core";
/// The function of `static/runtime.js` that returns once the extension is there.
const LOADER: &str = "loadExtensionNow";

pub fn core(mut module: Module, division: &Division) -> Result<Module> {
    let functions = function_ids(&module);
    take_data(&mut module, division)?;
    take_pointers(&mut module, division)?;
    let table = add_entry_table(&mut module, division);
    let ensure_loaded = add_loading(&mut module, table)?;
    for (slot, &entry) in (0..).zip(&division.entries) {
        let ty = module.funcs.get(functions[entry]).ty();
        let stub = stub(&mut module, ty, ensure_loaded, table, slot);
        module.funcs.get_mut(functions[entry]).kind = FunctionKind::Local(stub);
    }

    let Module { exports, memories, tables, globals, .. } = &mut module;
    for (number, &function) in division.borrowed.iter().enumerate() {
        exports.add(&link_name('f', number), functions[function]);
    }
    for id in memories.iter().map(|memory| memory.id()) {
        exports.add(&link_name('m', id.index()), id);
    }
    for id in tables.iter().map(|table| table.id()) {
        exports.add(&link_name('t', id.index()), id);
    }
    for id in globals.iter().map(|global| global.id()) {
        exports.add(&link_name('g', id.index()), id);
    }
    gc::run(&mut module);
    Ok(module)
}

pub fn extension(mut module: Module, division: &Division) -> Result<Module> {
    let functions = function_ids(&module);
    let data = take_data(&mut module, division)?;
    let mut pointers = take_pointers(&mut module, division)?;
    remove_what_the_core_sets_up(&mut module);
    let table = add_entry_table(&mut module, division);

    let Module { imports, funcs, memories, tables, globals, .. } = &mut module;
    for (number, &function) in division.borrowed.iter().enumerate() {
        let function = funcs.get_mut(functions[function]);
        let ty = function.ty();
        if let FunctionKind::Import(old) = &function.kind {
            imports.delete(old.import);
        }
        let import = imports.add(CORE, &link_name('f', number), function.id());
        function.kind = FunctionKind::Import(ImportedFunction { import, ty });
    }
    for memory in memories.iter_mut() {
        memory.import = Some(imports.add(CORE, &link_name('m', memory.id().index()), memory.id()));
    }
    for table in tables.iter_mut() {
        table.import = Some(imports.add(CORE, &link_name('t', table.id().index()), table.id()));
    }
    for id in Vec::from_iter(globals.iter().map(|global| global.id())) {
        let import = imports.add(CORE, &link_name('g', id.index()), id);
        globals.get_mut(id).kind = GlobalKind::Import(import);
    }

    let entries = division.entries.iter().map(|&entry| functions[entry]).collect();
    pointers.push(Pointers { table, first_slot: 0, functions: entries });
    for Pointers { table, first_slot, functions } in pointers {
        let kind = ElementKind::Active { table, offset: constant(first_slot)? };
        let element = module.elements.add(kind, ElementItems::Functions(functions));
        module.tables.get_mut(table).elem_segments.insert(element);
    }
    let memory = module.get_memory_id()?;
    for (address, bytes) in data {
        let data = module.data.add(DataKind::Active { memory, offset: constant(address)? }, bytes);
        module.memories.get_mut(memory).data_segments.insert(data);
    }
    gc::run(&mut module);
    Ok(module)
}

/// Puts zeros in the place of the extension's data, and gives that data with its addresses.
fn take_data(module: &mut Module, division: &Division) -> Result<Vec<(usize, Vec<u8>)>> {
    let mut taken = Vec::new();
    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset, .. } = &data.kind else { continue };
        let base = value_of(offset)?;
        for moved in &division.moved_data {
            let (start, end) = (moved.start.max(base), moved.end.min(base + data.value.len()));
            if start < end {
                let bytes = &mut data.value[start - base..end - base];
                taken.push((start, bytes.to_vec()));
                bytes.fill(0);
            }
        }
    }
    Ok(taken)
}

/// A run of slots in a table of functions.
struct Pointers {
    table: TableId,
    first_slot: usize,
    functions: Vec<FunctionId>,
}

/// Puts a trap in each slot that only the extension points to, and gives what was there.
fn take_pointers(module: &mut Module, division: &Division) -> Result<Vec<Pointers>> {
    let mut trap = FunctionBuilder::new(&mut module.types, &[], &[]);
    trap.func_body().unreachable();
    let trap = trap.finish(Vec::new(), &mut module.funcs);
    let is_moved = |id: &FunctionId| {
        division.moved.contains(&id.index()) && !division.entries.contains(&id.index())
    };

    let mut taken = Vec::new();
    for element in module.elements.iter_mut() {
        let ElementKind::Active { table, offset } = &element.kind else { continue };
        let ElementItems::Functions(slots) = &mut element.items else { continue };
        let mut first_slot = value_of(offset)?;
        for run in slots.chunk_by_mut(|one, next| is_moved(one) == is_moved(next)) {
            if is_moved(&run[0]) {
                taken.push(Pointers { table: *table, first_slot, functions: run.to_vec() });
                run.fill(trap);
            }
            first_slot += run.len();
        }
    }
    Ok(taken)
}

fn constant(value: usize) -> Result<ConstExpr> {
    Ok(ConstExpr::Value(Value::I32(value.try_into()?)))
}

pub fn value_of(offset: &ConstExpr) -> Result<usize> {
    let ConstExpr::Value(Value::I32(value)) = offset else { bail!("a computed offset") };
    Ok((*value).try_into()?)
}

/// The name by which the extension imports something. There are thousands, so it is short.
fn link_name(kind: char, number: usize) -> String {
    format!("{kind}{number}")
}

fn function_ids(module: &Module) -> Vec<FunctionId> {
    module.funcs.iter().map(|function| function.id()).collect()
}

fn add_entry_table(module: &mut Module, division: &Division) -> TableId {
    let size = division.entries.len() as u64;
    module.tables.add_local(false, size, Some(size), RefType::FUNCREF)
}

/// Adds a function that calls the loader while `table` is still empty.
fn add_loading(module: &mut Module, table: TableId) -> Result<FunctionId> {
    let loader = module.imports.iter().find_map(|import| match import.kind {
        ImportKind::Function(id) if import.name.contains(LOADER) => Some(id),
        _ => None,
    });
    let loader = loader.with_context(|| format!("the module does not import {LOADER}"))?;
    let mut function = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut body = function.func_body();
    body.i32_const(0).table_get(table).ref_is_null();
    body.if_else(None, |then| _ = then.call(loader), |_| ());
    Ok(function.finish(Vec::new(), &mut module.funcs))
}

/// A function that passes its arguments on to the one in a slot of `table`.
fn stub(
    module: &mut Module,
    ty: TypeId,
    ensure_loaded: FunctionId,
    table: TableId,
    slot: i32,
) -> LocalFunction {
    let (params, results) = module.types.params_results(ty);
    let (params, results) = (params.to_vec(), results.to_vec());
    let arguments: Vec<_> = params.iter().map(|&param| module.locals.add(param)).collect();
    let mut function = FunctionBuilder::new(&mut module.types, &params, &results);
    let mut body = function.func_body();
    body.call(ensure_loaded);
    for &argument in &arguments {
        body.local_get(argument);
    }
    body.i32_const(slot).call_indirect(ty, table);
    function.local_func(arguments)
}

/// Doing these a second time would reset the running page.
fn remove_what_the_core_sets_up(module: &mut Module) {
    module.start = None;
    for id in Vec::from_iter(module.exports.iter().map(|export| export.id())) {
        module.exports.delete(id);
    }
    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        module.data.delete(id);
    }
    for id in Vec::from_iter(module.elements.iter().map(|element| element.id())) {
        module.elements.delete(id);
    }
    module.memories.iter_mut().for_each(|memory| memory.data_segments.clear());
    module.tables.iter_mut().for_each(|table| table.elem_segments.clear());
}
