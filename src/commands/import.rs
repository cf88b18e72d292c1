//! `stratagem import`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use stratagem_app::library::{Imported, Library};
use stratagem_app::sites::{News, Site};
use stratagem_core::messages;
use stratagem_core::text::printable;
use stratagem_rules::Rulebook;

use super::Status;
use super::journal::Journal;
use super::library::LibraryOptions;
use super::setup::ScriptOptions;

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).multiple(true))]
pub struct Options {
    /// PGN files, plain or packed with gzip or zstd; - reads the standard input
    #[arg(group = "source")]
    files: Vec<PathBuf>,
    /// This player's games on Lichess, and later only the new ones
    #[arg(long, value_name = "NAME", group = "source")]
    lichess: Option<String>,
    /// The same on Chess.com
    #[arg(long, value_name = "NAME", group = "source")]
    chesscom: Option<String>,
    /// Count this name as yours [default, while you have none: whoever is in most of the games]
    #[arg(long, value_name = "NAME", group = "source")]
    me: Vec<String>,
    /// Write the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    library: LibraryOptions,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let (book, mut library) =
        (options.scripts.start()?.rulebook(), Library::open(&options.library.place()?)?);
    let (journal, mut total) = (Journal::counting("games"), Imported::default());
    for file in &options.files {
        let Some(lines) = journal.open(file) else { continue };
        library.import(lines, &book, &mut total, || journal.progress.inc(1))?;
        journal.warn(file, &std::mem::take(&mut total.warnings));
        total
            .faults
            .drain(..)
            .for_each(|fault| journal.error(format!("{}, {fault}", file.display())));
    }
    for (site, name) in [(Site::Lichess, &options.lichess), (Site::Chesscom, &options.chesscom)] {
        let fetched = name
            .iter()
            .try_for_each(|name| fetch(site, name, &mut library, &book, &mut total, &journal));
        let faults = total.faults.drain(..).map(|it| format!("{}, {it}", site.title()));
        faults.chain(fetched.err().map(|it| it.to_string())).for_each(|it| journal.error(it));
    }
    options.me.iter().filter_map(|it| library.claim(it).err()).for_each(|it| journal.error(it));
    library.guess_owner()?;
    let (status, Imported { added, known, broken, .. }, names) =
        (journal.finish(), total, library.own_names()?);
    match options.json {
        true => writeln!(
            output,
            "{}",
            serde_json::json!({ "added": added, "known": known, "broken": broken, "names": names })
        )?,
        false => writeln!(
            output,
            "Games added: {added}. Already there: {known}. Unreadable: {broken}.\n{}",
            owner(&names)
        )?,
    }
    Ok(status)
}

fn fetch(
    site: Site,
    name: &str,
    library: &mut Library,
    book: &Rulebook,
    total: &mut Imported,
    journal: &Journal,
) -> Result<()> {
    let mut observer = |news: News| match news {
        News::Stored(total) => journal.progress.set_position((total.added + total.known) as u64),
        News::Waiting(seconds) => journal.progress.suspend(|| {
            messages::tell(format_args!("{} asks for a pause of {seconds} s.", site.title()))
        }),
    };
    Ok(site.fetch(name, library, book, total, &mut observer)?)
}

fn owner(names: &[String]) -> String {
    match names {
        [] => "Say which player you are with `stratagem import --me NAME`.".to_owned(),
        _ => format!("You are {}.", printable(&names.join("; "))),
    }
}
