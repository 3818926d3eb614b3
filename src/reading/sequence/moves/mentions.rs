//! Every place in an output where two names could be the ends of a move, with the words that go with them.
//!
//! In `Disks? Move disk 2 from A to C`, the names are `A` and `C`. The *lead* is all that comes before `A`,
//! its *clause* is the part after the prompt, and the *glue* is `to`. Mentions with the same clause and glue
//! come from one print statement, which is how moves are told from titles and summaries.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::reading::lexicon::{Sense, Senses};
use crate::reading::sequence::hashed;
use crate::reading::token::{Token, TokenKind, Tokeniser, senses_of};

pub const ROLES: [Sense; 3] = [Sense::FirstPeg, Sense::SparePeg, Sense::LastPeg];

/// The tokens that are taken for names.
#[derive(Debug, Clone, Default)]
pub struct Names {
    pub spellings: HashSet<String>,
    /// Every number could be one, though only those in `spellings` are likely to be.
    pub are_numbers: bool,
    /// Of three bare numbers the first two are the move, and not the last two.
    pub come_first: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Mention<'a> {
    /// The source and the destination.
    pub ends: [&'a str; 2],
    pub line: usize,
    /// The words before the first name, and everything between the two, with the numbers masked.
    pub lead: u64,
    pub glue: u64,
    /// The part of `lead` after any prompt.
    pub clause: u64,
    /// Whether a preposition or an arrow shows which end is which.
    pub is_directed: bool,
    pub has_words_between: bool,
    /// What its words mean.
    pub senses: Senses,
    pub is_prompted: bool,
    /// It is about several disks, or is a call or an example.
    pub is_heading: bool,
    /// The number after a word for "disk", on its line or on the one above.
    pub disk: [Option<u32>; 2],
    /// The unlabelled numbers just before, between and just after the names.
    pub numbers: [Option<u32>; 3],
    /// The first of them may say how many disks move: `Move 1 disk`.
    pub may_be_amount: bool,
}

/// A name on a line, and what the words before it make of it: `From`, `To` or `Via`.
#[derive(Clone, Copy)]
struct Slot {
    at: usize,
    cue: Option<Sense>,
}

pub fn find<'a>(text: &'a str, names: &Names) -> Vec<Mention<'a>> {
    let mut found: Vec<Mention> = Vec::new();
    // A move may take two lines: the tokens of the first, and the place of its source.
    let mut begun: Option<(Vec<Token>, Slot, usize)> = None;
    let mut disk_above = None;
    let mut tokeniser = Tokeniser::default();
    // A long answer repeats a few lines many times, so each is read once.
    let mut known: HashMap<&str, Mention> = HashMap::new();
    for (number, text) in (1..).zip(text.lines()) {
        if let Some(same) = known.get(text).filter(|_| begun.is_none() && disk_above.is_none()) {
            found.push(Mention { line: number, ..*same });
            continue;
        }
        let tokens = unpacked(&tokeniser.cut(text));
        if tokens.is_empty() {
            continue;
        }
        let slots = names.slots(&tokens);
        let pairs = names.pairs(&tokens, &slots);
        let mut done = 0;
        for (nth, &pair) in pairs.iter().enumerate() {
            let end = pairs.get(nth + 1).map_or(tokens.len(), |next| next[0].at);
            found.push(mention(&tokens[..end], done, pair, number, disk_above.take()));
            done = pair[1].at + 1;
        }
        if let Some(&only) =
            found.last().filter(|it| pairs.len() == 1 && it.disk[1].is_none() && known.len() < 1000)
        {
            known.insert(text, only);
        }
        let cued = |cue: Sense| slots.iter().rfind(|slot| slot.cue == Some(cue) && pairs.is_empty()).copied();
        if let (Some((mut both, source, first)), Some(goal)) = (begun.take(), cued(Sense::To)) {
            let goal = Slot { at: goal.at + both.len(), ..goal };
            both.extend(&tokens);
            found.push(mention(&both, 0, [source, goal], first, disk_above.take()));
        } else if let Some(source) = cued(Sense::From) {
            begun = Some((tokens, source, number));
        } else if pairs.is_empty() {
            let words = tokens.iter().filter(|token| token.is_word()).count();
            let opens_a_move = words == 1 || tokens[0].means(Sense::Verb);
            disk_above = (0..tokens.len()).find_map(|at| labelled_disk(&tokens, at)).filter(|_| opens_a_move);
        }
    }
    found
}

/// A line's tokens, with `AC` and `AtoC` taken apart and without the `nd` of `2nd`.
pub fn unpacked<'a>(line: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(line.len());
    for token in line {
        let part = |text: &'a str, senses: Senses| Token { text, senses, ..*token };
        match token.text.as_bytes() {
            [b'A'..=b'Z', b't', b'o'] => {
                tokens.extend([part(&token.text[..1], Senses::default()), part("to", Sense::To.into())]);
            }
            [b'A'..=b'C', b'A'..=b'C']
            | [b'S' | b'A' | b'D', b'S' | b'A' | b'D']
            | [b'X'..=b'Z', b'X'..=b'Z'] => {
                tokens.extend([0, 1].map(|at| part(&token.text[at..=at], Senses::default())));
            }
            b"st" | b"nd" | b"rd" | b"th" if !token.spaced => {}
            _ => tokens.push(*token),
        }
    }
    tokens
}

/// A name as it is compared: `2.0` is `2`.
pub fn spelling<'a>(token: &Token<'a>) -> &'a str {
    if token.number().is_some() { token.text.split('.').next().unwrap_or_default() } else { token.text }
}

impl Names {
    fn has(&self, token: &Token) -> bool {
        (self.are_numbers && token.number().is_some()) || self.spellings.contains(token.text)
    }

    fn slots(&self, line: &[Token]) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        // The numbers of `Enter n (1 to 20):` are no pegs.
        let is_prompt = self.are_numbers && line[0].means(Sense::Prompt);
        let mut done = line.iter().position(|token| is_prompt && token.is(":?")).unwrap_or(0);
        for (at, token) in line.iter().enumerate().skip(done).filter(|(_, token)| self.has(token)) {
            // Between two names, `a` is the Spanish for "to".
            let is_between = at > 0 && done == at && line.get(at + 1).is_some_and(|next| self.has(next));
            if token.text == "a" && (is_between || line.get(at + 1).is_some_and(|it| it.means(Sense::Disk))) {
                continue;
            }
            slots.push(Slot { at, cue: cue(&line[done.max(at.saturating_sub(12))..at]) });
            done = at + 1;
        }
        // In `disk 1 to 3` the 1 is a peg, but not in `disk 1 to 3 from 2`.
        let has_source = slots.iter().any(|slot| slot.cue == Some(Sense::From));
        let is_disk = |slot: &Slot| slot.cue != Some(Sense::From) && labelled_disk(line, slot.at).is_some();
        slots.retain(|slot| slot.cue != Some(Sense::Via) && !(has_source && is_disk(slot)));
        slots
    }

    /// Names that a preposition or an arrow joins or, on a line with none such, names that come in twos.
    fn pairs(&self, line: &[Token], slots: &[Slot]) -> Vec<[Slot; 2]> {
        let mut pairs: Vec<[Slot; 2]> = Vec::new();
        let mut rest = slots;
        while let [one, other, after @ ..] = rest {
            let next_is_goal = after.first().is_some_and(|next| next.cue == Some(Sense::To));
            let is_joined = match (one.cue, other.cue) {
                (Some(Sense::From), Some(Sense::From)) => false,
                (_, Some(Sense::From)) => !next_is_goal,
                (_, Some(_)) => {
                    !(next_is_goal && one.cue.is_none() && line[one.at + 1].is_word() && self.are_numbers)
                }
                (first, None) => first == Some(Sense::From) && !next_is_goal,
            };
            pairs.extend(is_joined.then_some([*one, *other]));
            rest = &rest[1 + usize::from(is_joined)..];
        }
        if !pairs.is_empty() {
            return pairs;
        }
        let is_one_item = |one: &Slot, next: &Slot| !line[one.at..next.at].iter().any(|it| it.is(")]};"));
        for item in slots.chunk_by(is_one_item) {
            let item = match item.len() {
                3 | 4 if self.are_numbers && self.come_first => &item[..2],
                length @ (3 | 4) if self.are_numbers => &item[length - 2..],
                _ => item,
            };
            pairs.extend(item.chunks(2).filter(|_| item.len() % 2 == 0).map(|two| [two[0], two[1]]));
        }
        pairs
    }
}

/// What the last preposition or arrow makes of the name that follows. Failing those, `src=` will do.
fn cue(words: &[Token]) -> Option<Sense> {
    let plain = (0..words.len()).rev().find_map(|at| match words[at].kind {
        TokenKind::Mark('←' | '⇐' | '⟵' | '⟸' | '⬅' | '◀' | '◄' | '⇦') => Some(Sense::From),
        TokenKind::Mark('<') if words.get(at + 1).is_some_and(|next| next.is("-=─—")) => {
            Some(Sense::From)
        }
        TokenKind::Mark(
            '>' | '»' | '→' | '↦' | '⇒' | '⇢' | '⇨' | '⇾' | '▶' | '►' | '⟶' | '⟹' | '⮕' | '➔'..='➾' | '👉',
        ) => Some(Sense::To),
        _ if at > 0 && words[at - 1].says(&["was", "previously"]) && words[at].means(Sense::To) => {
            Some(Sense::From)
        }
        _ => [Sense::From, Sense::To, Sense::Via].into_iter().find(|&sense| words[at].means(sense)),
    });
    let label = words.iter().rfind(|token| !token.is(":='\""));
    let role = ROLES.iter().position(|&role| label.is_some_and(|label| label.means(role)));
    plain.or(role.map(|role| [Sense::From, Sense::Via, Sense::To][role]))
}

/// The number at `at`, if a word for "disk" stands before it.
fn labelled_disk(line: &[Token], at: usize) -> Option<u32> {
    let number = line[at].number()?.unsigned_abs().min(u32::MAX.into()) as u32;
    let joins = |token: &&Token| token.is("#:=-_.([<{'\"°№【") || token.means(Sense::Numbering);
    line[..at].iter().rev().take(5).find(|token| !joins(token))?.means(Sense::Disk).then_some(number)
}

/// `done` is where the line's previous mention ends, and `above` the disk that the line above names.
fn mention<'a>(
    line: &[Token<'a>],
    done: usize,
    [one, other]: [Slot; 2],
    number: usize,
    above: Option<u32>,
) -> Mention<'a> {
    let Range { start, end } = extent(line, done, [one, other]);
    let lead = &line[start..one.at];
    let glue = &line[one.at + 1..other.at];
    let clause = last_clause(lead);
    let prompt = &lead[..lead.len() - clause.len()];
    let senses = senses_of(clause) | senses_of(glue) | senses_of(prompt).without(Sense::Disk);

    let is_prompted = senses_of(lead).has(Sense::Prompt | Sense::Disks)
        || prompt.iter().any(|it| it.is("?") || it.means(Sense::Disk) || it.says(&["n"]));
    let counts_disks = clause.windows(2).any(|two| two[0].is_numeric() && two[1].means(Sense::Disks))
        || (line[one.at].is_numeric() && lead.last().is_some_and(|it| it.means(Sense::Disks)));
    let is_title = senses_of(lead).has(Sense::Heading) && !senses.has(Sense::Disk);
    let is_example = prompt.iter().any(|it| it.says(&["example"]));
    // Bare numbers after a label, as in `1: 3 2`, may be the disks on a peg. They get a wording of their own.
    let may_list_a_peg =
        other.cue.is_none() && line[one.at].is_numeric() && line[0].is_numeric() && line[1].is(":");

    let ends = if other.cue == Some(Sense::From) { [other, one] } else { [one, other] };
    let disk =
        (start..end).filter(|&at| at != one.at && at != other.at).find_map(|at| labelled_disk(line, at));
    Mention {
        ends: ends.map(|slot| spelling(&line[slot.at])),
        line: number,
        lead: masked(lead, false) ^ u64::from(may_list_a_peg),
        glue: masked(glue, true),
        clause: masked(clause, false),
        is_directed: one.cue == Some(Sense::From) || other.cue.is_some(),
        has_words_between: glue.iter().any(Token::is_word),
        senses,
        is_prompted,
        is_heading: counts_disks || is_title || is_example || is_in_a_call(line, one.at),
        disk: [disk, above],
        numbers: numbers_around(line, start, [one, other]),
        may_be_amount: lead
            .windows(2)
            .any(|two| two[0].is_numeric() && two[1].means(Sense::Disk | Sense::Disks)),
    }
}

/// The tokens that belong to a mention: its two names, what leads up to them, and a few that follow.
fn extent(line: &[Token], done: usize, [one, other]: [Slot; 2]) -> Range<usize> {
    // What follows one move of a list, up to its closing bracket, does not lead up to the next.
    let closing = line[done..one.at].iter().position(|token| token.is(")]};"));
    let start = match closing {
        Some(closing) if done > 0 => done + closing + 1,
        _ => done,
    };
    let tail = line[other.at + 1..].iter().take(8).take_while(|token| !token.is(";,)]")).count();
    start.max(one.at.saturating_sub(40))..other.at + 1 + tail
}

/// What follows the last prompt or label.
pub fn last_clause<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    tokens.rsplit(|token| token.is(":?>")).next().unwrap_or_default()
}

fn numbers_around(line: &[Token], start: usize, [one, other]: [Slot; 2]) -> [Option<u32>; 3] {
    let is_number = |&at: &usize| line[at].number().is_some();
    let before = (start..one.at).rfind(is_number);
    let between = (one.at + 1..other.at).find(is_number);
    let after = (other.at + 1..line.len()).find(|&at| !line[at].is("'\",|("));
    [before, between, after].map(|at| unlabelled_number(line, at?))
}

/// The number at `at`, unless it counts the steps, as in `Step 3` or `3/7`.
fn unlabelled_number(line: &[Token], at: usize) -> Option<u32> {
    let label = line[..at].iter().rev().take(3).find(|token| token.is_word() || token.is("/"));
    if label.is_some_and(|it| (it.means(Sense::Step) && line[at - 1].text != "|") || it.is("/")) {
        return None;
    }
    u32::try_from(line[at].number()?).ok()
}

/// Whether a name is an argument of a call with more of them than a move has: `hanoi(3, A, C, B)`.
fn is_in_a_call(line: &[Token], at: usize) -> bool {
    let Some(open) = (at.saturating_sub(20)..at).rfind(|&at| line[at].is("()")) else { return false };
    let commas = line[open..].iter().take(40).take_while(|it| !it.is(")")).filter(|it| it.is(",")).count();
    line[open].is("(") && open > 0 && line[open - 1].is_word() && !line[open].spaced && commas >= 3
}

/// Tells wordings apart by their words. Numbers and single letters vary within a wording. Between two names,
/// so do remarks such as `(spare)`, and the marks count too.
pub fn masked(tokens: &[Token], is_between: bool) -> u64 {
    let varies = |it: &Token| it.is_letter() || (is_between && it.means(ROLES[0] | ROLES[1] | ROLES[2]));
    hashed(tokens.iter().filter(|it| if it.is_word() { !varies(it) } else { is_between && !it.is_numeric() }))
}
