//! Searches batches of games, on whichever thread has them.

use std::sync::OnceLock;

use stratagem_core::pgn::Game;
use stratagem_explain::games::TagFilter;
use stratagem_explain::players::{PlayerFilter, sides_of};
use stratagem_rules::pattern::PatternError;

use super::output::Finding;
use super::{Entry, Exercise, Format, Matcher, Subject, Wanted};

/// A thread takes about so many bytes of games at a time.
const BATCH_BYTES: usize = 64 << 10;

/// What the threads share.
pub struct Finder {
    wanted: Wanted,
    tags: Vec<TagFilter>,
    pub player: Option<PlayerFilter>,
    scope: Scope,
    format: Format,
    /// Once the pattern has proved too slow, no thread spends more time on it.
    failure: OnceLock<PatternError>,
}

/// How much of each game is searched.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub is_first_only: bool,
    pub has_variations: bool,
}

/// What came of some games.
#[derive(Default)]
pub struct Batch {
    pub games: u64,
    /// Those that the filters have let through.
    pub searched: usize,
    pub matches: usize,
    pub text: String,
    pub exercises: Vec<Exercise>,
    pub warnings: Vec<String>,
    pub faults: Vec<String>,
}

pub(crate) fn batches(
    mut entries: impl Iterator<Item = Entry>,
) -> impl Iterator<Item = Vec<Entry>> {
    std::iter::from_fn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(entry) = entries.next()
        {
            bytes += entry.size() + size_of::<Entry>();
            batch.push(entry);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

impl Finder {
    pub fn new(
        wanted: Wanted,
        tags: Vec<TagFilter>,
        player: Option<PlayerFilter>,
        scope: Scope,
        format: Format,
    ) -> Finder {
        Finder { wanted, tags, player, scope, format, failure: OnceLock::new() }
    }

    pub(crate) fn search(&self, file: &str, entries: Vec<Entry>) -> Result<Batch, PatternError> {
        let (mut batch, mut matcher) = (Batch::default(), Matcher::new(&self.wanted));
        for entry in entries {
            self.search_game(&mut matcher, file, entry, &mut batch);
            if let Some(failure) = self.failure.get() {
                return Err(failure.clone());
            }
        }
        Ok(batch)
    }

    fn search_game(&self, matcher: &mut Matcher, file: &str, entry: Entry, batch: &mut Batch) {
        let number = entry.number();
        batch.games += 1;
        let Ok(mut subject) = entry.read().map_err(|fault| batch.faults.push(fault)) else {
            return;
        };
        batch.warnings.append(&mut subject.game.warnings);
        if self.failure.get().is_some() || !self.admits(&subject.game, number, batch) {
            return;
        }
        let sides = sides_of(&subject.game, self.player.as_ref());
        if sides.is_empty() {
            return;
        }
        batch.searched += 1;
        let most =
            if self.scope.is_first_only || self.format == Format::Count { 1 } else { usize::MAX };
        match matcher.hits(&subject, &sides, most, self.scope.has_variations) {
            Err(fault) => {
                drop(self.failure.set(PatternError(format!("{file}, game {number}: {fault}"))))
            }
            Ok(hits) if hits.is_empty() => {}
            Ok(hits) => {
                batch.matches += 1;
                let Subject { game, record, .. } = subject;
                let finding = Finding { file, number, game, record, hits };
                batch.exercises.extend(
                    (self.format == Format::Exercises).then(|| finding.exercise()).flatten(),
                );
                batch.text += &finding.written(self.format);
            }
        }
    }

    fn admits(&self, game: &Game, number: usize, batch: &mut Batch) -> bool {
        self.tags.iter().all(|filter| {
            let warn = |doubt| batch.warnings.push(format!("game {number}: {doubt}"));
            filter.admits(game).map_err(warn).unwrap_or(false)
        })
    }
}
