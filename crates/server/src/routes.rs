use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use oneiro_export::base_map;
use rust_embed::Embed;
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;

use crate::game::Game;
use crate::guard::Guard;
use crate::socket;

/// Many times the longest command that a viewer sends.
const LONGEST_MESSAGE: usize = 4096;

const HEADERS: [(HeaderName, &str); 4] = [
    (CONTENT_SECURITY_POLICY, "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    // The address holds the token.
    (REFERRER_POLICY, "no-referrer"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-store"),
];

#[derive(Embed)]
#[folder = "$OUT_DIR/viewer"]
struct Viewer;

pub(crate) async fn serve(listener: TcpListener, guard: Guard, game: Arc<Game>) -> io::Result<()> {
    let home = format!("/{}/", guard.token);
    let routes = Router::new()
        .route(home.trim_end_matches('/'), get(Redirect::temporary(&home)))
        .route(&home, get(|| file(Path("index.html".to_owned()))))
        .route(&format!("{home}scenery"), get(scenery))
        .route(&format!("{home}map"), get(map))
        .route(&format!("{home}chart"), get(chart))
        .route(&format!("{home}socket"), get(upgrade))
        .route(&format!("{home}{{*path}}"), get(file))
        .layer(from_fn_with_state(guard, admit))
        .with_state(game);
    // Frames are small, and must not wait for one another.
    axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await
}

async fn admit(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    match guard.objection(request.uri().path(), request.headers()) {
        Some(reason) => (StatusCode::FORBIDDEN, HEADERS, reason).into_response(),
        None => (HEADERS, next.run(request).await).into_response(),
    }
}

async fn file(Path(path): Path<String>) -> Result<Response, StatusCode> {
    let file = Viewer::get(&path).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(CONTENT_TYPE, file.metadata.mimetype())], file.data.clone()).into_response())
}

async fn scenery(State(game): State<Arc<Game>>) -> impl IntoResponse {
    game.scenery.borrow().as_ref().map(|scenery| scenery.bytes.clone()).ok_or(StatusCode::NOT_FOUND)
}

/// Drawn when it is asked for, so that it does not delay a reload.
async fn map(State(game): State<Arc<Game>>) -> Result<Response, StatusCode> {
    let scene = game.scenery.borrow().as_ref().map(|scenery| scenery.scene.clone());
    let drawing = spawn_blocking(|| scene.and_then(|it| Some(base_map(&it, it.stage.as_ref()?))));
    let svg = drawing.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg.ok_or(StatusCode::NOT_FOUND)?).into_response())
}

async fn chart(State(game): State<Arc<Game>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], serde_json::json!(*game.chart.borrow()).to_string())
}

async fn upgrade(State(game): State<Arc<Game>>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    request.on_upgrade(async move |socket| socket::attend(socket, &game).await)
}
