//! Fitted weights: those of the rankings, and those that scripts keep for themselves.

use steel::SteelVal;
use stratagem_core::pattern::Datum;
use stratagem_planner::rank::Occasion;

use super::definitions::{define, register};
use crate::caller::Callback;
use crate::native::word_of;
use crate::values::{datum, number};
use crate::{Arguments, Outcome, Section, native, with_world};

const VERSION: isize = 1;

fn check_version(arguments: &Arguments) -> Result<(), String> {
    match arguments.integer(0)? {
        VERSION => Ok(()),
        other => Err(format!(
            "these weights have version {other}, but this Stratagem reads version {VERSION}"
        )),
    }
}

/// The name, the number and the rest of `(name number ...)`.
fn weighted(entry: &Datum) -> Option<(&str, f32, &[Datum])> {
    let (name, [Datum::Number(weight), rest @ ..]) = entry.form()? else { return None };
    Some((name, weight.clamp(-1e3, 1e3) as f32, rest))
}

fn use_ranking(arguments: &Arguments) -> Outcome {
    check_version(arguments)?;
    let named = |value: &SteelVal| {
        Occasion::ALL
            .into_iter()
            .find(|occasion| word_of(value).as_deref() == Some(occasion.name()))
    };
    let occasion =
        arguments.read(1, "'attack, 'parry, 'evasion, 'manoeuvre, 'outlook or 'strategy", named)?;
    let mut weights = Vec::new();
    for entry in datum(&arguments.0[2])?.list().ok_or("the weights should be a list")? {
        let malformed = || format!("{entry} should be (feature weight (feature weight) ...)");
        let (first, own, pairs) = weighted(entry).ok_or_else(malformed)?;
        weights.push(((occasion, first.to_owned(), first.to_owned()), own));
        for pair in pairs {
            let (second, weight, _) = weighted(pair).ok_or_else(malformed)?;
            weights.push(((occasion, first.to_owned(), second.to_owned()), weight));
        }
    }
    with_world(|world| {
        let fitted = &mut world.knowledge_mut().weights;
        fitted.retain(|(other, ..), _| *other != occasion);
        fitted.extend(weights);
    });
    Ok(SteelVal::Void)
}

fn use_weights(arguments: &Arguments) -> Outcome {
    check_version(arguments)?;
    let entries = datum(&arguments.0[1])?;
    let read = |entry: &Datum| match entry.form() {
        Some((name, [Datum::Number(weight)])) => Ok((name.to_owned(), *weight)),
        _ => Err(format!("{entry} should be (name number)")),
    };
    let weights = entries
        .list()
        .ok_or("the weights should be a list")?
        .iter()
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    with_world(|world| world.knowledge_mut().script_weights.extend(weights));
    Ok(SteelVal::Void)
}

fn weight(arguments: &Arguments) -> Outcome {
    let name = arguments.word(0)?;
    Ok(number(
        with_world(|world| world.knowledge().script_weights.get(&name).copied()).unwrap_or(0.0),
    ))
}

fn register_scorer(arguments: &Arguments) -> Outcome {
    let name = arguments.word(0)?;
    define("register-scorer!", &name, |knowledge| {
        register(arguments, 1, Callback::Scorer(name.clone()))?;
        knowledge.scorers.insert(name.clone());
        Ok(())
    })
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Weights", natives: &[
    native("(use-ranking! version occasion weights)", "Replaces the ranking's weights for 'attack, 'parry, 'evasion, 'manoeuvre, 'outlook or 'strategy. Each entry is (feature weight (partner weight) ...). The version is 1.", use_ranking),
    native("(use-weights! version weights)", "Gives names their weights, as in (use-weights! 1 '((space 0.2))). Other names keep theirs. The version is 1.", use_weights),
    native("(weight name)", "The weight of a name, or 0.", weight),
    native("(register-scorer! name function)", "Lets stratagem fit --scorer NAME fit weights. The function takes a position, and returns (move (name number) ...) for each move. A move's score is the sum of its numbers, each times the weight of its name.", register_scorer),
]};
