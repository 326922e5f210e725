//! The routes, and the guard that keeps other sites out.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::document::{Document, Snapshot};
use super::preview::{self, Preview, Shown};
use crate::failure::Failure;

const ASSETS: [(&str, &str, &str); 6] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/style.css", "text/css", include_str!("page/style.css")),
    ("/main.js", "text/javascript", include_str!("page/main.js")),
    ("/editor.js", "text/javascript", include_str!("page/editor.js")),
    ("/knobs.js", "text/javascript", include_str!("page/knobs.js")),
    ("/viewer.js", "text/javascript", include_str!("page/viewer.js")),
];
const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'";
/// The largest preset, even if all of it has to be escaped.
const BODY_BYTES: usize = 10 << 20;

struct App {
    port: u16,
    document: Document,
    /// Held while a world is made or the file is saved, so that there is one at a time.
    bench: Mutex<()>,
    shown: Mutex<Option<Shown>>,
}

type Shared = State<Arc<App>>;
type Reply<T> = Result<Json<T>, (StatusCode, String)>;

pub fn serve(listener: std::net::TcpListener, port: u16, document: Document) -> io::Result<()> {
    let app = Arc::new(App { port, document, bench: Mutex::default(), shown: Mutex::default() });
    let mut router = Router::new()
        .route("/api/file", get(file).put(save))
        .route("/api/preview", post(preview))
        .route("/api/cell", post(cell));
    for (path, kind, text) in ASSETS {
        router =
            router.route(path, get(async move || ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text)));
    }
    let router = router
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard))
        .with_state(app);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// Host stops a site that points its own name at this machine, and Origin one that calls from its own page.
async fn guard(State(app): Shared, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_ours = |name, scheme: &str| {
        let value = headers.get(name)?;
        Some(["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{}", app.port)))
    };
    if is_ours(header::HOST, "") != Some(true) || is_ours(header::ORIGIN, "http://") == Some(false) {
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn failed(failure: Failure) -> (StatusCode, String) {
    (StatusCode::INTERNAL_SERVER_ERROR, failure.to_string())
}

async fn on_bench<T: Send + 'static>(app: Arc<App>, job: impl FnOnce(&App) -> Reply<T> + Send + 'static) -> Reply<T> {
    let job = move || {
        let _turn = lock(&app.bench);
        job(&app)
    };
    tokio::task::spawn_blocking(job).await.map_err(|error| failed(Failure::Other(error.to_string())))?
}

async fn file(State(app): Shared) -> Reply<Snapshot> {
    app.document.snapshot().map(Json).map_err(failed)
}

#[derive(Deserialize)]
struct Save {
    text: String,
    /// Of the file that the text started from.
    revision: Option<u32>,
}

async fn save(State(app): Shared, Json(save): Json<Save>) -> Reply<u32> {
    let conflict = || (StatusCode::CONFLICT, "Not saved: the file has changed since this page read it.".to_owned());
    on_bench(app, move |app| {
        app.document.save(&save.text, save.revision).map_err(failed)?.map(Json).ok_or_else(conflict)
    })
    .await
}

async fn preview(State(app): Shared, Json(request): Json<preview::Request>) -> Reply<Preview> {
    on_bench(app, move |app| {
        let (preview, shown) = Preview::of(&request, &app.document);
        if shown.is_some() {
            *lock(&app.shown) = shown;
        }
        Ok(Json(preview))
    })
    .await
}

async fn cell(State(app): Shared, Json([x, y]): Json<[f64; 2]>) -> Json<Vec<String>> {
    Json(lock(&app.shown).as_ref().map(|shown| shown.describe(x, y)).unwrap_or_default())
}
