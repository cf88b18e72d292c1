//! The lines that the engine sends.

use std::time::Duration;

use shakmaty::{CastlingMode, Move};
use stratagem_core::Position;
use stratagem_search::{Tunable, WdlModel};

use crate::driver::Engine;
use crate::driver::options::{Description, Kind, Listed, OPTIONS, Options};
use crate::{Report, Score};

pub fn greeting(engine: &Engine) -> Vec<String> {
    let identity = [
        concat!("id name Stratagem ", env!("CARGO_PKG_VERSION")),
        "id author the Stratagem developers",
    ];
    let options = OPTIONS.iter().filter(|option| option.listed != Listed::Xboard);
    let options =
        options.map(|option| format!("option name {} type {}", option.name, kind(option, engine)));
    let tunables = Tunable::all().iter().map(|Tunable { name, default, min, max, .. }| {
        format!("option name {name} type spin default {default} min {min} max {max}")
    });
    identity
        .map(str::to_owned)
        .into_iter()
        .chain(options)
        .chain(tunables)
        .chain(["uciok".to_owned()])
        .collect()
}

fn kind(option: &Description, engine: &Engine) -> String {
    match option.listed_kind(engine) {
        Kind::Text(_) => match option.default_text(engine).as_str() {
            "" => "string default <empty>".to_owned(),
            text => format!("string default {text}"),
        },
        Kind::Number([default, least, most], _) => {
            format!("spin default {default} min {least} max {most}")
        }
        Kind::Check(default, _) => format!("check default {default}"),
        Kind::Button(_) => "button".to_owned(),
    }
}

pub fn information(
    report: &Report,
    position: &Position,
    elapsed: Duration,
    options: &Options,
) -> String {
    let Report { depth, seldepth, rank, score, line, nodes, hashfull, tablebase_hits } = report;
    let value = score
        .mate()
        .map_or_else(|| format!("cp {}", score.normalised()), |moves| format!("mate {moves}"));
    let chances = if options.shows_chances { chances(*score, position) } else { String::new() };
    let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!(
        "info depth {depth} seldepth {seldepth} multipv {rank} score {value}{chances} nodes {nodes} \
         nps {speed} hashfull {hashfull} tbhits {tablebase_hits} time {} pv {}",
        elapsed.as_millis(),
        written(line, position, options).join(" ")
    )
}

fn chances(score: Score, position: &Position) -> String {
    let [win, draw, loss] = WdlModel::BUILT_IN.permille(score, position.board().occupied().count());
    format!(" wdl {win} {draw} {loss}")
}

/// The first move of a line, and the second as the one to ponder on.
pub fn best_move(line: &[Move], position: &Position, options: &Options) -> String {
    match written(line, position, options).as_slice() {
        [] => "bestmove 0000".to_owned(),
        [best] => format!("bestmove {best}"),
        [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
    }
}

fn written(line: &[Move], position: &Position, options: &Options) -> Vec<String> {
    let mode = if options.is_chess960 { CastlingMode::Chess960 } else { position.castling_mode() };
    line.iter().map(|legal| legal.to_uci(mode).to_string()).collect()
}
