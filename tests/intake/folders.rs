//! Plain folders, clones and students' own archives.

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;

use crate::support::assert_full_marks;
use crate::support::lms::{HALF, PDF, RIGHT, assert_holds, grade, setup, standings, zip};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// A tar of one entry, whose header may state more than follows it.
fn tar(name: &str, kind: tar::EntryType, size: u64, bytes: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(kind);
    header.set_size(size);
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_data(&mut header, name, bytes).unwrap();
    tar.into_inner().unwrap()
}

/// A zip of one small file that states another size.
fn misstated(size: u32) -> Vec<u8> {
    let mut zip = zip(&[("blobs.py", RIGHT)]);
    let directory = zip.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn every_file_of_a_plain_folder_is_somebody_s_or_listed() {
    require!("python");
    let dir = setup();
    dir.write("class/a/blobs.py", RIGHT).write("class/a/report.pdf", PDF);
    for clutter in ["node_modules/x/i.js", ".git/hooks/h.py", "build/lib/old.py", "tools/bin/activate.py"] {
        dir.write(&format!("class/a/{clutter}"), HALF);
    }
    dir.write("class/a/tools/pyvenv.cfg", "").write("class/b.py", HALF).write("class/README.md", "marks");
    dir.write(
        "class/c.tar.gz",
        gzip(&tar("hw/blobs.py", tar::EntryType::Regular, RIGHT.len() as u64, RIGHT)),
    );
    dir.write("class/d/hw.zip", zip(&[("inner.zip", &zip(&[("src\\blobs.py", RIGHT)]))]));
    dir.write("class/e/.DS_Store", "").write("class/f.pdf", PDF).write("class/g/blobs.py", PDF);
    dir.write("class/build/bin/blobs.py", RIGHT);
    let run = grade(&dir, "lab", "class", &[]).exits(3);
    assert_eq!(
        standings(&run),
        ["a 100", "b 50", "build 100", "c 100", "d 100", "e missing", "f needs-review", "g needs-review"]
    );
    assert_eq!(run.json()["unassigned"], serde_json::json!(["README.md"]));
    assert_eq!(dir.check("lab", "class/d/hw.zip", &[])["score"], 100.0);
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    require!("python");
    let dir = setup();
    let nested = (0..3).fold(zip(&[("blobs.py", RIGHT)]), |inner, _| zip(&[("inner.zip", &inner)]));
    let many: Vec<(String, &[u8])> = (0..2001).map(|number| (format!("{number}.txt"), &b""[..])).collect();
    let mut linked = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("blobs.py", "../fine/blobs.py", ::zip::write::SimpleFileOptions::default()).unwrap();
    let cases = [
        ("climbs.zip", zip(&[("../escaped.py", RIGHT)]), "leads out of its archive"),
        ("rooted.zip", zip(&[(dir.path("escaped.py").to_str().unwrap(), RIGHT)]), "leads out of its archive"),
        ("link.zip", linked.finish().unwrap().into_inner(), "is a link"),
        ("pipe.tar", tar("blobs.py", tar::EntryType::Fifo, 0, b""), "not an ordinary file"),
        ("huge.zip", misstated(1 << 30), "64 MB"),
        ("vast.tar", tar("data.txt", tar::EntryType::Regular, 1 << 40, b""), "64 MB"),
        ("liar.zip", misstated(10), "damaged"),
        ("deep.zip", nested, "nested more than 3"),
        ("many.zip", zip(&many), "2000 files"),
        ("renamed.zip", b"Rar!\x1a\x07\0".to_vec(), "RAR"),
        ("empty.zip", zip::<&str>(&[]), "empty archive"),
    ];
    for (name, bytes, _) in &cases {
        dir.write(&format!("class/{name}"), bytes);
    }
    dir.write("class/fine/blobs.py", RIGHT);
    let run = grade(&dir, "lab", "class", &[]).exits(3);
    assert_full_marks(&run.record("fine"));
    for (name, _, cause) in cases {
        let record = run.record(name.split('.').next().unwrap());
        assert_eq!(record["status"], "needs-review", "{name}");
        assert_holds(&record["reason"], &[cause]);
    }
    assert!(!dir.path("escaped.py").exists() && !dir.path("class/escaped.py").exists());
}

#[test]
fn ignored_folders_count_toward_no_limit() {
    require!("python");
    let dir = setup();
    // More entries than a plain zip can count.
    let stored =
        ::zip::write::SimpleFileOptions::default().compression_method(::zip::CompressionMethod::Stored);
    let mut many = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..66_000 {
        many.start_file(format!("node_modules/{number}.js"), stored).unwrap();
    }
    many.start_file("blobs.py", stored).unwrap();
    many.write_all(RIGHT).unwrap();
    dir.write("class/many.zip", many.finish().unwrap().into_inner());

    // More bytes than a submission may hold.
    let mut large = tar("blobs.py", tar::EntryType::Regular, RIGHT.len() as u64, RIGHT);
    large.truncate(large.len() - 1024);
    large.extend(tar("node_modules/large.js", tar::EntryType::Regular, 70 << 20, b""));
    dir.write("class/large.tar", large);
    std::fs::File::options()
        .write(true)
        .open(dir.path("class/large.tar"))
        .unwrap()
        .set_len(71 << 20)
        .unwrap();
    assert_eq!(standings(&grade(&dir, "lab", "class", &[])), ["large 100", "many 100"]);
}

#[cfg(unix)]
#[test]
fn links_and_sockets_in_a_folder_are_not_read() {
    require!("python");
    let dir = setup();
    dir.write("class/a/blobs.py", RIGHT).write("class/b/notes.md", "").write("class/d/notes.md", "");
    std::os::unix::fs::symlink("../a/blobs.py", dir.path("class/b/blobs.py")).unwrap();
    std::os::unix::fs::symlink("a", dir.path("class/c")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(dir.path("class/d/blobs.py")).unwrap();
    let run = grade(&dir, "lab", "class", &[]).exits(3);
    assert_eq!(standings(&run), ["a 100", "b needs-review", "c needs-review", "d needs-review"]);
}

#[test]
fn layouts_are_recognised_or_told() {
    let dir = setup();
    let students = |download: &str, flags: &[&str]| standings(&grade(&dir, "lab", download, flags));
    for login in ["a-b", "c"] {
        dir.write(&format!("clones/cs2-lab-{login}/.git/HEAD"), "");
    }
    assert_eq!(students("clones", &[]), ["a-b missing", "c missing"]);
    assert_eq!(students("clones", &["--layout", "plain"]), ["cs2-lab-a-b missing", "cs2-lab-c missing"]);

    dir.write("one.zip", zip(&[("one_101_9001_blobs.pdf", PDF)]));
    assert_eq!(students("one.zip", &[]), ["101 needs-review"]);
    assert_eq!(students("one.zip", &["--layout", "plain"]), ["one_101_9001_blobs needs-review"]);
    grade(&dir, "lab", "one.zip", &["--layout", "moodle"]).refuses(&["Moodle", "one_101_9001_blobs.pdf"]);

    dir.write("wrapped.zip", zip(&[("week 8/a/a.pdf", PDF), ("week 8/b.pdf", PDF)]));
    assert_eq!(students("wrapped.zip", &[]), ["a needs-review", "b needs-review"]);
    dir.write("alone/a/one/a.pdf", PDF).write("alone/a/two/b.pdf", PDF);
    assert_eq!(students("alone", &[]), ["a needs-review"]);
    dir.write("cut.zip", b"PK\x03\x04");
    grade(&dir, "lab", "cut.zip", &[]).refuses(&["cut.zip", "damaged"]);
}

#[test]
fn check_takes_a_file_s_helpers_but_not_its_rivals() {
    require!("python");
    let dir = setup();
    dir.write("work/a.py", "# unlike blobs.py\nfrom steps import run\n")
        .write("work/steps/run.py", "import solver\n");
    dir.write("work/solver.py", HALF).write("work/blobs.py", RIGHT);
    assert_eq!(dir.check("lab", "work/a.py", &[])["score"], 50.0);
    assert_eq!(dir.check("lab", "work/blobs.py", &[])["score"], 100.0);
}
