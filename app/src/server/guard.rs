//! Admits only requests that come by the app's own address, and gives every refusal one form.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::{Fault, Result};

pub const MOST_BYTES: usize = 4 << 20;
pub const MOST_IMPORT_BYTES: usize = 32 << 20;
const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    ),
    // With no-referrer, a browser would send the origin of our own requests as null.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    port: u16,
    /// The first part of every path. A cookie would also go to every other port of this machine.
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|fault| std::io::Error::other(fault.to_string()))?;
        Ok(Guard { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The address without its token, or what is wrong with the request.
    fn check(&self, request: &Request) -> Result<Uri, &'static str> {
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let is_ours = |host: &&str| {
            ["127.0.0.1", "localhost"].iter().any(|it| *host == format!("{it}:{}", self.port))
        };
        let host = text(header::HOST).filter(is_ours).ok_or("the Host is not this server")?;
        if text(header::ORIGIN).is_some_and(|it| it != format!("http://{host}")) {
            return Err("the request comes from another page");
        }
        let path = request.uri().path_and_query().map_or("", |it| it.as_str());
        let parts = path.get(1..).and_then(|it| it.split_at_checked(self.token.len()));
        // No byte is passed over, so the time taken says nothing of the token.
        let is_token = |given: &str| {
            given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b)) == 0
        };
        let rest = parts.filter(|(given, rest)| is_token(given) && rest.starts_with('/'));
        rest.and_then(|it| it.1.parse().ok())
            .ok_or("open the whole address that stratagem serve has printed")
    }
}

fn refusal(status: StatusCode, cause: impl ToString) -> Response {
    (status, Json(json!({ "error": cause.to_string() }))).into_response()
}

fn too_large(path: &str) -> (usize, Response) {
    let most = if ["/api/import", "/api/worksheet"].contains(&path) {
        MOST_IMPORT_BYTES
    } else {
        MOST_BYTES
    };
    (
        most,
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format_args!("this request takes {} MB at most", most >> 20),
        ),
    )
}

pub async fn admit(State(guard): State<Arc<Guard>>, mut request: Request, next: Next) -> Response {
    let mut response = match guard.check(&request) {
        Ok(uri) => {
            let (most, refused) = too_large(uri.path());
            let length = request
                .headers()
                .get(header::CONTENT_LENGTH)
                .and_then(|it| it.to_str().ok()?.parse().ok());
            *request.uri_mut() = uri;
            if length > Some(most) { refused } else { as_json(next.run(request).await).await }
        }
        Err(cause) => refusal(StatusCode::FORBIDDEN, cause),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// axum's own refusals are plain text.
async fn as_json(response: Response) -> Response {
    let status = response.status();
    if status.is_success()
        || response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == "application/json")
    {
        return response;
    }
    let body = axum::body::to_bytes(response.into_body(), MOST_BYTES).await.unwrap_or_default();
    if body.is_empty() {
        refusal(status, status)
    } else {
        refusal(status, String::from_utf8_lossy(&body))
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let status = match self {
            Fault::Input(_) => StatusCode::BAD_REQUEST,
            Fault::Missing(_) => StatusCode::NOT_FOUND,
            Fault::Stale => StatusCode::CONFLICT,
            Fault::Busy(_) => StatusCode::TOO_MANY_REQUESTS,
            Fault::Outside(_) => StatusCode::BAD_GATEWAY,
            Fault::Library(_) | Fault::Stored(_) | Fault::Io(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        refusal(status, self)
    }
}
