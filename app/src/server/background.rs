//! What goes on between requests: reviews, a visit to a site, and the watch on scripts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, sleep};
use std::time::{Duration, SystemTime};

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::json;
use stratagem_engine::parallel;

use super::STACK_BYTES;
use super::shared::{App, Reply, Shared};
use crate::library::{Imported, Library};
use crate::sites::{News, Site};
use crate::{Fault, Result};

const POLLING: Duration = Duration::from_millis(250);
/// After a review has failed, as when the disk is full.
const RESPITE: Duration = Duration::from_secs(10);
/// A review gives way to a question for so many moments at each move.
const MOMENT: Duration = Duration::from_millis(20);
const MOST_MOMENTS: usize = 100;
const LOADING_PATIENCE: Duration = Duration::from_secs(5);
const MOST_REVIEWERS: usize = 4;
/// Of another player's games, so many of the latest are reviewed when that is asked for.
const LATEST: u32 = 30;

#[derive(Debug, Default, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    /// By the game: the percentage of its moves that is done.
    reviewing: BTreeMap<i64, usize>,
    is_paused: bool,
    review_error: Option<String>,
    visit: Option<Visit>,
    /// How often the scripts have been loaded again, or have failed to.
    reloads: u32,
    script_error: Option<String>,
}

#[derive(Debug, Default, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Visit {
    site: &'static str,
    name: String,
    total: Imported,
    /// In seconds, if the site has asked for a pause.
    wait: Option<u64>,
    is_over: bool,
    error: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    site: Site,
    name: String,
    #[serde(default)]
    is_own: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    game: Option<i64>,
    player: Option<String>,
    is_paused: Option<bool>,
}

fn spawn(shared: &Arc<Shared>, work: impl FnOnce(&Shared) + Send + 'static) -> Result<()> {
    let shared = shared.clone();
    Ok(thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&shared)).map(drop)?)
}

/// One core is left for questions.
pub fn start(shared: &Arc<Shared>) -> Result<()> {
    (0..(parallel::cores() - 1).clamp(1, MOST_REVIEWERS))
        .try_for_each(|_| spawn(shared, review_for_ever))?;
    if shared.scripts.is_empty() { Ok(()) } else { spawn(shared, watch_scripts) }
}

fn review_for_ever(shared: &Shared) {
    loop {
        let result = shared.with_library(|it| review_next(shared, it));
        shared.activity().review_error = result.as_ref().err().map(Fault::to_string);
        match result {
            Ok(true) => {}
            Ok(false) => sleep(2 * POLLING),
            Err(_) => sleep(RESPITE),
        }
    }
}

/// Whether there was a game to review.
fn review_next(shared: &Shared, library: &mut Library) -> Result<bool> {
    let Activity { reviewing, is_paused, .. } = shared.activity().clone();
    let others: Vec<i64> = reviewing.into_keys().collect();
    let Some(id) = (!is_paused).then(|| library.begin_review(&others)).transpose()?.flatten()
    else {
        return Ok(false);
    };
    if shared.activity().reviewing.insert(id, 0).is_some() {
        return Ok(true);
    }
    let result = library.review(&shared.coach, id, |done, all| {
        shared.activity().reviewing.insert(id, 100 * done / all);
        (0..MOST_MOMENTS).take_while(|_| shared.is_thinking()).for_each(|_| sleep(MOMENT));
    });
    shared.activity().reviewing.remove(&id);
    result.map(|()| true)
}

/// The scripts and the files that they load, with when each was saved.
fn stamps(shared: &Shared) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let inner = shared.coach.host.with_world(|it| it.inner_files.clone());
    let stamp = |path: &PathBuf| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    shared.scripts.iter().chain(&inner).map(|it| (it.clone(), stamp(it))).collect()
}

/// An editor may save in several steps, so a change has to stand still for a moment.
fn watch_scripts(shared: &Shared) {
    let mut loaded = stamps(shared);
    let mut last = loaded.clone();
    loop {
        sleep(POLLING);
        let now = stamps(shared);
        if now == last && now != loaded {
            let result = shared.coach.host.reload(&shared.scripts, LOADING_PATIENCE);
            loaded = stamps(shared).into_iter().chain(now.clone()).collect();
            let mut activity = shared.activity();
            (activity.reloads, activity.script_error) =
                (activity.reloads + 1, result.err().map(|it| it.0));
        }
        last = now;
    }
}

pub async fn status(State(app): App) -> Reply {
    let mut status = json!(*app.activity());
    app.library(move |library| {
        let query = "SELECT count(*), total(is_reviewed) | 0 FROM games";
        let (games, reviewed): (u32, u32) =
            library.first(query, [], |row| row.try_into())?.unwrap_or_default();
        (status["games"], status["reviewed"]) = (games.into(), reviewed.into());
        (status["waiting"], status["names"]) =
            (library.waiting()?.into(), library.own_names()?.into());
        Ok(Json(status))
    })
    .await
}

pub async fn order(State(app): App, Json(Order { game, player, is_paused }): Json<Order>) -> Reply {
    is_paused.into_iter().for_each(|it| app.activity().is_paused = it);
    app.library(move |library| {
        let mut games =
            player.map(|it| library.unreviewed(Some(&it), LATEST)).transpose()?.unwrap_or_default();
        games.extend(game);
        library.want(&games).map(|()| Json(json!({ "games": games.len() })))
    })
    .await
}

pub async fn fetch(State(app): App, Json(account): Json<Account>) -> Reply {
    account.site.check(&account.name)?;
    let mut activity = app.activity();
    if activity.visit.as_ref().is_some_and(|it| !it.is_over) {
        return Err(Fault::Busy("games are being fetched already"));
    }
    let visit =
        Visit { site: account.site.title(), name: account.name.clone(), ..Visit::default() };
    spawn(&app, move |shared| {
        let error = shared
            .with_library(|it| visit_site(shared, it, &account))
            .err()
            .map(|it| it.to_string());
        shared
            .activity()
            .visit
            .iter_mut()
            .for_each(|it| (it.is_over, it.error) = (true, error.clone()));
    })?;
    activity.visit = Some(visit);
    Ok(Json(json!({})))
}

fn visit_site(
    shared: &Shared,
    library: &mut Library,
    Account { site, name, is_own }: &Account,
) -> Result<()> {
    let mut is_to_claim = *is_own;
    let mut observer = |news: News| {
        // As soon as there are games, so that their reviews can begin.
        if matches!(news, News::Stored(total) if total.added + total.known > 0) {
            is_to_claim = is_to_claim && shared.with_library(|it| it.claim(name)).is_err();
        }
        for visit in shared.activity().visit.iter_mut() {
            match news {
                News::Stored(total) => (visit.total, visit.wait) = (total.clone(), None),
                News::Waiting(seconds) => visit.wait = Some(seconds),
            }
        }
    };
    site.fetch(
        name,
        library,
        &shared.coach.host.rulebook(),
        &mut Imported::default(),
        &mut observer,
    )
}
