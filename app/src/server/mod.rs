//! The app's server, on loopback. `docs/api.md` describes the requests and their limits.

mod analysis;
mod background;
mod games;
mod guard;
mod practice;
mod shared;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};

use crate::{Coach, Fault, Result, pages};
use guard::Guard;
use shared::Shared;

/// Search and the reading of PGN recurse.
const STACK_BYTES: usize = 16 << 20;
const MOST_THREADS: usize = 32;

pub struct Server {
    listener: TcpListener,
    guard: Guard,
    shared: Arc<Shared>,
}

pub(crate) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(MOST_THREADS)
        .build()
}

impl Server {
    /// With the port 0, any that is free is taken. `scripts` are loaded again when one is saved.
    pub fn bind(
        port: u16,
        library: PathBuf,
        coach: Coach,
        scripts: Vec<PathBuf>,
    ) -> Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|fault| Fault::Input(format!("cannot listen on port {port}: {fault}")))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Server { listener, guard, shared: Arc::new(Shared::new(library, coach, scripts)?) })
    }

    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the process ends, which it may at any moment.
    pub fn run(self) -> Result<()> {
        background::start(&self.shared)?;
        let guard = axum::middleware::from_fn_with_state(Arc::new(self.guard), guard::admit);
        // The guard takes the token off the path, so it has to come before the routing.
        let app = Router::new().fallback_service(routes().with_state(self.shared)).layer(guard);
        self.listener.set_nonblocking(true)?;
        Ok(runtime()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await
        })?)
    }
}

fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/", get(Html(pages::app())))
        .route("/{file}", get(file))
        .route("/api/status", get(background::status))
        .route("/api/position", post(analysis::position))
        .route("/api/explain", post(analysis::explain))
        .route("/api/assess", post(analysis::assess))
        .route("/api/read", post(analysis::read))
        .route("/api/pgn", post(analysis::pgn))
        .route("/api/kept/{name}", get(analysis::kept).put(analysis::keep))
        .route("/api/games", get(games::list))
        .route("/api/games/{id}", get(games::page))
        .route("/api/games/{id}/tree", get(games::tree))
        .route(
            "/api/import",
            post(games::import).layer(DefaultBodyLimit::max(guard::MOST_IMPORT_BYTES)),
        )
        .route("/api/fetch", post(background::fetch))
        .route("/api/export", get(games::export))
        .route("/api/reviews", post(background::order))
        .route("/api/players", get(games::players))
        .route("/api/me", post(games::set_own_names))
        .route("/api/insights", get(games::insights))
        .route("/api/openings", get(games::openings))
        .route("/api/positions", get(games::positions))
        .route("/api/exercise", get(practice::exercise))
        .route("/api/exercise/{id}/attempt", post(practice::attempt))
        .route("/api/exercise/{id}/grade", post(practice::grade))
        .route("/api/reply", post(practice::reply))
        .route("/api/hint", post(practice::hint))
        .route("/api/played", post(practice::played))
        .route("/api/motifs", get(practice::motifs))
        .route(
            "/api/worksheet",
            post(practice::worksheet).layer(DefaultBodyLimit::max(guard::MOST_IMPORT_BYTES)),
        )
        .layer(DefaultBodyLimit::max(guard::MOST_BYTES))
}

/// Only those that are built in.
async fn file(Path(name): Path<String>) -> Result<impl IntoResponse> {
    let (kind, text) =
        pages::file(&name).ok_or_else(|| Fault::Missing("there is no such page".to_owned()))?;
    Ok(([(CONTENT_TYPE, kind)], text))
}
