//! What each address answers. No part of a request becomes a path on disk: students are looked up by name,
//! and files by number.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::desk::Desk;
use super::edit::Edit;
use super::trial::{self, Trial, Trials};
use super::{page, uploads, view};
use crate::model::path;
use crate::report;
use crate::store::KeptFiles;

struct Shared {
    desk: Mutex<Desk>,
    trials: Trials,
}

type App = State<Arc<Shared>>;

pub fn router(secret: &str, desk: Desk, trials: Trials) -> Router {
    let routes = [
        ("", get(first)),
        ("index.html", get(class)),
        ("grades.csv", get(grades)),
        ("similar/{page}", get(pair)),
        ("feedback/{page}", get(feedback)),
        ("students/{page}", get(student).post(save)),
        ("files/{stem}/{exercise}/{index}", get(file)),
        ("queue", get(queue)),
        ("trial", post(try_fix)),
    ];
    let mut router = Router::new();
    for (path, route) in routes {
        router = router.route(&format!("/{secret}/{path}"), route);
    }
    router.with_state(Arc::new(Shared { desk: Mutex::new(desk), trials }))
}

impl Shared {
    fn with_desk<T>(&self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        let mut desk = self.desk.lock().unwrap_or_else(PoisonError::into_inner);
        desk.refresh()?;
        work(&mut desk)
    }
}

/// Does `work` on a thread of its own. `None` is "not found", and an error is told as plain text.
async fn answer<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<Option<T>> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(Some(response))) => response.into_response(),
        Ok(Ok(None)) => (StatusCode::NOT_FOUND, "The results have no such page.").into_response(),
        Ok(Err(error)) => (StatusCode::CONFLICT, format!("{error:#}")).into_response(),
        Err(_) => (StatusCode::INTERNAL_SERVER_ERROR, "that is a bug in gradewright").into_response(),
    }
}

async fn at_desk<T: IntoResponse + Send + 'static>(
    State(shared): App,
    work: impl FnOnce(&mut Desk) -> Result<Option<T>> + Send + 'static,
) -> Response {
    answer(move || shared.with_desk(work)).await
}

fn student_of(desk: &Desk, page: &str) -> Option<usize> {
    desk.queue.student_of(page.strip_suffix(".html")?)
}

/// For an address or a header: all but the plainest bytes as `%XX`.
fn percent_encoded(text: &str) -> String {
    let encoded = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encoded).collect()
}

async fn first(app: App) -> Response {
    at_desk(app, |desk| {
        let order = &desk.queue.order;
        let open = order.iter().find(|&&student| desk.queue.state(&desk.results, student).is_open());
        let stem = open.or(order.first()).map(|&student| percent_encoded(&desk.queue.stems[student]));
        Ok(stem.map(|stem| Redirect::to(&format!("students/{stem}.html"))))
    })
    .await
}

async fn class(app: App) -> Response {
    at_desk(app, |desk| Ok(Some(Html(report::class_page(&desk.results)?)))).await
}

async fn grades(app: App) -> Response {
    let kind = [(header::CONTENT_TYPE, "text/csv; charset=utf-8")];
    at_desk(app, |desk| Ok(Some((kind, report::grades(&desk.results)?)))).await
}

async fn pair(app: App, Path(page): Path<String>) -> Response {
    at_desk(app, move |desk| Ok(report::pair_page(&desk.results, &page)?.map(Html))).await
}

async fn feedback(app: App, Path(page): Path<String>) -> Response {
    at_desk(app, move |desk| {
        let Some(student) = student_of(desk, &page) else { return Ok(None) };
        let id = &desk.results.manifest.students[student].student.id;
        Ok(Some(Html(report::feedback_page(&desk.results, id)?)))
    })
    .await
}

async fn student(app: App, Path(page): Path<String>) -> Response {
    at_desk(app, move |desk| {
        let Some(student) = student_of(desk, &page) else { return Ok(None) };
        Ok(Some(Html(page::student(desk, student)?)))
    })
    .await
}

/// Answers with the page as it is after the change.
async fn save(app: App, Path(page): Path<String>, Json(edit): Json<Edit>) -> Response {
    at_desk(app, move |desk| {
        let Some(student) = student_of(desk, &page) else { return Ok(None) };
        edit.apply(desk)?;
        Ok(Some(Html(page::student(desk, student)?)))
    })
    .await
}

async fn queue(app: App) -> Response {
    at_desk(app, |desk| Ok(Some(Json(view::queue(desk)).into_response()))).await
}

/// A picture is shown. Anything else is downloaded, whatever its name says.
async fn file(app: App, Path((stem, exercise, index)): Path<(String, usize, usize)>) -> Response {
    at_desk(app, move |desk| {
        let zip = desk.queue.student_of(&stem).and_then(|student| desk.results.handed_in(student, exercise));
        let Some(zip) = zip else { return Ok(None) };
        let Some(file) = KeptFiles::open(&zip)?.read(index, u64::MAX)? else { return Ok(None) };
        let picture = uploads::picture_type(&file.bytes);
        let disposition = if picture.is_some() { "inline" } else { "attachment" };
        let name = percent_encoded(path::file_name(&file.path));
        let headers = [
            (header::CONTENT_TYPE, picture.unwrap_or("application/octet-stream").to_owned()),
            (header::CONTENT_DISPOSITION, format!("{disposition}; filename*=UTF-8''{name}")),
            (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'".to_owned()),
        ];
        Ok(Some((headers, file.bytes)))
    })
    .await
}

async fn try_fix(State(shared): App, Json(request): Json<trial::Request>) -> Response {
    answer(move || {
        let trial = shared.with_desk(|desk| Trial::new(desk, request))?;
        Ok(Some(Json(shared.trials.run(trial)?)))
    })
    .await
}
