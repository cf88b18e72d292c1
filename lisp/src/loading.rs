//! The script that is being loaded: its forms, what it declares, and where a part of it stands.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use stratagem_rules::pattern::Datum;
use stratagem_rules::reader::{self, Span, first_words, line_of};

use crate::world::Origin;

thread_local! {
    pub(crate) static LOADING: RefCell<Loading> = RefCell::default();
}

#[derive(Default, Clone)]
pub(crate) struct Loading {
    pub file: String,
    pub path: Option<PathBuf>,
    pub text: String,
    /// The top-level forms that no definition has claimed yet.
    pub forms: Vec<Span>,
    /// For each private pattern, a name that no other file has.
    private: BTreeMap<String, String>,
}

impl Loading {
    pub fn new(file: &str, text: &str, path: Option<PathBuf>) -> Result<Loading, String> {
        let shape = reader::shape(text);
        let refuse = |byte, fault: &str| Err(format!("{file}:{}: {fault}", line_of(text, byte)));
        if let Some(byte) = shape.too_deep {
            let most = reader::DEEPEST_NESTING;
            return refuse(byte, &format!("the text is nested more than {most} deep"));
        } else if let Some(byte) = shape.mismatched {
            return refuse(byte, "the bracket that opens here is closed by one of another kind");
        } else if let Some(byte) = shape.unclosed {
            return refuse(byte, "the list, string or comment that starts here is never closed");
        }
        let forms = code_forms(text);
        let (file, text) = (file.to_owned(), text.to_owned());
        let loading = Loading { file, path, text, forms, private: BTreeMap::new() };
        let place =
            loading.file.replace(|it: char| !it.is_alphanumeric() && !"./".contains(it), "-");
        let hidden = |name: String| (name.clone(), format!("{name}@{place}"));
        let private = loading.declared("private").into_iter().map(hidden).collect();
        Ok(loading.hiding(private))
    }

    pub fn of_file(path: &Path) -> Result<Loading, String> {
        let name = path.display().to_string();
        let text = stratagem_core::text::read_file(path)
            .map_err(|error| format!("cannot read {name}: {error}"))?;
        Loading::new(&name, &text, Some(path.to_owned()))
    }

    /// The files that a script loads share its private names.
    pub fn inside(self, outer: &Loading) -> Loading {
        self.hiding(outer.private.clone())
    }

    /// With some names replaced throughout the text.
    fn hiding(mut self, private: BTreeMap<String, String>) -> Loading {
        let parts = if private.is_empty() { Vec::new() } else { reader::parts(&self.text) };
        for (part, span) in parts.into_iter().rev() {
            part.symbol()
                .and_then(|name| private.get(name))
                .inspect(|hidden| self.text.replace_range(span, hidden));
        }
        self.forms = code_forms(&self.text);
        self.private = private.into_iter().chain(self.private).collect();
        self
    }

    pub fn beside(&self, file: &str) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(file)
    }

    /// The arguments of a top-level form, if it starts with this word.
    pub fn arguments(&self, form: &Span, word: &str) -> Option<Vec<Datum>> {
        let text = &self.text[form.clone()];
        let data = (first_words(text).next() == Some(word)).then(|| reader::read(text).ok())??;
        Some(data.first()?.form()?.1.to_vec())
    }

    /// The names in forms such as `(private name ...)`.
    pub fn declared(&self, word: &str) -> Vec<String> {
        let names = self.forms.iter().filter_map(|form| self.arguments(form, word)).flatten();
        names.filter_map(|name| name.symbol().map(str::to_owned)).collect()
    }

    /// A definition's data with its private names hidden: in its words, and in a module, which Steel reads itself.
    pub fn with_private_names(&self, datum: Datum) -> Datum {
        match datum {
            Datum::List(mut items) => {
                if let Some(Datum::Symbol(head)) = items.first_mut()
                    && let Some(hidden) = self.private.get(head)
                {
                    head.clone_from(hidden);
                }
                Datum::List(items.into_iter().map(|it| self.with_private_names(it)).collect())
            }
            Datum::Text(words) => Datum::Text(self.private.iter().fold(words, |words, names| {
                words.replace(&format!("{{{} ", names.0), &format!("{{{} ", names.1))
            })),
            other => other,
        }
    }

    pub fn place(&self, byte: usize) -> String {
        format!("{}:{}", self.file, line_of(&self.text, byte))
    }

    pub fn lines_of(&self, form: &Span) -> std::ops::RangeInclusive<usize> {
        line_of(&self.text, form.start)..=line_of(&self.text, form.end)
    }

    /// The next top-level form that starts with these two words.
    pub fn claim(&mut self, definer: &str, name: &str) -> Option<Origin> {
        let starts = |form: &Span| first_words(&self.text[form.clone()]).eq([definer, name]);
        let form = self.forms.remove(self.forms.iter().position(starts)?);
        let (file, line) = (self.file.clone(), line_of(&self.text, form.start));
        Some(Origin { file, line, text: self.text[form].to_owned() })
    }
}

/// The top-level lists that are not quoted.
fn code_forms(text: &str) -> Vec<Span> {
    let is_code = |form: &Span| !text[..form.start].ends_with(['\'', '`', ';', '#']);
    reader::shape(text).forms.into_iter().filter(is_code).collect()
}

impl Origin {
    /// The file and line of the longest part of the definition that a message quotes.
    pub(crate) fn place_of(&self, message: &str) -> String {
        let quoted = reader::parts(&self.text).into_iter().rev().filter_map(|(part, span)| {
            let written = part.to_string();
            let is_telling = part.symbol().is_none_or(|it| it.starts_with(['?', '#']));
            // A fault in a template quotes only the part in braces.
            let mut slots = part.text().unwrap_or_default().split(['{', '}']).skip(1).step_by(2);
            let slot = slots.find(|it| it.starts_with('?') && message.contains(it)).map(str::len);
            let whole = (is_telling && written.len() > 1 && message.contains(&written))
                .then_some(written.len());
            Some((whole.or(slot)?, span.start))
        });
        let byte = quoted.max_by_key(|it| it.0).map_or(0, |it| it.1);
        format!("{}:{}", self.file, self.line + line_of(&self.text, byte) - 1)
    }

    /// The variables that stand only once, in the clauses and the words together.
    pub(crate) fn lone_variables(&self) -> Vec<String> {
        let mut counts = BTreeMap::<String, usize>::new();
        for (part, _) in reader::parts(&self.text) {
            let words = part.symbol().or(part.text()).unwrap_or_default();
            let names = words.split(['{', '}', ':', ' ']);
            for name in names.filter(|it| it.starts_with('?') && it.len() > 1) {
                *counts.entry(name.to_owned()).or_default() += 1;
            }
        }
        counts.into_iter().filter(|it| it.1 == 1).map(|it| it.0).collect()
    }
}
