//! What the desk refuses. Every request goes to a desk that the test itself started.

use serde_json::json;

use super::client::Desk;
use super::{HOSTILE, graded_class};
use crate::support::lms::assert_holds;

#[test]
fn only_its_own_pages_with_the_secret_are_answered_and_only_from_the_results() {
    require!("python");
    let dir = graded_class();
    dir.write("private.html", "outside the results");
    let desk = Desk::start(&dir);
    let (own_host, page) = (format!("Host: {}", desk.host), format!("GET /{}/index.html", desk.secret));
    assert!(desk.host.starts_with("127.0.0.1:") && desk.secret.len() == 32);
    assert_eq!(desk.send(&page, &own_host, "").0, 200);

    let wrong_secret = format!("GET /{}/index.html", "0".repeat(32));
    for request in ["GET /", "GET /index.html", "GET //students/s1.html", &wrong_secret] {
        let (status, response) = desk.send(request, &own_host, "");
        assert!(status == 403 && !response.contains(&desk.secret), "{request}: {response}");
    }
    let other_host = own_host.replace("127.0.0.1", "desk.invalid");
    let other_origin = format!("{own_host}\r\nOrigin: http://desk.invalid");
    for headers in [other_host.as_str(), "Host: 127.0.0.1:1", &other_origin] {
        assert_eq!(desk.send(&page, headers, "").0, 403, "{headers}");
    }
    for path in [
        "../private.html",
        "students/../../private.html",
        "students/..%2F..%2Fprivate.html",
        "similar/..%2F..%2Fprivate.html",
        "feedback/%2E%2E%5C%2E%2E%5Cprivate.html",
        "files/..%2F../0/0",
        "files/s1/7/0",
        "files/s1/0/7",
        "records/run.json",
    ] {
        assert_eq!(desk.get(path).0, 404, "{path}");
    }
    dir.run(["review", "out", "--marker", "../m2", "--no-open"]).refuses(&["--marker"]);
    dir.run(["review", "out", "--marker", "M1", "--no-open"]).refuses(&["already has a desk open"]);
    dir.run(["review", "class", "--no-open"]).refuses(&["no finished results"]);
}

#[test]
fn a_students_file_is_a_picture_or_a_download_and_never_a_page() {
    require!("python");
    let dir = graded_class();
    let desk = Desk::start(&dir);
    let [typed, pdf, picture] = [0, 1, 2].map(|index| desk.get(&format!("files/s4/0/{index}")).1);
    for download in [&typed, &pdf] {
        assert_holds(download, &["application/octet-stream", "attachment;", "sandbox;", "nosniff"]);
    }
    assert_holds(typed, &["%3Cb%3Etyped.html", HOSTILE]);
    assert_holds(picture, &["image/gif", "inline;"]);
    for page in ["students/s1.html", "students/s4.html", "feedback/s1.html", "index.html"] {
        let (status, response) = desk.get(page);
        assert!(
            status == 200 && !response.contains("<img src=x") && !response.contains("<b>typed"),
            "{page}"
        );
    }
}

#[test]
fn a_change_that_is_refused_leaves_the_file_as_it_was() {
    require!("python");
    let dir = graded_class();
    let desk = Desk::start(&dir);
    let (own, version) = (format!("http://{}", desk.host), desk.version("s1"));
    let add = |origin: Option<&str>, entry: serde_json::Value| {
        let students = json!([{"stem": "s1", "version": version}]);
        let edit = json!({"exercise": 0, "students": students, "change": {"add": [entry]}});
        desk.post("students/s1.html", origin, &edit)
    };
    let style = |points: &str| json!({"criterion": "style", "points": points});
    assert_eq!(add(Some(&own), style("2,5")).0, 200);
    let saved = dir.read("out/marks/m1.csv");
    assert!(saved.contains("\ns1,hw,style,2.5,"), "{saved}");

    for origin in [None, Some("null"), Some("http://desk.invalid"), Some("http://127.0.0.1:1")] {
        assert_eq!(add(origin, style("1")).0, 403, "{origin:?}");
    }
    for (entry, cause) in [
        (style("5"), "from 0 to 4"),
        (style("four"), "not a number"),
        (json!({"points": "-1"}), "write a comment"),
        (json!({"comment": "Here", "line": 0}), "not a whole number"),
    ] {
        assert_holds(add(Some(&own), entry).1, &["409", cause]);
    }
    let trial = |path: &str| {
        let request = json!({"stem": "s1", "exercise": 0, "version": version, "files": {path: "print(1)"}});
        desk.post("trial", Some(&own), &request).1
    };
    assert_holds(trial("../blobs.py"), &["not among the files"]);
    dir.write("hw/fixtures/more.in", "1\n");
    assert_holds(trial("blobs.py"), &["has changed since the class was graded"]);

    dir.write("class/s1/blobs.py", dir.read("class/s2/blobs.py")).run(super::GRADE).exits(3);
    assert_holds(add(Some(&own), style("1")).1, &["409", "has changed since this page was opened"]);
    assert_holds(desk.get("students/s1.html").1, &["changed since marked"]);
    assert_eq!(dir.read("out/marks/m1.csv"), saved);
}
