//! The marking desk, through a browser and through bare requests.

mod changes;
mod client;
mod desk;
mod guards;

use crate::support::TestDir;
use crate::support::blobs::{joins_corners, right};

const HOSTILE: &str = r#"</script><script>window.ran=1</script><img src=x onerror="window.ran=1">"#;
const PICTURE: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
const GRADE: [&str; 7] = ["grade", "hw", "class", "--out", "out", "--roster", "roster.csv"];

/// Graded into `out`: s1 is right, s2 and s3 make one mistake, and s4 hands in no code.
fn graded_class() -> TestDir {
    let dir = TestDir::new();
    dir.small_exercise("points = 20\nrubric.style = { points = 4, description = 'Clear names' }\n")
        .write("hw/fixtures/cross.in", "1 0 1\n0 1 0\n1 0 1\n")
        .write("hw/fixtures/pair.in", "1 1 0 1\n1 0 0 1\n")
        .write("class/s1/blobs.py", format!("# {HOSTILE}\n{}", right()))
        .write("class/s2/blobs.py", joins_corners())
        .write("class/s3/blobs.py", format!("# Mine\n{}", joins_corners()))
        .write("class/s4/answer.pdf", "%PDF-1.4\n")
        .write("class/s4/photo.gif", PICTURE)
        .write("class/s4/<b>typed.html", HOSTILE)
        .write("roster.csv", format!("id,name\ns1,\"{}\"\ns2,\ns3,\ns4,\n", HOSTILE.replace('"', "\"\"")));
    dir.run(GRADE).exits(3);
    dir
}
