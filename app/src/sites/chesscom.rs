//! The Published-Data API: a list of months, and each month's games.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Visit;
use crate::Result;

/// The site's copies may be a day old, so the month before the latest can still grow.
const OPEN_MONTHS: usize = 2;

#[derive(Deserialize)]
struct Months {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    rules: String,
    pgn: Option<String>,
}

/// From the end of a month's address. The address itself is not followed, since it could lead anywhere.
fn month_of(address: &str) -> Option<(u16, u8)> {
    let mut parts = address.rsplit('/');
    let month = parts.next()?.parse().ok()?;
    Some((parts.next()?.parse().ok()?, month))
}

pub(super) fn fetch(visit: &mut Visit) -> Result<()> {
    let games = format!("/pub/player/{}/games", visit.name);
    let text = visit
        .get(&format!("{games}/archives"), "application/json")?
        .ok_or_else(|| visit.no_player())?;
    let months: BTreeSet<_> =
        visit.parsed::<Months>(&text)?.archives.iter().filter_map(|it| month_of(it)).collect();
    let mut stored: BTreeSet<(u16, u8)> =
        visit.library.kept(&visit.bookmark())?.unwrap_or_default();
    for (age, &(year, month)) in months.iter().rev().enumerate() {
        if stored.contains(&(year, month)) {
            continue;
        }
        let Some(text) = visit.get(&format!("{games}/{year}/{month:02}"), "application/json")?
        else {
            continue;
        };
        let listed = visit.parsed::<Month>(&text)?.games.into_iter();
        let texts =
            listed.filter(|it| ["chess", "chess960"].contains(&&*it.rules)).filter_map(|it| it.pgn);
        stored.extend((age >= OPEN_MONTHS).then_some((year, month)));
        visit.store(texts.collect(), &stored)?;
    }
    Ok(())
}
