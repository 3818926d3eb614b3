//! MATLAB as students write it, run by Octave.

use std::io::Write;

use crate::support::language::{assert_all_full, assert_says, course, grade};
use crate::support::{Run, assert_full_marks, repo};
use serde_json::Value;

/// Follows a script, or makes a file of its own.
const COUNT: &str = "function n = CountBlobs(g)
n = 0;
while any(g(:))
  [r, c] = find(g, 1);
  g = erase1(g, r, c);
  n = n + 1;
end
end
function g = erase1(g, r, c)
if r >= 1 && c >= 1 && r <= size(g, 1) && c <= size(g, 2) && g(r, c)
  g(r, c) = 0;
  g = erase1(erase1(erase1(erase1(g, r + 1, c), r - 1, c), r, c + 1), r, c - 1);
end
end
";

const ANSWER: &str = "disp(CountBlobs(dlmread('input.txt')))";
const GRID: &str = "1 0 1\n1 0 0\n";

/// Grades scripts that each end in the counting functions.
fn grade_scripts(cases: &[&str], scripts: &[(&str, &str)], flags: &[&str]) -> Run {
    let dir = course("blobs", "", cases);
    for (student, script) in scripts {
        dir.write(&format!("class/{student}/lab.m"), format!("{script}\n{COUNT}"));
    }
    grade(&dir, flags)
}

#[test]
fn a_rarely_used_function_costs_no_mark_beside_a_real_slip() {
    require!("matlab");
    // Only the first failure is confirmed cold, and that one is real.
    let slip = "g = dlmread('input.txt'); if isrow(g), disp(99); return; end";
    let uses = [
        ("plain", "x = hist(g(:), [0 1]);"),
        ("caught", "try, x = optimset('TolX', 1); catch, return; end"),
        ("by-name", "x = feval('hist', g(:), [0 1]);"),
        ("by-handle", "f = @hist; evalc('x = f(g(:), [0 1]);');"),
        ("asks", "assert(exist('fzero') > 0);"),
        ("plug-in", "x = convhulln([0 0; 0 1; 1 0; 1 1]);"),
        ("captured", "evalc(['x = hi' 'st(g(:), [0 1]);']);"),
        ("unnamed", "try, eval(['x = hi' 'st(g(:), [0 1]);']); catch, return; end"),
        (
            "autoload",
            "try, bzip2(); catch e, assert(~strcmp(e.identifier, 'Octave:undefined-function')); end",
        ),
    ];
    let scripts = uses.map(|(student, line)| (student, format!("{slip}\n{line}\n{ANSWER}")));
    let mut scripts = Vec::from_iter(scripts.iter().map(|(student, script)| (*student, script.as_str())));
    let toolbox = format!("{slip}\n[~, n] = bwlabel(g, 4); disp(n)");
    scripts.push(("toolbox", &toolbox));
    let run = grade_scripts(&["1 0 1\n", GRID], &scripts, &[]);
    for (student, _) in uses {
        let record = run.record(student);
        let verdicts = [0, 1].map(|case| &record["cases"][case]["verdict"]);
        assert_eq!(verdicts, ["wrong-answer", "pass"], "{record}");
    }
    assert_eq!(run.record("toolbox")["status"], "needs-review");
}

#[test]
fn a_students_own_lookup_is_not_called_by_the_warm_start() {
    require!("matlab");
    let dir = course("blobs", "", &["1 0 1\n", GRID]);
    let script = "if lookup(), disp(99); return; end\nassert(exist('fzero') > 0);";
    dir.write("class/s1/lab.m", format!("{script}\n{ANSWER}\n{COUNT}"));
    let lookup =
        "function found = lookup(varargin)\nfound = nargin == 0 && isrow(dlmread('input.txt'));\nend\n";
    dir.write("class/s1/lookup.m", lookup);
    let record = grade(&dir, &[]).record("s1");
    assert_eq!([0, 1].map(|case| &record["cases"][case]["verdict"]), ["wrong-answer", "pass"], "{record}");
}

#[test]
fn classroom_habits_cost_nothing() {
    require!("matlab");
    let habits = [
        (
            "tidy",
            "clear all; close all; clc\nformat short g\nformat compact\nx = 1; clear x\n\
             assert(~exist('x', 'var'))",
        ),
        ("pause", "pause\npause(30)\nassert(strcmp(input('Row: ', 's'), '1 0 1'))"),
        ("global", "global G\nG = 1; clear all\nglobal G\nassert(isempty(G))"),
        ("stray-ans", "size(dlmread('input.txt'));\n'counting'"),
        (
            "files",
            "g = dlmread('input.txt');\n\
             assert(isequal(g, xlsread('grid.xlsx'), readmatrix('input.txt'), csvread('input.txt'), \
             load('input.txt'), readmatrix(\"input.txt\", Delimiter=\" \")))\n\
             writematrix(g, 'copy.txt', 'Delimiter', 'space'); assert(isequal(g, dlmread('copy.txt')))\n\
             assert(isfile(fullfile(fileparts(mfilename('fullpath')), 'input.txt')))",
        ),
        (
            "readlines",
            "lines = readlines(\"input.txt\");\nlines(lines == \"\") = [];\n\
                       assert(isequal(char(lines), vertcat(lines{:}), ['1 0 1'; '1 0 0']))\n\
                       assert(isequal(double(split(lines)), [1 0 1; 1 0 0]))",
        ),
        (
            "text",
            "assert(contains('maze', 'az') && ~contains({'a'}, 'b') && count('a.a.', '.') == 2)\n\
             assert(isequal(split('a,b', ','), splitlines(sprintf('a\\nb')), {'a'; 'b'}))\n\
             assert(isequal(strip(' ab '), reverse('ba'), append('a', 'b'), replace('a.', '.', 'b'), 'ab'))\n\
             assert(isequal(extractAfter('x:ab', ':'), extractBefore('ab:x', 3), insertAfter('a', 1, 'b'), \
             'ab'))\nassert(isequal(join({'1', '2'}, '-'), compose('%d-%d', [1 2]), {'1-2'}))\n\
             assert(strcmp(pad('a', 3, 'left'), '  a') && strlength('abc') == 3 && matches('a', 'a'))",
        ),
        (
            "strings",
            "pegs = [\"A\", \"B\"]; said = \"\";\nfor peg = pegs\n  said = said + peg + 1;\nend\n\
                     switch said\n  case \"A1B1\"\n  otherwise\n    error(\"no\")\nend\n\
                     moves = strings(0); moves(end + 1) = sprintf(\"%s>%s\", pegs(1), pegs(end));\n\
                     assert(strjoin([moves, \"x\"], \"\\\") == \"A>B\\x\")",
        ),
        (
            "arrays",
            "m = magic(3);\nassert(any(m == 5, 'all') && sum(m, \"all\") == 45 && max(m, [], 'all') == 9)\n\
                    assert(height(m) == 3 && width(padarray(m, [0 1])) == 5 && round(pi, 2) == 3.14)\n\
                    assert(sum([1 NaN], 'omitnan') == 1)",
        ),
        ("wide-matrix", "assert(~contains(evalc('disp(ones(2, 60))'), 'Column'))"),
        (
            "plots",
            "figure('Name', 'Blobs'); h = imagesc(eye(2)); colormap(gray); axis equal off; hold on; grid on\n\
             h.CData = 1; set(gca, 'XTick', []); ax = gca; ax.Title.String = 'x'; plot(1, 2, 'r*'); drawnow",
        ),
        (
            "deep",
            "set(0, 'RecursionLimit', 9000)\nassert(down(8000) == 0)\n\
                  function n = down(n)\nif n > 0, n = down(n - 1); end\nend",
        ),
        (
            "arguments",
            "assert(twice() == 6 && twice(1) == 2)\nfunction y = twice(x)\narguments\n\
                       x (1,1) double {mustBePositive} = 3\nend\ny = 2 * x;\nend",
        ),
        (
            "namesake",
            "assert(strcmp(num2str([1 2]), '1  2') && strtrim(1) == 7)\nfunction y = strtrim(~)\ny = 7;\nend",
        ),
        (
            "parser",
            "p = inputParser; p.addParameter('n', 1); p.parse('n', 2); assert(p.Results.n == 2)\n\
                    seen = containers.Map(); seen(\"a\") = 1; assert(isKey(seen, 'a'))",
        ),
    ];
    let scripts = habits.map(|(student, habit)| (student, format!("{habit}\n{ANSWER}")));
    let mut scripts: Vec<_> = scripts.iter().map(|(student, script)| (*student, script.as_str())).collect();
    let (waits, exits) =
        (format!("{ANSWER}\nwhile true, input('Press Enter', 's'); end"), format!("{ANSWER}\nexit(3)"));
    scripts.extend([("press-enter", waits.as_str()), ("exit", &exits)]);
    assert_all_full(&grade_scripts(&[GRID], &scripts, &[]));
}

#[test]
fn files_are_found_however_they_were_saved() {
    require!("matlab");
    let mut live = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    live.start_file("matlab/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let code =
        format!("<w:pStyle w:val=\"code\"/></w:pPr><w:r><w:t><![CDATA[{ANSWER}\n{COUNT}]]></w:t></w:r>");
    write!(live, "<w:document><w:body><w:p><w:pPr>{code}</w:p></w:body></w:document>").unwrap();

    let dir = course("blobs", "", &[GRID]);
    dir.write("class/live/Lab 8.mlx", live.finish().unwrap().into_inner())
        .write("class/renamed/CountBlobs-1.m", COUNT)
        .write("class/renamed-pair/CountBlobs (2).m", COUNT)
        .write("class/renamed-pair/test-1.m", ANSWER)
        .write("class/entry/main.m", format!("function main\n{ANSWER}\nend\n{COUNT}"))
        .write("class/code-last/lab.m", format!("{COUNT}{ANSWER}\n"))
        .write("class/demo/lab.m", format!("disp(CountBlobs([1 0 1 0 1]))\n{COUNT}"))
        .write("class/chatty/CountBlobs.m", COUNT.replace("n = 0;", "n = 0\ndisp('There are 99 blobs')"))
        .write(
            "class/windows/CountBlobs.m",
            [&b"% Z\xe4hlen\r\n"[..], COUNT.replace('\n', "\r\n").as_bytes()].concat(),
        )
        .write("class/startup/CountBlobs.m", COUNT)
        .write("class/startup/PKG_ADD", "exit(1)")
        .write("class/startup/.octaverc", "exit(1)")
        .write("class/octave/CountBlobs.m", COUNT.replace("n = n + 1", "n += 1"));
    let run = grade(&dir, &[]).exits(0);
    assert_all_full(&run);
    assert_says(&run.record("octave"), &["line 6", "`+=`"]);
}

#[test]
fn a_courses_own_script_calls_the_students_function() {
    require!("matlab");
    let dir = course("maze", "provided = [\"runMaze.m\"]\ninput_file = \"xmaze.txt\"", &["S.#\n#.F\n"]);
    let script = "clear all\nglobal maze\nmaze = char(strsplit(strtrim(fileread('xmaze.txt'))));\n\
                  [r, c] = find(maze == 'S');\nif findPath(r, c), disp(maze), else, disp('No path'), end\n";
    dir.write("hw/runMaze.m", script)
        .copy(&repo("exercises/maze/solutions/correct/matlab-function/findPath.m"), "class/s1/findPath-1.m");
    assert_full_marks(&grade(&dir, &[]).record("s1"));
}

#[test]
fn pegs_are_letters_or_numbers_as_the_function_needs() {
    require!("matlab");
    let dir = course("hanoi", "", &["1\n", "3\n"]);
    for (student, prints) in [
        ("letters", "disp(['Move ' a ' to ' b])"),
        ("numbers", "fprintf('Move from %d to %d\\n', a, b)"),
        ("strings", "disp(\"Move disk \" + n + \" from \" + a + \" to \" + b)"),
        ("strcat", "disp(strcat(\"Move from \", a, \" to \", b))"),
        ("octave-style", "disp([\"Move disk \" num2str(n) \" from \" a \" to \" b])"),
    ] {
        let code = format!(
            "function move(n, a, b, c)\nif n > 0\nmove(n-1, a, c, b)\n{prints}\nmove(n-1, c, b, a)\nend\n"
        );
        dir.write(&format!("class/{student}/move.m"), code);
    }
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn errors_are_named_at_the_students_line_warm_and_cold() {
    require!("matlab");
    let failures = [
        ("typo", "x = 1;\ndsip(x)", "runtime-error", &["'dsip' undefined", "2 | "][..]),
        ("unset", "\ncount = count + 1", "runtime-error", &["'count' undefined", "2 | "]),
        ("index", "f(1)\n\nfunction f(v)\ndisp(v(0))\nend", "runtime-error", &["(0)", "4 | "]),
        ("endless", "f(1)\nfunction f(n)\nf(n + 1)\nend", "stack-overflow", &["3 | "]),
        ("syntax", "x = 1;\ny = (x + ;", "compile-error", &["2 | "]),
        ("no-input", "for k = 1:3, input('', 's'); end", "runtime-error", &["no input left"]),
        ("extra", "f(1, 2)\nfunction f(v)\nend", "runtime-error", &["too many inputs", "1 | "]),
        ("memory", "x = zeros(1e7, 1e7);", "memory-limit", &[]),
    ];
    let scripts = failures.map(|(student, code, ..)| (student, format!("{code}\n{ANSWER}")));
    let scripts: Vec<_> = scripts.iter().map(|(student, script)| (*student, script.as_str())).collect();
    for start in [&[][..], &["--cold"]] {
        let flags = [start, &["--set", "contract.others=refuse"]].concat();
        let run = grade_scripts(&[GRID], &scripts, &flags).exits(0);
        for (student, _, verdict, words) in failures {
            let record = run.record(student);
            assert_eq!(record["cases"][0]["verdict"], verdict, "{record}");
            assert_says(&record, words);
        }
    }
}

#[test]
fn what_octave_lacks_needs_review_and_is_never_a_zero() {
    require!("matlab");
    let lacks = [
        ("table", "t = readtable('input.txt');", "readtable"),
        ("compares", "r = input('', 's'); a = \"left\"; b = \"middle\"; disp(a == b)", "two strings"),
        ("string-key", "r = input('', 's'); m = containers.Map(); m(string('a')) = 1;", "a string"),
        ("toolbox", "[~, n] = bwlabel(dlmread('input.txt'), 4)", "bwlabel"),
        ("dialog", "g = dlmread(uigetfile());", "uigetfile"),
        ("figure", "g = dlmread('input.txt'); imagesc(g); title(num2str(CountBlobs(g)))", "figure"),
        ("strings", "disp(\"Blobs: \" + (1 + CountBlobs(dlmread('input.txt'))))", "strings"),
    ];
    let run = grade_scripts(&[GRID], &lacks.map(|(student, script, _)| (student, script)), &[]).exits(3);
    for (student, _, feature) in lacks {
        let record = run.record(student);
        assert_eq!((&record["status"], &record["score"]), (&"needs-review".into(), &Value::Null), "{record}");
        assert!(record["reason"].as_str().unwrap().contains(feature), "{record}");
    }
}

#[test]
fn a_function_of_another_shape_is_shown_the_signature() {
    require!("matlab");
    let dir = course("blobs", "form = \"function\"", &[GRID]);
    dir.write("class/no-output/CountBlobs.m", COUNT.replace("n = CountBlobs", "CountBlobs"))
        .write("class/returns-grid/CountBlobs.m", COUNT.replace("n = CountBlobs", "g = CountBlobs"));
    let run = grade(&dir, &[]).exits(3);
    let both = ["needs-review", "asks for `function count =", "called as `CountBlobs(grid)`"];
    assert_says(&run.record("no-output"), &both);
    assert_says(&run.record("returns-grid"), &["returned [[0, 0, 0], [0, 0, 0]], which is not a count"]);
    assert_eq!(run.record("returns-grid")["score"], 0.0);
}

/// Each script answers the second case only if it finds what it left in the first.
#[test]
fn no_case_sees_what_an_earlier_one_left() {
    require!("matlab");
    let leftovers = [
        ("is-warm", "found = strcmp(getenv('GRADEWRIGHT_START'), 'warm');"),
        ("variable", "found = exist('left', 'var'); left = 1;"),
        ("global", "global G\nfound = ~isempty(G); G = 1;"),
        ("persistent", "found = again();\nfunction r = again\npersistent p\nr = ~isempty(p); p = 1;\nend"),
        ("file", "found = isfile('left.txt'); fclose(fopen('left.txt', 'w'));"),
        ("environment", "found = ~isempty(getenv('LEFT')); setenv('LEFT', '1');"),
        ("unread-input", "found = ~startsWith(fileread('input.txt'), input('', 's'));"),
    ];
    let answer = "g = dlmread('input.txt'); disp(CountBlobs(g) + (size(g, 1) > 2 && ~found))";
    let scripts = leftovers.map(|(student, code)| (student, format!("{code}\n{answer}")));
    let scripts: Vec<_> = scripts.iter().map(|(student, script)| (*student, script.as_str())).collect();
    let run = grade_scripts(&[GRID, "0 1 1\n0 0 0\n1 0 1\n"], &scripts, &[]);
    assert_full_marks(&run.record("is-warm"));
    for (student, _) in &leftovers[1..] {
        let cases = &run.record(student)["cases"];
        assert_eq!([&cases[0]["verdict"], &cases[1]["verdict"]], ["pass", "wrong-answer"], "{student}");
    }
}
