//! Keeps other sites out, although any of them can make a browser send a request to loopback.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::HttpError;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(super) async fn check(request: Request, next: Next) -> Response {
    let mut response = match reason_to_forbid(request.headers()) {
        Some(why) => HttpError::new(StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn reason_to_forbid(headers: &HeaderMap) -> Option<&'static str> {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let host = match (hosts.next(), hosts.next()) {
        (Some(Ok(host)), None) if is_loopback(host) => host,
        _ => return Some("the studio answers only to the Host 127.0.0.1 or localhost"),
    };
    let own = format!("http://{host}");
    let is_foreign = headers.get_all(header::ORIGIN).iter().any(|origin| origin != &own);
    is_foreign.then_some("the studio answers only to its own page, and this has another Origin")
}

/// Any port will do, since a tunnel may have changed it. A browser does not let a site forge the name.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
