//! Python behaves the same warm and cold, and as it does at a student's own prompt.

use crate::language::Start;
use crate::language::trial::{Trial, failure};
use crate::model::{Clock, Ending};

fn program(text: &str) -> Option<Trial> {
    Trial::of("blobs", &[("main.py", text)])
}

#[test]
fn input_arrives_by_every_route() {
    let routes = [
        "input() + '\\n' + input() + '\\n'",
        "sys.stdin.read()",
        "sys.stdin.buffer.read().decode()",
        "open(0).read()",
        "os.read(0, 99).decode()",
        "open('/dev/stdin').read()",
        "''.join(fileinput.input())",
        "open('input.txt').read()",
        "open(os.path.join(os.path.dirname(__file__), 'input.txt')).read()",
    ];
    for route in routes {
        let Some(mut trial) = program(&format!("import fileinput, os, sys\nprint({route}, end='')")) else {
            return;
        };
        assert_eq!(trial.prints("1 é\n0 1\n"), "1 é\n0 1\n", "{route}");
    }
}

#[test]
fn a_program_may_ask_about_its_terminal_and_its_user() {
    let text =
        "import getpass, os\nprint(os.get_terminal_size().columns, getpass.getuser(), os.system('cls'))";
    let Some(mut trial) = program(text) else { return };
    assert_eq!(trial.prints(""), "80 student 0\n");
}

#[test]
fn no_case_sees_what_another_left() {
    let text = "import builtins, os, sys, threading, time, helper
print(input(), helper.calls, hasattr(builtins, 'left'), hasattr(os, 'left'),
      os.listdir(), threading.active_count())
print(os.environ.get('LEFT'), hash('a'), sys.argv[1:], __name__, len(sys.path))
helper.calls += 1
builtins.left = os.left = os.environ['LEFT'] = '1'
open('left.txt', 'w').write('1')
threading.Thread(target=time.sleep, args=(20,), daemon=True).start()
os.chdir('/')";
    let Some(mut trial) = Trial::of("blobs", &[("main.py", text), ("helper.py", "calls = 0")]) else {
        return;
    };
    assert!(trial.prints("one\nunread\n").starts_with("one 0 False False ['input.txt'] 1\nNone "));
}

#[test]
fn a_long_sleep_in_a_daemon_thread_does_not_hold_the_output_while_python_exits() {
    // A slow output and a sleep that starts at the exit make certain what is otherwise a rare race.
    let text = "import atexit, io, os, select, sys, threading, time
class Slow(io.RawIOBase):
    def writable(self):
        return True
    def write(self, data):
        if threading.current_thread().daemon:
            select.select([], [], [], 3)
        return os.write(1, data)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Slow()))
leaving = threading.Event()
threading.Thread(target=lambda: (leaving.wait(), time.sleep(20)), daemon=True).start()
atexit.register(lambda: (print('done'), leaving.set(), select.select([], [], [], 0.05)))";
    let Some(mut trial) = program(text) else { return };
    assert_eq!(trial.both(""), ("done\n".to_owned(), Ending::Finished(0)));
}

#[test]
fn leaving_does_what_a_normal_exit_does() {
    let text = "import atexit, sys, threading, time
out = open(1, 'w', closefd=False)
out.write('unclosed\\n')
atexit.register(print, 'atexit')
threading.Thread(target=lambda: (time.sleep(0.05), print('thread'))).start()
sys.exit(42)";
    let Some(mut trial) = program(text) else { return };
    assert_eq!(trial.both(""), ("thread\natexit\nunclosed\n".to_owned(), Ending::Finished(42)));
    let mut trial = program("print('a')\nexit('No path')").unwrap();
    assert_eq!(trial.both(""), ("a\nNo path\n".to_owned(), Ending::Finished(1)));
}

#[test]
fn the_student_has_the_whole_recursion_depth() {
    let text = "import sys
def depth(n):
    try:
        return depth(n + 1)
    except RecursionError:
        return n
print(depth(2))
sys.setrecursionlimit(5000)
print(depth(2))";
    let Some(mut trial) = program(text) else { return };
    let depths: Vec<usize> = trial.prints("").lines().map(|line| line.parse().unwrap()).collect();
    assert!((1000..=1001).contains(&depths[0]) && depths[1] == depths[0] + 4000, "{depths:?}");
}

#[test]
fn each_failure_has_its_kind_and_the_students_line() {
    let table = [
        ("input('Press Enter')", "end of input", 2, "EOFError"),
        ("[][0]", "out of range", 2, "IndexError: list index out of range\n2 | [][0]"),
        ("def f(): f()\nf()", "stack overflow", 2, "2 | def f(): f()\nThis call in f repeats"),
        ("import sys; sys.setrecursionlimit(10**9)\ndef f(): f()\nf()", "stack overflow", 3, "repeats"),
        ("import json\ndef f(): json.loads('')\nf()", "crash", 3, "called from main.py, line 4"),
        ("raw_input()", "crash", 2, "Python 2"),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "crash", 3, "ZeroDivisionError"),
        ("import not_a_package", "unsupported", 2, "not_a_package"),
        ("import colections", "crash", 2, "spelling"),
        ("from grid_utils import read", "crash", 2, "hand it in"),
        ("import blob_counter", "crash", 2, "blob_counter"),
        ("import turtle\nturtle.forward(1)", "unsupported", 0, "no screen"),
    ];
    for (text, kind, line, words) in table {
        let Some(mut trial) = program(&format!("print('before')\n{text}")) else { return };
        let (printed, ending) = trial.both("");
        let found = failure(&ending);
        assert!(printed.starts_with("before\n"), "{text}");
        assert!(
            found.0 == kind && (line == 0 || found.1 == line) && found.2.contains(words),
            "{text}: {found:?}"
        );
        assert!(!found.2.contains("gradewright") && !found.2.contains("/tmp"), "{found:?}");
    }
    assert_eq!(program("print(len(bytes(1 << 60)))").unwrap().both("").1, Ending::MemoryLimit);
}

#[test]
fn a_timeout_keeps_what_was_printed_and_the_next_case_runs() {
    let Some(mut trial) = program("print('before')\nn = int(input())\nfor _ in range(n): pass") else {
        return;
    };
    let outcome = trial.run("2000000000\n", Start::Warm);
    assert!(matches!(outcome.ending, Ending::Timeout(Clock::Cpu, _)), "{outcome:?}");
    assert_eq!(outcome.stdout, b"before\n");
    assert_eq!(trial.prints("1\n"), "before\n");
}

#[test]
fn animation_is_free_but_an_endless_sleep_is_not() {
    let text = "import os\nfrom time import sleep\nn = int(input())
for _ in range(50): os.system('cls'); sleep(n)\nprint('done')";
    let Some(mut trial) = program(text) else { return };
    assert_eq!(trial.prints("1\n"), "done\n");
    assert!(matches!(trial.run("30\n", Start::Warm).ending, Ending::Timeout(Clock::Wall, _)));
}

#[test]
fn a_file_may_have_a_standard_modules_name() {
    let main = "import queue, random\nprint(queue.mine, random.choice([input()]))\n[][0]";
    let files =
        [("random.py", main), ("queue.py", "mine = 1"), ("os.py", "x = 1"), ("grader_crash.py", "x = 1")];
    let Some(mut trial) = Trial::of("blobs", &files) else { return };
    let (printed, ending) = trial.both("7\n");
    assert_eq!((printed.as_str(), failure(&ending).0), ("1 7\n", "out of range"));
}

#[test]
fn a_syntax_error_is_found_before_any_case() {
    let Some(diagnostic) = Trial::refusal("blobs", &[("main.py", "n = input()\nprint 'n'")]) else { return };
    assert!(diagnostic.detail.starts_with("2 | print 'n'\nThis is Python 2"), "{diagnostic:?}");
    let files = [("main.py", "import fill\nprint(input())"), ("fill.py", "def fill():\nreturn 1")];
    assert_eq!(Trial::refusal("blobs", &files).unwrap().location.unwrap().to_string(), "fill.py, line 2");
    let diagnostic = Trial::refusal("blobs", &[("main.py", "def count_blobs(grid)\n    return 1")]).unwrap();
    assert!(diagnostic.message.starts_with("SyntaxError"), "{diagnostic:?}");
}

#[test]
fn a_demo_around_the_function_does_no_harm() {
    let text = "from __future__ import annotations
import io, sys
seen, STEPS = set(), []
for step in range(3):
    STEPS.append(step)
print('welcome')
sys.stdout = io.TextIOWrapper(sys.stdout.detach())
missing = 1 / 0
class Counter:
    def count_blobs(self, grid):
        print('debug', 99)
        seen.add(len(seen))
        return len(seen) + len(STEPS) + grid[0][1]
print(Counter().count_blobs([[0, 0]]))
input('Press Enter to exit')
sys.exit()";
    let Some(mut trial) = Trial::of("blobs", &[("blobs.py", text)]) else { return };
    assert_eq!(trial.call("0 1\n"), ["", "5"]);
}

#[test]
fn a_function_that_ends_the_program_has_returned_nothing() {
    for (body, returned) in [("print(1); exit(0)", ""), ("print(1)", "null")] {
        let Some(mut trial) = Trial::of("blobs", &[("a.py", &format!("def countBlobs(grid): {body}"))])
        else {
            return;
        };
        assert_eq!(trial.call("1\n"), ["", returned]);
    }
}
