//! The Model Context Protocol: explanations, assessments, reviews and searches as tools for assistants.

use std::io::Cursor;
use std::sync::Arc;

use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock};
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, ServiceExt, schemars, tool, tool_handler, tool_router};
use serde::Deserialize;
use serde_json::{Value, json};
use stratagem_core::text::Lines;
use stratagem_core::{Position, Stop};
use stratagem_engine::find::{self, Finder, Format, Scope, Wanted};
use stratagem_engine::parallel;
use tokio::sync::Semaphore;

use crate::place::{Place, legal_move};
use crate::{Coach, Fault, Result, variations};

const MOST_BYTES: usize = 4 << 20;
const MOST_REVIEWED_PLIES: usize = 400;
const MOST_HITS: usize = 50;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Question {
    /// The moves played, such as "1. e4 e5 2. Nf3". Prefer them to a FEN, which is easy to get wrong.
    moves: Option<String>,
    /// Where the moves start, if not from the start position.
    fen: Option<String>,
    /// A move to judge in that position, such as "Nf6". In an assessment it is played first.
    #[serde(rename = "move")]
    asked: Option<String>,
    /// How long to think, up to 10. The default is under a second.
    seconds: Option<f64>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneGame {
    /// One game as PGN, or only its moves. It has 400 plies at most.
    pgn: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A motif such as "fork", a structure such as "carlsbad", or clauses such as "(passed-pawn ?p) (= (rank ?p) 7)".
    pattern: String,
    /// The games to look through, as PGN of up to 4 MB.
    pgn: String,
    /// For a motif: find where it would have worked, and was not played.
    #[serde(default)]
    missed: bool,
}

impl Question {
    fn position(&self) -> Result<Position> {
        Place { fen: self.fen.clone(), moves: Vec::from_iter(self.moves.clone()) }.position()
    }
}

fn limited(pgn: String) -> Result<String> {
    let fault = || Fault::Input(format!("the PGN may have {} MB at most", MOST_BYTES >> 20));
    Some(pgn).filter(|it| it.len() <= MOST_BYTES).ok_or_else(fault)
}

fn objects(lines: &str) -> Result<Vec<Value>> {
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// The text, and the same as data.
type Answer = Result<(String, Value)>;

fn explain(coach: &Coach, question: &Question) -> Answer {
    let position = question.position()?;
    let asked = question.asked.as_deref().map(|it| legal_move(&position, it)).transpose()?;
    let explanation = coach.within(question.seconds)?.explain(&position, asked)?;
    Ok((explanation.to_string(), serde_json::to_value(explanation)?))
}

fn assess(coach: &Coach, question: &Question) -> Answer {
    let mut position = question.position()?;
    if let Some(text) = &question.asked {
        position = position.play(legal_move(&position, text)?);
    }
    let assessment = coach.within(question.seconds)?.assess(&position)?;
    Ok((assessment.to_string(), serde_json::to_value(assessment)?))
}

fn review(coach: &Coach, pgn: String) -> Answer {
    let game = variations::first_game(limited(pgn)?)?;
    if game.plies.len() > MOST_REVIEWED_PLIES {
        return Err(Fault::Input(format!("a game may have {MOST_REVIEWED_PLIES} plies at most")));
    }
    let review = coach.review(1, game, || {})?.ok_or(Fault::Busy("the review was cancelled"))?;
    let mut errors = objects(&review.json_lines()?)?;
    errors.retain(|it| !it["better"].is_null());
    Ok((review.for_terminal(), json!({ "story": review.story(), "errors": errors })))
}

fn search(coach: &Coach, Search { pattern, pgn, missed }: Search) -> Answer {
    let wanted = Wanted::read(&pattern, &coach.host.rulebook(), missed)?;
    let finder = Finder::new(
        wanted,
        Vec::new(),
        None,
        Scope { is_first_only: true, has_variations: false },
        Format::Json,
    );
    let (entries, mut hits, mut faults) =
        (find::entries(Lines::new(Cursor::new(limited(pgn)?))), Vec::new(), Vec::new());
    coach.session(|session| {
        session.find(&finder, "pgn", entries, parallel::cores(), |batch| {
            faults.extend(batch.faults);
            objects(&batch.text).map(|found| hits.extend(found))
        })
    })??;
    let value = json!({ "games": hits.len(), "hits": hits[..hits.len().min(MOST_HITS)], "faults": faults[..faults.len().min(MOST_HITS)] });
    Ok((value.to_string(), value))
}

#[derive(Clone)]
struct Tools {
    coach: Coach,
    cores: Arc<Semaphore>,
}

#[tool_router]
impl Tools {
    /// A fault is told to the assistant, who can mend its call.
    async fn answer(
        &self,
        context: RequestContext<RoleServer>,
        work: impl FnOnce(&Coach) -> Answer + Send + 'static,
    ) -> CallToolResult {
        let (_turn, stop) = (self.cores.acquire().await, Stop::default());
        let coach = self.coach.stopped_by(stop.clone());
        let done =
            context.ct.run_until_cancelled(tokio::task::spawn_blocking(move || work(&coach))).await;
        stop.raise();
        match done.and_then(Result::ok).unwrap_or(Err(Fault::Busy("the work was broken off"))) {
            Ok((text, value)) => {
                let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
                result.structured_content = Some(value);
                result
            }
            Err(fault) => CallToolResult::error(vec![ContentBlock::text(fault.to_string())]),
        }
    }

    /// The best move of a chess position and why it is played, or the verdict on a given move. Search has checked each reason.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn explain(
        &self,
        Parameters(question): Parameters<Question>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        self.answer(context, move |coach| explain(coach, &question)).await
    }

    /// What a chess position is about: threats, the pawn structure, imbalances, and each side's plans.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn assess(
        &self,
        Parameters(question): Parameters<Question>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        self.answer(context, move |coach| assess(coach, &question)).await
    }

    /// Judges every move of a chess game, and says what each error allowed or missed. It takes about a tenth of a second a move.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn review(
        &self,
        Parameters(game): Parameters<OneGame>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        self.answer(context, move |coach| review(coach, game.pgn)).await
    }

    /// Finds the first position of each game in which a motif works, or a structure or a pattern stands. Up to 50 are listed.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn find(
        &self,
        Parameters(asked): Parameters<Search>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        self.answer(context, move |coach| search(coach, asked)).await
    }
}

#[tool_handler(
    name = "stratagem",
    instructions = "A chess engine that gives checked reasons. Give positions by their moves where you can, and quote its lines instead of working out your own."
)]
impl ServerHandler for Tools {}

/// Serves one client on the standard input, until that ends.
pub fn serve(coach: Coach, output: std::fs::File) -> Result<()> {
    let tools = Tools { coach, cores: Arc::new(Semaphore::new(parallel::cores())) };
    let runtime = crate::server::runtime()?;
    let result = runtime.block_on(async {
        let transport = (tokio::io::stdin(), tokio::fs::File::from_std(output));
        let service = tools.serve(transport).await.map_err(Fault::input)?;
        service.waiting().await.map(drop).map_err(Fault::input)
    });
    runtime.shutdown_background();
    result
}
