//! Says what went wrong in a script: the cause, the line, the function, and the calls that led there.

use steel::SteelErr;
use steel::parser::span::Span;
use steel::rerrs::ErrorKind;
use stratagem_core::text::suggestion;
use stratagem_rules::pattern::Datum;
use stratagem_rules::reader::{self, line_of};

use crate::bindings;
use crate::evaluation::AGAIN;
use crate::interpreter::Interpreter;

/// How much of a faulty line a message shows, in characters.
const LONGEST_EXCERPT: usize = 100;
const MOST_CALLS: usize = 8;

/// A place in a script.
#[derive(PartialEq)]
pub(crate) struct Site {
    pub file: String,
    pub line: usize,
    /// The definition that holds it.
    pub function: Option<String>,
    excerpt: String,
}

pub(crate) fn unknown_name(error: &SteelErr) -> Option<String> {
    let is_unknown = error.kind() == ErrorKind::FreeIdentifier;
    is_unknown.then(|| Some(error.to_string().trim().rsplit(' ').next()?.to_owned()))?
}

/// Without the prefixes of names that were defined again.
fn with_users_names(text: &str) -> String {
    let mut pieces = text.split(AGAIN);
    let first = pieces.next().unwrap_or_default();
    std::iter::once(first)
        .chain(pieces.map(|it| it.split_once(':').map_or(it, |it| it.1)))
        .collect()
}

/// The name of the innermost function around a byte, or else of the variable that is being defined.
fn enclosing(text: &str, byte: usize) -> Option<String> {
    let form = reader::shape(text).forms.into_iter().find(|form| form.contains(&byte))?;
    let mut parts = reader::parts(&text[form.clone()]).into_iter().rev();
    parts.find_map(|(part, span)| {
        match part.form().filter(|_| span.contains(&(byte - form.start)))? {
            ("define", [Datum::List(head), ..]) => head.first()?.symbol().map(with_users_names),
            ("define", [Datum::Symbol(name), ..]) if span.start == 0 => {
                Some(with_users_names(name))
            }
            _ => None,
        }
    })
}

impl Interpreter {
    pub fn describe(&self, error: &SteelErr) -> String {
        let text = error.to_string();
        let message =
            text.strip_prefix(&format!("Error: {:?}: ", error.kind())).unwrap_or(&text).trim();
        if message.contains("Interrupted by user") || self.shared.interrupted.is_raised() {
            return "interrupted".to_owned();
        } else if let Some(placed) = message.strip_prefix(bindings::PLACED) {
            return placed.to_owned();
        }
        let message = unknown_name(error).map_or_else(
            || with_users_names(message),
            |name| {
                let nearest = suggestion(&name, self.names().iter().map(String::as_str));
                format!("{name} is not defined{nearest}")
            },
        );
        let mut sites = self.sites(error).into_iter();
        let Some(Site { file, line, function, excerpt }) = sites.next() else { return message };
        let function = function.map(|name| format!("\n  in {name}")).unwrap_or_default();
        let calls = sites.map(|Site { file, line, function, .. }| {
            let function = function.map(|name| format!("{name}, ")).unwrap_or_default();
            format!("\n  called from {function}{file}:{line}")
        });
        format!("{file}:{line}: {message}\n    {excerpt}{function}{}", calls.collect::<String>())
    }

    /// The innermost first. A recursion is told once.
    fn sites(&self, error: &SteelErr) -> Vec<Site> {
        let frames = error.stack_trace().iter().flat_map(|trace| trace.trace().iter().rev());
        let mut spans: Vec<Span> =
            error.span().into_iter().chain(frames.filter_map(|frame| *frame.span())).collect();
        // What a macro has made has no place.
        spans.retain(|span| span.end > 0);
        spans.dedup();
        spans.truncate(8 * MOST_CALLS);
        let mut sites: Vec<Site> = spans.into_iter().filter_map(|span| self.site(span)).collect();
        sites.dedup();
        sites.truncate(MOST_CALLS);
        sites
    }

    pub fn site(&self, span: Span) -> Option<Site> {
        let (id, byte) = (span.source_id?, span.start as usize);
        let text = self.engine.get_source(&id)?;
        let required = || {
            let path = self.engine.get_path_for_source_id(&id).filter(|path| path.is_file())?;
            Some((path.display().to_string(), text.to_string()))
        };
        let (file, written) = self.sources.get::<str>(&text).cloned().or_else(required)?;
        let line = line_of(&text, byte);
        let excerpt = written.lines().nth(line - 1)?.trim().chars().take(LONGEST_EXCERPT).collect();
        let function = enclosing(&text, byte);
        Some(Site { file, line, function, excerpt })
    }
}
