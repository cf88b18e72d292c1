//! The option that names the player's library.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use stratagem_app::library::Library;

#[derive(Args)]
pub struct LibraryOptions {
    /// The file of your games, reviews and exercises [default: stratagem/library.db in your data folder]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
}

impl LibraryOptions {
    pub fn path(&self) -> Result<PathBuf> {
        let usual = || dirs::data_dir().map(|it| it.join("stratagem").join("library.db"));
        self.library
            .clone()
            .or_else(usual)
            .context("you have no data folder, so name a file with --library")
    }

    /// The same, with the usual folder made if it is not there.
    pub fn place(&self) -> Result<PathBuf> {
        let path = self.path()?;
        if let Some(folder) = path.parent().filter(|_| self.library.is_none()) {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        Ok(path)
    }

    /// For a command that only reads, which a mistyped name must not give an empty one.
    pub fn existing(&self) -> Result<Library> {
        let path = self.path()?;
        ensure!(
            path.exists(),
            "there is no library at {}; `stratagem import` makes one",
            path.display()
        );
        Ok(Library::open(&path)?)
    }
}
