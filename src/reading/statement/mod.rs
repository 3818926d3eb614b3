//! Reading "there is none", or a bare yes or no, from a whole output.
//!
//! What a program also prints along with its answers cannot mean that there is none. So where one output is
//! `No-frills solver`, a path and `Bye`, and another is `No-frills solver`, `Drat!` and `Bye`, only `Drat!`
//! is read. It is in no list of words, so it is `Unknown` until the instructor settles it.

mod meaning;

use std::collections::{HashMap, HashSet};

pub(super) use self::meaning::clauses;
use self::meaning::{Says, Statement, without_prompts};
use super::lexicon::Sense;
use super::token::senses_of;
use super::transcript::{FEWEST_OUTPUTS, Line, Transcript, template};
use super::wordings::Wordings;
use crate::model::Meaning;
use crate::text::{clip, visible};

/// A line of output that bears on the verdict.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Quote {
    pub line: usize,
    /// Safe to show, and without any long run of prompts before them.
    pub words: String,
    /// What the instructor would settle it by.
    pub wording: String,
    pub is_settled: bool,
    /// It may be left over from a call, as `None` may.
    pub is_weak: bool,
}

/// What an output finally says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Said {
    Yes(Quote),
    No(Quote),
    Error(Quote),
    Unknown(Quote),
    Nothing,
}

/// A wording, and what it said: `found = 0` and `found = 1` differ.
type Key = (String, Says);

struct Spoken<'t> {
    line: &'t Line<'t>,
    statement: Statement,
    key: Key,
    is_settled: bool,
}

#[derive(Debug, Clone, Default)]
pub struct StatementReader {
    settled: Wordings,
    /// What the program prints along with answers, and the most times that one output has it.
    usual: HashMap<Key, usize>,
    /// What it prints in every case.
    constant: HashSet<Key>,
    /// Its only way to say no is one that it also prints before its answers.
    always_denies: bool,
}

impl StatementReader {
    /// Each output comes with whether it holds an answer.
    pub fn settle(outputs: &[(&Transcript, bool)], settled: &Wordings) -> Self {
        let mut reader = Self { settled: settled.clone(), ..Self::default() };
        let mut constant: Option<HashSet<Key>> = None;
        for (output, has_answer) in outputs {
            let mut counts: HashMap<Key, usize> = HashMap::new();
            for spoken in reader.statements(output) {
                *counts.entry(spoken.key).or_default() += 1;
            }
            constant
                .get_or_insert_with(|| counts.keys().cloned().collect())
                .retain(|it| counts.contains_key(it));
            for (key, times) in counts.into_iter().filter(|_| *has_answer) {
                let most = reader.usual.entry(key).or_default();
                *most = times.max(*most);
            }
        }
        reader.constant = constant.filter(|_| outputs.len() >= FEWEST_OUTPUTS).unwrap_or_default();

        let mut unanswered = outputs.iter().filter(|(_, has_answer)| !has_answer).peekable();
        reader.always_denies = unanswered.peek().is_some()
            && unanswered.all(|(output, _)| matches!(reader.read(output), Said::Nothing));
        reader
    }

    /// What an output says that holds no answer, or of which only a yes or a no is asked.
    pub fn read(&self, output: &Transcript) -> Said {
        let all = self.statements(output);
        // A trace may say "no path from here" at each dead end, and last of all at the start.
        let closes_a_trace = |it: &Spoken| it.statement.says == Says::No && self.usual[&it.key] > 1;
        let is_news = |(at, it): &(usize, &Spoken)| {
            !self.usual.contains_key(&it.key)
                || self.is_standing_no(it)
                || (at + 1 == all.len() && closes_a_trace(it))
        };
        let news: Vec<&Spoken> = all.iter().enumerate().filter(is_news).map(|(_, it)| it).collect();
        let last = |says: &[Says], may_be_weak: bool| {
            let fits =
                |it: &&Spoken| says.contains(&it.statement.says) && (may_be_weak || !it.statement.is_weak);
            let varying = news.iter().copied().rfind(|it| fits(it) && !self.constant.contains(&it.key));
            varying.or_else(|| news.iter().copied().rfind(fits))
        };
        let varies = |it: &&Spoken| !self.constant.contains(&it.key);
        let [firm, any] = [false, true].map(|may_be_weak| last(&[Says::Yes, Says::No], may_be_weak));
        let verdict = firm.filter(varies).or(any.filter(varies)).or(firm).or(any);
        let error = news.iter().copied().rfind(|it| it.statement.says == Says::Error);

        match (verdict, error) {
            (Some(said), Some(error)) if !said.statement.is_weak => {
                if error.line.number > said.line.number {
                    Said::Unknown(error.quote())
                } else {
                    said.said()
                }
            }
            (_, Some(error)) => Said::Error(error.quote()),
            (Some(said), None) => {
                let denial = last(&[Says::No], false).filter(varies);
                let claims = all.iter().any(|it| it.statement == Statement::plain(Says::Yes));
                let is_contradicted = match said.statement.says {
                    Says::Yes => denial.is_some(),
                    _ => said.statement.is_weak && claims,
                };
                if is_contradicted { Said::Unknown(said.quote()) } else { said.said() }
            }
            (None, None) => self.unknown(&news, all.last()).map_or(Said::Nothing, Said::Unknown),
        }
    }

    fn unknown(&self, news: &[&Spoken], closing: Option<&Spoken>) -> Option<Quote> {
        // What looks like a prompt is not one if the program prints it only when it has no answer.
        let may_speak = |it: &&&Spoken| it.statement.says == Says::Unknown || !self.usual.is_empty();
        let unknown = news.iter().filter(may_speak).rfind(|it| !self.constant.contains(&it.key));
        // A program that lists every solution may close an empty list as any other: `No more solutions`.
        let closes_a_list = |it: &&Spoken| {
            let senses = senses_of(&it.line.tokens);
            it.statement.says == Says::Unknown && senses.has(Sense::Negation) && senses.has(Sense::Subject)
        };
        unknown.copied().or(closing.filter(closes_a_list)).map(Spoken::quote)
    }

    /// Whether an output takes back the answer that ends on `line`: a plain `No`, or an `Unknown` that may.
    pub fn retraction(&self, output: &Transcript, line: usize) -> Said {
        let mut said = Said::Nothing;
        let all = self.statements(output);
        // A trace may go on after the answer, in the words that it had before.
        let is_new = |it: &Spoken| !all.iter().any(|other| other.line.number < line && other.key == it.key);
        for it in &all {
            let Statement { says, is_weak, is_plain } = it.statement;
            let is_after = it.line.number > line;
            let mut values = it.line.tokens.iter().filter(|token| token.is_word() || token.is_numeric());
            let is_at_its_end = it.line.number == line
                && values.next_back().is_some_and(|last| last.is_word() && !last.is_letter());
            let senses = senses_of(&it.line.tokens);
            let reports_failure = senses.has(Sense::Failure) && !senses.has(Sense::Negation | Sense::Beside);
            match says {
                Says::No if self.is_standing_no(it) => return it.said(),
                Says::No if !is_weak && is_plain && (is_after || is_at_its_end) => said = it.said(),
                Says::No
                    if (!is_weak || (senses.has(Sense::Negation) && is_new(it)))
                        && is_after
                        && said == Said::Nothing =>
                {
                    said = Said::Unknown(it.quote())
                }
                Says::Unknown
                    if is_after && reports_failure && !is_weak && said == Said::Nothing && is_new(it) =>
                {
                    said = Said::Unknown(it.quote())
                }
                Says::Error if is_after && said == Said::Nothing => said = Said::Unknown(it.quote()),
                _ => {}
            }
        }
        said
    }

    fn is_standing_no(&self, it: &Spoken) -> bool {
        self.always_denies && it.statement == Statement::plain(Says::No) && self.constant.contains(&it.key)
    }

    /// Those of the first and the last lines. Between them there can only be a trace.
    fn statements<'t>(&self, output: &'t Transcript) -> Vec<Spoken<'t>> {
        const MOST_LINES: usize = 300;
        let lines = &output.lines;
        let is_lone_number = |at: usize| {
            lines.get(at).is_some_and(|line| matches!(&line.tokens[..], [it] | [it, _] if it.is_numeric()))
        };
        let mut all = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            let is_in_a_column =
                is_lone_number(at) && [at.wrapping_sub(1), at + 1].into_iter().any(is_lone_number);
            if is_in_a_column || (at >= MOST_LINES && at + MOST_LINES < lines.len()) {
                continue;
            }
            let Some(by_words) = meaning::of_line(&line.tokens) else { continue };
            let wording = template(without_prompts(&line.tokens));
            let statement = match self.settled.get(&wording) {
                Some(Meaning::Answer) => Statement::plain(Says::Yes),
                Some(Meaning::None) => Statement::plain(Says::No),
                Some(Meaning::Other) => continue,
                None => by_words,
            };
            let is_settled = self.settled.get(&wording).is_some();
            all.push(Spoken { line, statement, key: (wording, statement.says), is_settled });
        }
        all
    }
}

impl Spoken<'_> {
    fn quote(&self) -> Quote {
        const LONGEST: usize = 60;
        let mut words = self.line.text.trim();
        if let Some((prompts, said)) = words.rsplit_once([':', '?', '>'])
            && prompts.len() > LONGEST / 2
            && said.contains(char::is_alphabetic)
        {
            words = said.trim_start();
        }
        Quote {
            line: self.line.number,
            words: visible(&clip(words, LONGEST)),
            wording: self.key.0.clone(),
            is_settled: self.is_settled,
            is_weak: self.statement.is_weak,
        }
    }

    fn said(&self) -> Said {
        if self.statement.says == Says::Yes { Said::Yes(self.quote()) } else { Said::No(self.quote()) }
    }
}
