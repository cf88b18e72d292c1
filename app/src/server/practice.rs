//! The requests of training, play and worksheets.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Path, Query, Request, State};
use serde::Deserialize;
use serde_json::json;
use shakmaty::{Color, KnownOutcome, Outcome};
use stratagem_core::Stop;
use stratagem_core::notation::{coordinates, side_name};
use stratagem_core::pgn::Game;
use stratagem_engine::Level;
use stratagem_engine::find::Wanted;
use stratagem_explain::games::played_to;
use stratagem_explain::in_words;

use super::analysis::Question;
use super::games::lines;
use super::shared::{App, Reply};
use crate::hints::hints;
use crate::library::{Grade, Imported, PLAYED_HERE};
use crate::place::{Place, legal_move};
use crate::worksheet::Worksheet;
use crate::{Fault, pages, training};

/// A worksheet has what was found by then.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Choice {
    motif: Option<String>,
    count: Option<usize>,
}

#[derive(Deserialize)]
pub struct Attempt {
    #[serde(rename = "move")]
    tried: Option<String>,
}

#[derive(Deserialize)]
pub struct Graded {
    grade: Grade,
}

/// A game against the engine. With no `elo` it is at full strength.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    #[serde(flatten)]
    place: Place,
    elo: Option<u16>,
    /// Of the person.
    #[serde(default)]
    is_white: bool,
    #[serde(default)]
    has_resigned: bool,
    /// In seconds since 1970. It tells two games with the same moves apart.
    started: Option<i64>,
}

pub async fn exercise(State(app): App, Query(choice): Query<Choice>) -> Reply {
    app.library(move |it| training::next(it, choice.motif.as_deref())).await.map(Json)
}

pub async fn attempt(State(app): App, Path(id): Path<i64>, Json(attempt): Json<Attempt>) -> Reply {
    let shared = app.clone();
    app.think(move |coach| {
        shared.with_library(|it| training::attempt(it, coach, id, attempt.tried.as_deref()))
    })
    .await
    .map(Json)
}

pub async fn grade(
    State(app): App,
    Path(id): Path<i64>,
    Json(Graded { grade }): Json<Graded>,
) -> Reply {
    Ok(Json(json!({ "due": app.library(move |it| it.grade(id, grade)).await? })))
}

pub async fn reply(State(app): App, Json(played): Json<Played>) -> Reply {
    let (position, level) =
        (played.place.position()?, played.elo.map(Level::new).transpose().map_err(Fault::Input)?);
    app.think(move |coach| {
        let chosen =
            if position.ending().is_none() { coach.reply(&position, level)? } else { None };
        Ok(Json(json!({ "move": chosen.map(|it| coordinates(position.chess(), it)) })))
    })
    .await
}

pub async fn hint(State(app): App, Json(question): Json<Question>) -> Reply {
    let position = question.place.position()?;
    app.think(move |coach| {
        let found = coach.within(question.seconds)?.explain(&position, None)?;
        let best = legal_move(&position, &found.coordinates.ok_or(Fault::Input(found.text))?)?;
        let (kind, theme) = found.reasons.first().map(|it| (it.kind, it.theme.as_deref())).unzip();
        Ok(Json(json!(hints(&position, best, kind, theme.flatten(), &found.motifs))))
    })
    .await
}

impl Played {
    fn game(&self) -> crate::Result<Game> {
        let (end, side) = (self.place.position()?, Color::from_white(self.is_white));
        let mut game = played_to(&end);
        if self.has_resigned && !game.outcome.is_known() {
            game.outcome = Outcome::Known(KnownOutcome::Decisive { winner: !side });
        }
        let started = self
            .started
            .and_then(|it| chrono::DateTime::from_timestamp(it, 0))
            .unwrap_or_else(chrono::Utc::now);
        game.set_tag("Event", "Against Stratagem");
        game.set_tag("Date", started.format("%Y.%m.%d"));
        game.set_tag("UTCTime", started.format("%H:%M:%S"));
        game.set_tag(side_name(side), PLAYED_HERE);
        game.set_tag(side_name(!side), "Stratagem");
        self.elo.iter().for_each(|elo| game.set_tag(&format!("{}Elo", side_name(!side)), elo));
        Ok(game)
    }
}

pub async fn played(State(app): App, Json(played): Json<Played>) -> Reply {
    let (game, book) = (played.game()?, app.coach.host.rulebook());
    let ids =
        app.library(move |it| it.add_games(vec![game], &book, &mut Imported::default())).await?;
    Ok(Json(json!({ "game": ids[0] })))
}

pub async fn motifs(State(app): App) -> Reply {
    let book = app.coach.host.rulebook();
    Ok(Json(
        Wanted::motifs(&book)
            .into_iter()
            .map(|it| json!({ "name": it, "words": in_words(it) }))
            .collect(),
    ))
}

/// From the games of the body, or with none from the library.
pub async fn worksheet(State(app): App, Query(choice): Query<Choice>, request: Request) -> Reply {
    let mut sheet =
        Worksheet::on(&app.coach, &choice.motif.unwrap_or_default(), choice.count.unwrap_or(6))?;
    let turn = app.bulk_turn()?;
    let mut games =
        Bytes::from_request(request, &()).await.map_err(|it| Fault::Input(it.body_text()))?;
    if games.is_empty() {
        let mut text = Vec::new();
        games = app.library(move |it| it.export(&mut text).map(|()| text.into())).await?;
    }
    app.think(move |coach| {
        let _held = turn;
        raise_in_time(coach.stop().clone());
        for is_missed in [false, true] {
            if !sheet.is_full() {
                sheet.fill(coach, lines(games.clone())?, is_missed)?;
            }
        }
        Ok(Json(json!({ "count": sheet.problems.len(), "html": pages::worksheet(&sheet) })))
    })
    .await
}

fn raise_in_time(stop: Stop) {
    tokio::spawn(async move {
        tokio::time::sleep(LONGEST_SEARCH).await;
        stop.raise();
    });
}
