//! Reading a sequence of directions: words, letters or arrows, perhaps with counts.
//!
//! `1. right x2`, `2. down x1` is right, right, down. `RRD` is the same, and so is `EES`. The alphabet is the
//! one that spells the most of an output.

use super::{Sequence, is_of_the_search, wording};
use crate::reading::lexicon::{Sense, Senses};
use crate::reading::token::{Token, TokenKind, senses_of};
use crate::reading::transcript::Line;

/// A change of row and of column.
pub type Step = [isize; 2];

const SIDES: [Step; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Words,
    Arrows,
    /// For right, down, left and up.
    Letters(&'static str),
}

/// After the English ones come German, Dutch, French, Spanish, Italian and Portuguese, and a game's keys.
pub fn alphabets() -> impl DoubleEndedIterator<Item = Alphabet> {
    let letters = "RDLU ESWN >V<^ RULO OSWN OZWN DBGH ESON DBEC LSON DSAW".split(' ');
    [Alphabet::Words, Alphabet::Arrows].into_iter().chain(letters.map(Alphabet::Letters))
}

/// The direction that a word names.
pub(super) fn step(word: &Token) -> Option<Step> {
    let side = [Sense::Right, Sense::Down, Sense::Left, Sense::Up].iter().position(|&side| word.means(side));
    side.map(|side| SIDES[side])
}

struct PrintedStep {
    step: Step,
    /// The number just before it and the one just after, each with whether it touches the move.
    counts: [Option<(usize, bool)>; 2],
    line: usize,
}

/// Moves that were printed as one list.
struct List {
    moves: Vec<PrintedStep>,
    wording: u64,
    /// Of its first line and of any heading.
    senses: Senses,
    is_trace: bool,
}

impl List {
    /// A list of one or two moves may be a chance remark. `longest` is the most moves in any list.
    fn may_be_the_path(&self, longest: usize) -> bool {
        let length = self.moves.len();
        let is_announced = self.wording == 0 || self.senses.has(Sense::Path);
        let has_counts = self.moves.iter().any(|it| it.counts != [None; 2]);
        length > 2 || (is_announced && length == longest.max(2)) || (has_counts && length == longest)
    }

    /// Each step with its line, and as many times as its count says.
    fn written_out(&self) -> Vec<(Step, usize)> {
        let sides = [0, 1].into_iter().filter(|&side| self.evidence_of_counts(side) * 4 >= self.moves.len());
        let side = sides.max_by_key(|&side| self.evidence_of_counts(side));
        let mut items = Vec::new();
        for one in &self.moves {
            let times = side.and_then(|side| one.counts[side]).map_or(1, |(times, _)| times.min(1000));
            items.extend(std::iter::repeat_n((one.step, one.line), times).take(1_000_000 - items.len()));
        }
        items
    }

    /// How much suggests that the numbers before the moves (side 0) or after them (side 1) repeat them.
    fn evidence_of_counts(&self, side: usize) -> usize {
        let (numbers, touch): (Vec<usize>, Vec<bool>) =
            self.moves.iter().filter_map(|it| it.counts[side]).unzip();
        // As in `RRD (3 moves)`.
        let is_total = numbers == [self.moves.len()];
        let is_numbering = numbers.len() > 2 && numbers.windows(2).all(|two| two[1] == two[0] + 1);
        if is_total || is_numbering {
            return 0;
        }
        numbers.len() + touch.into_iter().filter(|&touches| touches).count()
    }
}

impl Alphabet {
    /// The last list of directions. A remark such as `All right!` is none, unless it is all that there is.
    pub fn read(self, lines: &[&Line]) -> Option<Sequence<Step>> {
        if self.is_in_cell_names(lines) {
            return None;
        }
        let mut lists = self.lists(lines);
        let longest = lists.iter().map(|list| list.moves.len()).max()?;
        lists.retain(|list| list.may_be_the_path(longest));
        let list = lists.iter().rfind(|list| !list.is_trace).or(lists.last())?;
        let items = list.written_out();
        (!items.is_empty()).then_some(Sequence { items, is_trace: list.is_trace, has_loose_end: false })
    }

    /// The letters of `B3 C3 D3` are not directions, although some are in the alphabet. Those of `R3 D2` are.
    fn is_in_cell_names(self, lines: &[&Line]) -> bool {
        let Self::Letters(letters) = self else { return false };
        let may_have_counts = matches!(letters, "RDLU" | "ESWN");
        lines.iter().flat_map(|line| line.tokens.windows(2)).any(|two| {
            let (letter, number) = (&two[0], &two[1]);
            let is_numbered =
                letter.is_letter() && number.is_numeric() && !number.spaced && !letter.says(&["x", "v"]);
            is_numbered && (!may_have_counts || self.steps(letter).is_empty())
        })
    }

    /// The directions that some tokens spell, if they hold nothing else but separators.
    pub fn spell(self, tokens: &[Token]) -> Option<Vec<Step>> {
        let each = tokens.iter().filter(|token| !token.is(",")).map(|token| Some(self.steps(token)));
        each.map(|steps| steps.filter(|steps| !steps.is_empty()))
            .collect::<Option<Vec<_>>>()
            .map(|it| it.concat())
    }

    fn lists(self, lines: &[&Line]) -> Vec<List> {
        let mut lists: Vec<List> = Vec::new();
        let (mut heading, mut is_apart) = (Senses::default(), true);
        for line in lines.iter().filter(|line| !line.tokens.is_empty()) {
            let (moves, senses) = (self.moves(line), senses_of(&line.tokens));
            let words = wording(
                line.tokens.iter().filter(|it| self.steps(it).is_empty() && it.spelled_number().is_none()),
            );
            let open = lists.last_mut().filter(|_| !is_apart);
            match open {
                Some(list) if senses.has(Sense::Retreat) && words != 0 && moves.len() <= 1 => {
                    list.moves.pop();
                    list.is_trace = true;
                }
                Some(_) if senses.has(Sense::Refusal) && moves.len() <= 1 => {}
                _ if moves.is_empty() => (heading, is_apart) = (senses, true),
                // A whole path on a line is not the rest of the one above it, but a wrapped line is.
                Some(list) if goes_on(list, &moves, words, line) => {
                    list.moves.extend(moves);
                    list.wording = words;
                }
                _ => {
                    let senses = if words == 0 && is_apart { heading } else { senses };
                    lists.push(List { moves, wording: words, senses, is_trace: is_of_the_search(senses) });
                    is_apart = false;
                }
            }
        }
        lists
    }

    fn moves(self, line: &Line) -> Vec<PrintedStep> {
        let tokens = &line.tokens;
        let mut found: Vec<usize> = (0..tokens.len()).filter(|&at| self.is_move(tokens, at)).collect();
        // What comes before a colon is a heading, such as `Moves (U/D/L/R):`, if moves or nothing follow.
        let heads = |&at: &usize| {
            tokens[at].is(":") && (at + 1 == tokens.len() || found.last().is_some_and(|&last| at < last))
        };
        if let Some(colon) = (0..tokens.len()).find(heads) {
            found.retain(|&at| at > colon);
        }
        if self.are_alternatives(found.iter().map(|&at| &tokens[at])) {
            found.drain(..found.len() - 1);
        }
        let mut moves = Vec::new();
        for at in found {
            let steps = self.steps(&tokens[at]);
            let counts = [count_before(&tokens[..at], &tokens[at]), count_after(&tokens[at + 1..])];
            for (nth, &step) in steps.iter().enumerate() {
                let counts = [counts[0].filter(|_| nth == 0), counts[1].filter(|_| nth + 1 == steps.len())];
                moves.push(PrintedStep { step, counts, line: line.number });
            }
        }
        moves
    }

    /// Whether these are several whole paths, as `DDRR DRDR` are: all differ, and all lead to one place.
    fn are_alternatives<'t>(self, words: impl Iterator<Item = &'t Token<'t>>) -> bool {
        let paths: Vec<Vec<Step>> = words.map(|word| self.steps(word)).collect();
        let end = |path: &Vec<Step>| [0, 1].map(|axis| path.iter().map(|step| step[axis]).sum::<isize>());
        paths.len() > 1 && paths.windows(2).all(|two| two[0] != two[1] && end(&two[0]) == end(&two[1]))
    }

    /// The moves that a token spells, if it spells nothing else.
    fn steps(self, token: &Token) -> Vec<Step> {
        const ARROWS: [&str; 4] = ["→⇒➡►▶⮕👉", "↓⇓⬇▼👇", "←⇐⬅◄◀👈", "↑⇑⬆▲👆"];
        match (self, token.kind) {
            (Self::Words, TokenKind::Word) => {
                run_together(token.text).unwrap_or_else(|| Vec::from_iter(step(token)))
            }
            (Self::Arrows, TokenKind::Mark(mark)) if !mark.is_ascii() => {
                Vec::from_iter(ARROWS.iter().position(|arrows| arrows.contains(mark)).map(|side| SIDES[side]))
            }
            (Self::Letters(letters), TokenKind::Word | TokenKind::Mark(_)) => {
                let step = |c: char| letters.find(c.to_ascii_uppercase()).map(|side| SIDES[side]);
                let text =
                    token.text.strip_prefix('S').and_then(|it| it.strip_suffix('F')).unwrap_or(token.text);
                let is_a_word = text.len() > 1
                    && text.contains(char::is_lowercase)
                    && (text.contains(char::is_uppercase) || !token.senses.is_empty());
                text.chars().map(step).collect::<Option<_>>().filter(|_| !is_a_word).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn is_move(self, line: &[Token], at: usize) -> bool {
        let (before, token, after) = (&line[..at], &line[at], &line[at + 1..]);
        match (before, after) {
            _ if self.steps(token).is_empty() => false,
            // A key or a tally: `R = right`, `Right: 4`.
            (_, [is, ..]) if is.is("=") || (is.is(":") && self == Self::Words) => false,
            ([.., letter, is], _) if is.is("=") && letter.is_letter() => false,
            ([.., word], _) if token.says(&["right"]) && word.says(&["all", "are", "is", "re", "s"]) => false,
            // The head of `->`, the start's own letter, `3 steps left` and `step(s)`.
            ([.., dash], _) if token.is(">") && dash.is("-=") => false,
            ([.., word], _) if token.text == "S" && word.says(&["from", "at", "start", "de", "von"]) => false,
            (_, [.., f]) if token.text == "S" && f.text == "F" => before.iter().any(|it| it.text == "S"),
            (_, [to, f, ..]) if token.text == "S" && to.says(&["to"]) && f.says(&["f"]) => false,
            ([.., open, _, unit], [close, ..]) if open.is("(") && close.is(")") => !unit.means(Sense::Extent),
            ([.., word, mark], _) if token.text == "s" => !(word.is_word() && mark.is("('") && !mark.spaced),
            _ => true,
        }
    }
}

fn goes_on(list: &List, moves: &[PrintedStep], words: u64, line: &Line) -> bool {
    let on_last_line = list.moves.iter().rev().take_while(|it| it.line + 1 >= line.number).count();
    let is_packed = line.tokens.len() == 1 && moves.len() > 1;
    let is_headed = senses_of(&line.tokens).has(Sense::Path | Sense::Search) && moves.len() > 1;
    let is_one_by_one =
        moves.len() == 1 && (list.moves.len() == 1 || words == list.wording) && on_last_line <= 1;
    is_one_by_one
        || (!is_packed && !is_headed && moves.len() <= on_last_line && (words == 0 || words == list.wording))
}

/// The moves of `rightrightdown`.
fn run_together(mut word: &str) -> Option<Vec<Step>> {
    const NAMES: [&str; 8] = ["right", "down", "left", "up", "east", "south", "west", "north"];
    let mut steps = Vec::new();
    while !word.is_empty() {
        let starts = |name: &&str| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let name = NAMES.iter().position(starts)?;
        steps.push(SIDES[name % 4]);
        word = &word[NAMES[name].len()..];
    }
    // Two words alone may be one diagonal step.
    match steps[..] {
        [[down, 0], [0, right]] => Some(vec![[down, right]]),
        _ => Some(steps),
    }
}

fn count(token: &Token) -> Option<usize> {
    let spelled = || token.spelled_number().or(token.says(&["twice"]).then_some(2));
    token.number().or_else(spelled).and_then(|count| usize::try_from(count).ok())
}

/// The 3 of `3R` or `3 steps to the right`, but not of `3. right` or `Step 3 right`.
fn count_before(before: &[Token], direction: &Token) -> Option<(usize, bool)> {
    let is_filler = |it: &&Token| {
        it.is("×*") || it.says(&["x", "to", "the", "step", "cell", "times"]) || it.means(Sense::Extent)
    };
    let skipped = before.iter().rev().take(4).take_while(is_filler).count();
    let (number, earlier) = before[..before.len() - skipped].split_last()?;
    let is_numbering = earlier.last().is_some_and(|it| it.says(&["step"]));
    Some((count(number).filter(|_| !is_numbering)?, !direction.spaced))
}

/// The 3 of `R3`, `right x3`, `right (3)` or `right for 3 cells`, but not of `right (3, 4)`.
fn count_after(after: &[Token]) -> Option<(usize, bool)> {
    let is_filler = |token: &&Token| token.is("×*(,'") || token.says(&["x", "for", "by"]);
    let (number, rest) = after[after.iter().take(2).take_while(is_filler).count()..].split_first()?;
    let is_other = rest.iter().take(2).find(|it| !it.is(",") && !it.means(Sense::Extent)).is_some_and(|it| {
        it.is_numeric() || (it.says(&["left"]) && rest[0].is_word() && rest[0].text != it.text)
    });
    Some((count(number).filter(|_| !is_other)?, !number.spaced))
}
