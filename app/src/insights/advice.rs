//! The three things to work on. Nothing is concluded from what chance could have done.

use serde::Serialize;

use super::{ErrorRate, Insights, Motif, Score};

const MOST: usize = 3;
/// Behind any conclusion: reviewed games in all, or games of one opening or structure.
const LEAST_GAMES: u32 = 10;
/// A motif must have come up so often, in so many games.
const LEAST_COUNT: u32 = 4;
const LEAST_MOTIF_GAMES: u32 = 3;
const LEAST_MOVES: u32 = 50;
/// In standard errors. Many openings are looked at, so one in twenty would be no surprise.
const SIGNIFICANT: f64 = 2.0;

#[derive(Debug, Serialize)]
pub struct Advice {
    /// With `name` and `colour`, it says which positions or games are meant.
    topic: &'static str,
    name: String,
    colour: Option<String>,
    pub title: String,
    pub text: String,
    count: u32,
}

/// The costliest motif, then any part of the game that goes clearly worse than the rest, and then more motifs.
pub fn advice(insights: &Insights) -> (Vec<Advice>, Option<String>) {
    let is_enough = insights.reviewed >= LEAST_GAMES;
    let mut motifs = motifs(insights).into_iter().filter(|_| is_enough);
    let rates = [("clock", &insights.clock), ("phase", &insights.phases)];
    let rates =
        rates.into_iter().filter(|_| is_enough).filter_map(|(topic, it)| worst_rate(topic, it));
    let scores = [("opening", &insights.openings), ("structure", &insights.structures)];
    let scores =
        scores.into_iter().filter_map(|(topic, it)| worst_score(topic, it, &insights.colours));
    let mut weak: Vec<(f64, Advice)> = rates.chain(scores).collect();
    weak.sort_by(|one, other| other.0.total_cmp(&one.0));
    let all = motifs.next().into_iter().chain(weak.into_iter().map(|it| it.1)).chain(motifs);
    let mut advice: Vec<Advice> = all.take(MOST).collect();
    for own in advice.iter_mut().filter(|_| insights.is_own) {
        own.text = format!("{} {}", own.text, remedy(own.topic, &own.name));
    }
    let caveat = match is_enough {
        true => "Nothing else comes up often enough to be more than chance.".to_owned(),
        false => format!(
            "It takes {LEAST_GAMES} reviewed games to say what keeps going wrong, and there are {}.",
            insights.reviewed
        ),
    };
    let caveat = (advice.len() < MOST).then_some(caveat);
    (advice, caveat)
}

fn motifs(insights: &Insights) -> Vec<Advice> {
    let allowed = insights.allowed.iter().map(|it| ("allowed", it));
    let mut all: Vec<_> = allowed.chain(insights.missed.iter().map(|it| ("missed", it))).collect();
    all.retain(|(_, it)| it.count >= LEAST_COUNT && it.games >= LEAST_MOTIF_GAMES);
    all.sort_by(|one, other| other.1.loss.total_cmp(&one.1.loss));
    all.into_iter().map(|(topic, it)| of_motif(topic, it, insights)).collect()
}

fn of_motif(
    topic: &'static str,
    Motif { name, words, count, games, .. }: &Motif,
    insights: &Insights,
) -> Advice {
    let title = match (topic, name.as_str()) {
        ("allowed", "hangingPiece") => "Pieces left hanging".to_owned(),
        ("allowed", "loosePawn") => "Pawns left loose".to_owned(),
        ("allowed", "unsoundSacrifice") => "Sacrifices that fail".to_owned(),
        ("allowed", _) => format!("Allowed: {words}"),
        _ => format!("Missed: {words}"),
    };
    let text = format!("{count} errors, in {games} of {} reviewed games.", insights.reviewed);
    Advice { topic, name: name.clone(), colour: None, title, text, count: *count }
}

fn remedy(topic: &str, name: &str) -> &'static str {
    match (topic, name) {
        ("allowed", "hangingPiece") => "Before each move, look at every capture that it allows.",
        ("allowed", "loosePawn") => {
            "Before each move, count the attackers and guards of your pawns."
        }
        ("allowed", "unsoundSacrifice") => "Work out the best defence before you give a piece.",
        ("allowed", _) => "Before each move, look at the checks, captures and threats in reply.",
        ("missed", "hangingPiece" | "loosePawn") => {
            "After each reply, ask what it has left unguarded."
        }
        ("missed", _) => "Look at your checks, captures and threats before any quiet move.",
        ("clock", _) => "See where your time went in those games.",
        ("phase", _) => {
            "Go through the gravest of them, and keep more of your time for that phase."
        }
        _ => "Put those games on the board, and compare your moves with the plans that it shows.",
    }
}

/// By how many standard errors one share lies above another. Each is a count, and what it is out of.
fn excess((own, of): (f64, f64), (other, others): (f64, f64)) -> f64 {
    let pooled = (own + other) / (of + others);
    let error = (pooled * (1.0 - pooled) * (1.0 / of + 1.0 / others)).sqrt();
    if error > 0.0 { (own / of - other / others) / error } else { 0.0 }
}

fn most_significant(all: impl Iterator<Item = (f64, Advice)>) -> Option<(f64, Advice)> {
    all.filter(|it| it.0 >= SIGNIFICANT).max_by(|one, other| one.0.total_cmp(&other.0))
}

fn worst_rate(topic: &'static str, rates: &[ErrorRate]) -> Option<(f64, Advice)> {
    let total = |part: fn(&ErrorRate) -> u32| rates.iter().map(part).sum::<u32>();
    let judged = |own: &ErrorRate| {
        let rest = (
            f64::from(total(|it| it.errors) - own.errors),
            f64::from(total(|it| it.moves) - own.moves),
        );
        let title = if topic == "phase" {
            format!("The {}", own.name)
        } else {
            format!("With {} of the time left", own.name)
        };
        let text = format!(
            "{} errors in {} moves: {:.0} in a hundred, against {:.0} otherwise.",
            own.errors,
            own.moves,
            own.percent(),
            100.0 * rest.0 / rest.1
        );
        let advice =
            Advice { topic, name: own.name.clone(), colour: None, title, text, count: own.errors };
        (excess((own.errors.into(), own.moves.into()), rest), advice)
    };
    most_significant(
        rates
            .iter()
            .filter(|it| it.moves >= LEAST_MOVES && it.games >= LEAST_GAMES / 2)
            .map(judged),
    )
}

/// Against the other games with the same colour.
fn worst_score(topic: &'static str, scores: &[Score], colours: &[Score]) -> Option<(f64, Advice)> {
    let judged = |own: &Score| {
        let all = colours
            .iter()
            .find(|it| it.colour == own.colour && it.games >= own.games + LEAST_GAMES)?;
        let rest = (all.points() - own.points(), f64::from(all.games - own.games));
        let text = format!(
            "{:.0}% in {} games, against {:.0}% in the others with that colour.",
            own.percent(),
            own.games,
            100.0 * rest.0 / rest.1
        );
        let (name, colour) = (own.name.clone(), Some(own.colour.clone()));
        let advice = Advice {
            topic,
            title: format!("As {}: {name}", own.colour),
            name,
            colour,
            text,
            count: own.games,
        };
        Some((excess(rest, (own.points(), own.games.into())), advice))
    };
    most_significant(scores.iter().filter(|it| it.games >= LEAST_GAMES).filter_map(judged))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_score_counts_only_with_enough_games_behind_it() {
        let score = |games, wins| Score {
            name: "French".into(),
            colour: "Black".into(),
            games,
            wins,
            draws: 0,
        };
        let is_told = |games, wins| {
            worst_score("opening", &[score(games, wins)], &[score(200, 100)]).is_some()
        };
        assert_eq!([is_told(5, 0), is_told(12, 4), is_told(30, 7)], [false, false, true]);
    }
}
