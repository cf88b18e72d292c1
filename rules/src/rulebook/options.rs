//! The `#:keyword value` pairs of a definition.

use crate::pattern::Datum;
use stratagem_core::text::suggestion;

use super::{Checked, fail};

pub(super) struct Options<'a>(Vec<(&'a str, &'a Datum)>);

impl<'a> Options<'a> {
    /// Only `#:example`, `#:near-miss` and `#:trade` may come more than once.
    pub fn read(data: &'a [Datum], known: &[&str]) -> Checked<Options<'a>> {
        let mut pairs: Vec<(&str, &Datum)> = Vec::new();
        for pair in data.chunks(2) {
            let keyword = pair[0].symbol().filter(|name| name.starts_with("#:"));
            let Some(keyword) = keyword else {
                return fail(format!("{} should be a keyword, such as #:when", pair[0]));
            };
            if !known.contains(&keyword) {
                return fail(format!(
                    "{keyword} is no option{}",
                    suggestion(keyword, known.iter().copied())
                ));
            }
            if pairs.iter().any(|(seen, _)| *seen == keyword)
                && !matches!(keyword, "#:example" | "#:near-miss" | "#:trade")
            {
                return fail(format!("{keyword} is given twice"));
            }
            let Some(value) = pair.get(1) else { return fail(format!("{keyword} has no value")) };
            pairs.push((keyword, value));
        }
        Ok(Options(pairs))
    }

    pub fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Datum> {
        self.0.iter().filter(move |(name, _)| *name == keyword).map(|(_, value)| *value)
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Datum> {
        self.all(keyword).next()
    }

    /// A list of clauses or steps. One alone need not be wrapped in a list.
    pub fn list(&self, keyword: &str) -> Checked<&'a [Datum]> {
        match self.get(keyword) {
            None => Ok(&[]),
            Some(single) if single.form().is_some() => Ok(std::slice::from_ref(single)),
            Some(Datum::List(items)) => Ok(items),
            Some(other) => fail(format!("{keyword} takes a list, not {other}")),
        }
    }

    pub fn text(&self, keyword: &str) -> Checked<Option<&'a str>> {
        match self.get(keyword) {
            None => Ok(None),
            Some(Datum::Text(text)) => Ok(Some(text)),
            Some(other) => fail(format!("{keyword} takes a string, not {other}")),
        }
    }
}
