//! The matrices of the goals, as the goal player sees them.

use stratagem_core::text::{quoted, suggestion};
use stratagem_planner::goals::GoalScorer;

use super::positions::ending_name;
use super::symboards::finite;
use crate::native::syntax;
use crate::values::{move_from, number, or_false};
use crate::world::World;
use crate::{
    Arguments, NativeResult, Section, allowance, list, move_value, native, text, with_world,
};

fn try_moves(arguments: &Arguments) -> NativeResult {
    let (position, book) = (arguments.position(0)?, with_world(World::rulebook));
    let (mut scorer, mut trials) = (GoalScorer::new(&book, &position), Vec::new());
    for pair in arguments.has(2).then(|| arguments.items(2)).transpose()?.unwrap_or_default() {
        let pair =
            Arguments(std::slice::from_ref(&pair)).items(0).ok().filter(|pair| pair.len() == 2);
        let pair = pair.ok_or("each emphasis should be (goal factor)")?;
        scorer.emphasise(
            &Arguments(&pair).word(0)?,
            Arguments(&pair).number(1)?.clamp(-1e3, 1e3) as f32,
        );
    }
    for item in arguments.items(1)? {
        let played = move_from(&item, &position)?;
        allowance::spend()?;
        let reached = position.play(played);
        let features = scorer.measure(played, &reached);
        let gains = scorer.gains(&features).into_iter();
        trials.push(list([
            move_value(&position, played),
            number(scorer.merit(&features)),
            or_false(reached.ending().map(ending_name)),
            list(gains.map(|gain| list([text(gain.goal), text(gain.words), number(gain.merit)]))),
        ]));
    }
    Ok(list(trials))
}

fn goal_matrix(arguments: &Arguments) -> NativeResult {
    let (position, goal, book) =
        (arguments.position(0)?, arguments.word(1)?, with_world(World::rulebook));
    let goals = || book.goal_terms.terms.iter().filter_map(|(term, _)| term.goal.as_deref());
    if !goals().any(|known| known == goal) {
        return Err(format!("no goal is named {}{}", quoted(&goal), suggestion(&goal, goals())));
    }
    let mut scorer = GoalScorer::new(&book, &position);
    if !arguments.has(2) {
        return finite(scorer.matrix(&goal));
    }
    let played = arguments.legal_move(2, &position)?;
    allowance::spend()?;
    scorer.measure(played, &position.play(played));
    finite(scorer.change(&goal))
}

fn draw_map(arguments: &Arguments) -> NativeResult {
    let (position, formula) = (arguments.position(0)?, crate::values::datum(&arguments.0[1])?);
    let drawn = with_world(|world| world.knowledge().maps().draw(&formula, &position));
    finite(drawn.map_err(|error| error.to_string())?)
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "The goal player", natives: &[
    syntax("(define-map name help map)", "Names a map: SymBoard arithmetic that holds for either side and runs natively. Defining a name again replaces it everywhere."),
    syntax("(define-terms goal (name map [words] [weight]) ...)", "Adds terms to a goal, or replaces them. More is better in a term's map. The words tell a rise, with a ~ for the square that rose most. With no weight a term has the fitted one, or 0."),
    syntax("(define-circumstances (name map) ...)", "Names maps whose sums change the weights of the terms."),
    native("(draw-map position map)", "A quoted map as a SymBoard, for the side to move.", draw_map),
    native("(try-moves position moves [emphases])", "For each move, (move merit ending gains). The ending is that of game-over, and the gains are (goal words merit) for each term with words that the move raises, the greatest first. Each emphasis is (goal factor), and multiplies the terms of that goal. Each move costs a node.", try_moves),
    native("(goal-matrix position goal [move])", "The weighted sum of a goal's terms as a SymBoard, or what a move changes in it.", goal_matrix),
    // These two are written in plans/scheme/goal-player.scm.
    syntax("(goal-choices position)", "The goals that some move serves most, best first, each as (goal move merit words)."),
    syntax("(goal-report position words draw)", "What goals shows at the prompt: the choices, and the matrices of the first goal whose name has the words. Draw makes text of a SymBoard, as heat-map does."),
]};
