//! Who may use the desk. Any program on this computer, and any page in its browser, can send it a request.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// On every response.
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

pub struct Guard {
    /// The first part of every path. A cookie would also be sent to this computer's other ports.
    pub secret: String,
    hosts: [String; 2],
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| anyhow!("cannot make a secret: {cause}"))?;
        let secret = format!("{:032x}", u128::from_le_bytes(bytes));
        // A browser leaves out the usual port.
        let port = if port == 80 { String::new() } else { format!(":{port}") };
        Ok(Self { secret, hosts: ["127.0.0.1", "localhost"].map(|name| format!("{name}{port}")) })
    }

    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        // Against DNS rebinding: a site whose name resolves to this computer would have our origin.
        let Some(host) = value(header::HOST).filter(|host| self.hosts.iter().any(|own| own == host)) else {
            return Some("This desk answers only at the address that it printed.");
        };
        let is_own_page = match value(header::ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        if !is_own_page {
            return Some("This desk takes requests only from its own pages.");
        }
        // Hashes are compared in constant time.
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        let has_secret = blake3::hash(given.as_bytes()) == blake3::hash(self.secret.as_bytes());
        (!has_secret)
            .then_some("Use the whole address that `gradewright review` printed. It is new each time.")
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let refusal = guard.refusal(&request);
    let mut response = match refusal {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}
