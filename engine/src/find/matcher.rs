//! Walks the lines of one game, and tries a query at each position.

use std::rc::Rc;

use shakmaty::{Chess, Color, Move, Position as _, Square};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin};
use stratagem_core::pgn::Ply;
use stratagem_rules::pattern::{Moment, PatternError, Prefilter, Timeline};

use super::trial::{Bindings, Trial};
use super::{Subject, Wanted};

/// Of one rule in one position, where any of its moves may be the one that was missed.
const MOST_MATCHES: usize = 200;

/// A position that matches.
pub struct Hit {
    /// The plies that have been played.
    pub ply: usize,
    /// The way to its variation, as the index of a ply and of one of its variations at each level.
    pub path: Vec<(usize, usize)>,
    /// Where that variation leaves the main line, and its plies up to here.
    pub variation: Option<(Chess, Vec<Move>)>,
    pub chess: Chess,
    /// The next move of its line, if there is one, and whether that is a null move.
    pub played: Option<Option<Move>>,
    pub missed: Option<Move>,
    /// The one that is "ours".
    pub side: Color,
    /// Each variable without its question mark.
    pub bindings: Vec<(String, Square)>,
}

/// One thread's means of matching.
pub struct Matcher<'a> {
    wanted: &'a Wanted,
    prefilters: Vec<Prefilter>,
    trial: Option<Trial<'a>>,
}

/// What is asked of one game, and what has been found.
struct Walk<'a> {
    subject: &'a Subject,
    sides: &'a [Color],
    most: usize,
    has_variations: bool,
    path: Vec<(usize, usize)>,
    hits: Vec<Hit>,
}

struct Match {
    /// Its index.
    query: usize,
    side: Color,
    bindings: Bindings,
}

impl<'a> Matcher<'a> {
    pub fn new(wanted: &'a Wanted) -> Matcher<'a> {
        let prefilters = wanted.queries.iter().map(Prefilter::new).collect();
        Matcher { wanted, prefilters, trial: wanted.tactic.as_ref().map(Trial::new) }
    }

    /// The first matches, with any of some sides as ours. A line's come before those of its variations.
    pub fn hits(
        &mut self,
        subject: &Subject,
        sides: &[Color],
        most: usize,
        has_variations: bool,
    ) -> Result<Vec<Hit>, PatternError> {
        let Subject { game, end, .. } = subject;
        let mut walk =
            Walk { subject, sides, most, has_variations, path: Vec::new(), hits: Vec::new() };
        // A null move can carry a game on past a stalemate.
        let has_null_move = || game.plies.iter().any(|ply| ply.played.is_none());
        if !has_variations
            && self.prefilters.iter().all(Prefilter::needs_the_end)
            && !has_null_move()
        {
            let last_move = game.plies.last().and_then(|ply| ply.played);
            let timeline = Rc::new(Timeline { plies: vec![(end.clone(), None)], last_move });
            let hit = self.hit(&Moment { timeline, ply: 0 }, &walk)?;
            return Ok(Vec::from_iter(hit.map(|hit| Hit { ply: game.plies.len(), ..hit })));
        }
        self.walk(&[], game.start.chess(), &game.plies, &mut walk)?;
        Ok(walk.hits)
    }

    fn walk(
        &mut self,
        earlier: &[(Chess, Option<Move>)],
        start: &Chess,
        line: &[Ply],
        walk: &mut Walk,
    ) -> Result<(), PatternError> {
        let timeline = Rc::new(timeline(earlier, start, line));
        // A variation's first position is its parent's too, and is new only for the move played from it.
        for ply in earlier.len()..timeline.plies.len() {
            if walk.hits.len() == walk.most {
                return Ok(());
            }
            let hit = self.hit(&Moment { timeline: timeline.clone(), ply }, walk)?;
            let is_known = |hit: &Hit| {
                walk.hits
                    .iter()
                    .any(|it| it.ply == ply && it.chess == hit.chess && it.bindings == hit.bindings)
            };
            walk.hits.extend(
                hit.filter(|hit| walk.path.is_empty() || ply > earlier.len() || !is_known(hit)),
            );
        }
        for (index, ply) in
            line.iter().enumerate().filter(|_| walk.has_variations).collect::<Vec<_>>()
        {
            let (earlier, later) = timeline.plies.split_at(earlier.len() + index);
            for (which, variation) in ply.variations.iter().enumerate() {
                walk.path.push((index, which));
                self.walk(earlier, &later[0].0, &variation.plies, walk)?;
                walk.path.pop();
            }
        }
        Ok(())
    }

    #[inline]
    fn hit(&mut self, moment: &Moment, walk: &Walk) -> Result<Option<Hit>, PatternError> {
        let mover_first = [moment.chess().turn(), !moment.chess().turn()];
        let sides = if walk.sides.len() == 2 { &mover_first } else { walk.sides };
        let is_missed = self.wanted.tactic.as_ref().is_some_and(|it| it.is_missed);
        let mut matches = Vec::new();
        for (query, prefilter) in self.prefilters.iter_mut().enumerate() {
            let Some((side, found)) =
                prefilter.find(moment, sides, if is_missed { MOST_MATCHES } else { 1 })?
            else {
                continue;
            };
            let names = || self.wanted.queries[query].variables.iter().map(|it| it.name.clone());
            matches.extend(found.into_iter().map(|squares| Match {
                query,
                side,
                bindings: names().zip(squares).collect(),
            }));
            if !is_missed {
                break;
            }
        }
        let Some((found, chosen)) = self.working(moment, matches, walk.subject) else {
            return Ok(None);
        };
        Ok(Some(self.described(moment, found, chosen.filter(|_| is_missed), walk)))
    }

    /// The first match, or for a tactic, the one whose move works.
    fn working(
        &mut self,
        moment: &Moment,
        matches: Vec<Match>,
        subject: &Subject,
    ) -> Option<(Match, Option<Move>)> {
        let (Some(tactic), Some(trial), Some(_)) =
            (&self.wanted.tactic, &mut self.trial, matches.first())
        else {
            return matches.into_iter().next().map(|found| (found, None));
        };
        let (played, position) = (moment.played(), with_history(moment));
        let proposes = |found: &Match, legal: Move| {
            tactic.moves[found.query].map(|it| found.bindings[it].1)
                == [origin(legal), destination(legal)]
        };
        let mut moves = position.legal_moves();
        moves.retain(|legal| {
            matches.iter().any(|it| proposes(it, *legal))
                && (Some(*legal) == played) != tactic.is_missed
        });
        // Nobody has missed anything where a game ends, but a bare position may have something to find.
        if tactic.is_missed && played.is_none() && subject.record.is_none() {
            return None;
        }
        let (chosen, bindings) = trial.working(&position, &moves)?;
        let found = matches.into_iter().find(|it| proposes(it, chosen))?;
        Some((if bindings.is_empty() { found } else { Match { bindings, ..found } }, Some(chosen)))
    }

    fn described(
        &self,
        moment: &Moment,
        Match { side, bindings, .. }: Match,
        missed: Option<Move>,
        walk: &Walk,
    ) -> Hit {
        let named = bindings.into_iter().map(|(name, square)| (name[1..].to_owned(), square));
        let (plies, ply) = (&moment.timeline.plies, moment.ply);
        let variation = walk.path.first().map(|&(branch, _)| {
            (plies[branch].0.clone(), plies[branch..=ply].iter().map_while(|it| it.1).collect())
        });
        Hit {
            ply,
            path: walk.path.clone(),
            variation,
            chess: moment.chess().clone(),
            played: (ply + 1 < plies.len()).then(|| moment.played()),
            missed,
            side,
            // The compiler's own variables begin with #.
            bindings: named.filter(|(name, _)| !name.starts_with('#')).collect(),
        }
    }
}

fn timeline(earlier: &[(Chess, Option<Move>)], start: &Chess, line: &[Ply]) -> Timeline {
    let (mut plies, mut chess) =
        (Vec::with_capacity(earlier.len() + line.len() + 1), start.clone());
    plies.extend_from_slice(earlier);
    for ply in line {
        plies.push((chess.clone(), ply.played));
        ply.apply(&mut chess);
    }
    plies.push((chess, None));
    Timeline { plies, last_move: None }
}

/// The rules ask about the last move, which tells a recapture from a gain.
fn with_history(moment: &Moment) -> Position {
    match moment.last_move().filter(|_| moment.ply > 0) {
        Some(last) => Position::from(moment.timeline.plies[moment.ply - 1].0.clone()).play(last),
        None => Position::from(moment.chess().clone()),
    }
}
