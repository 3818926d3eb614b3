//! JavaScript behaves the same in a server's context as in a fresh node.

use crate::language::Start;
use crate::language::trial::{Trial, failure};
use crate::model::{Clock, Ending};

const READLINE: &str =
    "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });";

fn program(text: &str) -> Option<Trial> {
    Trial::of("blobs", &[("main.js", text)])
}

#[test]
fn input_arrives_by_every_route() {
    let routes = [
        "process.stdout.write(require('fs').readFileSync(0, 'utf8'))",
        "process.stdout.write(require('node:fs').readFileSync('/dev/stdin').toString())",
        "process.stdout.write(require('fs').readFileSync(require('path').join(__dirname, 'input.txt'),
         'utf-8'))",
        "let t = ''; process.stdin.on('data', (c) => t += c).on('end', () => process.stdout.write(t))",
        "RL const all = [];
         rl.on('line', (l) => all.push(l)).on('close', () => console.log(all.join('\\n')))",
        "RL rl.question('', (a) => setTimeout(() =>
         rl.question('', (b) => { console.log(a + '\\n' + b); rl.close(); }), 900))",
        "RL (async () => { for await (const line of rl) console.log(line); })()",
        "process.stdin.resume(); RL rl.on('line', (line) => console.log(line))",
        "console.log(prompt()); alert(prompt())",
        "const prompt = require('prompt-sync')(); console.log(prompt()); console.log(prompt())",
        "import { readFileSync as read } from 'fs';\nprocess.stdout.write(read('/dev/stdin', 'utf8'))",
        "import ask from 'prompt-sync';\nconst prompt = ask(); console.log(prompt()); console.log(prompt())",
        "import * as readline from 'node:readline/promises';
         import { stdin as input, stdout as output } from 'node:process';
         const rl = readline.createInterface({ input, output });
         const a = await rl.question(''), b = await rl.question(''); console.log(a + '\\n' + b); rl.close();",
    ];
    for route in routes {
        let Some(mut trial) = program(&route.replace("RL", READLINE)) else { return };
        assert_eq!(trial.prints("1 é\n0 1\n"), "1 é\n0 1\n", "{route}");
    }
}

#[test]
fn the_console_formats_alike() {
    let text = "class Peg { disks = [3, 2] }
console.log([[1, 2], ['a']], new Map([[1, { a: null }]]), new Set([1n]), new Peg(), -0, undefined, () => 1);
console.log('%d of %s', 1, 'two', Array(30).fill(7)); console.log(); console.log('100%', 1.5, true);
console.table([[1, 2], [3, 4]]);
console.group('g'); console.log('in'); console.groupEnd(); console.error('e', [1]);
Promise.resolve().then(() => console.log('promise')); process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('late'), 20); setTimeout(() => console.log('early'), 10);";
    let Some(mut trial) = program(text) else { return };
    let printed = trial.prints("");
    assert!(
        printed.contains("Peg { disks: [ 3, 2 ] } -0")
            && printed.ends_with("g\n  in\ntick\npromise\nearly\nlate\n")
    );
}

#[test]
fn no_case_sees_what_another_left() {
    let text = "const fs = require('fs'), helper = require('./helper');
console.log(prompt(), helper.calls++, typeof left, [].left,
  fs.readFileSync.left, console.log.constructor.left, process.env.LEFT);
left = Array.prototype.left = fs.readFileSync.left = console.log.constructor.left = process.env.LEFT = 1;
setInterval(() => console.log('timer'), 5);
process.exit(0);";
    let Some(mut trial) = Trial::of("blobs", &[("main.js", text), ("helper.js", "exports.calls = 0;")])
    else {
        return;
    };
    assert_eq!(trial.prints("one\nunread\n"), "one 0 undefined undefined undefined undefined undefined\n");
}

#[test]
fn exit_loses_no_output_and_cannot_be_caught() {
    let text = "for (let i = 0; i < 20000; i++) console.log('line', i);
try { process.exit(3); } catch { console.log('caught'); }";
    let Some(mut trial) = program(text) else { return };
    let (printed, ending) = trial.both("");
    assert!(printed.lines().count() == 20000 && ending == Ending::Finished(3));
}

#[test]
fn anything_else_runs_cold() {
    let texts = [
        "const b = Buffer.alloc(9); console.log(require('fs').readSync(0, b))",
        "try { require('fs').writeFileSync('a', '2'); } catch {}
         console.log(require('fs').readFileSync('a', 'utf8'))",
        "console.log(structuredClone(2))",
        "let n = 1; require('readline').createInterface(process.stdin).on('line', () => n++);
         process.stdin.on('end', () => console.log(n))",
        "let n = 1; RL rl.on('line', () => n++); process.stdin.on('end', () => console.log(n))",
        "require('fs').promises.readFile('/dev/stdin', 'utf8').then((text) => console.log(text.length))",
    ];
    for text in texts {
        let Some(mut trial) = program(&text.replace("RL", READLINE)) else { return };
        let outcome = trial.run("1\n", Start::Warm);
        assert!(outcome.stdout == b"2\n" && !trial.is_warm(), "{text}: {outcome:?}");
    }
    let files = [
        ("main.mjs", "import { n, up } from './n.mjs';\nup(); console.log(n, prompt());"),
        ("n.mjs", "export let n = 1;\nexport const up = () => n++;"),
    ];
    assert_eq!(Trial::of("blobs", &files).unwrap().run("1\n", Start::Warm).stdout, b"2 1\n");
}

#[test]
fn each_failure_has_its_kind_and_the_students_line() {
    let table = [
        ("prompt('Press Enter').trim()", "end of input", 2, "TypeError"),
        ("[[1]][1][0]", "out of range", 2, "2 | [[1]][1][0]"),
        ("function f() {\n  f();\n}\nf();", "stack overflow", 3, "3 | f();\nThis call in f repeats"),
        ("function f() { nothing(); }\nf();", "crash", 2, "called from main.js, line 3"),
        ("(async () => { await 1; throw new Error('late'); })()", "crash", 2, "Error: late"),
        ("document.write(1)", "unsupported", 2, "browser"),
    ];
    for (text, kind, line, words) in table {
        let Some(mut trial) = program(&format!("console.log('before');\n{text}")) else { return };
        let (printed, ending) = trial.both("");
        let found = failure(&ending);
        assert!(printed.starts_with("before\n"), "{text}");
        assert!(found.0 == kind && found.1 == line && found.2.contains(words), "{text}: {found:?}");
    }
    let ending = |text: &str| program(text).unwrap().run("", Start::Warm).ending;
    assert_eq!(failure(&ending("require('not-a-package').run()")).0, "unsupported");
    assert_eq!(
        ending("const a = []; for (let i = 0; i < 900; i++) a.push(Array(2e5).fill(0.5));"),
        Ending::MemoryLimit
    );
    assert!(matches!(
        ending("console.log(1); for (let i = 0; i < 2e10; i++);"),
        Ending::Timeout(Clock::Cpu, _)
    ));
}

#[test]
fn a_syntax_error_is_found_before_any_case() {
    for text in ["console.log(1);\nlet a = ;\nprompt();", "import fs from 'fs';\nlet a, a;\nprompt();"] {
        let Some(diagnostic) = Trial::refusal("blobs", &[("main.js", text)]) else { return };
        assert!(
            diagnostic.message.starts_with("SyntaxError") && diagnostic.detail.starts_with("2 | let a"),
            "{diagnostic:?}"
        );
    }
}

#[test]
fn a_function_is_found_however_it_is_exported() {
    let body = "(grid) { console.log('debug', 9); return ++calls + grid[0][1]; }";
    let shapes = [
        "function countBlobs BODY\nconst demo = countBlobs([[0, 0]]);\nconsole.log(demo);\nprocess.exit(0);",
        "async function countBlobs BODY\n[1].map(String) // a comment, and no semicolon",
        "exports.countBlobs = function BODY",
        "module.exports = function count_blobs BODY",
        "module.exports = { countBlobs BODY };",
        "export default function countBlobs BODY",
        "import fs from 'fs';\nexport const countBlobs = function BODY\nconsole.log(countBlobs([[0, 0]]));",
        "class Counter { countBlobs BODY }",
        "class Counter { static countBlobs BODY }",
    ];
    for shape in shapes {
        let text = format!("let calls = 0;\n{}", shape.replace("BODY", body));
        let Some(mut trial) = Trial::of("blobs", &[("a.js", &text)]) else { return };
        assert_eq!(trial.call("0 1\n"), ["", "2"], "{shape}");
    }
}
