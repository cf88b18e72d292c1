//! Why a request fails.

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// What was asked makes no sense, or is past a limit.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Missing(String),
    #[error("{0}")]
    Busy(&'static str),
    #[error("this was changed in another window")]
    Stale,
    /// A site, or the engine that is the judge, has failed.
    #[error("{0}")]
    Outside(String),
    #[error("the library cannot be used: {0}")]
    Library(#[from] rusqlite::Error),
    #[error("the library holds something that cannot be read: {0}")]
    Stored(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Fault {
    pub(crate) fn input(cause: impl ToString) -> Fault {
        Fault::Input(cause.to_string())
    }
}

impl From<stratagem_rules::pattern::PatternError> for Fault {
    fn from(fault: stratagem_rules::pattern::PatternError) -> Fault {
        Fault::input(fault)
    }
}
