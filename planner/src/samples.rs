//! Training samples for the policies and the static evaluation, from positions with a known answer.

use shakmaty::Move;
use slotmap::SecondaryMap;
use stratagem_rules::maps::Registers;
use stratagem_rules::model::{Feature, Occasion};
use stratagem_rules::pattern::Threat;

use crate::goals::{self, GoalScorer};
use crate::search::Depth;
use crate::tree::{NodeId, Refutation, Searching, Survey};
use crate::{Planner, Ply, features, value};

/// For the threats that the defences of a line meet, and for the refutation of a wrong attack.
const THREAT_DEPTH: f32 = 3.5;
const REFUTING_DEPTH: f32 = 3.0;

/// The features of the moves that the rules offered in one position, and which of them was right.
#[derive(Debug, Clone)]
pub struct Sample {
    pub occasion: Occasion,
    pub options: Vec<Box<[Feature]>>,
    /// With none, the right move was not proposed, or no attack works.
    pub right: Option<usize>,
    /// How right it is: wholly for a move, and by its share of the point for a position.
    pub share: f32,
}

/// A node of a sampler's tree, with the move that led there.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    id: NodeId,
    last: Option<Ply>,
}

pub struct Sampler<'a>(Planner<'a>, SecondaryMap<NodeId, Survey>);

impl<'a> From<Planner<'a>> for Sampler<'a> {
    fn from(planner: Planner<'a>) -> Sampler<'a> {
        Sampler(planner, SecondaryMap::new())
    }
}

fn of_position(occasion: Occasion, features: Vec<Feature>, share: f32) -> Sample {
    Sample { occasion, options: vec![features.into()], right: Some(0), share }
}

impl Sampler<'_> {
    /// Makes the moves from the root as the best-first search would, so that their plans come along.
    pub fn reach(&mut self, moves: &[Move]) -> Option<Place> {
        let start = Place { id: self.0.search.tree.root, last: None };
        moves.iter().try_fold(start, |Place { id, .. }, &chosen| {
            self.survey(id);
            let last = self.0.tree().play(id, chosen).ok()?;
            Some(Place { id: last.to, last: Some(last) })
        })
    }

    fn survey(&mut self, id: NodeId) -> &Survey {
        if !self.1.contains_key(id) {
            self.1.insert(id, self.0.tree().picker(id).survey());
        }
        &self.1[id]
    }

    /// Which manoeuvre is right.
    pub fn manoeuvre(&mut self, place: Place, right: Move) -> Sample {
        self.of_moves(place.id, Occasion::Manoeuvre, None, Some(right))
    }

    /// Which move is right in place of the last, given the line that refutes that.
    pub fn repair(
        &mut self,
        place: Place,
        line: &[Move],
        is_mate: bool,
        right: Move,
    ) -> Option<Sample> {
        let Ply { from, chosen, .. } = place.last?;
        let tree = self.0.tree();
        let others = self.1[from].priors(0.0).filter(|it| tree[from].edges[it.0].chosen != chosen);
        let others: Vec<_> = others.collect();
        let total = others.iter().map(|it| it.1).sum::<f32>().max(f32::MIN_POSITIVE);
        let share = |edge| others.iter().find(|it| it.0 == edge).map(|it| it.1 / total);
        let moves = tree.picker(from).repairs(&Refutation::new(chosen, line, is_mate), share);
        let right = moves.iter().position(|it| tree[from].edges[it.0].chosen == right);
        let options = moves.iter().map(|(_, features)| features.as_slice().into()).collect();
        Some(Sample { occasion: Occasion::Repair, options, right, share: 1.0 })
    }

    /// What share of the point the side to move gets: for the outlook, the aftermath or the prospect.
    pub fn value(&mut self, place: Place, occasion: Occasion, share: f32) -> Option<Sample> {
        let tree = self.0.tree();
        let (book, position) =
            (tree.book, features::of_position(tree.book, &tree.tables(place.id)));
        if occasion == Occasion::Outlook {
            return Some(of_position(occasion, position, share));
        }
        let last = place.last?;
        let (edge, outlook) = (
            tree[last.from].edge_for(last.chosen),
            book.models[Occasion::Outlook].score(&position),
        );
        let mut features = self.1[last.from].aftermath(book, edge, &position, outlook);
        if occasion == Occasion::Prospect {
            let odds = book.models[Occasion::Aftermath].score(&features);
            features = self.survey(place.id).prospect(book, &position, odds);
        }
        Some(of_position(occasion, features, share))
    }

    /// Which move a strong player chose at the root, unless it is in check.
    pub fn strategy(&mut self, right: Move) -> Option<Sample> {
        let (root, is_check) = (self.0.search.tree.root, self.0.search.tree.root().is_check);
        (!is_check).then(|| self.of_moves(root, Occasion::Strategy, None, Some(right)))
    }

    /// What share of the point the side to move gets, for the balance.
    pub fn balance(&self, share: f32) -> Sample {
        let (tree, registers) = (&self.0.search.tree, &mut Registers::default());
        let outlook = tree.book.models[Occasion::Outlook]
            .score(&features::of_position(tree.book, &tree.tables(tree.root)));
        let terms = goals::balance(tree.book, &tree.root().position, outlook, registers);
        of_position(Occasion::Balance, terms, share)
    }

    /// Whether the root holds a combination, unless it is in check.
    pub fn combination(&mut self, holds_one: bool) -> Option<Sample> {
        let tree = self.0.tree();
        let features = (!tree.root().is_check).then(|| features::of_combination(tree))?;
        Some(of_position(Occasion::Combination, features, holds_one.into()))
    }

    /// Which of all the moves of the root the goal player should choose.
    pub fn goal(&self, right: Move) -> Sample {
        let position = &self.0.search.tree.root().position;
        let (mut scorer, moves) =
            (GoalScorer::new(self.0.search.tree.book, position), position.legal_moves());
        let options =
            moves.iter().map(|&legal| scorer.measure(legal, &position.play(legal)).into());
        let right = moves.iter().position(|&legal| legal == right);
        Sample { occasion: Occasion::Goal, options: options.collect(), right, share: 1.0 }
    }

    /// Which attack is right at the root, or in check which evasion.
    pub fn attack(&mut self, right: Move) -> Sample {
        self.tactical(self.0.search.tree.root, None, Some(right))
    }

    /// What a known best line teaches past its first move: the winner's moves as attacks, the loser's as defences.
    pub fn tactics(&mut self, line: &[Move]) -> Vec<Sample> {
        let (mut samples, mut id) = (Vec::new(), self.0.search.tree.root);
        for (ply, &right) in line.iter().enumerate() {
            let (is_winner, is_check) = (ply % 2 == 0, self.0.tree()[id].is_check);
            self.0.tree().picker(id).attacks();
            let threat = if is_winner { None } else { self.0.search.threat_at(id, THREAT_DEPTH) };
            if ply > 0 && (is_winner || threat.is_some() || is_check) {
                samples.push(self.tactical(id, threat.as_ref(), Some(right)));
            }
            if is_winner && !is_check {
                samples.extend(self.of_failure(id, right).unwrap_or_default());
            }
            let Ok(ply) = self.0.tree().play(id, right) else { break };
            id = ply.to;
        }
        samples
    }

    fn tactical(&mut self, id: NodeId, threat: Option<&Threat>, right: Option<Move>) -> Sample {
        let occasion = self.0.tree().picker(id).occasion(threat);
        self.of_moves(id, occasion, threat, right)
    }

    fn of_moves(
        &mut self,
        id: NodeId,
        occasion: Occasion,
        threat: Option<&Threat>,
        right: Option<Move>,
    ) -> Sample {
        let tree = &mut self.0.search.tree;
        let strategic =
            (occasion == Occasion::Strategy).then(|| self.0.strategy.proposals(tree).to_vec());
        let moves = tree.picker(id).with_features(occasion, threat, strategic.unwrap_or_default());
        let right = moves.iter().position(|(chosen, _)| Some(*chosen) == right);
        let options = moves.iter().map(|(_, features)| features.as_slice().into()).collect();
        Sample { occasion, options, right, share: 1.0 }
    }

    /// The best line is the only one that wins. So after the likeliest other move and the reply
    /// that refutes it, no attack is right; and that reply is a right defence.
    fn of_failure(&mut self, id: NodeId, right: Move) -> Option<Vec<Sample>> {
        let search = &mut self.0.search;
        let attacks = search.tree.picker(id).attacks();
        let wrong = attacks.iter().find(|it| search.tree[id].edges[it.edge].chosen != right)?;
        let child = search.tree.child(id, wrong.edge).ok()?;
        let target = value::negated(search.tree[id].material + 2);
        let value =
            search.below(id, |it| it.zero_window(child, target, Depth::even(REFUTING_DEPTH)));
        let node = value.is_ok_and(|value| value >= target).then(|| &search.tree[child])?;
        let edge = &node.edges[node.best_edge()?];
        let is_open = |&id: &NodeId| !search.tree[id].is_check && search.tree[id].ending.is_none();
        let (reply, after) = (edge.chosen, edge.child.filter(is_open));
        let threat = node.last_threat();
        let mut samples = vec![self.tactical(child, threat.as_ref(), Some(reply))];
        samples.extend(after.map(|id| self.tactical(id, None, None)));
        Some(samples)
    }
}
