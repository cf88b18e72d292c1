//! Steel itself: setting it up, running text, and answering calls.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use steel::rerrs::ErrorKind;
use steel::steel_vm::ThreadStateController;
use steel::steel_vm::engine::Engine;
use steel::{SteelErr, SteelVal};

use crate::caller::Request;
use crate::evaluation::UserNames;
use crate::loading::{LOADING, Loading};
use crate::world::{SHARED, Script, Shared};
use crate::{ScriptError, allowance, bindings, printing, symbols, task, values};

const PRELUDE: &str =
    concat!(include_str!("../scheme/standard.scm"), include_str!("../scheme/prelude.scm"));

/// A value, or a message that says what went wrong and where.
pub(crate) type Evaluated = Result<SteelVal, String>;

pub(crate) struct Interpreter {
    pub engine: Engine,
    pub shared: Arc<Shared>,
    pub user: UserNames,
    call: SteelVal,
    /// For each text that was run, its script's name and text. Steel itself can name only real files.
    pub sources: HashMap<String, (String, String)>,
}

impl Interpreter {
    pub fn new(shared: Arc<Shared>, scripts: &[Script]) -> Result<Interpreter, ScriptError> {
        let mut engine = Engine::new();
        let sections = shared.world().sections.clone();
        SHARED.set(Some(shared.clone()));
        let mut prelude = PRELUDE.to_owned();
        let documented = sections.iter().flat_map(|section| section.natives);
        for native in
            documented.chain(bindings::HIDDEN.iter().copied().flatten()).chain(task::NATIVES)
        {
            prelude += &native.register(&mut engine);
        }
        let broken = |error: SteelErr| ScriptError(format!("the Scheme prelude failed: {error}"));
        engine.run(prelude).map_err(broken)?;
        printing::install(&mut engine).map_err(broken)?;
        symbols::share_with(&mut engine).map_err(broken)?;
        let call = engine.extract_value("#%call").map_err(broken)?;
        let (user, sources) = Default::default();
        let mut interpreter = Interpreter { engine, shared, user, call, sources };
        for (name, text) in scripts {
            let script = Loading::new(name, text, None).map_err(ScriptError)?;
            LOADING.set(script.clone());
            let result = interpreter.run(&script, script.text.clone());
            result.map_err(|error| ScriptError(interpreter.describe(&error)))?;
        }
        interpreter.shared.world().mark_as_built_in();
        Ok(interpreter)
    }

    pub fn controller(&self) -> ThreadStateController {
        self.engine.get_thread_state_controller()
    }

    /// Runs a part of a script, for its last value. With a path, it can `require` files beside it.
    pub fn run(&mut self, script: &Loading, text: String) -> Result<SteelVal, SteelErr> {
        self.sources.insert(text.clone(), (script.file.clone(), script.text.clone()));
        let path = script.path.clone().filter(|path| path.canonicalize().is_ok());
        let mut values = self.guarded(|engine| match path {
            Some(path) => engine.compile_and_run_raw_program_with_path(text, path),
            None => engine.run(text),
        })?;
        Ok(values.pop().unwrap_or(SteelVal::Void))
    }

    pub fn answer(&mut self, request: Request) {
        let (function, arguments) = request.call();
        let call = self.call.clone();
        allowance::replace(Some(request.allowance()));
        let result = self.guarded(|engine| {
            engine.call_function_with_args(call, vec![function, values::list(arguments)])
        });
        request.answer(result.map_err(|error| self.describe(&error)));
    }

    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Engine) -> Result<T, SteelErr>,
    ) -> Result<T, SteelErr> {
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut self.engine)));
        // An interrupt skips Scheme's own clean-up.
        allowance::replace(None);
        let _ = std::io::stdout().flush();
        let fault = "Steel itself failed on this; start again before trusting further results";
        result.unwrap_or_else(|_| Err(SteelErr::new(ErrorKind::Generic, fault.to_owned())))
    }

    /// As the prompt prints a value. Only Scheme can see inside a record.
    pub fn shown(&mut self, value: SteelVal) -> String {
        let is_struct = matches!(value, SteelVal::CustomStruct(_));
        let own = is_struct.then(|| {
            self.engine.call_function_by_name_with_args("#%shown", vec![value.clone()]).ok()
        });
        values::displayed(&own.flatten().unwrap_or(value))
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = symbols::names_in(&self.engine);
        names.retain(|name| !self.user.awaited.contains(name));
        names
    }
}
