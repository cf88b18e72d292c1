//! Explanations in Scheme.

use super::analyses::limits;
use super::plans::claim_value;
use crate::values::moves_along;
use crate::{
    Arguments, NativeResult, ScriptValue, Section, SteelVal, allowance, list, native, start_task,
    symbol, text, wrap,
};
use stratagem_core::notation::play_moves;
use stratagem_engine::{Job, Mode, Session, Settings};
use stratagem_explain::{Explanation, Style, heat_map};

impl ScriptValue for Explanation {
    const KIND: &'static str = "an explanation";
}

fn explain(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    let [mode, nodes, time, asked, plan] =
        arguments.keywords(1, ["#:mode", "#:nodes", "#:time", "#:move", "#:plan"])?;
    let (nodes, time) = limits(arguments, nodes, time)?;
    let mode = mode
        .map(|index| arguments.word(index))
        .transpose()?
        .map_or_else(Mode::default, |name| Mode::named(&name));
    let asked = asked.map(|index| arguments.legal_move(index, &position)).transpose()?;
    let player = allowance::player();
    let (weights, tablebases) = (player.weights.clone(), player.tablebases.clone());
    let settings = Settings {
        mode,
        nodes,
        time,
        weights,
        tablebases,
        plan: plan.map(|index| arguments.word(index)).transpose()?,
        opponent: player.opponent,
        ..Settings::default()
    };
    settings.check(&crate::with_world(|world| world.rulebook()))?;
    start_task(nodes, settings.time_limit(), move |host, budget| {
        let mut session = Session::new(host, settings);
        let explanation =
            session.explain(&position, asked, Job { budget: Some(budget), ..Job::default() });
        session.warn();
        (explanation.nodes.planner + explanation.nodes.search, move || {
            player.count_as_search(explanation.nodes.search);
            Ok(wrap(explanation))
        })
    })
}

fn part(arguments: &Arguments, part: fn(Explanation) -> SteelVal) -> NativeResult {
    arguments.value(0).map(part)
}

fn line(explanation: Explanation) -> SteelVal {
    let end = play_moves(&explanation.position, &explanation.line.join(" "));
    let moves = end.map(|end| end.game().1).unwrap_or_default();
    moves_along(&explanation.position, &moves[moves.len().saturating_sub(explanation.line.len())..])
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Explanations", natives: &[
    native("(explain position option ...)", "The move and its reasons, as a value that prints as the command does. The options are #:mode, #:nodes, #:time, #:plan to follow that plan, and #:move to judge that move.", explain).task(),
    native("(explanation-move explanation)", "The move in SAN, or #f when the game is over.",
        |arguments| part(arguments, |explanation| explanation.san.map_or(SteelVal::BoolV(false), text))),
    native("(explanation-claim explanation)", "One of (mate moves), (material pawns), (draw), (positional) and (none).", |arguments| part(arguments, |explanation| claim_value(explanation.claim))),
    native("(explanation-line explanation)", "The move and the play that is expected after it.", |arguments| part(arguments, line)),
    native("(explanation-motifs explanation)", "The names of the motifs.",
        |arguments| part(arguments, |explanation| list(explanation.motifs.iter().map(symbol)))),
    native("(explanation-reasons explanation)", "The reasons, the weightiest first, each as a list of its kind and its words.",
        |arguments| part(arguments, |explanation| list(explanation.reasons.iter().map(|it| list([symbol(format!("{:?}", it.kind).to_lowercase()), text(&it.text)]))))),
    native("(explanation-text explanation)", "The words, as a string.", |arguments| part(arguments, |explanation| text(explanation.text))),
    native("(heat-map board)", "A SymBoard as text, shaded by the size of its numbers: in colour on a terminal, and otherwise by * and #.",
        |arguments| Ok(text(heat_map(&arguments.value(0)?, Style::for_stdout())))),
    native("(explanation->svg explanation)", "The board with the plan's arrows, as the text of an SVG file.",
        |arguments| part(arguments, |explanation| text(explanation.svg()))),
]};
