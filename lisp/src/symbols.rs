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
