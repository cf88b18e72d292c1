//! Games as people name and choose them.

use std::str::FromStr;

use shakmaty::Color;
use stratagem_core::notation::side_name;
use stratagem_core::pgn::Game;

/// A tag's value, unless it only says that it is unknown.
fn known<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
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

/// The sides whose player's name has all the words of a name, in any order and case. Without a
/// name, both.
pub fn sides_of(game: &Game, name: Option<&str>) -> Vec<Color> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| letter.is_whitespace() || ",.".contains(letter));
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let is_meant = |side: &Color| {
        name.is_none_or(|name| words(name).iter().all(|it| words(player(game, *side)).contains(it)))
    };
    [Color::White, Color::Black].into_iter().filter(is_meant).collect()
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
        let value = rest[operator.len()..].trim().to_lowercase();
        Ok(TagFilter { name: name.trim().to_owned(), operator, value })
    }
}

impl TagFilter {
    pub fn admits(&self, game: &Game) -> bool {
        let tag = game.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        let own = tag.map_or_else(String::new, |(_, value)| value.trim().to_lowercase());
        match self.operator {
            "=" => own.contains(&self.value),
            "!=" => !own.contains(&self.value),
            "==" => own == self.value,
            operator => self.order(&own).is_some_and(|order| match operator {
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
        if let (Ok(own), Ok(wanted)) = (own.parse::<i64>(), self.value.parse::<i64>()) {
            return Some(own.cmp(&wanted));
        }
        let as_date = |text: &str| text.replace(['-', '/'], ".");
        let start: String = as_date(own).chars().take(self.value.chars().count()).collect();
        start
            .starts_with(char::is_alphanumeric)
            .then(|| start.replace('?', "0").cmp(&as_date(&self.value)))
    }
}
