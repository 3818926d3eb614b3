//! Telling that a line says "there is none": by its words, or because the program prints it only when it
//! has no answer.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::words::Lexicon;
pub use super::words::is_unspaced;

/// Long outputs are traces, whose verdict is within this many bytes of one end.
const WINDOW: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// Turns a sentence round: `no`, `kein`.
    Negation,
    /// Says it alone: `unsolvable`, `false`.
    Failure,
    /// What there may be none of: `path`, `solved`.
    Subject,
    /// Says that there is one, unless negated: `found`.
    Success,
    /// Opens a prompt or an explanation, not a verdict: `enter`, `if`.
    Aside,
}

/// A `*` ends a stem. Words of scripts that use no spaces match anywhere.
const WORDS: [(Sense, &str); 5] = [
    (
        Sense::Negation,
        "no not never nothing cannot cant couldnt doesnt dont didnt isnt wasnt wont hasnt nope without \
         unable pas aucun* sans non nessun* senza não nao nenhum* sem ningún ningun* sin kein* nicht nein \
         geen niet nee ingen inget ikke inte ej ei nie brak není neni nema nincs nem nu yok tidak tak tiada \
         không khong walang hindi hakuna nahi нет не немає няма δεν אין לא لا ليس نیست ندارد नहीं \
         无 無 没 沒 不 未 ない ません なし ず 없 못 않 ไม่",
    ),
    (
        Sense::Failure,
        "false none null nil nullptr undefined nan -1 [] impossible impossível impossivel imposible \
         impossibile unsolv* unsolu* insolu* insolv* irresol* irrésol* unreach* inaccess* unpass* impass* \
         infeasible unsat* fail* invalid error sorry stuck trapped blocked nopath nosolution notfound \
         unlösbar unloesbar unmöglich unerreichbar onmogelijk onoplosbaar olöslig omöjlig* échec falso faux \
         falsch inexist* neexist* niemożliw* bulunamad* çözümsüz imkansız невозмож* неразреш* отсутств* \
         失败 失敗 불가",
    ),
    (
        Sense::Subject,
        "path* route* way solution* solv* answer* exit finish goal reach* escape* exist* possible result* \
         complet* through chemin* solu* camin* ruta salida saída saida sortie percorso cammino weg pfad \
         lösung loesung lösbar ausgang pad oplossing väg lösning vei sti ścieżk* drog* rozwiąz* cesta yol \
         çözüm jalan jalur solusi đường пут* решени* выход* шлях* 路 解 道 경로 길 해",
    ),
    (
        Sense::Success,
        "found solved true yes success* reached escaped exists solvable congrat* hooray hurray yay \
         trouvé* résolu* encontr* resuelto \
         resolvido trovat* risolto gefunden gelöst gevonden opgelost znalezion* bulundu ditemukan найден* \
         找到 成功 見つか 찾았",
    ),
    (
        Sense::Aside,
        "enter type paste press please if when usage legend key note entrez appuyez introduzca ingrese \
         digite pressione inserisci geben bitte введите",
    ),
];

static LEXICON: LazyLock<Lexicon<Sense>> = LazyLock::new(|| Lexicon::new(&WORDS));

fn has(words: &[String], sense: Sense) -> bool {
    words.iter().any(|word| {
        if !word.contains(is_unspaced) {
            return LEXICON.get(word) == Some(sense);
        }
        let known = WORDS.iter().filter(|list| list.0 == sense).flat_map(|list| list.1.split(' '));
        known.filter(|part| part.starts_with(is_unspaced)).any(|part| word.contains(part))
    })
}

const CLAUSE_ENDS: [char; 6] = [':', '?', '!', '：', '>', '…'];

/// A line's clauses. Of a long line only the first and the last two, since a prompt may be repeated many
/// times before the verdict.
fn clauses(line: &str) -> Vec<&str> {
    const LONGEST: usize = 400;
    let mut clauses: Vec<&str> = line.split_inclusive(CLAUSE_ENDS).collect();
    if line.len() > LONGEST && clauses.len() > 3 {
        clauses.drain(1..clauses.len() - 2);
    }
    clauses
        .into_iter()
        .flat_map(|clause| clause[..clause.floor_char_boundary(LONGEST)].split_inclusive("... "))
        .collect()
}

/// `Solvable: N`, but not the north of `Step 3: N`.
fn answers_no(line: &str) -> bool {
    [": N", "? N"].iter().any(|no| line.trim_end().ends_with(no)) && !line.contains(char::is_numeric)
}

/// A line's words in lower case, with `-1`, `[]` and a lone `0`. A grid's cells are not words.
fn words(line: &str) -> Vec<String> {
    // A prompt with no space after it runs into the next word: "mazeNo path".
    let mut parted = String::new();
    for c in clauses(line).into_iter().flat_map(str::chars) {
        if c.is_uppercase() && parted.ends_with(char::is_lowercase) {
            parted.push(' ');
        }
        parted.push(c);
    }
    let line = &parted;
    let in_word = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’' | '\u{900}'..='\u{e7f}');
    let mut words: Vec<String> = line
        .split(|c| !in_word(c))
        .filter(|word| word.len() > 1)
        .map(|word| word.replace(['\'', '’'], "").to_lowercase())
        .filter(|word| word.len() > 1)
        .collect();
    let mut numbers =
        line.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|n| n.contains(char::is_numeric));
    if let (Some(number @ ("-1" | "0")), None) = (numbers.next(), numbers.next()) {
        words.push(number.to_owned());
    }
    if ["[]", "{}", "[ ]", ":(", "❌", "✗"].iter().any(|empty| line.contains(empty)) {
        words.push("[]".to_owned());
    }
    if answers_no(line) {
        words.push("no".to_owned());
    }
    words
}

/// The words of a line that could give a verdict: not those of a prompt or a legend.
fn verdict_words(line: &str) -> Vec<String> {
    let clauses = clauses(line).into_iter().map(|clause| {
        let mut words = words(clause);
        if has(&words[..words.len().min(1)], Sense::Aside) {
            words.clear();
        } else if let Some(aside) = words.iter().position(|word| word == "if" || word == "press") {
            words.truncate(if words[aside] == "if" { 0 } else { aside });
        }
        words
    });
    let words: Vec<String> = clauses.flatten().chain(answers_no(line).then(|| "no".to_owned())).collect();
    let is_a_row =
        words.len() > 1 && words.iter().all(|word| matches!(word.as_str(), "true" | "false" | "none"));
    if is_a_row { Vec::new() } else { words }
}

/// Whether the line has a negation or a word of failure, outside any prompt.
pub fn denies(line: &str) -> bool {
    let words = verdict_words(line);
    // "Paths found: 0", and MATLAB's false.
    let counts_none = words.split_last().is_some_and(|(last, rest)| {
        let is_flag = matches!(rest, [name] if name == "ans" || name == "ok") || line.trim() == "0";
        let is_length = rest.iter().any(|word| matches!(word.as_str(), "steps" | "moves" | "length"));
        last == "0" && (is_flag || is_length || has(rest, Sense::Subject) || has(rest, Sense::Success))
    });
    has(&words, Sense::Negation) || has(&words, Sense::Failure) || counts_none
}

/// Whether the line can hardly mean anything else: `No path` or `Unsolvable`, but not `No errors`.
pub fn plainly_denies(line: &str) -> bool {
    let words = verdict_words(line);
    let about_the_answer = has(&words, Sense::Subject) || has(&words, Sense::Success);
    match (has(&words, Sense::Negation), has(&words, Sense::Failure)) {
        (false, false) => false,
        (true, _) => about_the_answer || words.len() == 1,
        (false, true) => about_the_answer || words.len() <= 2,
    }
}

/// Whether the line says that there is an answer: `Path found`, `Solved!`, `true`.
pub fn claims(line: &str) -> bool {
    let words = verdict_words(line);
    has(&words, Sense::Success) && !denies(line)
}

/// Whether a yes or a no after this label is plainly the answer: `Path exists`, `Case 1`, or a prompt.
pub fn labels_the_answer(label: &str) -> bool {
    const NEUTRAL: [&str; 8] = ["ans", "case", "maze", "ok", "output", "puzzle", "sudoku", "test"];
    let words = verdict_words(label);
    let is_neutral = words.iter().all(|word| NEUTRAL.contains(&word.as_str()));
    !denies(label) && (is_neutral || has(&words, Sense::Subject) || has(&words, Sense::Success))
}

/// Whether the line has words, and not only the symbols of a grid.
pub fn has_words(line: &str) -> bool {
    may_speak(line) && words(line).iter().any(|word| is_word(word))
}

/// The last line that is a short, plain "there is none" and no part of a key to the symbols, with its
/// number from 1.
pub fn verdict(text: &str) -> Option<(usize, &str)> {
    let is_key = |line: &str| {
        line.contains('=') || line.split_whitespace().any(|word| word.len() == 1 && !"aSF-".contains(word))
    };
    let is_verdict = |line: &str| {
        let words = words(line);
        let is_about_it = words.len() == 1 || has(&words, Sense::Subject) || has(&words, Sense::Success);
        words.len() <= 7 && is_about_it && plainly_denies(line) && !is_key(line)
    };
    let (start, line) = ends(text).filter(|(_, line)| may_speak(line) && is_verdict(line)).last()?;
    Some((line_number(text, start), line.trim()))
}

/// What a program prints when it does have an answer. None of that can mean "there is none".
#[derive(Debug, Clone, Default)]
pub struct UsualLines {
    words: HashSet<String>,
    lines: HashSet<Vec<String>>,
    last_lines: HashSet<Vec<String>>,
}

impl UsualLines {
    /// Learns from the outputs that hold a right answer. With none, only the words of a line tell.
    pub fn learn<'a>(answered: impl IntoIterator<Item = &'a str>) -> Self {
        let mut usual_lines = Self::default();
        let mut seen = HashSet::new();
        for text in answered {
            usual_lines.last_lines.insert(words(last_line(text).1));
            for (_, line) in ends(text).filter(|&(_, line)| may_speak(line) && seen.insert(line)) {
                // A prompt shares its line with whatever comes next.
                if let Some(end) = line.rfind([':', '?', '>']) {
                    usual_lines.lines.insert(words(&line[..end]));
                }
                let words = words(line);
                usual_lines.words.extend(words.iter().cloned());
                usual_lines.lines.insert(words);
            }
        }
        usual_lines
    }

    /// Whether the program prints this line, numbers aside, along with right answers too.
    pub fn is_usual(&self, line: &str) -> bool {
        self.lines.contains(&words(line))
    }

    /// The line of `text` that says there is none, with its number from 1: the last that says so in known
    /// words, or else the last with words that the program never prints along with an answer.
    pub fn denial<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let unusual: Vec<_> =
            ends(text).filter(|(_, line)| may_speak(line) && !self.is_usual(line)).collect();
        let last = |test: &dyn Fn(&str) -> bool| unusual.iter().rev().find(|(_, line)| test(line));
        let is_new =
            |line: &str| verdict_words(line).iter().any(|word| is_word(word) && !self.words.contains(word));
        let has_learned = !self.last_lines.is_empty();
        // What looks like a prompt may hold the verdict: "Please try another maze, this one has no path".
        let newly_denies = |line: &str| {
            let mut new = words(line);
            new.retain(|word| !self.words.contains(word));
            has_learned && (has(&new, Sense::Negation) || has(&new, Sense::Failure))
        };
        // A trace may say "no path from here" at each dead end, and last of all at the start.
        let closing = || {
            Some(last_line(text))
                .filter(|(_, line)| plainly_denies(line) && !self.last_lines.contains(&words(line)))
        };
        let (start, line) = last(&plainly_denies)
            .or_else(|| last(&denies))
            .or_else(|| last(&newly_denies))
            .or_else(|| (has_learned && last(&claims).is_none()).then(|| last(&is_new)).flatten())
            .copied()
            .or_else(closing)?;
        Some((line_number(text, start), line.trim()))
    }
}

/// The last line that is not blank, and where it starts.
fn last_line(text: &str) -> (usize, &str) {
    let text = text.trim_end();
    let start = text.rfind('\n').map_or(0, |end| end + 1);
    (start, &text[start..])
}

/// Rules out a run of marks such as `xxSxo` or `TTS`, which a grid's row can hold, and of moves: `RRDL`.
fn is_word(word: &str) -> bool {
    if ["rdlu", "eswn"].iter().any(|moves| word.chars().all(|c| moves.contains(c))) {
        return false;
    }
    let mut marks = word.chars().filter(|c| !"sf".contains(*c));
    let first = marks.next();
    !word.is_ascii() || (word.contains(|c| !"sfxov".contains(c)) && marks.any(|mark| Some(mark) != first))
}

/// A quick test that spares most rows of a grid the cost of being cut into words.
fn may_speak(line: &str) -> bool {
    let bytes = line.as_bytes();
    !line.is_ascii()
        || bytes
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphabetic) || matches!(pair, b"[]" | b"{}" | b":("))
        || matches!(line.trim(), "0" | "-1")
}

/// The number, from 1, of the line that holds byte `offset`.
pub fn line_number(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// The lines near either end of `text`, each with the offset at which it starts.
pub fn ends(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_after = |at: usize| {
        let rest = text.as_bytes().get(at..).unwrap_or_default();
        rest.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| at + end + 1)
    };
    let head = line_after(WINDOW);
    let tail = text.floor_char_boundary(text.len().saturating_sub(WINDOW));
    let tail = text[..tail].rfind('\n').map_or(0, |end| end + 1).max(head);
    [0..head, tail..text.len()].into_iter().flat_map(move |part| {
        text[part.clone()].split_inclusive('\n').scan(part.start, |start, line| {
            *start += line.len();
            Some((*start - line.len(), line.trim_end_matches('\n')))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn denials_in_many_wordings() {
        let lines = "No path|NO SOLUTION FOUND|Path doesn't exist|Cant Solve|Unsolvable|false|-1|None|[]|\
                     Path found: False|Aucun chemin|Kein Weg gefunden|No hay camino|Пути нет|没有路径|\
                     경로가 없습니다|Enter the maze: no way out|No path. Press Enter";
        for line in lines.split('|') {
            assert!(plainly_denies(line) && denies(line) && !claims(line), "{line}");
        }
    }

    #[test]
    fn prompts_titles_and_grids_deny_nothing() {
        for line in
            ["Enter the maze (no spaces):", "Maze solver", "0 0 1 0", "S..#F", "", "Prints -1 if stuck"]
        {
            assert_eq!(UsualLines::default().denial(line), None, "{line}");
        }
    }

    #[test]
    fn a_denial_is_heard_on_the_line_of_any_prompt() {
        let often = "Please enter a row, or nothing to stop: ".repeat(30);
        for prompt in [&often, "Enter a row > ", "Enter the maze", "Please wait... ", "Please note, "] {
            let usual_lines = UsualLines::learn([format!("{prompt}S*F\n").as_str()]);
            for denial in ["No path", "No path, check if the maze is right"] {
                assert!(usual_lines.denial(&format!("{prompt}{denial}\n")).is_some(), "{prompt}{denial}");
            }
            assert_eq!(usual_lines.denial(&format!("{prompt}{prompt}S#F\n")), None, "{prompt}");
        }
    }

    #[test]
    fn unknown_words_deny_when_they_come_only_without_an_answer() {
        let usual_lines = UsualLines::learn(["No-frills solver\nS*F\nBye\n"]);
        assert_eq!(usual_lines.denial("No-frills solver\nS#F\nDrat!\nBye\n"), Some((3, "Drat!")));
        assert_eq!(usual_lines.denial("No-frills solver\nS#F\nBye\n"), None);
        for claim in ["Solved!", "Hooray, we are out", "RRDL"] {
            assert_eq!(usual_lines.denial(&format!("No-frills solver\n{claim}\n")), None, "{claim}");
        }
    }
}
