//! What positions with a known answer teach the ranking and the outlook.

use shakmaty::Move;
use stratagem_rules::pattern::Threat;

use super::Explorer;
use super::effort::Effort;
use super::tree::NodeId;
use super::value;
use crate::goals::{self, Trier};
use crate::rank::{self, Feature, Occasion};

/// The moves that the rules offered in one position, and which of them was right.
#[derive(Debug, Clone)]
pub struct Lesson {
    pub occasion: Occasion,
    pub options: Vec<Box<[Feature]>>,
    /// With none, the right move was not proposed, or no attack works.
    pub right: Option<usize>,
    /// How right it is: wholly for a move, and by its share of the point for a position.
    pub share: f32,
}

impl Explorer<'_> {
    /// Which manoeuvre is right at the root.
    pub fn manoeuvre_lesson(&mut self, right: Move) -> Lesson {
        self.lesson_for(self.root, Occasion::Manoeuvre, None, Some(right))
    }

    /// Which move a strong player chose at the root, if the strategic ranking has a say there.
    pub fn strategy_lesson(&mut self, right: Move) -> Option<Lesson> {
        (!self.tree[self.root].is_check)
            .then(|| self.lesson_for(self.root, Occasion::Strategy, None, Some(right)))
    }

    /// What share of the point the side to move gets from the root.
    pub fn outlook_lesson(&self, share: f32) -> Lesson {
        let factors = rank::factors(self.book, &self.scene(self.root).0);
        Lesson { occasion: Occasion::Outlook, options: vec![factors.into()], right: Some(0), share }
    }

    /// The same for the balance.
    pub fn balance_lesson(&mut self, share: f32) -> Lesson {
        let outlook = self.outlook(self.root);
        let terms =
            goals::balance(self.book, &self.tree[self.root].position, outlook, &mut self.sheet);
        Lesson { occasion: Occasion::Balance, options: vec![terms.into()], right: Some(0), share }
    }

    /// Whether the root holds a combination, unless it is in check.
    pub fn combination_lesson(&mut self, holds_one: bool) -> Option<Lesson> {
        let (options, share) = (vec![self.signs_of_combination().into()], holds_one.into());
        (!self.tree[self.root].is_check).then_some(Lesson {
            occasion: Occasion::Combination,
            options,
            right: Some(0),
            share,
        })
    }

    /// Which of all the moves of the root the goal player should choose.
    pub fn goal_lesson(&self, right: Move) -> Lesson {
        let position = &self.tree[self.root].position;
        let (mut trier, moves) = (Trier::new(self.book, position), position.legal_moves());
        let options = moves.iter().map(|&legal| trier.measure(legal, &position.play(legal)).into());
        let right = moves.iter().position(|&legal| legal == right);
        Lesson { occasion: Occasion::Goal, options: options.collect(), right, share: 1.0 }
    }

    /// What a known best line teaches: the winner's moves as attacks, the loser's as defences.
    pub fn lessons(&mut self, line: &[Move]) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        let mut id = self.root;
        for (ply, &right) in line.iter().enumerate() {
            let is_winner = ply % 2 == 0;
            self.attacks(id);
            let threat = if is_winner { None } else { self.threat_at(id, 3.5) };
            if is_winner || threat.is_some() || self.tree[id].is_check {
                lessons.push(self.lesson(id, threat.as_ref(), Some(right)));
            }
            if is_winner && !self.tree[id].is_check {
                lessons.extend(self.lessons_of_failure(id, right));
            }
            let edge = self.tree[id].edge_for(right);
            let Ok(child) = self.child(id, edge) else { break };
            id = child;
        }
        lessons
    }

    fn lesson(&mut self, id: NodeId, threat: Option<&Threat>, right: Option<Move>) -> Lesson {
        self.lesson_for(id, self.occasion(id, threat), threat, right)
    }

    fn lesson_for(
        &mut self,
        id: NodeId,
        occasion: Occasion,
        threat: Option<&Threat>,
        right: Option<Move>,
    ) -> Lesson {
        let options = self.options(id, occasion, threat);
        let right = options.iter().position(|option| Some(option.chosen) == right);
        Lesson {
            occasion,
            options: options.iter().map(|option| option.features.as_slice().into()).collect(),
            right,
            share: 1.0,
        }
    }

    /// The best line is the only one that wins. So after the likeliest other move and the reply
    /// that refutes it, no attack is right; and that reply is a right defence.
    fn lessons_of_failure(&mut self, id: NodeId, right: Move) -> Vec<Lesson> {
        let attacks = self.attacks(id);
        let wrong = attacks.iter().find(|attack| self.tree[id].edges[attack.edge].chosen != right);
        let Some(child) = wrong.and_then(|attack| self.child(id, attack.edge).ok()) else {
            return Vec::new();
        };
        let (target, effort) =
            (value::denial(self.tree[id].material + 2), Effort { mover: 3.0, opponent: 3.0 });
        let is_refuted = self
            .on_path(id, |explorer| explorer.reach(child, target, effort))
            .is_ok_and(|value| value >= target);
        let node = &self.tree[child];
        let Some(edge) = node.best_edge().filter(|_| is_refuted).map(|edge| &node.edges[edge])
        else {
            return Vec::new();
        };
        let (reply, after) = (edge.chosen, edge.child);
        let threat = node.parries.last().map(|(threat, _)| threat.clone());
        let mut lessons = vec![self.lesson(child, threat.as_ref(), Some(reply))];
        let is_open = |&id: &NodeId| !self.tree[id].is_check && self.tree[id].ending.is_none();
        lessons.extend(after.filter(is_open).map(|id| self.lesson(id, None, None)));
        lessons
    }
}
