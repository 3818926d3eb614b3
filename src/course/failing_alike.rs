//! Notices a class that fails alike, which is more often the exercise's fault than the students'.
//!
//! Each record with a low mark, or none, counts towards every reason that fits it. Of 20 students, say that
//! 18 get 0 and would all be right under `puzzle.connectivity=8`. They share that setting and a named
//! mistake. Both reasons reach four fifths of the class, and the one that says most is reported.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::exercise::BrokenRule;
use crate::model::{Marks, Record, Run, Status, VerdictKind};
use crate::puzzle::MistakeKind;
use crate::text::{clip, count, quoted};

const FEWEST_STUDENTS: usize = 5;

/// From the one that says most.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// The answers would be right under this setting.
    Setting(String),
    Late,
    Mistake(String),
    /// The opening words of why a person must look.
    Review(String),
    /// The first verdict, where no mistake was named.
    Verdict(&'static str),
    /// The various signs of code that is run in a way that it was not written for.
    Misfit,
}

#[derive(Default)]
struct SharedFailure {
    low: usize,
    unmarked: usize,
    /// What the first of them was told.
    example: String,
    has_code: bool,
}

/// One exercise's records, counted by why they fail.
#[derive(Default)]
pub struct FailureTally {
    handed_in: usize,
    groups: BTreeMap<Reason, SharedFailure>,
}

/// What the instructor is told.
pub struct FailingAlike {
    /// Who fails, and why.
    pub summary: String,
    /// What would mend it. It leads up to `command`, if there is one.
    pub advice: String,
    pub command: Option<String>,
    /// Whether low marks are among them, and not only work that awaits one.
    pub has_low_marks: bool,
}

impl FailureTally {
    pub fn add(&mut self, record: &Record) {
        self.handed_in += usize::from(record.status != Status::Missing);
        for reason in reasons(record) {
            let group = self.groups.entry(reason).or_insert_with(|| SharedFailure {
                example: clip(&what_it_was_told(record), 200),
                has_code: record.language.is_some(),
                ..SharedFailure::default()
            });
            *(if record.is_judged() { &mut group.low } else { &mut group.unmarked }) += 1;
        }
    }

    pub fn finding(&self, run: &Run, exercise: &str) -> Option<FailingAlike> {
        let is_most = |students: usize| students >= FEWEST_STUDENTS && students * 5 >= self.handed_in * 4;
        let (reason, group) = self.groups.iter().find(|(_, group)| is_most(group.low + group.unmarked))?;
        let outcome = match (group.low, group.unmarked) {
            (_, 0) => "get under a fifth of the points",
            (0, _) => "need review",
            _ => "get under a fifth of the points, or need review,",
        };
        let example = group.example.trim_end_matches('.');
        let why = match reason {
            Reason::Setting(_) => "their answers fit another setting".to_owned(),
            Reason::Late => "their work counts as late".to_owned(),
            Reason::Mistake(name) => format!("the mistake {name}"),
            Reason::Review(_) => example.to_owned(),
            Reason::Verdict(verdict) => format!("the verdict {verdict} (for one of them, {example})"),
            Reason::Misfit => format!("their code gives no usable answer as it is run (for one, {example})"),
        };
        let students = format!("{} of {}", group.low + group.unmarked, count(self.handed_in, "student"));
        let (advice, command) = remedy(reason, group, run.builtins.get(exercise));
        Some(FailingAlike {
            summary: format!("In {exercise}, {students} {outcome} for one reason: {why}."),
            advice: advice.to_owned(),
            command,
            has_low_marks: group.low > 0,
        })
    }
}

impl FailingAlike {
    /// One for each exercise that its class fails alike.
    pub fn find(marks: &dyn Marks) -> Result<Vec<Self>> {
        let mut tallies: BTreeMap<String, FailureTally> = BTreeMap::new();
        for records in marks.students() {
            for record in records? {
                tallies.entry(record.exercise.clone()).or_default().add(&record);
            }
        }
        Ok(tallies.iter().filter_map(|(exercise, tally)| tally.finding(marks.run(), exercise)).collect())
    }
}

impl std::fmt::Display for FailingAlike {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.summary, self.advice)?;
        self.command.iter().try_for_each(|command| write!(f, "\n    {command}"))
    }
}

/// Empty unless the grader gave the record under a fifth of the points, or sent it to review.
fn reasons(record: &Record) -> Vec<Reason> {
    let is_entered = record.overridden.as_ref().is_some_and(|entered| entered.score.is_some());
    let is_low = match &record.marking {
        Some(marking) if marking.replaces_grader() => return Vec::new(),
        // The rubric's points must not hide cases that all fail.
        Some(marking) if is_low_share(marking.grader_score, marking.cases.max_score) => true,
        _ => is_low_share(record.score, record.max_score),
    };
    let is_low = is_low && !is_entered;
    if !is_low && (record.status != Status::NeedsReview || record.is_judged()) {
        return Vec::new();
    }
    let mut reasons = Vec::from_iter(record.allowed_by.clone().map(Reason::Setting));
    if !is_low {
        reasons.push(Reason::Review(opening_words(&what_it_was_told(record))));
        reasons.extend(record.language.map(|_| Reason::Misfit));
        return reasons;
    }

    let mut mistakes: Vec<&str> = record.mistakes.iter().map(String::as_str).collect();
    let failures: Vec<VerdictKind> =
        record.cases.iter().filter(|case| !case.verdict.passed()).map(|case| case.verdict.kind).collect();
    if failures.len() * 2 < record.cases.len() {
        reasons.extend(record.late.then_some(Reason::Late));
    } else {
        // Its cases have cost the marks, and not the rules on code.
        let rules = [BrokenRule::NotRecursive, BrokenRule::ForbiddenConstruct].map(BrokenRule::name);
        mistakes.retain(|name| !rules.contains(name));
    }
    reasons.extend(mistakes.iter().map(|&name| Reason::Mistake(name.to_owned())));
    let unexplained = failures.first().filter(|_| mistakes.is_empty());
    reasons.extend(unexplained.map(|kind| Reason::Verdict(kind.id())));
    let has_no_answer = matches!(unexplained, Some(VerdictKind::NoAnswer | VerdictKind::RuntimeError));
    let ignores_input = mistakes.contains(&MistakeKind::IgnoresInput.name());
    reasons.extend((has_no_answer || ignores_input).then_some(Reason::Misfit));
    reasons
}

fn is_low_share(score: Option<f64>, points: f64) -> bool {
    score.is_some_and(|score| score < points / 5.0)
}

fn what_it_was_told(record: &Record) -> String {
    let failed = record.cases.iter().find(|case| !case.verdict.passed());
    let said =
        record.reason.as_ref().filter(|_| !record.is_judged()).or(failed.map(|case| &case.verdict.message));
    said.map(|said| said.replace('\n', " ")).unwrap_or_default()
}

/// Leaves out the names of cases, files and most functions, in which the same reason differs.
fn opening_words(reason: &str) -> String {
    let plain = reason.split(' ').filter(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == ','));
    plain.take(5).collect::<Vec<_>>().join(" ")
}

/// `builtin` is the one that the exercise is or extends.
fn remedy(
    reason: &Reason,
    group: &SharedFailure,
    builtin: Option<&String>,
) -> (&'static str, Option<String>) {
    let set = |setting: &str| {
        ("If that is what your course asks for, grade again with", Some(format!("--set {}", quoted(setting))))
    };
    let is = |wanted: VerdictKind| *reason == Reason::Verdict(wanted.id());
    match reason {
        Reason::Setting(setting) => set(setting),
        Reason::Mistake(name) if name == BrokenRule::NotRecursive.name() => set("code.recursion=optional"),
        Reason::Mistake(name) if name == BrokenRule::ForbiddenConstruct.name() => set("code.forbid=[]"),
        Reason::Late => ("Check the date and the time zone under [deadline].", None),
        _ if is(VerdictKind::Timeout) => ("If the cases need more time, raise limits.cpu_seconds.", None),
        _ if is(VerdictKind::MemoryLimit) => ("If the cases need more memory, raise limits.memory_mb.", None),
        _ if is(VerdictKind::OutputLimit) => ("If that much output is fair, raise limits.output_mb.", None),
        _ if is(VerdictKind::CompileError) => (
            "Check `languages`, list the course's own files under `provided`, and give any compiler flags \
             under build.flags.",
            None,
        ),
        _ if !group.has_code => ("Check that these are the right submissions.", None),
        _ => match builtin {
            Some(builtin) => (
                "If your course runs the code in another way than this exercise does, let the class show \
                 how, and grade with the new DIR:",
                Some(format!("gradewright init {builtin} DIR --from SUBMISSIONS")),
            ),
            None => ("Check that `compare`, `input` and [contract] say what your course asked for.", None),
        },
    }
}
