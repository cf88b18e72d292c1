//! Evaluates users' text as a Lisp programmer expects.
//!
//! Steel compiles a whole text at once, and gives each definition a new variable that earlier
//! callers never see. So a second definition becomes an assignment, a name that is used before it
//! is defined gets a stand-in, and a text is cut wherever it loads another.

use std::collections::BTreeSet;

use steel::{SteelErr, SteelVal};
use stratagem_core::messages;
use stratagem_rules::pattern::Datum;
use stratagem_rules::reader::{self, Span, first_words};

use crate::faults::unknown_name;
use crate::help::Entry;
use crate::interpreter::{Evaluated, Interpreter};
use crate::loading::{LOADING, Loading};

const DEEPEST_LOADS: usize = 32;
/// Starts the name under which a second definition is made, before it is assigned.
pub(crate) const AGAIN: &str = "#%again";

#[derive(Default)]
pub(crate) struct UserNames {
    /// Those whose variable is the user's own.
    pub defined: BTreeSet<String>,
    /// Those of them that hold a stand-in.
    pub awaited: BTreeSet<String>,
    depth: usize,
}

/// A top-level `define`.
struct Definition {
    name: String,
    form: Span,
    is_function: bool,
}

impl Interpreter {
    /// The value of the last form.
    pub fn evaluate(&mut self, script: Loading) -> Evaluated {
        if self.user.depth == DEEPEST_LOADS {
            return Err(format!("{} loads itself, by way of other files or none", script.file));
        } else if self.user.awaited.contains(script.text.trim()) {
            return Err(format!("{} is not defined", script.text.trim()));
        }
        self.shared.world().replaced.extend(script.declared("replaces"));
        self.user.depth += 1;
        let result = self.evaluate_parts(&script);
        self.user.depth -= 1;
        LOADING.take();
        result
    }

    fn read_beside(&self, script: &Loading, file: &str) -> Result<Loading, String> {
        let path = script.beside(file);
        self.shared.world().inner_files.insert(path.clone());
        Loading::of_file(&path)
    }

    fn evaluate_parts(&mut self, script: &Loading) -> Evaluated {
        let (mut start, mut awaited) = (0, Vec::new());
        for form in &script.forms {
            let loaded = script.arguments(form, "load");
            if let Some([Datum::Text(file)]) = loaded.as_deref() {
                self.run_part(script, start..form.start, Some(&mut awaited))?;
                let inner = self.read_beside(script, file);
                let inner = inner.map_err(|it| format!("{}: {it}", script.place(form.start)))?;
                self.evaluate(inner.inside(script))?;
            } else if let Some(modules) = script.arguments(form, "require") {
                self.run_part(script, start..form.start, Some(&mut awaited))?;
                self.require(script, form.clone(), &modules)?;
            } else {
                continue;
            }
            start = form.end;
        }
        let is_typed = script.path.is_none();
        let value =
            self.run_part(script, start..script.text.len(), is_typed.then_some(&mut awaited))?;
        awaited.retain(|(name, _)| self.user.awaited.contains(name));
        match awaited.into_iter().next() {
            Some((_, fault)) if !is_typed => return Err(fault),
            Some((name, _)) => messages::tell(format_args!("note: {name} is not defined yet")),
            None => {}
        }
        Ok(value)
    }

    /// A fault in the same run would leave the module broken, so it gets a run of its own.
    fn require(&mut self, script: &Loading, form: Span, modules: &[Datum]) -> Evaluated {
        let file = modules.iter().find_map(Datum::text).filter(|it| it.ends_with(".scm"));
        let module = file.map(|file| self.read_beside(script, file)).transpose();
        let module = module
            .map_err(|fault| format!("{}: {fault}", script.place(form.start)))?
            .unwrap_or_default();
        self.shared.world().replaced.extend(module.declared("replaces"));
        LOADING.set(module.clone());
        let text = on_its_lines(&script.text, form.start) + &script.text[form];
        let value = self.run(script, text).map_err(|error| self.describe(&error))?;
        let (provided, all) =
            (module.declared("provide"), definitions(&module, &(0..module.text.len())));
        all.iter()
            .filter(|it| provided.contains(&it.name))
            .for_each(|it| self.document(&module, it));
        Ok(value)
    }

    /// With a list for them, the names that functions use too early get stand-ins.
    fn run_part(
        &mut self,
        script: &Loading,
        part: Span,
        mut awaited: Option<&mut Vec<(String, String)>>,
    ) -> Evaluated {
        if script.text[part.clone()].trim().is_empty() {
            return Ok(SteelVal::Void);
        }
        let definitions = definitions(script, &part);
        let is_new = |it: &&Definition| !self.engine.global_exists(&it.name);
        let new: Vec<&Definition> = definitions.iter().filter(is_new).collect();
        definitions.iter().for_each(|it| self.announce(script, it));
        let spared = loop_variables(script);
        let result = loop {
            LOADING.set(script.clone());
            let text = self.rewritten(script, part.clone(), &definitions);
            let error = match self.run_sparing(script, text, &spared) {
                Ok(value) => break Ok(value),
                Err(error) => error,
            };
            let (name, fault) = self.describe_unknown(script, &definitions, &error);
            match (
                name.filter(|_| self.is_in_function(script, &error, &definitions)),
                awaited.as_mut(),
            ) {
                (Some(name), Some(awaited)) if self.stand_in_for(&name) => {
                    awaited.push((name, fault))
                }
                _ => break Err(fault),
            }
        };
        let has_value = |it: &&Definition| {
            self.engine.extract_value(&it.name).is_ok_and(|it| it != SteelVal::Void)
        };
        let made: Vec<&Definition> = match result {
            Ok(_) => definitions.iter().collect(),
            Err(_) => new.into_iter().filter(has_value).collect(),
        };
        made.into_iter().for_each(|it| self.record(script, it));
        result
    }

    /// Steel takes the binding `[guard 1]` of a loop for a use of the macro, so that is hidden meanwhile.
    fn run_sparing(
        &mut self,
        script: &Loading,
        text: String,
        names: &[String],
    ) -> Result<SteelVal, SteelErr> {
        let mut hidden = self.engine.in_scope_macros().clone();
        hidden.retain(|known, _| names.iter().any(|it| it == known.resolve()));
        self.engine.in_scope_macros_mut().retain(|known, _| !hidden.contains_key(known));
        let result = self.run(script, text);
        self.engine.in_scope_macros_mut().extend(hidden);
        result
    }

    fn is_in_function(
        &self,
        script: &Loading,
        error: &SteelErr,
        definitions: &[Definition],
    ) -> bool {
        let line = error.span().and_then(|span| self.site(span)).map(|site| site.line);
        definitions.iter().any(|it| {
            it.is_function && line.is_some_and(|line| script.lines_of(&it.form).contains(&line))
        })
    }

    /// Tells whether the name was still without one.
    fn stand_in_for(&mut self, name: &str) -> bool {
        let fault = format!("{name} is not defined");
        let stand_in = format!("(define ({name} . _) (error {fault:?})) {}", kept_open(name));
        self.user.awaited.insert(name.to_owned())
            && self.user.defined.insert(name.to_owned())
            && self.engine.run(stand_in).is_ok()
    }

    fn announce(&mut self, script: &Loading, Definition { name, form, .. }: &Definition) {
        self.engine.in_scope_macros_mut().retain(|known, _| known.resolve() != name);
        let world = self.shared.world();
        if !self.user.defined.contains(name)
            && !world.replaced.contains(name)
            && world.has_native(name)
        {
            let place = script.place(form.start);
            messages::warn(format_args!(
                "{place}: {name} hides the built-in function; if that is meant, add (replaces {name})"
            ));
        }
    }

    fn record(&mut self, script: &Loading, definition: &Definition) {
        self.user.defined.insert(definition.name.clone());
        self.user.awaited.remove(&definition.name);
        self.document(script, definition);
    }

    fn document(&self, script: &Loading, Definition { name, form, .. }: &Definition) {
        let entry = match script.arguments(form, "define").as_deref() {
            Some([head @ Datum::List(_), Datum::Text(help), _, ..]) => {
                Entry::new(&head.to_string(), help)
            }
            Some([head, ..]) => {
                Entry::new(&head.to_string(), &format!("Defined at {}.", script.place(form.start)))
            }
            _ => return,
        };
        self.shared.world().functions.insert(name.clone(), entry);
    }

    /// Every form stays on its line.
    fn rewritten(&self, script: &Loading, part: Span, definitions: &[Definition]) -> String {
        let (text, mut done, mut first) = (&script.text, part.start, BTreeSet::new());
        let mut result = on_its_lines(text, part.start);
        for (index, Definition { name, form, .. }) in definitions.iter().enumerate() {
            let (own, again) = (&text[form.clone()], format!("{AGAIN}{index}:{name}"));
            result += &text[done..form.start];
            result += &match own.split_once("define") {
                // Steel refuses to assign to the name of one of its primitives.
                _ if self.engine.global_exists(&format!("#%prim.{name}")) => own.to_owned(),
                Some((before, rest)) if self.user.defined.contains(name) || !first.insert(name) => {
                    format!(
                        "{before}define{} (begin (set! {name} {again}) void)",
                        rest.replacen(name, &again, 1)
                    )
                }
                _ => format!("{own} {}", kept_open(name)),
            };
            done = form.end;
        }
        result + &text[done..part.end]
    }

    /// An unknown form makes its own variables look unknown too, so the first in the text is told.
    fn describe_unknown(
        &mut self,
        script: &Loading,
        definitions: &[Definition],
        error: &SteelErr,
    ) -> (Option<String>, String) {
        let Some(name) = unknown_name(error) else { return (None, self.describe(error)) };
        if let Some(later) = definitions.iter().find(|it| it.name == name) {
            return (
                None,
                format!(
                    "{}: {name} is used before it is defined here",
                    script.place(later.form.start)
                ),
            );
        }
        let line = error
            .span()
            .and_then(|span| self.site(span))
            .filter(|it| it.file == script.file)
            .map(|it| it.line);
        let has_line = |form: &&Span| script.lines_of(form).any(|it| Some(it) == line);
        let Some(form) = script.forms.iter().find(has_line) else {
            return (Some(name), self.describe(error));
        };
        let mut known: BTreeSet<String> = definitions.iter().map(|it| it.name.clone()).collect();
        let mut faults = Vec::new();
        loop {
            let names = known.iter().cloned().collect::<Vec<_>>().join(" ");
            let lines = on_its_lines(&script.text, form.start);
            let probe = format!("(lambda ({names}) {lines}{} void)", &script.text[form.clone()]);
            let Err(error) = self.run(script, probe) else { break };
            let Some(name) = unknown_name(&error).filter(|it| known.insert(it.clone())) else {
                break;
            };
            let place = first_use(&script.text[form.clone()], &name);
            faults.push((place, name, self.describe(&error)));
        }
        faults
            .into_iter()
            .min()
            .map_or_else(|| (Some(name), self.describe(error)), |it| (Some(it.1), it.2))
    }
}

fn loop_variables(script: &Loading) -> Vec<String> {
    let bindings = |(part, _): (Datum, Span)| match part.form() {
        Some(("let", [Datum::Symbol(_), Datum::List(bindings), ..])) => bindings.clone(),
        _ => Vec::new(),
    };
    let all = reader::parts(&script.text).into_iter().flat_map(bindings);
    all.filter_map(|binding| Some(binding.form()?.0.to_owned())).collect()
}

fn first_use(form: &str, name: &str) -> Option<usize> {
    reader::parts(form).into_iter().find(|it| it.0.symbol() == Some(name)).map(|it| it.1.start)
}

fn definitions(script: &Loading, part: &Span) -> Vec<Definition> {
    let definition = |form: &Span| {
        let text = &script.text[form.clone()];
        let [definer, name] = first_words(text).collect::<Vec<_>>()[..] else { return None };
        let rest = text[1..].trim_start().strip_prefix(definer).filter(|_| definer == "define")?;
        let is_function = rest.trim_start().starts_with('(') || rest.contains("(lambda");
        Some(Definition { name: name.to_owned(), form: form.clone(), is_function })
    };
    script.forms.iter().filter(|form| part.contains(&form.start)).filter_map(definition).collect()
}

/// The line breaks that put what follows on the line of a byte.
fn on_its_lines(text: &str, byte: usize) -> String {
    "\n".repeat(text[..byte].matches('\n').count())
}

/// Steel copies a definition into its callers, unless it sees an assignment to it.
fn kept_open(name: &str) -> String {
    format!("(define (#%open:{name}) (set! {name} void))")
}
