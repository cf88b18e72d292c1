//! Files of games and of positions.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use stratagem_core::messages;
use stratagem_core::pgn::Game;
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;
use stratagem_engine::find::{self, Entry};
use stratagem_explain::games::heading;

use crate::native::syntax;
use crate::values::{Handle, or_false};
use crate::{
    Arguments, Native, NativeResult, ScriptValue, Section, SteelVal, list, move_value, native,
    text, wrap,
};

struct GameFile {
    name: String,
    entries: RefCell<Box<dyn Iterator<Item = Entry> + Send>>,
}

impl fmt::Display for GameFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl ScriptValue for Handle<GameFile> {
    const KIND: &'static str = "an open file";
}

#[derive(Clone, PartialEq)]
struct GameValue(Rc<Game>);

impl fmt::Display for GameValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&heading(&self.0))
    }
}

impl ScriptValue for GameValue {
    const KIND: &'static str = "a game";
}

fn open(arguments: &Arguments) -> NativeResult {
    let name = arguments.word(0)?;
    let bytes = std::fs::File::open(&name).and_then(unpacked);
    let lines = Lines::new(bytes.map_err(|fault| format!("cannot read {name}: {fault}"))?);
    Ok(wrap(Handle::new(GameFile { name, entries: RefCell::new(find::entries(lines)) })))
}

/// A game that cannot be read is reported, and passed over.
fn next(arguments: &Arguments) -> NativeResult {
    let file: Handle<GameFile> = arguments.value(0)?;
    let warn = |fault: &String| messages::warn(format_args!("{}, {fault}", file.name));
    let subject = file.entries.borrow_mut().find_map(|it| it.read().inspect_err(warn).ok());
    subject.iter().flat_map(|it| &it.game.warnings).for_each(warn);
    Ok(or_false(subject.map(|it| wrap(GameValue(Rc::new(it.game))))))
}

fn part(arguments: &Arguments, part: impl FnOnce(&Game) -> SteelVal) -> NativeResult {
    Ok(part(&arguments.value::<GameValue>(0)?.0))
}

pub(super) const HIDDEN: &[Native] =
    &[native("(#%open-games file)", "", open), native("(#%next-game file)", "", next)];

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Files of games", natives: &[
    syntax("(for-each-game file function)", "Calls a function with each game of a PGN file, plain or packed. In a file of positions, such as EPD, each is a game with no moves, whose tags are its operations."),
    native("(game-moves game)", "The moves of the main line.",
        |arguments| part(arguments, |game| list(game.steps().map(|(position, played)| move_value(&position, played))))),
    native("(game-start game)", "The first position.", |arguments| part(arguments, |game| wrap(game.start.clone()))),
    native("(game-positions game)", "Every position of the main line, from the first to the last.",
        |arguments| part(arguments, |game| list(game.positions().into_iter().map(wrap)))),
    native("(game-tag game name)", "The value of a tag or an operation, as a string, or #f.", |arguments| {
        let name = arguments.word(1)?;
        part(arguments, |game| or_false(game.tag(&name).map(text)))
    }),
    native("(game-tags game)", "All of them, each as (name value).",
        |arguments| part(arguments, |game| list(game.tags.iter().map(|(name, value)| list([text(name), text(value)]))))),
    native("(game-result game)", "\"1-0\", \"0-1\", \"1/2-1/2\" or \"*\".", |arguments| part(arguments, |game| text(game.outcome))),
]};
