//! The fitted weights of the rankings.

use steel::SteelVal;
use stratagem_planner::rank::Occasion;
use stratagem_rules::pattern::Datum;

use crate::native::word_of;
use crate::values::datum;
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
    let named = |value: &SteelVal| Occasion::named(&word_of(value)?);
    let names = Occasion::ALL.map(Occasion::name).join(", ");
    let occasion = arguments.read(1, &format!("one of {names}"), named)?;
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

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Weights", natives: &[
    native("(use-ranking! version occasion weights)", "Replaces the ranking's weights for 'attack, 'parry, 'evasion, 'manoeuvre, 'outlook, 'strategy, 'goal, 'balance or 'combination. Each entry is (feature weight (partner weight) ...). The version is 1.", use_ranking),
]};
