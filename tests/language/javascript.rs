//! JavaScript through the binary. `src/language/javascript/tests.rs` holds warm runs against cold ones.

use crate::support::{TestDir, repo};

const CHECK: [&str; 5] = ["check", "hanoi", "work", "--case", "3-disks"];

fn function() -> String {
    std::fs::read_to_string(repo("exercises/hanoi/solutions/correct/javascript-function/hanoi.js")).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn dev_stdin_can_be_read_at_every_sandbox_level() {
    require!("javascript");
    let dir = TestDir::new();
    let main = "towerOfHanoi(+require('fs').readFileSync('/dev/stdin', 'utf8'), 'A', 'B', 'C');";
    dir.write("work/a.js", function() + main);
    let best = dir.run([&CHECK[..], &["--format", "json"]].concat()).exits(0).json()["sandbox"].take();
    for level in ["full", "landlock", "none"].into_iter().skip_while(|level| best != *level) {
        for flags in [&[][..], &["--cold"]] {
            crate::support::Run::of(
                dir.command([&CHECK[..], flags].concat()).env("GRADEWRIGHT_SANDBOX", level),
            )
            .exits(0);
        }
    }
}

#[test]
fn es_modules_need_no_package_file() {
    require!("javascript");
    let dir = TestDir::new();
    dir.write("work/lib/tower.js", format!("export {}", function()));
    let main = "import { towerOfHanoi } from './lib/tower.js';\nimport fs from 'fs';
towerOfHanoi(+fs.readFileSync(new URL('input.txt', import.meta.url), 'utf8'), 'A', 'B', 'C');";
    dir.write("work/index.js", main).run(CHECK).exits(0);
}

#[test]
fn the_students_main_does_no_harm_to_a_function() {
    require!("javascript");
    let main = "const rl = require('readline').createInterface({ input: process.stdin });
console.log('A -> B');
function main() { rl.question('Disks?', (n) => { towerOfHanoi(2, 'A', 'B', 'C'); process.exit(); }); }
main();";
    let dir = TestDir::new();
    dir.write("work/a.js", function() + main);
    for flags in [&["--set", "form=function"][..], &["--set", "form=function", "--cold"]] {
        dir.run([&CHECK[..], flags].concat()).exits(0);
    }
}

#[test]
fn a_broken_driver_is_not_the_students_fault() {
    require!("javascript");
    let dir = TestDir::new();
    dir.write("work/a.js", function()).write("exercise/exercise.toml", "extends = 'hanoi'");
    dir.write("exercise/drivers/javascript.js", "// Expects: function {{function}}(n, a, b, c)\nlet = = 1;");
    let record = dir.check("exercise", "work", &[]);
    assert!(record["score"].is_null() && record["reason"].as_str().unwrap().contains("driver"), "{record:#}");
}
