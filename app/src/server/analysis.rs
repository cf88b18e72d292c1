//! The requests of the analysis board.

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::json;

use super::shared::{App, Reply};
use crate::cards;
use crate::library::Revised;
use crate::place::{Board, Place, legal_move};
use crate::variations::Tree;

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    pub place: Place,
    #[serde(rename = "move")]
    asked: Option<String>,
    pub seconds: Option<f64>,
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

/// What a page keeps in the library between visits.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kept {
    Board,
    Play,
}

impl Kept {
    fn name(self) -> &'static str {
        ["board", "play"][self as usize]
    }
}

pub async fn position(Json(place): Json<Place>) -> Reply {
    Ok(Json(json!(Board::of(&place.position()?))))
}

pub async fn explain(State(app): App, Json(question): Json<Question>) -> Reply {
    let position = question.place.position()?;
    let asked = question.asked.map(|it| legal_move(&position, &it)).transpose()?;
    app.think(move |coach| {
        cards::explanation(&coach.within(question.seconds)?.explain(&position, asked)?)
    })
    .await
    .map(Json)
}

pub async fn assess(State(app): App, Json(question): Json<Question>) -> Reply {
    let position = question.place.position()?;
    app.think(move |coach| {
        cards::assessment(&coach.within(question.seconds)?.assess(&position)?, &position)
    })
    .await
    .map(Json)
}

pub async fn read(Json(Text { text }): Json<Text>) -> Reply {
    Ok(Json(json!(Tree::read(text)?)))
}

pub async fn pgn(Json(tree): Json<Tree>) -> Reply {
    Ok(Json(json!({ "pgn": tree.game()?.to_string() })))
}

pub async fn kept(State(app): App, Path(kept): Path<Kept>) -> Reply {
    Ok(Json(json!(
        app.library(move |it| it.kept::<Revised>(kept.name())).await?.unwrap_or_default()
    )))
}

pub async fn keep(State(app): App, Path(kept): Path<Kept>, Json(state): Json<Revised>) -> Reply {
    Ok(Json(json!({ "revision": app.library(move |it| it.revise(kept.name(), state)).await? })))
}
