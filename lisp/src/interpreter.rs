//! Steel itself: setting it up, evaluating text, and saying where a fault lies.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use steel::parser::span::Span;
use steel::rerrs::ErrorKind;
use steel::steel_vm::ThreadStateController;
use steel::steel_vm::engine::Engine;
use steel::{SteelErr, SteelVal};
use stratagem_core::text::suggestion;

use crate::caller::Request;
use crate::world::{LOADING, Loading, SHARED, Script, Shared};
use crate::{ScriptError, allowance, bindings, printing, symbols, task, values};
use stratagem_rules::reader::{self, DEEPEST_NESTING, line_of};

const PRELUDE: &str = include_str!("../scheme/prelude.scm");
/// How much of a faulty line a message shows, in characters.
const LONGEST_EXCERPT: usize = 100;

pub(crate) struct Interpreter {
    engine: Engine,
    pub shared: Arc<Shared>,
    call: SteelVal,
    /// The name under which each text was evaluated. Steel itself can name only real files.
    source_names: HashMap<String, String>,
}

impl Interpreter {
    pub fn new(shared: Arc<Shared>, scripts: &[Script]) -> Result<Interpreter, ScriptError> {
        let mut engine = Engine::new();
        let sections = shared.world().sections.clone();
        SHARED.set(Some(shared.clone()));
        let mut prelude = PRELUDE.to_owned();
        let documented = sections.iter().flat_map(|section| section.natives);
        for native in documented.chain(bindings::HIDDEN).chain(task::NATIVES) {
            prelude += &native.register(&mut engine);
        }
        let broken = |error: SteelErr| ScriptError(format!("the Scheme prelude failed: {error}"));
        engine.run(prelude).map_err(broken)?;
        printing::install(&mut engine).map_err(broken)?;
        symbols::share_with(&mut engine).map_err(broken)?;
        let call = engine.extract_value("#%call").map_err(broken)?;
        let mut interpreter = Interpreter { engine, shared, call, source_names: HashMap::new() };
        for (name, text) in scripts {
            interpreter.evaluate(name, text, None)?;
        }
        Ok(interpreter)
    }

    pub fn controller(&self) -> ThreadStateController {
        self.engine.get_thread_state_controller()
    }

    /// With the path of its file, a script can `require` others beside it.
    pub fn evaluate(
        &mut self,
        name: &str,
        text: &str,
        path: Option<PathBuf>,
    ) -> Result<Option<String>, ScriptError> {
        let shape = reader::shape(text);
        let refuse = |byte, fault: &str| {
            Err(ScriptError(format!("{name}:{}: {fault}", line_of(text, byte))))
        };
        if let Some(byte) = shape.too_deep {
            return refuse(byte, &format!("the text is nested more than {DEEPEST_NESTING} deep"));
        } else if let Some(byte) = shape.unclosed {
            return refuse(byte, "the list, string or comment that starts here is never closed");
        }
        self.shared.interrupted.lower();
        LOADING.set(Loading {
            file: name.to_owned(),
            text: text.to_owned(),
            forms: shape.forms.into(),
        });
        self.source_names.insert(text.to_owned(), name.to_owned());
        let values = self.guarded(|engine| match path.filter(|path| path.canonicalize().is_ok()) {
            Some(path) => engine.compile_and_run_raw_program_with_path(text.to_owned(), path),
            None => engine.run(text.to_owned()),
        });
        let last =
            values.map_err(ScriptError)?.pop().filter(|value| !matches!(value, SteelVal::Void));
        Ok(last.map(|value| values::displayed(&value)))
    }

    pub fn answer(&mut self, request: Request) {
        let (function, arguments) = request.call();
        let call = self.call.clone();
        allowance::replace(Some(request.allowance()));
        let result = self.guarded(|engine| {
            engine.call_function_with_args(call, vec![function, values::list(arguments)])
        });
        request.answer(result);
    }

    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Engine) -> Result<T, SteelErr>,
    ) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut self.engine)));
        // An interrupt skips Scheme's own clean-up.
        allowance::replace(None);
        let _ = std::io::stdout().flush();
        match result {
            Ok(result) => result.map_err(|error| self.describe(&error)),
            Err(_) => {
                Err("Steel itself failed on this; start again before trusting further results"
                    .to_owned())
            }
        }
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.engine.readable_globals(0).iter().map(|name| name.resolve().to_owned()).collect();
        names.extend(self.engine.in_scope_macros().keys().map(|name| name.resolve().to_owned()));
        names.retain(|name| !name.starts_with(['#', '%', '_']) && !name.contains("mangler"));
        names.sort();
        names.dedup();
        names
    }

    fn describe(&self, error: &SteelErr) -> String {
        let text = error.to_string();
        let message =
            text.strip_prefix(&format!("Error: {:?}: ", error.kind())).unwrap_or(&text).trim();
        if message.contains("Interrupted by user") || self.shared.interrupted.is_raised() {
            return "interrupted".to_owned();
        } else if let Some(placed) = message.strip_prefix(bindings::PLACED) {
            return placed.to_owned();
        }
        let message = match message
            .rsplit(' ')
            .next()
            .filter(|_| error.kind() == ErrorKind::FreeIdentifier)
        {
            Some(name) => format!(
                "{name} is not defined{}",
                suggestion(name, self.names().iter().map(String::as_str))
            ),
            None => message.to_owned(),
        };
        let frames = error
            .stack_trace()
            .iter()
            .flat_map(|trace| trace.trace().iter().rev())
            .filter_map(|frame| *frame.span());
        let mut spans = error.span().into_iter().chain(frames);
        spans.find_map(|span| self.placed(span, &message)).unwrap_or(message)
    }

    /// A message with the file, line and text of a span, if that lies in a script.
    fn placed(&self, span: Span, message: &str) -> Option<String> {
        let id = span.source_id?;
        let text = self.engine.get_source(&id)?;
        let required = || self.engine.get_path_for_source_id(&id).filter(|path| path.is_file());
        let name = self
            .source_names
            .get::<str>(&text)
            .cloned()
            .or_else(|| Some(required()?.display().to_string()))?;
        let line = line_of(&text, span.start as usize);
        let excerpt: String =
            text.lines().nth(line - 1)?.trim().chars().take(LONGEST_EXCERPT).collect();
        Some(format!("{name}:{line}: {message}\n    {excerpt}"))
    }
}
