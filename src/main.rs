//! The `stratagem` command: arguments only. Each subcommand has a file in `commands/`.

mod commands;
mod help;
mod platform;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use stratagem_core::messages;

use commands::setup::{PlayerOptions, WrongCall};

/// The chess engine that tells you its plan, proves it, and learns new ideas from a few lines of
/// Scheme. Without a command it starts the prompt.
#[derive(Parser)]
#[command(name = "stratagem", version, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    player: PlayerOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Start the app: a live board, your games, what to work on, training and play
    Serve(commands::serve::Options),
    /// Add games to your library, from files, Lichess or Chess.com
    Import(commands::import::Options),
    /// Write all games of your library as PGN
    Export(commands::library::LibraryOptions),
    /// Say what keeps going wrong in your games, or in an opponent's
    Insights(commands::insights::Options),
    /// Make a page of diagrams on a motif, with the answers apart
    Worksheet(commands::worksheet::Options),
    /// Serve an assistant over the Model Context Protocol
    Mcp(commands::mcp::Options),
    /// Say which move is best, and why
    Explain(commands::explain::Options),
    /// Say what a position is about, and what each side should play for
    Assess(commands::assess::Options),
    /// Judge every move of some games, and say what each mistake allowed or missed
    Review(commands::review::Options),
    /// Find the positions of games that match a pattern
    Find(commands::find::Options),
    /// List the games of PGN files
    Games(commands::games::Options),
    /// Score an EPD suite or a Lichess puzzle CSV
    Solve(commands::solve::Options),
    /// Run a Scheme file
    Run(commands::run::Options),
    /// Evaluate Scheme, and display the last value
    Eval(commands::eval::Options),
    /// Check the examples and near misses of rules
    Test(commands::test::Options),
    /// Show what each rule costs, and how often it decides a move
    Profile(commands::profile::Options),
    /// Learn rules from examples, or from the misses of solve
    Discover(commands::discover::Options),
    /// Fit the policy of moves to puzzles or games
    Fit(commands::fit::Options),
    /// Fit all the planner's weights again, from puzzles and games
    Refit(commands::refit::Options),
    /// Count how often some games follow each plan
    Masters(commands::masters::Options),
    /// Play a match between two of our modes or outside engines
    Match(commands::matches::Options),
    /// Build or show a Polyglot book or an anti-book
    Book(commands::book::Options),
    /// Build endgame tables, or look a position up in them
    Endgame(commands::endgame::Options),
    /// Have search judge the positions around puzzles, for fitting the outlook
    Study(commands::study::Options),
    /// Fit the weights of the evaluation to games
    Tune(commands::tune::Options),
    /// Play games against ourselves, for a network to learn from
    Selfplay(commands::selfplay::Options),
    /// Train a network on games of self-play, or the model of the opponent on real ones
    Train(commands::train::Options),
    /// Evolve the weights of the evaluation, the goal player or a script
    Evolve(commands::evolve::Options),
    /// Write openings for OpenBench
    Genfens(commands::genfens::Options),
    /// Count the positions at a depth
    Perft(commands::perft::Options),
    /// Measure the speed of the search or the planner
    Bench(commands::bench::Options),
    /// Play over the xboard protocol
    Xboard(PlayerOptions),
    /// Play over the Universal Chess Interface
    Uci(PlayerOptions),
}

/// OpenBench gives all of `genfens 8 seed 1 book None` as one argument.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let first = arguments.get(1).and_then(|first| first.to_str());
    if let Some(call) = first.filter(|first| first.starts_with("genfens ")) {
        let words: Vec<OsString> = call.split_whitespace().map(OsString::from).collect();
        arguments.splice(1..2, words);
    }
    arguments
}

fn main() -> ExitCode {
    platform::keep_steel_off_the_disk();
    let matches = help::grouped(Call::command()).get_matches_from(arguments());
    let call = Call::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit());
    let result = match call.command {
        None => commands::prompt::run(&call.player),
        Some(Command::Serve(options)) => commands::serve::run(&options),
        Some(Command::Import(options)) => commands::import::run(&options),
        Some(Command::Export(options)) => commands::export::run(&options),
        Some(Command::Insights(options)) => commands::insights::run(&options),
        Some(Command::Worksheet(options)) => commands::worksheet::run(&options),
        Some(Command::Mcp(options)) => commands::mcp::run(&options),
        Some(Command::Explain(options)) => commands::explain::run(&options),
        Some(Command::Assess(options)) => commands::assess::run(&options),
        Some(Command::Masters(options)) => commands::masters::run(&options),
        Some(Command::Review(options)) => commands::review::run(&options),
        Some(Command::Find(options)) => commands::find::run(&options),
        Some(Command::Games(options)) => commands::games::run(&options),
        Some(Command::Solve(options)) => commands::solve::run(&options),
        Some(Command::Run(options)) => commands::run::run(&options),
        Some(Command::Eval(options)) => commands::eval::run(&options),
        Some(Command::Test(options)) => commands::test::run(&options),
        Some(Command::Profile(options)) => commands::profile::run(&options),
        Some(Command::Discover(options)) => commands::discover::run(&options),
        Some(Command::Fit(options)) => commands::fit::run(&options),
        Some(Command::Refit(options)) => commands::refit::run(&options),
        Some(Command::Match(options)) => commands::matches::run(&options),
        Some(Command::Book(options)) => commands::book::run(&options),
        Some(Command::Endgame(options)) => commands::endgame::run(&options),
        Some(Command::Study(options)) => commands::study::run(&options),
        Some(Command::Tune(options)) => commands::tune::run(&options),
        Some(Command::Selfplay(options)) => commands::selfplay::run(&options),
        Some(Command::Train(options)) => commands::train::run(&options),
        Some(Command::Evolve(options)) => commands::evolve::run(&options),
        Some(Command::Genfens(options)) => commands::genfens::run(&options),
        Some(Command::Perft(options)) => commands::perft::run(&options),
        Some(Command::Bench(options)) => commands::bench::run(&options),
        Some(Command::Xboard(options)) => commands::xboard::run(&options),
        Some(Command::Uci(options)) => commands::uci::run(&options),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        messages::error(format_args!("{error:#}"));
        ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
    })
}
