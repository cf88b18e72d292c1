//! Games as people name and choose them.

use std::str::FromStr;

use shakmaty::{Color, KnownOutcome, Outcome};
use stratagem_core::notation::side_name;
use stratagem_core::pgn::{Game, Ply, date_readings, is_date_tag};
use stratagem_core::records::whole_number;
use stratagem_core::text::quoted;
use stratagem_core::{Ending, Position};

/// A tag's value, unless it only says that it is unknown.
pub fn known<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tag(name).map(str::trim).filter(|value| value.contains(|it| !"?.-".contains(it)))
}

pub fn player(game: &Game, side: Color) -> &str {
    known(game, side_name(side)).unwrap_or(side_name(side))
}

/// "Tal - Botvinnik, 1-0, Moscow, 1960".
pub fn heading(game: &Game) -> String {
    let players = format!("{} - {}", player(game, Color::White), player(game, Color::Black));
    let date = known(game, "Date").map(|date| date.trim_end_matches(['?', '.']));
    let result = game.outcome.is_known().then(|| game.outcome.as_str());
    let parts = [Some(players.as_str()), result, known(game, "Event"), date];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The game that has led to a position, with its result if the rules have ended it.
pub fn played_to(end: &Position) -> Game {
    let outcome = match end.ending() {
        Some(Ending::Checkmate { winner }) => Outcome::Known(KnownOutcome::Decisive { winner }),
        Some(_) => Outcome::Known(KnownOutcome::Draw),
        None => Outcome::Unknown,
    };
    let (start, moves) = end.game();
    Game { plies: moves.into_iter().map(Ply::from).collect(), outcome, ..Game::new(start.clone()) }
}

/// A condition on a tag, such as `ECO=B9` or `WhiteElo>=2500`.
#[derive(Debug, Clone)]
pub struct TagFilter {
    name: String,
    operator: &'static str,
    value: String,
}

impl FromStr for TagFilter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TagFilter, &'static str> {
        let usage = "expected a tag's name, one of = == != < <= > >=, and a value";
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or(usage)?);
        let operators = ["==", "!=", "<=", ">=", "=", "<", ">"];
        let operator = operators.into_iter().find(|it| rest.starts_with(it) && !name.is_empty());
        let operator = operator.ok_or(usage)?;
        let (name, value) = (name.trim().to_owned(), rest[operator.len()..].trim().to_lowercase());
        let value = match &date_readings(&value)[..] {
            _ if !is_date_tag(&name) => value,
            [date] if operator == "==" => date.clone(),
            [date] => date.trim_end_matches(".??").to_owned(),
            [_, _] => {
                return Err("the day and the month could be either way round; write YYYY.MM.DD");
            }
            _ => value,
        };
        Ok(TagFilter { name, operator, value })
    }
}

impl TagFilter {
    /// An error if the answer hangs on a date that cannot be read for certain.
    pub fn admits(&self, game: &Game) -> Result<bool, String> {
        let tag = game.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        let own = tag.map_or_else(String::new, |(_, value)| value.trim().to_lowercase());
        if !is_date_tag(&self.name) || !own.contains(char::is_alphanumeric) {
            return Ok(self.fits(&own));
        }
        let answers: Vec<bool> = date_readings(&own).iter().map(|date| self.fits(date)).collect();
        match answers[..] {
            [] if ["=", "!=", "=="].contains(&self.operator) => Ok(self.fits(&own)),
            [first, ..] if answers.iter().all(|&other| other == first) => Ok(first),
            _ => Err(format!("the date {} is unclear, so the game is left out", quoted(&own))),
        }
    }

    fn fits(&self, own: &str) -> bool {
        match self.operator {
            "=" => own.contains(&self.value),
            "!=" => !own.contains(&self.value),
            "==" => own == self.value,
            operator => self.order(own).is_some_and(|order| match operator {
                "<" => order.is_lt(),
                "<=" => order.is_le(),
                ">" => order.is_gt(),
                _ => order.is_ge(),
            }),
        }
    }

    /// Numbers compare as numbers. Other values do as far as the filter's goes, so that a year
    /// stands for all its dates. What is unknown has no order.
    fn order(&self, own: &str) -> Option<std::cmp::Ordering> {
        let is_rating = ["elo", "rating"].iter().any(|it| self.name.to_lowercase().ends_with(it));
        let number = |text: &str| match is_rating {
            true => whole_number(text).map(i64::from),
            false => text.parse().ok(),
        };
        if let Some((own, wanted)) = number(own).zip(number(&self.value)) {
            return Some(own.cmp(&wanted));
        }
        let start: String = own.chars().take(self.value.chars().count()).collect();
        start.starts_with(char::is_alphanumeric).then(|| start.replace('?', "0").cmp(&self.value))
    }
}
