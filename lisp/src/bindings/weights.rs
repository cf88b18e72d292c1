//! The fitted weights of the policys.

use steel::SteelVal;
use stratagem_rules::RANKING_VERSION as VERSION;
use stratagem_rules::model::Occasion;

use crate::native::word_of;
use crate::values::datum;
use crate::{Arguments, NativeResult, Section, native, with_world};

fn check_version(arguments: &Arguments) -> Result<(), String> {
    match arguments.integer(0)? {
        VERSION => Ok(()),
        other => Err(format!(
            "these weights have version {other}, but this Stratagem reads version {VERSION}"
        )),
    }
}

fn use_ranking(arguments: &Arguments) -> NativeResult {
    check_version(arguments)?;
    let named = |value: &SteelVal| Occasion::named(&word_of(value)?);
    let names = Occasion::ALL.map(Occasion::name).join(", ");
    let occasion = arguments.read(1, &format!("one of {names}"), named)?;
    let weights = datum(&arguments.0[2])?;
    let entries = weights.list().ok_or("the weights should be a list")?;
    with_world(|world| world.knowledge_mut().use_ranking(occasion, entries)).map_err(|it| it.0)?;
    Ok(SteelVal::Void)
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Weights", natives: &[
    native("(use-ranking! version occasion weights)", "Replaces the weights of the policy or static evaluation for 'attack, 'parry, 'evasion, 'manoeuvre, 'outlook, 'strategy, 'goal, 'balance or 'combination. Each entry is (feature weight (partner weight) ...). The version is 1.", use_ranking),
]};
