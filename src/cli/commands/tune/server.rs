//! The routes, and the guard that keeps other sites out.

use std::io;
use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::assets::{ASSETS, content_type};
use super::file::TunedFile;
use super::preview::{self, Preview, Shown};
use super::worlds::Worlds;
use super::{cell, change, details, download, gallery, picture};
use crate::failure::{Failure, Outcome};
use crate::mutex::lock;

const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'";
/// The largest preset, even if all of it has to be escaped.
const BODY_BYTES: usize = 10 << 20;

struct App {
    port: u16,
    file: Arc<TunedFile>,
    worlds: Worlds,
    /// Kept apart, so that thumbnails neither delay the map nor push its worlds out.
    thumbnail_worlds: Worlds,
    /// Held while the file is saved, so that of two tabs only one can succeed.
    saving: Mutex<()>,
    last_preview: Mutex<Option<Shown>>,
}

type AppState = State<Arc<App>>;
type Answer = Arc<dyn Fn(&App, &RawValue) -> Response + Send + Sync>;

pub fn serve(listener: std::net::TcpListener, port: u16, file: TunedFile) -> io::Result<()> {
    let file = Arc::new(file);
    let app = Arc::new(App {
        port,
        worlds: Worlds::new(Arc::clone(&file)),
        thumbnail_worlds: Worlds::new(Arc::clone(&file)),
        file,
        saving: Mutex::default(),
        last_preview: Mutex::default(),
    });
    let mut router = Router::new()
        .route("/api/file", get(snapshot).put(save))
        .route("/api/change", job(|app, request| change::apply(&app.worlds, request)))
        .route("/api/world", job(|app, document| Ok(details::outcome(&app.worlds, &document))))
        .route("/api/details", job(|app, document| details::details(&app.worlds, &document)))
        .route("/api/picture", job(|app, request| picture::draw(&app.worlds, &request)))
        .route("/api/pointer", job(|app, request| cell::under_pointer(&app.worlds, &request)))
        .route("/api/thumbnail", job(|app, request| gallery::thumbnail(&app.thumbnail_worlds, &request)))
        .route("/api/download", job(|app, request| download::pack(&app.worlds, &app.file, &request)))
        .route("/api/built-ins", get(|| in_background(|| reply(gallery::built_ins()))))
        .route("/api/preview", job(make_preview))
        .route("/api/cell", job(cell_of_preview));
    for &(name, text) in ASSETS {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        router = router.route(&path, get(async move || ([(header::CONTENT_TYPE, content_type(name))], text)));
    }
    let router = router
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard))
        .with_state(app);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// Checking Host stops a site that points its own name at this machine (DNS rebinding). Checking Origin stops one that
/// calls from its own page (cross-site request forgery).
async fn guard(State(app): AppState, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_ours = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{}", app.port))
    };
    let has_our_host = headers.get(header::HOST).is_some_and(|host| is_ours(host, ""));
    let has_other_origin = headers.get(header::ORIGIN).is_some_and(|origin| !is_ours(origin, "http://"));
    if !has_our_host || has_other_origin {
        return (StatusCode::FORBIDDEN, "this server answers only its own page").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A route that takes JSON and gives JSON.
fn job<R: DeserializeOwned + 'static, T: Serialize + 'static>(
    work: fn(&App, R) -> Outcome<T>,
) -> MethodRouter<Arc<App>> {
    post_json(Arc::new(move |app, json| match Json::from_bytes(json.get().as_bytes()) {
        Ok(Json(request)) => reply(work(app, request)),
        Err(rejection) => rejection.into_response(),
    }))
}

/// It knows no types of request, so that axum's machinery is compiled once and not for each.
fn post_json(answer: Answer) -> MethodRouter<Arc<App>> {
    post(move |State(app): AppState, Json(json): Json<Box<RawValue>>| in_background(move || answer(&app, &json)))
}

/// Keeps slow work off the thread that answers requests.
async fn in_background(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    let work: Box<dyn FnOnce() -> Response + Send> = Box::new(work);
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|panic| (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response())
}

fn reply(outcome: Outcome<impl Serialize>) -> Response {
    match outcome {
        Ok(value) => Json(value).into_response(),
        Err(failure) => (status_of(&failure), failure.to_string()).into_response(),
    }
}

fn status_of(failure: &Failure) -> StatusCode {
    match failure {
        Failure::Library(_) | Failure::Usage(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Failure::Write { .. } | Failure::Other(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

async fn snapshot(State(app): AppState) -> Response {
    in_background(move || reply(app.file.snapshot())).await
}

#[derive(Deserialize)]
struct Save {
    text: String,
    /// Of the file that the text started from.
    revision: Option<u32>,
}

async fn save(State(app): AppState, Json(save): Json<Save>) -> Response {
    in_background(move || {
        let _guard = lock(&app.saving);
        match app.file.save(&save.text, save.revision) {
            Ok(None) => {
                (StatusCode::CONFLICT, "Not saved: the file has changed since this page read it.").into_response()
            }
            revision => reply(revision),
        }
    })
    .await
}

fn make_preview(app: &App, request: preview::Request) -> Outcome<Preview> {
    let (preview, shown) = Preview::of(&request, &app.worlds);
    if shown.is_some() {
        *lock(&app.last_preview) = shown;
    }
    Ok(preview)
}

fn cell_of_preview(app: &App, [x, y]: [f64; 2]) -> Outcome<Vec<String>> {
    Ok(lock(&app.last_preview).as_ref().map(|shown| shown.describe(x, y)).unwrap_or_default())
}
