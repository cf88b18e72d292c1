//! A player as the command line names it: `search,Hash=64` or `uci:PATH,Option=Value`.

use std::path::{Path, PathBuf};

use stratagem_core::text::quoted;

use super::limit::Limit;

/// How a match talks to our own players.
const OWN_PROTOCOL: Protocol = Protocol::Uci;
/// Our own players take these options as flags, because a wrong flag ends the process with its
/// cause, whereas an engine plays on after a wrong option.
const OWN_FLAGS: [(&str, &str); 2] = [("Script", "--load"), ("Weights", "--weights")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Xboard,
}

impl Protocol {
    fn name(self) -> &'static str {
        match self {
            Protocol::Uci => "uci",
            Protocol::Xboard => "xboard",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayerSpec {
    pub name: String,
    pub protocol: Protocol,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub options: Vec<(String, String)>,
    /// In place of the match's limit, to give odds.
    pub limit: Option<Limit>,
}

impl PlayerSpec {
    /// `own_program` is the executable that plays our own modes.
    pub fn read(text: &str, own_program: &Path) -> Result<PlayerSpec, String> {
        let mut fields = text.split(',');
        let head = fields.next().unwrap_or_default();
        let outside = [Protocol::Uci, Protocol::Xboard].into_iter().find_map(|protocol| {
            Some((protocol, head.strip_prefix(protocol.name())?.strip_prefix(':')?))
        });
        let mut spec = match outside {
            Some((protocol, program)) if !program.is_empty() => {
                PlayerSpec::new(text, protocol, Path::new(program))
            }
            None if !head.is_empty() && !head.contains([':', '/', '\\', '=']) => {
                PlayerSpec::own(text, head, own_program)
            }
            _ => {
                let text = quoted(text);
                return Err(format!("the player {text} is not a mode, uci:PATH or xboard:PATH"));
            }
        };
        for field in fields {
            let set = spec.set(field, outside.is_none());
            set.map_err(|cause| format!("in the player {}, {cause}", quoted(text)))?;
        }
        Ok(spec)
    }

    fn new(name: &str, protocol: Protocol, program: &Path) -> PlayerSpec {
        let (name, program) = (name.to_owned(), program.to_owned());
        PlayerSpec {
            name,
            protocol,
            program,
            arguments: Vec::new(),
            options: Vec::new(),
            limit: None,
        }
    }

    /// A start-up script would change both players unseen, so it is skipped.
    fn own(name: &str, mode: &str, program: &Path) -> PlayerSpec {
        let arguments = [OWN_PROTOCOL.name(), "--no-init", "--mode", mode].map(str::to_owned);
        PlayerSpec { arguments: arguments.to_vec(), ..PlayerSpec::new(name, OWN_PROTOCOL, program) }
    }

    fn set(&mut self, field: &str, is_own: bool) -> Result<(), String> {
        let pair = field.split_once('=').filter(|_| !field.contains(char::is_control));
        let (key, value) = pair.ok_or_else(|| format!("{} is not NAME=VALUE", quoted(field)))?;
        let flag = OWN_FLAGS.iter().find(|(option, _)| is_own && option.eq_ignore_ascii_case(key));
        match (key.trim(), flag) {
            (_, Some((_, flag))) => self.arguments.push(format!("{flag}={value}")),
            ("name", _) => value.clone_into(&mut self.name),
            ("arg", _) => self.arguments.push(value.to_owned()),
            ("clock", _) => self.limit = Some(Limit::Clock(value.parse()?)),
            ("nodes", _) => {
                let refusal = |_| format!("{} is not a number of nodes from 1 up", quoted(value));
                self.limit = Some(Limit::Nodes(value.parse().map_err(refusal)?));
            }
            (option, _) => self.options.push((option.to_owned(), value.to_owned())),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<PlayerSpec, String> {
        PlayerSpec::read(text, Path::new("ours"))
    }

    #[test]
    fn an_outside_engine_keeps_its_path_whole() {
        let spec = read(r"uci:C:\My Engines\a.exe,Skill Level=3,arg=-x,name=A,Mode=b").unwrap();
        assert_eq!((spec.name.as_str(), spec.protocol), ("A", Protocol::Uci));
        assert_eq!(spec.program, Path::new(r"C:\My Engines\a.exe"));
        assert_eq!(spec.arguments, ["-x"]);
        assert_eq!(spec.options, [("Skill Level".into(), "3".into()), ("Mode".into(), "b".into())]);
    }

    #[test]
    fn our_own_player_takes_scripts_and_weights_as_flags() {
        let spec = read("plans,Script=a.scm,Weights=w,Hash=8,nodes=50").unwrap();
        let flags = ["--no-init", "--mode", "plans", "--load=a.scm", "--weights=w"];
        assert_eq!(spec.arguments[1..], flags);
        assert_eq!(spec.options, [("Hash".into(), "8".into())]);
        assert_eq!(spec.limit, Some(Limit::Nodes(50.try_into().unwrap())));
    }
}
