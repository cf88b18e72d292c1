//! `GET /api/games/user/NAME`, in pages from the latest game back. Times are in milliseconds, of a game's start.

use serde::{Deserialize, Serialize};

use super::Visit;
use crate::Result;

/// Lichess sends twenty games a second, so the first page is there in five.
const PAGE: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    created_at: u64,
    variant: String,
    status: String,
    pgn: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Bookmark {
    /// All earlier games are stored.
    since: Option<u64>,
    /// In a pass that is not finished: where it goes on, and where the next will start.
    until: Option<u64>,
    next: Option<u64>,
}

impl Listed {
    fn is_ongoing(&self) -> bool {
        ["created", "started"].contains(&&*self.status)
    }

    fn is_wanted(&self) -> bool {
        ["standard", "fromPosition", "chess960"].contains(&&*self.variant)
            && !["aborted", "noStart"].contains(&&*self.status)
            && !self.is_ongoing()
    }
}

pub(super) fn fetch(visit: &mut Visit) -> Result<()> {
    let mut bookmark: Bookmark = visit.library.kept(&visit.bookmark())?.unwrap_or_default();
    if bookmark.until.is_some() {
        pass(visit, &mut bookmark)?;
    }
    pass(visit, &mut bookmark)
}

fn pass(visit: &mut Visit, bookmark: &mut Bookmark) -> Result<()> {
    loop {
        let games = page(visit, bookmark)?;
        let times = || games.iter().map(|it| it.created_at);
        // A game by correspondence may end long after later ones, so the next pass starts no later than it.
        let ongoing = games.iter().filter(|it| it.is_ongoing()).map(|it| it.created_at);
        let next = bookmark
            .next
            .or(times().max().map(|it| it.saturating_add(1)))
            .into_iter()
            .chain(ongoing)
            .min();
        let until = times()
            .min()
            .filter(|&it| games.len() >= PAGE && bookmark.until.is_none_or(|last| it < last));
        *bookmark = match until {
            Some(_) => Bookmark { until, next, ..*bookmark },
            None => Bookmark { since: next.or(bookmark.since), until: None, next: None },
        };
        visit.store(
            games.into_iter().filter(Listed::is_wanted).filter_map(|it| it.pgn).collect(),
            bookmark,
        )?;
        if until.is_none() {
            return Ok(());
        }
    }
}

fn page(visit: &mut Visit, Bookmark { since, until, .. }: &Bookmark) -> Result<Vec<Listed>> {
    let bounds = [("since", since), ("until", until)]
        .map(|(name, it)| it.map(|it| format!("&{name}={it}")).unwrap_or_default());
    let path = format!(
        "/api/games/user/{}?max={PAGE}&pgnInJson=true&clocks=true&opening=true&ongoing=true{}",
        visit.name,
        bounds.concat()
    );
    let text = visit.get(&path, "application/x-ndjson")?.ok_or_else(|| visit.no_player())?;
    text.lines().filter(|it| !it.trim().is_empty()).map(|it| visit.parsed(it)).collect()
}
