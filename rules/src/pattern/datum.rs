//! Quoted Scheme data, the source form of patterns and rules.

use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub enum Datum {
    Symbol(String),
    Number(f64),
    Text(String),
    List(Vec<Datum>),
}

impl Datum {
    pub fn symbol(&self) -> Option<&str> {
        if let Datum::Symbol(name) = self { Some(name) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Datum::Text(text) = self { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Datum]> {
        if let Datum::List(items) = self { Some(items) } else { None }
    }

    /// The name of a variable, with its question mark.
    pub fn variable(&self) -> Option<&str> {
        self.symbol().filter(|name| name.starts_with('?') && name.len() > 1)
    }

    /// The name and arguments of a list such as `(attacks ?man ?square)`.
    pub fn form(&self) -> Option<(&str, &[Datum])> {
        let (head, arguments) = self.list()?.split_first()?;
        Some((head.symbol()?, arguments))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Datum::Symbol(name) => write!(out, "{name}"),
            Datum::Number(number) => write!(out, "{number}"),
            Datum::Text(text) => write!(out, "{text:?}"),
            Datum::List(items) => {
                let items: Vec<String> = items.iter().map(Datum::to_string).collect();
                write!(out, "({})", items.join(" "))
            }
        }
    }
}
