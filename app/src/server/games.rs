//! The requests about the library's games.

use std::io::Cursor;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;

use super::shared::{App, Reply};
use crate::insights::{self, Insights};
use crate::library::{GameFilter, Imported, Label};
use crate::variations::Tree;
use crate::{Fault, Result};

/// Of a packed file, when it is unpacked.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;

#[derive(Deserialize)]
pub struct Names {
    names: Vec<String>,
}

pub fn lines(bytes: Bytes) -> Result<Lines> {
    let limited = Limited {
        source: unpacked(Cursor::new(bytes)).map_err(Fault::input)?,
        left: MOST_UNPACKED_BYTES,
    };
    Ok(Lines::new(limited))
}

/// Where `take` would end in silence, this fails.
struct Limited<R> {
    source: R,
    left: u64,
}

impl<R: std::io::Read> std::io::Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.source.read(buffer)?;
        let fault = || {
            std::io::Error::other(format!("it unpacks to over {} MB", MOST_UNPACKED_BYTES >> 20))
        };
        self.left = self.left.checked_sub(count as u64).ok_or_else(fault)?;
        Ok(count)
    }
}

pub async fn list(State(app): App, Query(filter): Query<GameFilter>) -> Reply {
    app.library(move |it| it.games(&filter)).await.map(Json)
}

pub async fn page(State(app): App, Path(id): Path<i64>) -> Reply {
    app.library(move |it| {
        Ok(Json(json!({ "listed": it.listed(id, &it.player(None)?)?, "game": it.page(id)? })))
    })
    .await
}

pub async fn tree(State(app): App, Path(id): Path<i64>) -> Reply {
    app.library(move |it| Ok(Json(json!(Tree::of(&it.game(id)?)?)))).await
}

/// The body is read only in its turn, so that no more than one is in memory.
pub async fn import(State(app): App, request: Request) -> Result<Response> {
    let (turn, book) = (app.bulk_turn()?, app.coach.host.rulebook());
    let bytes = match Bytes::from_request(request, &()).await {
        Ok(bytes) => bytes,
        Err(refusal) => return Ok(refusal.into_response()),
    };
    app.library(move |library| {
        let (_held, mut total) = (turn, Imported::default());
        library.import(lines(bytes)?, &book, &mut total, || {})?;
        library.guess_owner()?;
        Ok(Json(total).into_response())
    })
    .await
}

pub async fn export(State(app): App) -> Result<impl IntoResponse> {
    let (_turn, mut text) = (app.bulk_turn()?, Vec::new());
    let text = app.library(move |it| it.export(&mut text).map(|()| text)).await?;
    Ok((
        [
            (CONTENT_TYPE, "application/x-chess-pgn"),
            (CONTENT_DISPOSITION, "attachment; filename=\"library.pgn\""),
        ],
        text,
    ))
}

pub async fn players(State(app): App, Query(filter): Query<GameFilter>) -> Reply {
    app.library(move |it| Ok(Json(json!(it.players(&filter.search)?)))).await
}

pub async fn set_own_names(State(app): App, Json(Names { names }): Json<Names>) -> Reply {
    app.library(move |it| it.set_own_names(&names)).await?;
    Ok(Json(json!({})))
}

pub async fn insights(State(app): App, Query(filter): Query<GameFilter>) -> Reply {
    app.library(move |it| Ok(Json(json!(Insights::of(it, filter.player.as_deref())?)))).await
}

pub async fn openings(
    State(app): App,
    Query(GameFilter { player, colour, line, .. }): Query<GameFilter>,
) -> Reply {
    let (colour, line) = (colour.unwrap_or_else(|| "White".to_owned()), line.unwrap_or_default());
    app.library(move |it| insights::branches(it, player.as_deref(), &colour, &line)).await.map(Json)
}

pub async fn positions(State(app): App, Query(label): Query<Label>) -> Reply {
    app.library(move |it| it.positions(&label)).await.map(Json)
}
