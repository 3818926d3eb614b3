//! What one line says about whether there is an answer.
//!
//! A line is read clause by clause. In `Enter the maze: sorry, no way out` the first clause is a prompt, the
//! second says nothing, and the third has a negation and a word for the answer, so the line says no.

use crate::reading::lexicon::Sense;
use crate::reading::token::{Token, senses_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Says {
    Yes,
    No,
    /// An exception, or a note that the work is unfinished.
    Error,
    /// It has words that are not known, or that contradict each other.
    Unknown,
    /// A prompt, a heading or a legend.
    Aside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Statement {
    pub says: Says,
    /// It may be about one step of the search or be left over from a call: `No way from (2, 3)`, `None`.
    pub is_weak: bool,
    /// Every word of it is known, and a no has no other subject.
    pub is_plain: bool,
}

impl Statement {
    pub fn plain(says: Says) -> Self {
        Self { says, is_weak: false, is_plain: true }
    }
}

/// `None` for a line that has no words and is no yes or no, such as a row of a grid.
pub fn of_line(line: &[Token]) -> Option<Statement> {
    let is_crash = senses_of(line).has(Sense::Crash)
        || line.windows(2).any(|two| two[0].is_word() && two[1].text == "Error" && !two[1].spaced);
    if senses_of(line).has(Sense::EndOfInput) {
        // Waiting for Enter after the answer is harmless.
        return Some(Statement::plain(Says::Aside));
    }
    let all = clauses(line);
    let mut found: Vec<Option<Statement>> = Vec::new();
    for (at, clause) in all.iter().enumerate() {
        let label = all[..at].last().filter(|label| label.last().is_some_and(|end| end.is(":=?>")));
        let is_legend = matches!(label, Some([symbol, is]) if is.is("=") && symbol.text.chars().count() == 1);
        if clause[0].says(&["legend", "key"]) {
            found.push(Some(Statement::plain(Says::Aside)));
            break;
        }
        let value = value_of(clause).filter(|_| label.is_some() || all.len() == 1);
        let statement = match value {
            _ if is_legend => None,
            Some(value) => {
                found.pop();
                labelled(label.copied().unwrap_or_default(), value, &clause[0])
            }
            None => worded(clause),
        };
        found.push(statement);
    }

    let found: Vec<Statement> = found.into_iter().flatten().collect();
    let last = |says: Says| found.iter().rposition(|statement| statement.says == says);
    let has_numbers = line.iter().filter(|token| token.is_numeric()).count() > 1;
    let mut statement = match (last(Says::Yes), last(Says::No)) {
        (_, Some(no)) if is_crash && found[no].is_plain && !found[no].is_weak => {
            Statement::plain(Says::Unknown)
        }
        _ if is_crash => Statement::plain(Says::Error),
        (Some(yes), Some(no)) if no < yes && !found[yes].is_weak && !found[no].is_weak => {
            Statement::plain(Says::Unknown)
        }
        (Some(yes), Some(no)) if found[no].is_weak && !found[yes].is_weak => found[yes],
        (_, Some(no)) if last(Says::Error).is_none() || !found[no].is_weak => found[no],
        _ => found[last(Says::Error).or(last(Says::Yes)).or(last(Says::Unknown)).or(last(Says::Aside))?],
    };
    statement.is_weak |= has_numbers && !is_prompted(line);
    // `Note: diagonal moves are not possible` has a no in it, but says more than that.
    statement.is_plain &= statement.says != Says::No || words(without_prompts(line)).all(may_be_in_a_denial);
    Some(statement)
}

/// Prompts share their line with whatever comes next, and there may be one for each row: `Row 1: Row 2: `.
pub fn without_prompts<'t, 'a>(line: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut rest = line;
    while let Some(end) = rest.iter().position(|token| token.is(":?>")) {
        let (clause, after) = rest.split_at(end + 1);
        let is_prompt = senses_of(clause).has(Sense::Prompt) || clause.iter().any(Token::is_numeric);
        if !is_prompt || after.is_empty() {
            break;
        }
        rest = after;
    }
    rest
}

/// Whether the line's numbers all stand before its last clause, as those of prompts do.
fn is_prompted(line: &[Token]) -> bool {
    let last = line.rsplit(|token| token.is(":?>")).next().unwrap_or_default();
    last.iter().any(Token::is_word) && !last.iter().any(Token::is_numeric)
}

/// Each clause with the mark that ends it. A prompt with no space after it ends at the next capital.
pub fn clauses<'t, 'a>(line: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut is_prompt = false;
    let goes_on = |one: &Token, next: &Token| {
        is_prompt |= one.means(Sense::Prompt);
        let runs_into_it =
            is_prompt && one.is_word() && next.is_word() && !next.spaced && next.text.is_ascii();
        let ends = runs_into_it
            || one.is(":=?>!,;.…。")
            || (one.is("-–—") && one.spaced && next.spaced)
            || (next.is("(")
                && next.spaced
                && one.is_word()
                && !is_prompt
                && one.means(Sense::Subject | Sense::Success | Sense::Impossible));
        is_prompt &= !ends;
        !ends || next.is(".!>=")
    };
    line.chunk_by(goes_on).collect()
}

/// The yes or no of a clause that is only `true`, `0`, `None`, `[]` or the like.
fn value_of(clause: &[Token]) -> Option<Statement> {
    let weak = |says| Statement { is_weak: true, ..Statement::plain(says) };
    let end = clause.iter().rposition(|token| !token.is(".!,;}"))?;
    match &clause[..=end] {
        [open, close] if open.is("[") && close.is("]") => Some(weak(Says::No)),
        [n, slash, a] if n.says(&["n"]) && slash.is("/") && a.says(&["a"]) => Some(weak(Says::No)),
        [open] if open.is("{") && clause.len() == 2 => Some(weak(Says::No)),
        [_] if clause.len() == 2 && clause[0].is_numeric() && clause[1].is(",") && !clause[0].spaced => None,
        [value] if value.means(Sense::True) => Some(Statement::plain(Says::Yes)),
        [value] if value.means(Sense::False) => Some(Statement::plain(Says::No)),
        [value] if value.means(Sense::Null) || matches!(value.number(), Some(0 | -1)) => Some(weak(Says::No)),
        [value] if value.number() == Some(1) => Some(weak(Says::Yes)),
        _ => None,
    }
}

/// What a value says after its label: `Path found: False` is a no, but `Blocked: false` may be either.
fn labelled(label: &[Token], value: Statement, spelling: &Token) -> Option<Statement> {
    let senses = senses_of(label);
    let is_about_it = senses.has(Sense::Subject | Sense::Success);
    let is_neutral = words(label).all(|word| word.means(Sense::Filler | Sense::Answer));
    // The N of `Step 3: N` and of `E -> N` is north, and the 0 of `(2, 3) = 0` is a cell.
    let is_numbered = label.iter().any(Token::is_numeric);
    let is_in_a_list = is_numbered || label.last().is_some_and(|it| it.is(">"));
    if (spelling.is_letter() && is_in_a_list)
        || (spelling.is_numeric() && is_numbered && words(label).count() == 0)
    {
        return None;
    }
    let opposite = if value.says == Says::Yes { Says::No } else { Says::Yes };
    match value {
        _ if senses.has(Sense::Prompt) || (is_numbered && spelling.is_word()) => Some(value),
        _ if senses.has(Sense::Beside | Sense::Condition) => Some(Statement::plain(Says::Aside)),
        _ if senses.has(Sense::Trouble) => Some(Statement::plain(Says::Error)),
        Statement { is_weak: false, .. } if senses.has(Sense::Impossible) => Some(Statement::plain(opposite)),
        Statement { says: Says::No, is_weak: true, .. } if senses.has(Sense::Negation) => worded(label),
        _ if senses.has(Sense::Negation | Sense::Impossible | Sense::Failure) => {
            Some(Statement::plain(Says::Unknown))
        }
        Statement { says: Says::No, .. } if senses.has(Sense::Length) => Some(value),
        _ if senses.has(Sense::Success) && spelling.is("[{") => Some(Statement::plain(Says::Unknown)),
        // `solved = 0` is as plain as `solved = false`.
        _ if senses.has(Sense::Success) => Some(Statement::plain(value.says)),
        // After an answer, `Result: None` may take it back, or be what the function that printed it returned.
        _ if senses.has(Sense::Subject) && value.is_weak && !spelling.is_numeric() => {
            Some(Statement { says: value.says, is_weak: false, is_plain: false })
        }
        _ if is_about_it || is_neutral => Some(value),
        _ => Some(Statement::plain(Says::Unknown)),
    }
}

fn words<'t, 'a>(clause: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    clause.iter().filter(|token| token.is_word() && token.text.len() > 1)
}

/// Rules out `xxSxo` and `RRDL`, which a row of a grid or a list of moves can hold, and a row of `False`s.
fn is_language(word: &Token) -> bool {
    let has_vowel = word.text.contains(['a', 'e', 'i', 'A', 'E', 'I', 'u', 'y']);
    let is_known = !word.senses.without(Sense::True | Sense::False | Sense::Null).is_empty();
    is_known || (word.senses.is_empty() && (has_vowel || !word.text.is_ascii()))
}

fn worded(clause: &[Token]) -> Option<Statement> {
    let first = words(clause).find(|word| is_language(word))?;
    let senses = words(clause).fold(first.senses, |all, word| all | word.senses);
    let is_plain = words(clause).all(|word| !word.senses.is_empty());
    let is_about_it = senses.has(Sense::Subject | Sense::Success);
    let counts_none = matches!(clause, [.., zero, what, _] | [.., zero, what]
        if zero.text == "0" && what.means(Sense::Subject));
    let is_negated = senses.has(Sense::Negation) || counts_none;
    let object = negated_word(clause);
    let denies_it = object.is_some_and(|word| word.means(Sense::Subject | Sense::Success));
    // `No walls in the way`, `not impossible`, `no more solutions`, `no path yet`.
    let is_about_another_thing = (object.is_some() && !denies_it)
        || (senses.has(Sense::Beside)
            && (!denies_it || words(clause).any(|word| word.says(&["yet", "than"]))));
    // `Unreachable cells`.
    let counts_a_part =
        clause.windows(2).any(|two| two[0].means(Sense::Impossible) && two[1].means(Sense::Measure));
    let heads_the_puzzle =
        words(clause).all(|word| word.means(Sense::Original | Sense::Filler)) && senses.has(Sense::Original);
    let ends_with = |marks: &str| clause.last().is_some_and(|end| end.is(marks));

    let says = match () {
        _ if first.means(Sense::Prompt) || senses.has(Sense::Condition) || ends_with("?") => Says::Aside,
        _ if counts_a_part || (heads_the_puzzle && ends_with(":")) => Says::Aside,
        _ if senses.has(Sense::Setup)
            && !senses.has(Sense::Subject)
            && (is_negated || senses.has(Sense::Failure)) =>
        {
            Says::Error
        }
        _ if is_about_another_thing
            || words(clause).any(|it| it.means(Sense::Hedge) && !it.says(&["between"])) =>
        {
            Says::Unknown
        }
        _ if senses.has(Sense::Impossible) => Says::No,
        _ if senses.has(Sense::Trouble) && !is_negated => Says::Error,
        _ if !is_negated && !senses.has(Sense::Failure) => match () {
            _ if senses.has(Sense::Success) => Says::Yes,
            _ if is_plain && ends_with(":=") => Says::Aside,
            _ => Says::Unknown,
        },
        _ if is_about_it || words(clause).all(is_part_of_a_no) => Says::No,
        _ => Says::Unknown,
    };
    let has_numbers = !counts_none && clause.iter().any(Token::is_numeric);
    Some(Statement {
        says,
        is_weak: has_numbers || (says == Says::No && senses.has(Sense::Retreat)),
        is_plain,
    })
}

/// What an English negation applies to: the `path` of `could not find a legal path`. In other languages the
/// order of words is not known.
fn negated_word<'t, 'a>(clause: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let is_english = |it: &Token| {
        it.says(&["no", "not", "never", "cannot", "without", "nothing"]) || it.text.ends_with("'t")
    };
    let negation = clause.iter().position(|it| it.means(Sense::Negation) && is_english(it))?;
    let is_telling = |it: &Token| it.means(Sense::Subject | Sense::Beside) || !it.means(Sense::Filler);
    let at = (negation + 1..clause.len())
        .find(|&at| clause[at].is_word() && clause[at].text.len() > 1 && is_telling(&clause[at]))?;
    let noun = clause.get(at + 1).filter(|next| clause[at].senses.is_empty() && next.means(Sense::Subject));
    noun.or(Some(&clause[at]))
}

fn is_part_of_a_no(word: &Token) -> bool {
    word.means(Sense::Negation | Sense::Failure | Sense::Filler)
}

fn may_be_in_a_denial(word: &Token) -> bool {
    let verdict = Sense::Impossible | Sense::False | Sense::Null | Sense::Trouble;
    is_part_of_a_no(word) || word.means(verdict | Sense::Subject | Sense::Success | Sense::Answer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::tokens;

    fn assert_all_say(lines: &str, expected: &[Option<Says>]) {
        for line in lines.split('|') {
            let says = of_line(&tokens(line)).map(|statement| statement.says);
            assert!(expected.contains(&says), "{line}: {says:?}");
        }
    }

    #[test]
    fn a_no_takes_a_negation_that_is_known() {
        let lines = "No path|NO SOLUTION FOUND|Path doesn't exist|Cant Solve|Unsolvable|false|-1|None|[]|\
            0|No|\
            Path found: False|Aucun chemin|Kein Weg gefunden|No hay camino|Пути нет|没有路径|경로가 없습니다|\
            Enter the maze: no way out|No path. Press Enter|Enter the mazeNo path|0 solutions found|\
            No path, check if the maze is right|Error: no solution|Path exists: 0|Solvable: N|Steps: 0|\
            Sorry! The rat cannot reach the destination...|{\"found\": false, \"path\": []}|Unsolvable: true|\
            Solution: N/A|No path found after backtracking|No legal path";
        assert_all_say(lines, &[Some(Says::No)]);
    }

    #[test]
    fn a_yes_takes_known_words() {
        let lines = "Yes|YES.|true|1|Solvable!|Path exists: 1|ans = 1|Case 1: YES|Is there a path? y|\
            There is a path|The maze can be solved|Enter the maze: True|Exit is reachable|\
            You made it out of the maze|No problem, you escaped";
        assert_all_say(lines, &[Some(Says::Yes)]);
    }

    #[test]
    fn an_error_is_no_denial() {
        let lines = "Error|TODO|Not implemented|Error: object of type 'NoneType' has no len()|File not found|\
            NameError: name 'path' is not defined|Traceback (most recent call last):|Invalid input|\
            java.lang.NullPointerException|Cannot read properties of undefined (reading 'length')|Error: -1";
        assert_all_say(lines, &[Some(Says::Error)]);
    }

    #[test]
    fn other_words_say_neither() {
        let lines = "Drat!|Blocked: false|Sealed: true|Is it solvable?|7|Calls: 1|S..#F|0 1 0|0,1,0|\
            No errors|\
            Path length is 12|The path is not blocked|No more solutions|x = no way through|I don't know|\
            Enter the maze (no spaces):|Prints -1 if stuck|[False, False]|Sorry|\
            Unsolved maze:|Unreachable cells: 3|Path found: []|No straight path|No walls in the way|\
            Path is not empty|Path found or no path found|undefined";
        assert_all_say(lines, &[None, Some(Says::Unknown), Some(Says::Aside)]);
    }
}
