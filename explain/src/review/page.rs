//! Reviews as the JSON from which a page draws them.

use serde_json::{Value, json};
use shakmaty::Color;
use stratagem_core::pgn::{Game, glyph_sign, variation_text};

use super::summary::Scorecard;
use super::{Identity, Review, Summary, Verdict};
use crate::english::in_words;
use crate::games::{heading, player};
use crate::spans::spans;
use crate::views::{Step, choices, men, steps};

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
        self.games.push(review.for_page().to_string());
    }

    pub fn json(&self, summary: &Summary) -> String {
        let players: Value = summary.players().into_iter().map(scorecard).collect();
        format!(r#"{{"games":[{}],"players":{players}}}"#, self.games.join(","))
    }
}

/// Of each game on a page that was made from [`Page::json`], as [`identity`] gives it.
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
    let moves: Vec<String> = game
        .plies
        .iter()
        .zip(&positions)
        .map(|(ply, at)| Step::of_ply(at.chess(), ply).san)
        .collect();
    let start = [men.as_str(), player(game, Color::White), player(game, Color::Black)];
    Identity::of_words(
        &start.into_iter().chain(moves.iter().map(String::as_str)).collect::<Vec<_>>(),
    )
}

fn scorecard(card: &Scorecard) -> Value {
    let mut rows = card.rows();
    rows.retain(|(label, _)| *label != Scorecard::TURNING_POINTS);
    json!({ "name": card.name(), "rows": rows, "turning_points": card.turning_points })
}

impl Review {
    pub fn for_page(&self) -> Value {
        let (game, positions) = (&self.game, self.game.positions());
        let mut verdicts = self.verdicts.iter().peekable();
        let plies =
            game.plies.iter().zip(&positions).enumerate().map(|(index, (ply, position))| {
                let (chess, own) = (position.chess(), verdicts.next_if(|it| it.index == index));
                let variations = ply.variations.iter().map(|it| variation_text(chess, it));
                let notes = ply.comments.iter().map(|it| without_commands(it)).chain(variations);
                json!({
                    "step": Step::of_ply(chess, ply),
                    "isWhite": position.turn().is_white(),
                    "notes": notes.filter(|note| !note.is_empty()).collect::<Vec<_>>(),
                    "verdict": own.map(|own| verdict(own, self.sides.contains(&position.turn()))),
                })
            });
        let players = self.sides.iter().map(|&side| scorecard(&Scorecard::in_game(self, side)));
        json!({
            "number": self.number,
            "heading": heading(game),
            "story": self.story(),
            "names": [player(game, Color::White), player(game, Color::Black)],
            "isFlipped": self.sides == [Color::Black],
            "men": men(game.start.chess()),
            "notes": game.comments.iter().map(|it| without_commands(it)).collect::<Vec<_>>(),
            "plies": plies.collect::<Vec<_>>(),
            "players": players.collect::<Vec<_>>(),
        })
    }
}

fn verdict(verdict: &Verdict, is_judged: bool) -> Value {
    let (told, chess, played) = (&verdict.commentary, verdict.position.chess(), verdict.played());
    let (is_plain, after) = (told.text.is_empty() && is_judged, verdict.position.play(played));
    let text = if is_plain { verdict.plain_text() } else { told.text.clone() };
    let sound: Vec<_> = verdict.sound_moves.iter().map(|&it| Step::new(chess, it)).collect();
    json!({
        "judgement": is_judged.then_some(verdict.judgement),
        "mark": verdict.glyph().filter(|_| is_judged).map(glyph_sign).unwrap_or_default(),
        "spans": spans(&text, chess, Some(played)),
        "isRemarkable": !told.text.is_empty(),
        "motifs": verdict.motifs().into_iter().map(in_words).collect::<Vec<_>>(),
        "chances": verdict.chances().map(f64::round),
        "isTactic": !told.punishment.motifs.is_empty(),
        "punishment": steps(after.chess(), &told.punishment.line),
        "better": steps(chess, &told.better.line),
        "find": steps(chess, &told.find.line),
        "quiz": (!sound.is_empty()).then(|| json!({ "choices": choices(chess), "sound": sound })),
    })
}

/// A comment without clocks, arrows and other commands such as `[%clk 0:05:00]`.
fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    std::iter::once(first).chain(rest).collect::<String>().trim().to_owned()
}
