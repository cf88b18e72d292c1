//! Learns the one idea that a handful of examples share.
//!
//! By the size principle, examples are evidence for a rule as far as it would be a coincidence
//! that moves picked at random all met it. So the rarest rule that covers them wins, less the cost of its words.

use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::{AttackTables, PatternError};
use stratagem_rules::{Rulebook, reader};

use super::beam::{Beam, Sums};
use super::exercise::{Case, Exercise};
use super::script::{Finding, Kind};
use super::vocabulary::Vocabulary;

const LONGEST_RULE: usize = 6;
/// A near miss that a rule covers counts against it as much as so many examples count for it.
const NEAR_MISS_WEIGHT: f32 = 2.0;
/// In nats, for each example that a rule leaves out: a coach seldom gives a wrong one.
const MISSED_COST: f32 = 4.0;
/// In nats: a rule with less evidence than this is no finding.
const LEAST_EVIDENCE: f32 = 1.0;
/// It does not survive if, of the moves that it proposes in unseen problems, fewer than this share are right.
const LEAST_PRECISION: f32 = 0.25;
/// More matches than a position has moves.
const MOST_MATCHES: usize = 256;

pub(super) fn learn(
    book: &Rulebook,
    vocabulary: &Vocabulary,
    examples: &[Exercise],
    seen: &[Exercise],
    unseen: &[Exercise],
) -> Result<Option<Finding>, PatternError> {
    let is_mate =
        examples.iter().filter(|it| it.right_moves().next().is_some()).all(Exercise::ends_in_mate);
    let cases = cases(examples, seen, is_mate);
    let count = cases.iter().filter(|it| it.1[0] > 0.0).count() as f32;
    let background = cases.iter().map(|it| it.1[1]).sum::<f32>();
    let best = Beam { vocabulary, cases, is_mate, merit: |sums| evidence(sums, count, background) }
        .search(LONGEST_RULE);
    let mut finding = Finding::new(
        vocabulary,
        &best.literals,
        if is_mate { Kind::Mate } else { Kind::Idea },
        examples.iter().chain(seen),
    );
    let (proposed, right) = test(book, &finding, unseen)?;
    let covered =
        examples.iter().filter(|it| it.right_moves().any(|it| it.meets(&best.literals))).count();
    finding.evidence = format!(
        "It covers {covered} of the examples. In {} positions that it had not seen, it proposes {proposed} moves, of which {right} are right.",
        unseen.len()
    );
    let survives =
        best.score >= LEAST_EVIDENCE && right as f32 >= LEAST_PRECISION * proposed as f32;
    Ok(survives.then_some(finding))
}

/// The first sum counts examples, and the second the moves of other problems, wrong ones by their priors.
fn cases<'a>(
    examples: &'a [Exercise],
    seen: &'a [Exercise],
    is_mate: bool,
) -> Vec<(&'a Case, Sums)> {
    let eligible = |exercise: &'a Exercise| {
        exercise.cases.iter().filter(move |it| !is_mate || exercise.mates(it.chosen))
    };
    let given = examples.iter().flat_map(eligible).filter(|it| it.is_right || it.is_near_miss);
    let given = given.map(|it| (it, [if it.is_right { 1.0 } else { -NEAR_MISS_WEIGHT }, 0.0]));
    let others = seen
        .iter()
        .flat_map(eligible)
        .map(|it| (it, [0.0, if it.is_right { 1.0 } else { it.prior }]));
    given.chain(others).collect()
}

/// The log-likelihood ratio of the examples, against their being moves like any other.
fn evidence([covered, others]: Sums, examples: f32, background: f32) -> f32 {
    let (share, chance) = (covered / examples, (others + 1.0) / (background + 2.0));
    let term =
        |share: f32, chance: f32| if share > 0.0 { share * (share / chance).ln() } else { 0.0 };
    let missed = examples - covered;
    if share > chance {
        examples * (term(share, chance) + term(1.0 - share, 1.0 - chance)) - MISSED_COST * missed
    } else {
        0.0
    }
}

/// How many moves the rule itself proposes, and how many of those are right. Any mate is.
fn test(
    book: &Rulebook,
    finding: &Finding,
    unseen: &[Exercise],
) -> Result<(usize, usize), PatternError> {
    let query = book.library.compile(
        &reader::read(&finding.conditions().join(" "))
            .map_err(|it| PatternError(it.to_string()))?,
    )?;
    let verdicts = unseen.iter().flat_map(|exercise| {
        let (position, legal) = (&exercise.position, exercise.position.legal_moves());
        let matches = query.matches(
            &AttackTables::new(position.chess(), None),
            position.turn(),
            MOST_MATCHES,
        );
        matches.into_iter().map(move |squares| {
            let mut own = legal.iter().filter(|it| squares == [origin(**it), destination(**it)]);
            own.any(|&it| {
                exercise.mates(it) || exercise.right_moves().any(|case| case.chosen == it)
            })
        })
    });
    Ok(verdicts.fold((0, 0), |(all, right), is_right| (all + 1, right + usize::from(is_right))))
}
