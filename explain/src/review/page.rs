//! Reviews as one web page that needs no other file. Its script draws them from JSON.

use minijinja::{Environment, context};
use serde_json::{Value, json};
use shakmaty::{Chess, Color, Move, Position as _, Square};
use stratagem_core::notation::{destination, number, origin, san};
use stratagem_core::pgn::{Game, Ply, glyph_sign, variation_text};

use super::summary::Scorecard;
use super::{Identity, Review, Summary, Verdict};
use crate::english::in_words;
use crate::games::{heading, player};
use crate::scale;

const TEMPLATE: &str = include_str!("../../templates/review.html");
const STYLE: &str = include_str!("../../templates/review.css");
const SCRIPT: &str = include_str!("../../templates/review.js");
/// Every page begins so, and has its games after the second text.
pub(super) const OPENING: &str = "<!doctype html>";
const DATA_OPENING: &str = r#"<script type="application/json" id="data">"#;

/// The games so far, each as JSON.
#[derive(Default)]
pub struct Page {
    games: Vec<String>,
}

impl Page {
    pub fn add(&mut self, review: &Review) {
        self.games.push(game(review).to_string());
    }

    pub fn html(&self, title: &str, summary: &Summary) -> String {
        let players: Value = summary.players().into_iter().map(scorecard).collect();
        let data = format!(r#"{{"games":[{}],"players":{players}}}"#, self.games.join(","));
        // Inside a script element only a < can end the text.
        let data = data.replace('<', "\\u003c");
        let values =
            context! { title, data, style => STYLE, script => SCRIPT, men => crate::svg::PIECES };
        let page = Environment::new().render_named_str("review.html", TEMPLATE, values);
        crate::checksum::added_to(page.expect("the template is built in, and tested"), "</html>")
    }
}

/// Of each game on a page that [`Page::html`] has made, as [`identity`] gives it.
pub(super) fn identities(html: &str) -> Option<Vec<(Identity, String)>> {
    let (_, rest) = html.split_once(DATA_OPENING)?;
    let data: Value = serde_json::from_str(rest.split_once("</script>")?.0).ok()?;
    let of_game = |game: &Value| {
        let moves = game["plies"].as_array()?.iter().map(|ply| ply["step"]["san"].as_str());
        let start = [&game["men"], &game["names"][0], &game["names"][1]].map(Value::as_str);
        let words: Vec<&str> = start.into_iter().chain(moves).collect::<Option<_>>()?;
        let only = [Color::from_black(game["isFlipped"].as_bool()?)];
        let sides = if game["players"].as_array()?.len() == 1 { &only[..] } else { &Color::ALL };
        Some((Identity::of_words(&words).judging(sides), game["heading"].as_str()?.to_owned()))
    };
    data["games"].as_array()?.iter().map(of_game).collect()
}

pub(super) fn identity(game: &Game) -> Identity {
    let (positions, men) = (game.positions(), men(game.start.chess()));
    let moves: Vec<String> =
        game.plies.iter().zip(&positions).map(|(ply, at)| name(at.chess(), ply)).collect();
    let start = [men.as_str(), player(game, Color::White), player(game, Color::Black)];
    Identity::of_words(
        &start.into_iter().chain(moves.iter().map(String::as_str)).collect::<Vec<_>>(),
    )
}

fn name(chess: &Chess, ply: &Ply) -> String {
    ply.played.map_or("--".to_owned(), |played| san(chess, played))
}

fn scorecard(card: &Scorecard) -> Value {
    json!({ "name": card.name(), "rows": card.rows() })
}

/// A letter or a full stop for each square, from a1 to h8.
fn men(chess: &Chess) -> String {
    Square::ALL
        .iter()
        .map(|&square| chess.board().piece_at(square).map_or('.', |it| it.char()))
        .collect()
}

fn step(chess: &Chess, ply: &Ply) -> Value {
    json!({
        "number": number(chess),
        "san": name(chess, ply),
        "squares": ply.played.map(|played| [origin(played), destination(played)].map(u8::from)),
        "men": men(&ply.after(chess)),
    })
}

fn steps(start: &Chess, line: &[Move]) -> Vec<Value> {
    let mut chess = start.clone();
    let next = |&legal: &Move| {
        let step = step(&chess, &legal.into());
        chess.play_unchecked(legal);
        step
    };
    line.iter().map(next).collect()
}

fn game(review: &Review) -> Value {
    let (game, positions) = (&review.game, review.game.positions());
    let mut verdicts = review.verdicts.iter().peekable();
    let plies = game.plies.iter().zip(&positions).enumerate().map(|(index, (ply, position))| {
        let (chess, own) = (position.chess(), verdicts.next_if(|verdict| verdict.index == index));
        let variations = ply.variations.iter().map(|variation| variation_text(chess, variation));
        let notes = ply.comments.iter().map(|comment| without_commands(comment)).chain(variations);
        json!({
            "step": step(chess, ply),
            "isWhite": position.turn().is_white(),
            "notes": notes.filter(|note| !note.is_empty()).collect::<Vec<_>>(),
            "verdict": own.map(|own| verdict(own, review.sides.contains(&position.turn()))),
        })
    });
    json!({
        "number": review.number,
        "heading": heading(game),
        "story": review.story(),
        "names": [player(game, Color::White), player(game, Color::Black)],
        "isFlipped": review.sides == [Color::Black],
        "men": men(game.start.chess()),
        "notes": game.comments.iter().map(|comment| without_commands(comment)).collect::<Vec<_>>(),
        "plies": plies.collect::<Vec<_>>(),
        "players": review.sides.iter().map(|&side| scorecard(&Scorecard::in_game(review, side))).collect::<Vec<_>>(),
    })
}

fn verdict(verdict: &Verdict, is_judged: bool) -> Value {
    let (told, chess) = (&verdict.commentary, verdict.position.chess());
    let chances = scale::chances(verdict.comparison.played.score);
    let after = verdict.position.play(verdict.played());
    json!({
        "judgement": is_judged.then_some(verdict.judgement),
        "mark": verdict.glyph().filter(|_| is_judged).map(glyph_sign).unwrap_or_default(),
        "text": told.text,
        "motifs": verdict.motifs().into_iter().map(in_words).collect::<Vec<_>>(),
        "chances": verdict.chances().map(f64::round),
        "white": verdict.position.turn().fold_wb(chances, 100.0 - chances).round(),
        "isTactic": !told.punishment.motifs.is_empty(),
        "punishment": steps(after.chess(), &told.punishment.line),
        "better": steps(chess, &told.better.line),
        "find": steps(chess, &told.find.line),
    })
}

/// A comment without clocks, arrows and other commands such as `[%clk 0:05:00]`.
fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    std::iter::once(first).chain(rest).collect::<String>().trim().to_owned()
}
