//! A game against the engine at the prompt: its answers, hints, takebacks, and keeping the game.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shakmaty::{Color, Move};
use stratagem_core::notation::{numbered, numbered_line, origin, read_move, side_name};
use stratagem_core::pgn::Game;
use stratagem_core::{Position, files};
use stratagem_engine::{Job, Level, Settings};
use stratagem_explain::games::played_to;
use stratagem_rules::piece_name;

use crate::commands::{ask, in_session};
use crate::prompt::{Prompt, Reply};

#[derive(Default)]
pub struct Playing {
    /// The user's side, while the engine plays the other.
    pub side: Option<Color>,
    /// For the engine's own moves. Its advice is always at full strength.
    pub level: Option<Level>,
    /// The move whose piece the last hint gave away, with its position.
    hinted: Option<(Position, Move)>,
    /// The files that this prompt has written, and so may write again.
    saved: Vec<PathBuf>,
}

pub fn play(prompt: &mut Prompt, side: &str) -> Reply {
    let side = match side.to_lowercase().as_str() {
        "" => prompt.game().turn(),
        "off" => {
            prompt.playing.side = None;
            return Ok("You move for both sides.".to_owned());
        }
        side => side.parse().map_err(|_| "play takes white, black or off")?,
    };
    (prompt.playing.side, prompt.style.is_flipped) = (Some(side), side.is_black());
    Ok(format!(
        "You play {}, and the engine answers.\n{}",
        side_name(side),
        moved_to(prompt, prompt.game())
    ))
}

pub fn elo(prompt: &mut Prompt, text: &str) -> Reply {
    match text {
        "" => {}
        "off" => prompt.playing.level = None,
        _ => prompt.playing.level = Some(Level::new(text.parse().unwrap_or_default())?),
    }
    let level = prompt.playing.level.map(|it| format!("a rating of {}", it.elo));
    Ok(format!("The engine plays at {}.", level.as_deref().unwrap_or("full strength")))
}

pub fn as_player(prompt: &Prompt) -> Settings {
    Settings { level: prompt.playing.level, ..prompt.settings.clone() }
}

/// Makes a position the current one, and has the engine move if that is its turn.
pub fn moved_to(prompt: &mut Prompt, position: Position) -> String {
    let board = prompt.show(position.clone());
    if prompt.playing.side != Some(!position.turn()) || position.ending().is_some() {
        return board;
    }
    let decision =
        in_session(prompt, &as_player(prompt), |it| it.choose(&position, Job::default()));
    let Some(chosen) = decision.map(|it| it.narration.chosen()) else { return board };
    format!(
        "The engine plays {}.\n{}",
        numbered(position.chess(), chosen),
        prompt.show(position.play(chosen))
    )
}

pub fn take_back(prompt: &mut Prompt, _: &str) -> Reply {
    let game = prompt.game();
    let mut earlier = std::iter::successors(game.previous(), |it| it.previous());
    let own = earlier.find(|it| prompt.playing.side.is_none_or(|side| side == it.turn()));
    Ok(prompt.show(own.ok_or("you have no move to take back")?.clone()))
}

/// The best line, or else the words for how the game has ended.
fn best_line(prompt: &Prompt) -> Result<Vec<Move>, String> {
    let (mut position, explanation) = (prompt.game(), ask(prompt, None, &prompt.settings)?);
    let follow = |text: &String| {
        read_move(position.chess(), text).ok().inspect(|&it| position = position.play(it))
    };
    let line: Vec<Move> = explanation.line.iter().map_while(follow).collect();
    if line.is_empty() { Err(explanation.text) } else { Ok(line) }
}

pub fn best(prompt: &mut Prompt, _: &str) -> Reply {
    let (game, line) = (prompt.game(), best_line(prompt)?);
    let sequel = if line.len() > 1 {
        format!(": {}", numbered_line(game.chess(), &line))
    } else {
        String::new()
    };
    Ok(format!(
        "The best move is {}{sequel}. Type explain for the reasons.",
        numbered(game.chess(), line[0])
    ))
}

pub fn hint(prompt: &mut Prompt, _: &str) -> Reply {
    let game = prompt.game();
    if let Some((_, hinted)) = prompt.playing.hinted.as_ref().filter(|it| it.0 == game) {
        return Ok(format!("Play {}.", numbered(game.chess(), *hinted)));
    }
    let chosen = best_line(prompt)?[0];
    let piece = piece_name(game.board(), origin(chosen));
    prompt.playing.hinted = Some((game, chosen));
    Ok(format!("Move {piece}. Type hint again for the move."))
}

/// The open game while the board is on it, and otherwise the moves at the prompt.
fn current_game(prompt: &Prompt) -> Game {
    let end = prompt.game();
    if let Some(game) = prompt.replay.as_ref().and_then(|it| it.game_at(&end)) {
        return game.clone();
    }
    let mut game = played_to(&end);
    prompt.playing.side.iter().for_each(|&side| game.set_tag(side_name(!side), "Stratagem"));
    game
}

pub fn review(prompt: &mut Prompt, _: &str) -> Reply {
    let game = Some(current_game(prompt))
        .filter(|it| !it.plies.is_empty())
        .ok_or("no moves have been played")?;
    let review = in_session(prompt, &prompt.settings, |it| {
        it.review(1, game, vec![Color::White, Color::Black], || {})
    });
    Ok(review.ok_or("interrupted")?.for_terminal().trim_end().to_owned())
}

pub fn save(prompt: &mut Prompt, file: &str) -> Reply {
    let numbered = (1..).map(|it| {
        PathBuf::from(if it == 1 { "game.pgn".to_owned() } else { format!("game-{it}.pgn") })
    });
    let path = match file.trim_matches(['"', '\'']) {
        "" => numbered.into_iter().find(|it| !it.exists()).unwrap_or_default(),
        file => PathBuf::from(file),
    };
    let (text, name) = (current_game(prompt).to_string(), path.display());
    write(&path, &text, prompt.playing.saved.contains(&path)).map_err(|fault| {
        match fault.kind() {
            io::ErrorKind::AlreadyExists => format!("{name} exists already; give another name"),
            _ => format!("cannot write {name}: {fault}"),
        }
    })?;
    prompt.playing.saved.push(path.clone());
    Ok(format!("Saved {name}."))
}

fn write(path: &Path, text: &str, is_own: bool) -> io::Result<()> {
    match is_own {
        true => files::replace(path, text.as_bytes()),
        false => File::create_new(path)?.write_all(text.as_bytes()),
    }
}
