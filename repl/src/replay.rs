//! Opens a game of a PGN file at the prompt, and steps through it.

use std::fs::File;

use shakmaty::Position as _;
use stratagem_core::Position;
use stratagem_core::messages;
use stratagem_core::notation::{number, san};
use stratagem_core::pgn::{self, Game, glyph_sign, variation_text};
use stratagem_core::text::{Lines, printable};
use stratagem_core::unpack::unpacked;
use stratagem_explain::games::heading;

use crate::prompt::{Prompt, Reply};

const NO_GAME: &str = "no game is open; type open FILE";

pub struct Replay {
    game: Game,
    positions: Vec<Position>,
    /// The plies that have been shown.
    ply: usize,
}

pub fn open(prompt: &mut Prompt, text: &str) -> Reply {
    let numbered = text.rsplit_once(' ').and_then(|(file, last)| Some((file, last.parse().ok()?)));
    let (file, wanted) =
        numbered.filter(|_| !std::path::Path::new(text).is_file()).unwrap_or((text, 1));
    let file = file.trim().trim_matches(['"', '\'']);
    let bytes =
        File::open(file).and_then(unpacked).map_err(|it| format!("cannot read {file}: {it}"))?;
    let found = pgn::split(Lines::new(bytes))
        .take(wanted)
        .find(|text| text.number == wanted || text.is_given_up);
    let found = found.ok_or_else(|| format!("{file} has no game {wanted}"))?;
    let game = found.parse().map_err(|fault| format!("{file}, {fault}"))?;
    game.warnings.iter().for_each(|warning| messages::warn(format_args!("{file}, {warning}")));
    let title = printable(&heading(&game));
    prompt.replay = Some(Replay { positions: game.positions(), game, ply: 0 });
    Ok(format!("{title}\n{}", show(prompt, 0)?))
}

/// Moves some plies on, or back.
pub fn step(prompt: &mut Prompt, plies: &str, is_forward: bool) -> Reply {
    let plies = if plies.is_empty() { Ok(1) } else { plies.parse() };
    let plies: usize = plies.map_err(|_| "next and back take a number of plies")?;
    let replay = prompt.replay.as_ref().ok_or(NO_GAME)?;
    // After moves of the user's own, back first returns to the game.
    let has_strayed = prompt.game() != replay.positions[replay.ply];
    let ply = match is_forward {
        true => replay.ply.saturating_add(plies),
        false => replay.ply.saturating_sub(plies.saturating_sub(usize::from(has_strayed))),
    };
    show(prompt, ply)
}

/// Goes to the position before a move, given as `12` or `12...`.
pub fn go_to(prompt: &mut Prompt, text: &str) -> Reply {
    let Replay { positions, .. } = prompt.replay.as_ref().ok_or(NO_GAME)?;
    let wanted = text.trim_end_matches('.').parse::<u32>().ok();
    let is_wanted = |position: &Position| {
        Some(position.chess().fullmoves().get()) == wanted
            && (position.turn().is_black() || !text.ends_with(".."))
    };
    let ply = match text {
        "start" => Some(0),
        "end" => Some(positions.len()),
        _ => positions.iter().position(is_wanted),
    };
    show(prompt, ply.ok_or_else(|| format!("the game has no move {}", printable(text)))?)
}

fn show(prompt: &mut Prompt, ply: usize) -> Reply {
    let replay = prompt.replay.as_mut().ok_or(NO_GAME)?;
    replay.ply = ply.min(replay.game.plies.len());
    let (position, notes) = (replay.positions[replay.ply].clone(), replay.notes());
    Ok(format!("{}\n{}", prompt.show(position), notes.join("\n")))
}

impl Replay {
    /// The game, unless the board has left it.
    pub fn game_at(&self, position: &Position) -> Option<&Game> {
        (self.positions[self.ply] == *position).then_some(&self.game)
    }

    /// The last move with what is written about it, and the next.
    fn notes(&self) -> Vec<String> {
        let name = |index: usize| {
            let (chess, ply) = (self.positions[index].chess(), self.game.plies.get(index)?);
            let played = ply.played.map_or("--".to_owned(), |played| san(chess, played));
            Some(format!("{} {played}", number(chess)))
        };
        let mut notes = self.game.comments.clone();
        if let Some(last) = self.ply.checked_sub(1) {
            let (chess, ply) = (self.positions[last].chess(), &self.game.plies[last]);
            let signs = ply.glyphs.iter().copied().map(glyph_sign);
            notes = vec![name(last).into_iter().chain(signs).collect::<Vec<_>>().join(" ")];
            notes.extend(ply.comments.iter().cloned());
            notes.extend(ply.variations.iter().map(|variation| variation_text(chess, variation)));
        }
        notes.push(match name(self.ply) {
            Some(next) => format!("Next: {next}"),
            None => format!("The game ends here: {}", self.game.outcome),
        });
        notes.iter().map(|note| printable(note)).collect()
    }
}
