//! Steel compares symbols by address, so those that Rust makes must be the interpreter's own.

use std::cell::RefCell;
use std::collections::HashMap;

use steel::SteelVal;
use steel::steel_vm::engine::Engine;

/// A native cannot call the engine that is running it. A clone shares that engine's symbols.
struct Interner {
    engine: Engine,
    string_to_symbol: SteelVal,
    known: HashMap<String, SteelVal>,
}

thread_local! {
    static INTERNER: RefCell<Option<Interner>> = const { RefCell::new(None) };
}

/// From now on, this thread's symbols are those of an engine.
pub(crate) fn share_with(engine: &mut Engine) -> Result<(), steel::SteelErr> {
    let string_to_symbol = engine.extract_value("#%string->symbol")?;
    INTERNER.set(Some(Interner {
        engine: engine.clone(),
        string_to_symbol,
        known: HashMap::new(),
    }));
    Ok(())
}

pub fn symbol(name: impl ToString) -> SteelVal {
    let name = name.to_string();
    let interned = INTERNER.with_borrow_mut(|interner| interner.as_mut()?.intern(&name));
    // Only an interrupt makes that fail, and the script then ends before it sees the symbol.
    interned.unwrap_or_else(|| SteelVal::SymbolV(name.into()))
}

/// Every name that Scheme code can use, in order.
pub(crate) fn names_in(engine: &Engine) -> Vec<String> {
    let mut names: Vec<String> =
        engine.readable_globals(0).iter().map(|name| name.resolve().to_owned()).collect();
    names.extend(engine.in_scope_macros().keys().map(|name| name.resolve().to_owned()));
    names.retain(|name| {
        !name.starts_with(['%', '_']) && !name.contains('#') && !name.contains("mangler")
    });
    names.sort();
    names.dedup();
    names
}

/// Steel's own names that pass a test, each with Steel's account of it if it has one.
pub(crate) fn steel_help(is_wanted: impl Fn(&str) -> bool) -> Vec<(String, Option<String>)> {
    INTERNER.with_borrow(|interner| {
        let Some(Interner { engine, .. }) = interner else { return Vec::new() };
        let names = names_in(engine).into_iter().filter(|name| is_wanted(name));
        let help = |name: &str| {
            engine.builtin_modules().get_doc(name).or_else(|| engine.get_doc_for_identifier(name))
        };
        names.map(|name| (name.clone(), help(&name))).collect()
    })
}

impl Interner {
    fn intern(&mut self, name: &str) -> Option<SteelVal> {
        if let Some(known) = self.known.get(name) {
            return Some(known.clone());
        }
        let (function, text) = (self.string_to_symbol.clone(), SteelVal::StringV(name.into()));
        let symbol = self.engine.call_function_with_args(function, vec![text]).ok()?;
        self.known.insert(name.to_owned(), symbol.clone());
        Some(symbol)
    }
}
