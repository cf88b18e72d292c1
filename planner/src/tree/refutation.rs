//! Why a move fails: the pieces and squares that the opponent uses against it.

use shakmaty::Move;
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::Threat;

use crate::parameters::tree::THREAT_LENGTH;

pub(crate) struct Refutation {
    pub attempt: Move,
    /// The opponent's moves, as the defence and repair rules are shown them.
    pub threat: Threat,
    /// Our next move in the line, which may work if it comes first.
    follow_up: Option<Move>,
}

impl Refutation {
    /// From the line after the attempt. Past its first move, only what wins something is a cause.
    pub fn new(attempt: Move, line: &[Move], is_mate: bool) -> Refutation {
        let theirs = line.iter().step_by(2).take(THREAT_LENGTH).enumerate();
        let causes = theirs.take_while(|&(ply, &it)| ply == 0 || is_mate || immediate_gain(it) > 0);
        let mut threat = Threat::of(causes.map(|(_, &it)| it), is_mate);
        threat.attempt = Some((origin(attempt), destination(attempt)));
        Refutation { attempt, threat, follow_up: line.get(1).copied() }
    }

    pub fn is_follow_up(&self, chosen: Move) -> bool {
        self.follow_up.is_some_and(|it| (it.from(), it.to()) == (chosen.from(), chosen.to()))
    }
}
