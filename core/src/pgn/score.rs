//! An engine's score as match runners write it in a comment: `+0.31/12 0.153s`.

use std::fmt;

use super::Ply;

/// What a mate is worth beside other scores, which are kept below it.
const MATE_CENTIPAWNS: i32 = 100_000;

/// From the side of the player that moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// In moves; zero or less when the player is mated.
    Mate(i32),
}

impl Score {
    pub fn centipawns(self) -> i32 {
        match self {
            Score::Centipawns(value) => value.clamp(1 - MATE_CENTIPAWNS, MATE_CENTIPAWNS - 1),
            Score::Mate(1..) => MATE_CENTIPAWNS,
            Score::Mate(_) => -MATE_CENTIPAWNS,
        }
    }

    fn from_comment(comment: &str) -> Option<Score> {
        let (score, depth) = comment.split_whitespace().next()?.split_once('/')?;
        depth.trim_end_matches(',').parse::<u32>().ok()?;
        if score.contains('M') {
            return score.replacen('M', "", 1).parse().ok().map(Score::Mate);
        }
        // The point tells a score from a fraction such as 1/2.
        let pawns: f64 = score.parse().ok().filter(|_| score.contains('.'))?;
        Some(Score::Centipawns((pawns * 100.0).round() as i32))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Score::Centipawns(value) => write!(out, "{:+.2}", f64::from(value) / 100.0),
            Score::Mate(moves @ 1..) => write!(out, "+M{moves}"),
            Score::Mate(moves) => write!(out, "-M{}", moves.unsigned_abs()),
        }
    }
}

impl Ply {
    /// The mover's score, if a comment starts with one.
    pub fn score(&self) -> Option<Score> {
        self.comments.iter().find_map(|comment| Score::from_comment(comment))
    }
}
