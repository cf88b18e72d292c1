//! A chosen move with all its evidence, from which every form of output is made.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::{Position, exchange};
use stratagem_planner::{Claim, Fate, Verdict};
use stratagem_search::endgame::Dtm;
use stratagem_search::mcts::RootMoveStats;
use stratagem_search::practical::ChanceNode;
use stratagem_search::{Report, Score};

use crate::evidence::{Combination, Comparison, Look};
use crate::narrate::add_new;
use crate::reasons::{self, Detail, Kind, Reason, Reasoner, Reasoning};
use crate::{Narration, english};

/// Who proposed a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// A rule or a script's planner, before search spoke.
    Plan,
    /// No plan stands. The goal player chose the move, or it is a safe one.
    Goal,
    /// Alpha-beta, the tree search or expectimax.
    Search,
    /// The engine that was named as the judge.
    Judge,
    /// A Polyglot book.
    Book,
    /// An endgame table.
    Table,
    /// The user, who asked about this move.
    User,
}

/// The positions that were reached by a move or a pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Nodes {
    /// By the planner and by scripts.
    pub planner: u64,
    /// By the searches, and in reading the endgame tables.
    pub search: u64,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub narration: Narration,
    pub source: Source,
    pub nodes: Nodes,
    /// What search made of the move, where it ran.
    pub report: Option<Report>,
    /// The next best moves, from rank 2 on, where several lines were asked for.
    pub alternatives: Vec<Report>,
    pub reasoning: Reasoning,
    pub notes: Vec<Note>,
    /// Whether the client or the anti-book has ruled out some moves.
    pub is_restricted: bool,
    pub survey: Survey,
    /// In the mode `plans`: what became of each move that was proposed.
    pub fates: Vec<(Move, Fate)>,
}

/// Where a move came from, if that is not the usual way.
#[derive(Debug, Clone)]
pub enum Note {
    Book,
    Guess,
    /// `is_best` says that no move was ruled out, and `is_in_time` that the fifty-move rule does not come first.
    Tables {
        verdict: Dtm,
        is_best: bool,
        is_in_time: bool,
    },
    Syzygy {
        result: i32,
        is_best: bool,
        is_in_time: bool,
    },
    /// The planner that chose it.
    Script(String),
    /// The planner whose claim for it was not borne out.
    Unconfirmed(String, Verdict),
    /// How the check refutes a planner's move.
    Refuted(Combination),
    Refused {
        planner: String,
        proposed: Move,
        is_forbidden: bool,
    },
    Practical {
        best: Move,
    },
    /// The rating at which it was chosen.
    Level(u16),
    /// Advice whose move keeps the result too.
    Lesson(Box<Narration>),
}

/// The moves that a mode compared, the chosen one first.
#[derive(Debug, Clone)]
pub enum Survey {
    None,
    Visits(Vec<RootMoveStats>),
    Prospects(Vec<ChanceNode>),
}

impl Decision {
    pub fn new(narration: Narration, source: Source) -> Decision {
        let (nodes, report, alternatives, reasoning, notes, fates) = Default::default();
        Decision {
            narration,
            source,
            nodes,
            report,
            alternatives,
            reasoning,
            notes,
            is_restricted: false,
            survey: Survey::None,
            fates,
        }
    }

    /// The move's line with its score, by search if that ran.
    pub fn look(&self, position: &Position) -> Look {
        let report = self.report.as_ref().filter(|it| it.line[0] == self.narration.chosen());
        let is_visited = matches!(self.survey, Survey::Visits(_)) && self.source != Source::User;
        let searched = report.filter(|_| !is_visited).map(Look::from);
        let (own, line) = (self.narration.look(position), self.expected_line().to_vec());
        searched
            .filter(|it| it.score >= own.score || own.score.mate().is_none())
            .unwrap_or(Look { line, ..own })
    }

    /// Finds the reasons for the move. `best` is the best play, if the move was compared with that.
    pub fn add_reasons(
        &mut self,
        reasoner: &mut Reasoner,
        position: &Position,
        best: Option<Look>,
    ) {
        let (played, narration) = (self.look(position), &mut self.narration);
        if let Some((threat, passed)) = narration.threat.clone().zip(position.pass()) {
            reasoner.evidence.suggest(&passed, threat, &played, position);
        }
        let is_gain = matches!(narration.claim, Claim::Material { .. }) && played.depth > 0;
        // With no idea to show, the planner's line has nothing on the judge's.
        let is_idle = !narration.has_idea()
            && narration.line.len() > 2
            && !played.line.starts_with(&narration.line)
            && reasoner.evidence.has_judge();
        if is_gain
            && (is_idle
                || !reasons::is_sensible(reasoner.evidence, position, &narration.line, &played))
        {
            narration
                .replace_line(position, &reasoner.evidence.drawn_out(position, played.clone()));
        }
        self.reasoning = match best {
            Some(best) => reasoner.judge(position, Comparison::new(best, played), Some(narration)),
            None => reasoner.merits(position, &played, Some(narration)),
        };
        self.place_motive();
        self.agree_with_reasons();
    }

    /// What a script or the goal player chose the move for stands alone, unless something weightier leads.
    fn place_motive(&mut self) {
        let is_scripted =
            self.narration.goal.is_some() || matches!(self.notes.first(), Some(Note::Script(_)));
        let reasons = &mut self.reasoning.reasons;
        match reasons.first().is_some_and(Reason::is_motive) {
            true if is_scripted => reasons.truncate(1),
            false if is_scripted => reasons.retain(|it| !it.is_motive()),
            _ => {}
        }
    }

    /// An error claims nothing, and a move that claims nothing has the line that its reasons rest on.
    fn agree_with_reasons(&mut self) {
        let (line, Reasoning { reasons, better, .. }) =
            (self.expected_line().to_vec(), &self.reasoning);
        let narration = &mut self.narration;
        if better.is_some() {
            let line = self.report.as_ref().map_or(line, |report| report.line.clone());
            *narration = Narration { line, ..Narration::bare(narration.chosen()) };
        } else if !narration.is_tactical() {
            if self.report.is_some()
                && narration.claim == Claim::None
                && narration.aim.as_ref().is_none_or(|it| it.is_hope)
            {
                // They were those of a line that the planner only expected.
                narration.motifs.clear();
            }
            let mate = reasons.first().filter(|it| it.kind == Kind::Mates);
            narration.line = mate.map_or(line, |it| it.line.clone());
        }
        let Some(lead) = reasons.first() else { return };
        let is_planned = matches!(lead.detail, Detail::Gain { has_plan: true, .. });
        if lead.played.is_en_passant() && !is_planned {
            narration.motifs.clear();
        }
        let is_news = |motif: &&str| better.is_some() || !["mate", "loosePawn"].contains(motif);
        add_new(
            &mut narration.motifs,
            lead.motifs()
                .into_iter()
                .filter(|_| !is_planned || reasons::is_special(lead.played))
                .filter(is_news),
        );
        let is_offered =
            self.reasoning.acceptances.first().is_some_and(|it| reasons::is_sacrifice(&it.line));
        add_new(
            &mut narration.motifs,
            (is_offered && matches!(lead.detail, Detail::Gain { .. })).then_some("sacrifice"),
        );
    }

    /// The note that says where the move came from, if it stands in for the reasons.
    pub fn origin(&self) -> Option<&Note> {
        let is_origin = |it: &&Note| {
            matches!(it, Note::Book | Note::Guess | Note::Tables { .. } | Note::Script(_))
        };
        self.notes
            .first()
            .filter(is_origin)
            .filter(|_| self.reasoning.reasons.iter().all(Reason::is_motive))
    }

    /// The notes that the opening does not give.
    pub fn later_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().skip(usize::from(self.origin().is_some()))
    }

    /// Each way of taking what the move offers: by the judge, or else by the planner.
    pub fn acceptances(&self) -> impl Iterator<Item = &Combination> {
        let judged = &self.reasoning.acceptances;
        judged.iter().chain(self.narration.accepted.iter().filter(|_| judged.is_empty()))
    }

    /// A move that tempts and fails, and whether it is the plan's own point played too soon.
    pub fn rejected(&self) -> Option<(&Combination, bool)> {
        let planned = self.narration.rejected.as_ref().map(|(it, is_hasty)| (it, *is_hasty));
        planned.or(self.reasoning.temptation.as_ref().map(|it| (it, false)))
    }

    /// The move and the play that is expected after it, which an interface shows and ponders on. A
    /// quiet plan says little of the reply, so there the line is search's.
    pub fn expected_line(&self) -> &[Move] {
        let own = &self.narration.line;
        let gives_way = own.len() < 2 || !self.narration.is_tactical();
        let searched = self.report.as_ref().map(|report| &report.line);
        searched.filter(|line| gives_way && line.len() > 1 && line[0] == own[0]).unwrap_or(own)
    }

    /// The decision in the figures of a search, for interfaces, which know no others. Where search
    /// did not run, the score is the material at the end of the plan.
    pub fn as_report(&self, position: &Position) -> Report {
        let Narration { line, claim, value, .. } = &self.narration;
        let pawns = value.unwrap_or_else(|| exchange::balance(position.board(), position.turn()));
        let by_material = || {
            Report::without_search(Score::from_normalised(100 * pawns.clamp(-99, 99)), line.clone())
        };
        let mut report = self.report.clone().unwrap_or_else(by_material);
        if let Claim::Mate { moves } = claim {
            report.score = report.score.max(Score::mating_in(*moves));
        }
        Report {
            line: self.expected_line().to_vec(),
            nodes: self.nodes.planner + self.nodes.search,
            ..report
        }
    }

    /// The move with its reasons, the idea and each step of the plan, in a sentence or two each.
    pub fn sentences(&self, position: &Position) -> Vec<String> {
        english::sentences(position, self)
    }

    /// The same for a proposal that search has not seen, which must not pass for an audited plan.
    pub fn sentences_before_search(&self, position: &Position) -> Vec<String> {
        let mut sentences = self.sentences(position);
        sentences[0].insert_str(0, "Before search: ");
        sentences
    }
}
