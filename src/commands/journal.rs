//! What a command that reads games tells on the way: its progress, and the faults of its input.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use stratagem_core::messages;
use stratagem_core::pgn::{Game, PgnError};
use stratagem_core::text::Lines;

use super::input;

pub struct Journal {
    pub progress: ProgressBar,
    has_failed: Cell<bool>,
}

impl Journal {
    /// The progress is counted in a unit, such as "games". Only a terminal shows it.
    pub fn counting(unit: &str) -> Journal {
        let template = format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}} {{msg}}");
        let style =
            ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_spinner());
        Journal {
            progress: ProgressBar::new_spinner().with_style(style),
            has_failed: Cell::new(false),
        }
    }

    /// Reports a fault that the command goes on after.
    pub fn error(&self, fault: impl Display) {
        self.progress.suspend(|| messages::error(fault));
        self.has_failed.set(true);
    }

    pub fn warn(&self, file: &Path, warnings: &[String]) {
        for warning in warnings {
            self.progress.suspend(|| messages::warn(format_args!("{}, {warning}", file.display())));
        }
    }

    /// The lines of a file, unless it cannot be opened. An empty one is likely a failed export.
    pub fn open(&self, file: &Path) -> Option<Lines> {
        let mut lines =
            input::lines(file).map_err(|fault| self.error(format!("{fault:#}"))).ok()?;
        if !lines.skip_empty() {
            self.progress.suspend(|| messages::warn(format_args!("{} is empty", file.display())));
        }
        Some(lines)
    }

    /// The game, after its fault or its warnings have been reported.
    pub fn admit(&self, file: &Path, game: Result<Game, PgnError>) -> Option<Game> {
        let game = game.map_err(|fault| self.error(format!("{}, {fault}", file.display()))).ok()?;
        self.warn(file, &game.warnings);
        Some(game)
    }

    /// Writes a result, clear of the line of progress.
    pub fn write(&self, output: &mut impl Write, text: &str) -> io::Result<()> {
        match text.is_empty() {
            true => Ok(()),
            false => self.progress.suspend(|| output.write_all(text.as_bytes())),
        }
    }

    pub fn finish(self) -> ExitCode {
        if self.has_failed.get() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
