//! The ways in which an engine fails, and so forfeits a game.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    /// It did not start, or its process ended.
    Crash,
    /// It left something unanswered that no clock limits.
    Hang,
    /// An illegal move, a legal move refused, or a false claim.
    Illegal,
    Time,
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub kind: FaultKind,
    /// Continues a sentence that starts with the player's name.
    pub cause: String,
}

impl FaultKind {
    pub fn because(self, cause: impl Into<String>) -> Fault {
        Fault { kind: self, cause: cause.into() }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(self) -> &'static str {
        match self {
            FaultKind::Crash | FaultKind::Hang => "abandoned",
            FaultKind::Illegal => "rules infraction",
            FaultKind::Time => "time forfeit",
        }
    }
}
