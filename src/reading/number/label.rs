//! Ranking the numbers on one line by the words around them.
//!
//! In `Found 3 blobs in a 4x5 grid, largest: 7`, the size `4x5` is set aside first. The 3 is followed by a
//! name for a blob, so it is `Named`. The 7 follows a word for something else, so it is `Aside`.

use crate::reading::lexicon::{Sense, Senses};
use crate::reading::statement::clauses;
use crate::reading::token::{Token, TokenKind, senses_of};
use crate::reading::transcript::template;

/// How surely the words make a number the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// `17 cells`, `Blob 2`, `(3, 4)`, `12 ms`.
    Aside,
    /// `Found a blob`: the answer only if there is no number.
    Implied,
    /// No words, or unknown ones.
    Possible,
    /// `Blobs on the border: 3`.
    Qualified,
    /// `Total: 3`.
    Counted,
    /// `There are 3 blobs`.
    Named,
    /// `Answer: 3`.
    Answer,
}

pub struct Ranked {
    pub value: String,
    pub rank: Rank,
    /// The words of its clause, with `{}` for the number: `found {} blobs`.
    pub wording: String,
    /// It has no words, or none that say what it is.
    pub is_bare: bool,
}

#[derive(Clone)]
enum LinePart<'a> {
    /// With the highest rank that it can have, whatever the words say.
    Value(String, Rank),
    Word(Token<'a>),
    /// `:` or `=`.
    Is,
    /// The end of a clause.
    Stop,
}

/// `heading` stands above a line that has no words of its own.
pub fn ranked(heading: &[Token], line: &[Token], counts_blobs: bool) -> Vec<Ranked> {
    let mut parts: Vec<LinePart> =
        heading.iter().filter(|it| it.is_word()).copied().map(LinePart::Word).collect();
    parts.extend((!parts.is_empty()).then_some(LinePart::Is));
    for clause in prompts_apart(line) {
        let is_prompt = senses_of(clause).has(Sense::Prompt);
        let first = parts.len();
        add_parts(clause, counts_blobs, &mut parts);
        if is_prompt {
            // Only a number that ends the line can be an answer which follows a prompt with no colon.
            let last = parts.pop_if(|last| matches!(last, LinePart::Value(..)));
            parts.truncate(first);
            parts.push(LinePart::Stop);
            parts
                .extend(last.and_then(|last| Some(LinePart::Value(last.value()?.to_owned(), Rank::Implied))));
        }
    }

    let (mut found, mut is_listed) = (Vec::new(), false);
    for (at, part) in parts.iter().enumerate() {
        let LinePart::Value(value, highest) = part else { continue };
        let (before, after) = (&parts[..at], &parts[at + 1..]);
        let (label, unit) = (label(before), unit(before, after));
        let mut rank = rank(&label, &unit, before).min(*highest);
        // In `5! = 120` and `the sum up to 10 is 55`, what comes first is the question.
        let rest = &after[after.iter().take(12).take_while(|part| part.word().is_some()).count()..];
        let is_question = matches!(rest, [LinePart::Is, LinePart::Value(..), ..])
            || unit.last().is_some_and(|it| it.says(&["is"]));
        if rank <= Rank::Qualified && is_question && rest.iter().take(2).any(|part| part.value().is_some()) {
            rank = Rank::Aside;
        }
        if senses_of(line).has(Sense::Correction) && rank == Rank::Possible {
            rank = Rank::Counted;
        }
        let is_bare = label.iter().chain(&unit).all(|word| word.means(Sense::Filler) && word.text != "ans");
        // The rest of a list is what its first number is: `Sizes: 4, 2`.
        let goes_on = is_bare
            && matches!(before, [.., LinePart::Value(..)] | [.., LinePart::Value(..), LinePart::Stop]);
        if goes_on && !is_listed && found.last().is_some_and(|it: &Ranked| it.rank == Rank::Aside) {
            rank = Rank::Aside;
        }
        is_listed = *highest == Rank::Aside;
        let wording = format!("{} {{}} {}", template(&label), template(&unit)).trim().to_owned();
        found.push(Ranked { value: value.clone(), rank, wording, is_bare });
    }
    if counts_blobs && found.iter().all(|it| it.rank <= Rank::Implied) {
        found.extend(in_words(clauses(line).last().copied().unwrap_or_default()));
    }
    found
}

/// A line in stretches, so that a prompt is one by itself.
fn prompts_apart<'t, 'a>(line: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let has_prompt = senses_of(line).has(Sense::Prompt);
    line.split_inclusive(move |token| has_prompt && token.is(":?>"))
}

/// `There are no blobs`, `The grid is empty`, `I found a single blob`.
fn in_words(clause: &[Token]) -> Option<Ranked> {
    let senses = senses_of(clause);
    let known = Sense::Blob | Sense::Filler | Sense::Negation | Sense::Article | Sense::Empty | Sense::Tally;
    let is_plain = clause.iter().all(|token| !token.is_word() || token.means(known) || token.says(&["one"]));
    let (value, rank) = match () {
        _ if senses.has(Sense::Prompt | Sense::Crash | Sense::Trouble | Sense::Beside) => return None,
        _ if senses.has(Sense::Blob) && senses.has(Sense::Negation) && is_plain => (0, Rank::Named),
        _ if senses.has(Sense::Blob) && senses.has(Sense::Negation) => (0, Rank::Implied),
        _ if senses.has(Sense::Empty) && is_plain && !senses.has(Sense::Negation) => (0, Rank::Implied),
        _ if senses.has(Sense::Blob) && senses.has(Sense::Article) && is_plain => (1, Rank::Implied),
        _ => return None,
    };
    Some(Ranked { value: value.to_string(), rank, wording: template(clause), is_bare: false })
}

impl<'a> LinePart<'a> {
    fn word(&self) -> Option<Token<'a>> {
        if let Self::Word(word) = self { Some(*word) } else { None }
    }

    fn value(&self) -> Option<&str> {
        if let Self::Value(value, _) = self { Some(value) } else { None }
    }
}

fn add_parts<'a>(line: &[Token<'a>], counts_blobs: bool, parts: &mut Vec<LinePart<'a>>) {
    let unasked =
        if counts_blobs { Senses::default() } else { Sense::Measure | Sense::Blob | Sense::Background };
    let mut at = 0;
    while let Some(token) = line.get(at) {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let word = |senses: Senses| LinePart::Word(Token { senses, ..*token });
        let mut used = 1;
        match parts.last_mut() {
            _ if let Some(length) = list_length(before, &line[at..]) => {
                let numbers = line[at..at + length].iter().filter(|it| it.is_numeric()).take(6);
                let listed =
                    numbers.map(|it| LinePart::Value(it.text.to_owned(), Rank::Aside)).collect::<Vec<_>>();
                parts.splice(0..0, listed.into_iter().chain([LinePart::Stop]).filter(|_| at < 40));
                used = length;
            }
            _ if counts_blobs && let Some(senses) = as_a_word(before, token, after) => {
                // Unlike a number, it tells one wording from another.
                let names = [("0", "zero"), ("1", "one"), ("4", "four"), ("8", "eight")];
                let text =
                    names.iter().find(|(digit, _)| *digit == token.text).map_or("some", |(_, name)| name);
                parts.push(LinePart::Word(Token { kind: TokenKind::Word, text, senses, ..*token }));
            }
            _ if token.is_numeric() && is_inside_a_word(before, token, after) => {
                parts.push(word(Senses::default()))
            }
            _ if token.is_numeric() && counts_blobs => {
                // The dash of `Blobs:-3` is no minus sign.
                let has_dash = !token.spaced && before.last().is_some_and(|last| last.is(":"));
                let value = token.number().map(|value| if has_dash { value.saturating_abs() } else { value });
                parts.push(
                    value.map_or(LinePart::Stop, |value| LinePart::Value(value.to_string(), Rank::Answer)),
                );
            }
            _ if token.is_numeric() || (!counts_blobs && token.says(&["nan", "inf", "infinity"])) => {
                parts.push(LinePart::Value(token.text.to_owned(), Rank::Answer));
            }
            last if counts_blobs && let Some(value) = token.spelled_number() => {
                let is_counting =
                    senses_of(line).has(Sense::Blob | Sense::Answer) && !senses_of(line).has(Sense::Negation);
                match (
                    last,
                    before
                        .last()
                        .and_then(|it| if it.is("-") { before.iter().nth_back(1) } else { Some(it) }),
                ) {
                    (Some(LinePart::Value(text, _)), Some(tens))
                        if let Some(tens @ 20..) = tens.spelled_number() =>
                    {
                        *text = (tens + value).to_string();
                    }
                    _ => parts.push(LinePart::Value(
                        value.to_string(),
                        if is_counting { Rank::Answer } else { Rank::Implied },
                    )),
                }
            }
            _ if token.says(&["and"]) => parts.push(LinePart::Stop),
            _ if token.is_word() => parts.push(word(token.senses.without(unasked))),
            _ if token.is(":=") => parts.push(LinePart::Is),
            _ if token.is("%") => parts.push(word(Sense::Incidental.into())),
            // `blob(s)` and `No. of`.
            _ if token.is("(")
                && matches!(after, [s, close, ..] if s.says(&["s", "es"]) && close.is(")")) =>
            {
                used = 3
            }
            Some(LinePart::Word(last)) if token.is(".") && last.means(Sense::Tally) => {}
            Some(LinePart::Stop) if !token.is("(") => {}
            _ if token.is(",;.|()") || (token.is("!") && !before.last().is_some_and(Token::is_numeric)) => {
                parts.push(LinePart::Stop);
            }
            _ => {}
        }
        at += used;
    }
}

/// The digits of `utf8`, `0x7f3a`, `Node@1b6d` and `10.0.0.1`, but not of `Total5` or `3ms`.
pub fn is_inside_a_word(before: &[Token], number: &Token, after: &[Token]) -> bool {
    let is_a_name = |word: &Token| word.is_word() && word.text.is_ascii();
    let labels =
        Sense::Blob | Sense::Tally | Sense::Answer | Sense::Filler | Sense::Incidental | Sense::Measure;
    let is_label = |word: &Token| word.means(labels) && !word.is_letter();
    let follows_one = !number.spaced
        && match before {
            [.., word] if is_a_name(word) => !is_label(word) && !senses_of(before).has(Sense::Prompt),
            [.., other, point] if point.is(".") => other.is_numeric() && !point.spaced,
            [.., mark] => mark.is("@_"),
            [] => false,
        };
    let opens_one = match after {
        [next, ..] if next.spaced => false,
        [point, digits, ..] if point.is(".") => digits.is_numeric() && !digits.spaced,
        [word, more, ..] if is_a_name(word) && more.is_numeric() && !more.spaced => true,
        [word, ..] => {
            is_a_name(word)
                && !is_label(word)
                && word.text != "s"
                && !word.text.starts_with(char::is_uppercase)
        }
        [] => false,
    };
    follows_one || opens_one
}

/// The senses of a digit that names something: `groups of 1`, `1s`, `0-groups`, `8-connected`.
fn as_a_word(before: &[Token], digit: &Token, after: &[Token]) -> Option<Senses> {
    let mut earlier = before.iter().rev().filter(|token| !token.is("'\""));
    let mut later = after.iter().filter(|token| !token.is("'’\""));
    let (last, next) = (earlier.next(), later.next());
    if matches!(digit.text, "4" | "8") {
        let joins =
            |word: &Token| word.says(&["connected", "connectivity", "way", "neighbours", "neighbors"]);
        let is_rule = next.is_some_and(|it| {
            (it.is("-") && !it.spaced && later.next().is_some_and(Token::is_word))
                || joins(it) && it.text != "connected"
        });
        if is_rule {
            return Some(Senses::default());
        }
    }
    let is_of_blobs = last.is_some_and(|it| it.says(&["of", "de", "di", "von", "aus"]))
        && earlier.next().is_some_and(|it| it.means(Sense::Blob))
        && !next.is_some_and(|it| it.means(Sense::Measure));
    let is_named = last.is_some_and(|it| it.says(&["value", "digit", "colour", "color", "no"]));
    let is_plural = next.is_some_and(|it| !it.spaced && (it.says(&["s"]) || it.is("-")));
    match digit.text {
        _ if !is_of_blobs && !is_named && !is_plural => None,
        "0" => Some(Sense::Background.into()),
        "1" if is_of_blobs => Some(Sense::Filler.into()),
        "1" => Some(if next.is_some_and(|it| it.is_word()) { Sense::Measure } else { Sense::Filler }.into()),
        _ => (is_of_blobs && digit.is_numeric()).then(Senses::default),
    }
}

/// How many tokens make up a size (`3 x 4`), a position, the arguments of a call, or a row of numbers.
fn list_length(before: &[Token], rest: &[Token]) -> Option<usize> {
    let numbers = |tokens: &[Token]| tokens.iter().take_while(|it| it.is_numeric() || it.is(",;|")).count();
    match rest {
        [one, by, other, ..]
            if one.is_numeric() && (by.says(&["x", "by"]) || by.is("×*")) && other.is_numeric() =>
        {
            Some(3).filter(|_| one.text != "0")
        }
        [open, inside @ ..] if open.is("([{") => {
            let length = numbers(inside);
            let is_attached =
                !open.spaced && before.last().is_some_and(|last| last.is_word() || last.is("]"));
            (inside.get(length)?.is(")]}") && length > usize::from(!is_attached)).then_some(length + 2)
        }
        [first, ..] if first.is_numeric() => {
            let length = numbers(rest);
            (rest[..length].iter().filter(|it| it.is_numeric()).count() > 3).then_some(length)
        }
        _ => None,
    }
}

/// The words that lead up to a number, in order.
fn label<'a>(mut before: &[LinePart<'a>]) -> Vec<Token<'a>> {
    let mut words: Vec<Token> = Vec::new();
    let is_labelled = matches!(before.last(), Some(LinePart::Is));
    // Past a remark in brackets: `Blobs (4-connected): 3`.
    let mut stops = if matches!(before, [.., LinePart::Stop, LinePart::Is]) { 2 } else { 0 };
    before = &before[..before.len() - usize::from(is_labelled)];
    while let [rest @ .., last] = before {
        match last {
            LinePart::Word(word) if words.len() < 12 => words.push(*word),
            LinePart::Stop if stops > 0 => stops -= 1,
            // In `17 cells 3 blobs`, `cells` belongs to the 17.
            LinePart::Value(..) if words.len() > 1 || (!is_labelled && !words.is_empty()) => {
                words.pop();
                break;
            }
            _ => break,
        }
        before = rest;
    }
    words.reverse();
    words
}

/// The words that follow a number. In `Blobs: 3 Largest: 5` those after the 3 belong to the 5.
fn unit<'a>(before: &[LinePart], after: &[LinePart<'a>]) -> Vec<Token<'a>> {
    let words: Vec<Token> = after.iter().map_while(LinePart::word).take(12).collect();
    let labels_the_next =
        matches!((before.last(), after.get(words.len())), (Some(LinePart::Is), Some(LinePart::Is)));
    if labels_the_next { Vec::new() } else { words }
}

/// `label` is the words before a number, and `unit` those after it. The first rule that fits decides.
fn rank(label: &[Token], unit: &[Token], before: &[LinePart]) -> Rank {
    let (in_label, in_unit) = (senses_of(label), senses_of(unit));
    let is_taken_back = in_label.has(Sense::Draft) || label.last().is_some_and(|word| word.says(&["not"]));
    if is_about_one_blob(before) || (in_label | in_unit).has(Sense::Background) || is_taken_back {
        return Rank::Aside;
    }
    let unless_qualified = |rank| if is_plain(label) && is_plain(unit) { rank } else { Rank::Qualified };
    // `3 blobs`.
    if head_noun(&unit[..unit.len().min(3)]).is_some_and(|noun| noun.means(Sense::Blob)) {
        return unless_qualified(if in_label.has(Sense::Answer) { Rank::Answer } else { Rank::Named });
    }
    // `17 cells`, `Blob size: 5` and `Largest blob: 5`.
    let has_other_unit = unit.iter().take_while(|it| !it.means(Sense::Filler)).take(2).any(is_other_quantity);
    let has_other_label = label.windows(2).any(|two| two[0].means(Sense::Blob) && is_other_quantity(&two[1]))
        || head_noun(label).is_some_and(|noun| !noun.means(Sense::Blob));
    if has_other_unit || has_other_label {
        Rank::Aside
    } else if in_label.has(Sense::Answer) {
        if is_plain(label) { Rank::Answer } else { Rank::Qualified }
    } else if in_label.has(Sense::Blob) {
        unless_qualified(Rank::Named)
    } else if (in_label | in_unit).has(Sense::Tally) {
        unless_qualified(Rank::Counted)
    } else {
        Rank::Possible
    }
}

/// The 2 of `Blob 2`, and the size after it in `Blob 2: 5`.
fn is_about_one_blob(before: &[LinePart]) -> bool {
    match before {
        [.., LinePart::Word(word)] | [.., LinePart::Word(word), LinePart::Value(..), LinePart::Is] => {
            word.means(Sense::Blob) && word.text.is_ascii() && !word.text.ends_with(['s', 'S'])
        }
        _ => false,
    }
}

/// The first word that says what is counted.
fn head_noun<'t, 'a>(words: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let at = words.iter().position(|word| is_other_quantity(word) || word.means(Sense::Blob))?;
    // Every blob is filled, so `filled regions` are the blobs.
    let after_filled =
        words.get(at + 1).filter(|next| words[at].says(&["filled"]) && next.means(Sense::Blob));
    Some(after_filled.unwrap_or(&words[at]))
}

fn is_other_quantity(word: &Token) -> bool {
    word.means(Sense::Measure | Sense::Incidental)
}

/// Whether no word narrows what is counted, as `on the border` does.
fn is_plain(words: &[Token]) -> bool {
    words.iter().all(|word| word.means(Sense::Blob | Sense::Tally | Sense::Answer | Sense::Filler))
}
