//! How the weighing spreads its visits, which depends on how calm the root is.

/// Of each pair, the first holds at the root and the second below it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Temper {
    /// The ranking is too sure of itself: its bits count for this much.
    pub trust_in_ranking: [f32; 2],
    /// What is added to the chance of a move that reached a target in the rounds.
    pub chance_for_success: [f32; 2],
    /// How much hope a seldom tried move is given.
    pub curiosity: [f32; 2],
    /// An untried move is taken to be this much worse than its position, once the likely ones are tried.
    pub doubt_of_the_untried: f32,
    /// What is taken off the promise of a move that has been tried once. It shrinks with the visits.
    pub doubt_of_the_seldom_tried: f32,
    /// A move's vote grows by this power of e with each unit of promise.
    pub leaning: f32,
    /// The promise that a move of the root gains when its chance is e times as great.
    pub faith_in_chances: f32,
}

const SHARP: Temper = Temper {
    trust_in_ranking: [0.7, 0.85],
    chance_for_success: [0.3, 0.3],
    curiosity: [1.5, 1.0],
    doubt_of_the_untried: 0.2,
    doubt_of_the_seldom_tried: 1.0,
    leaning: 2.0,
    faith_in_chances: 0.0,
};

/// Promises differ less here, and the ranking knows more than a few hundred outlooks can show.
const CALM: Temper = Temper {
    trust_in_ranking: [0.85, 1.0],
    chance_for_success: [0.0, 0.3],
    curiosity: [0.87, 0.68],
    doubt_of_the_untried: 0.1,
    doubt_of_the_seldom_tried: 0.25,
    leaning: 3.4,
    faith_in_chances: 0.06,
};

impl Temper {
    /// For a calm from 0 to 1.
    pub fn of(calm: f32) -> Temper {
        let blend = |sharp: f32, at_peace: f32| sharp + calm * (at_peace - sharp);
        let one = |part: fn(Temper) -> f32| blend(part(SHARP), part(CALM));
        let pair = |part: fn(Temper) -> [f32; 2]| {
            [0, 1].map(|depth| blend(part(SHARP)[depth], part(CALM)[depth]))
        };
        Temper {
            trust_in_ranking: pair(|temper| temper.trust_in_ranking),
            chance_for_success: pair(|temper| temper.chance_for_success),
            curiosity: pair(|temper| temper.curiosity),
            doubt_of_the_untried: one(|temper| temper.doubt_of_the_untried),
            doubt_of_the_seldom_tried: one(|temper| temper.doubt_of_the_seldom_tried),
            leaning: one(|temper| temper.leaning),
            faith_in_chances: one(|temper| temper.faith_in_chances),
        }
    }
}
