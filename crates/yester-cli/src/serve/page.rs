//! The page's files, which are built into the binary. A request can only pick one from the list.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::refusal::{Refusal, Result};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../studio/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = built_in![
    "api.js",
    "board.js",
    "camera.js",
    "classics.js",
    "dom.js",
    "download.js",
    "editor.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "layout.css",
    "main.js",
    "map.js",
    "memory.js",
    "notice.js",
    "past.js",
    "player.js",
    "pointer.js",
    "rule.js",
    "sources.js",
    "stage.js",
    "tabs.js",
    "theme.css",
    "theme.js",
    "transport.js",
    "work.js",
];

pub(super) async fn file(method: Method, uri: Uri) -> Result<impl IntoResponse> {
    let wanted = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let is_read = method == Method::GET || method == Method::HEAD;
    let found = FILES.iter().find(|(name, _)| is_read && wanted.strip_prefix('/') == Some(name));
    let (name, text) = found.ok_or(Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}
