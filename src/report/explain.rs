//! A record in words. Every format takes its sentences from here, so that they cannot disagree.

use super::marking;
use crate::model::{
    CaseResult, Flag, Form, Language, Mistake, Record, Run, Slip, Status, Student, Verdict, VerdictKind,
};
use crate::text::{clip, count, list, marks};

/// After this many failures, the rest are told in a line each.
pub const SHOWN_IN_FULL: usize = 3;

pub const NOT_PROOF: &str = "Likeness is not proof of copying. Short programs can match by chance, or \
    through a lecture or a shared source.";

/// Cases that failed in one way, to be told once.
pub struct Failure<'a> {
    /// The smallest, whose details are shown.
    pub case: &'a CaseResult,
    pub others: Vec<&'a CaseResult>,
    /// What they are worth together, in points.
    pub worth: f64,
}

impl Failure<'_> {
    /// A program that does not build has failed no case in particular.
    pub fn is_of_the_build(&self) -> bool {
        self.case.verdict.kind == VerdictKind::CompileError
    }

    pub fn includes(&self, name: &str) -> bool {
        self.case.name == name || self.others.iter().any(|case| case.name == name)
    }

    /// `hampton and 3 more`.
    pub fn title(&self) -> String {
        match self.others.len() {
            _ if self.is_of_the_build() => "could not be built".to_owned(),
            0 => self.case.name.clone(),
            more => format!("{} and {more} more", self.case.name),
        }
    }

    /// The names of the other cases, where they are worth telling.
    pub fn same_on(&self) -> Option<String> {
        let names = self.others.iter().map(|case| &case.name);
        (!self.others.is_empty() && !self.is_of_the_build()).then(|| list(names, "and"))
    }

    fn covers(&self, case: &CaseResult) -> bool {
        let (mine, its) = (&self.case.verdict, &case.verdict);
        if self.is_of_the_build() {
            return matches!(its.kind, VerdictKind::CompileError | VerdictKind::Skipped);
        }
        let has_own_picture =
            its.kind == VerdictKind::WrongAnswer && (case.input.is_some() || its.drawing.is_some());
        (mine.kind, &mine.message, &mine.location) == (its.kind, &its.message, &its.location)
            && self.case.hidden == case.hidden
            && !has_own_picture
    }
}

/// Every case that did not pass. The first is the one to lead with: the smallest that can be shown.
pub fn failures(record: &Record) -> Vec<Failure<'_>> {
    let mut failed: Vec<&CaseResult> = record.cases.iter().filter(|case| !case.verdict.passed()).collect();
    failed.sort_by_key(|case| {
        (case.verdict.is_cut_short(), case.hidden, record.awaits_mark() && !is_open(case))
    });
    let mut failures: Vec<Failure> = Vec::new();
    for case in failed {
        let worth = worth(record, case);
        match failures.iter_mut().find(|failure| failure.covers(case)) {
            Some(failure) => {
                failure.others.push(case);
                failure.worth += worth;
            }
            None => failures.push(Failure { case, others: Vec::new(), worth }),
        }
    }
    failures
}

/// Whether the grader could not tell if a case passed.
pub fn is_open(case: &CaseResult) -> bool {
    matches!(case.verdict.kind, VerdictKind::Undecided | VerdictKind::GraderError)
}

/// A case's share of the points.
pub fn worth(record: &Record, case: &CaseResult) -> f64 {
    let all: f64 = record.cases.iter().map(|case| case.weight).sum();
    if all > 0.0 { record.points_of_cases() * case.weight / all } else { 0.0 }
}

/// `1 point`, `2.5 points`.
pub fn points(number: f64) -> String {
    let number = marks(number);
    format!("{number} point{}", if number == "1" { "" } else { "s" })
}

pub fn verdict(verdict: VerdictKind) -> &'static str {
    match verdict {
        VerdictKind::Pass => "passed",
        VerdictKind::WrongAnswer => "wrong answer",
        VerdictKind::NoAnswer => "no answer",
        VerdictKind::CompileError => "does not compile",
        VerdictKind::RuntimeError => "crashed",
        VerdictKind::StackOverflow => "stack overflow",
        VerdictKind::Timeout => "out of time",
        VerdictKind::MemoryLimit => "out of memory",
        VerdictKind::OutputLimit => "too much output",
        VerdictKind::Skipped => "not run",
        VerdictKind::Undecided => "undecided",
        VerdictKind::GraderError => "grader's error",
    }
}

/// A case's message, with the kind of verdict where the message alone would not tell it.
pub fn message(case: &CaseResult) -> String {
    let words = verdict(case.verdict.kind);
    match case.verdict.message.as_str() {
        "" => words.to_owned(),
        message if case.hidden && case.input.is_none() => format!("{words}; {message}"),
        message => message.to_owned(),
    }
}

/// The line of source or of output that a verdict is about, unless that is plain already.
pub fn place(verdict: &Verdict, output: &str) -> Option<String> {
    let source = verdict.location.as_ref().map(ToString::to_string);
    let line = verdict.output_line.filter(|_| output.lines().count() != 1);
    source
        .or_else(|| line.map(|line| format!("line {line} of your output")))
        .filter(|place| !verdict.message.contains(place))
}

fn hint(mistake: &Mistake) -> String {
    match &mistake.location {
        Some(location) => format!("{} ({location})", mistake.hint),
        None => mistake.hint.clone(),
    }
}

/// `75 / 100`, or why there is no score.
pub fn score_or_status(record: &Record) -> String {
    match (record.score, record.status) {
        (Some(score), _) => format!("{} / {}", marks(score), marks(record.max_score)),
        (None, Status::Missing) => "nothing was handed in".to_owned(),
        (None, Status::NeedsReview) if record.is_judged() => "waiting for a marker".to_owned(),
        (None, Status::NeedsReview) => {
            "your code was not judged, and needs a person to look at it".to_owned()
        }
        (None, _) => "your code was not judged".to_owned(),
    }
}

/// Why there is no score, unless the status says just that.
pub fn reason(record: &Record) -> Option<&str> {
    record.reason.as_deref().filter(|reason| *reason != score_or_status(record))
}

/// `175 / 200`, for several exercises.
pub fn total_or_status(records: &[Record]) -> String {
    let most: f64 = records.iter().map(|record| record.max_score).sum();
    Record::total(records)
        .map_or("no mark yet".to_owned(), |total| format!("{} / {}", marks(total), marks(most)))
}

/// `15 of 20 cases passed`.
pub fn tally(record: &Record) -> Option<String> {
    let passed = record.cases.iter().filter(|case| case.verdict.passed()).count();
    (!record.cases.is_empty()).then(|| format!("{passed} of {} passed", count(record.cases.len(), "case")))
}

/// Which file was run, and how.
pub fn ran(record: &Record) -> Option<String> {
    let language = record.language.map(|language| format!(" ({})", language.title())).unwrap_or_default();
    let built = !record.cases.is_empty()
        && record.cases.iter().all(|case| case.verdict.kind != VerdictKind::CompileError);
    let verb = match record.form {
        _ if !built => "Tried",
        Some(Form::Function) => "Called the function in",
        _ => "Ran",
    };
    record.entry.as_ref().map(|entry| format!("{verb} {entry}{language}"))
}

/// What bears on the mark besides the cases, as a label and a sentence.
pub fn remarks(record: &Record) -> Vec<(&'static str, String)> {
    let mut remarks = Vec::new();
    if let Some(entered) = &record.overridden {
        if let Some(total) = entered.total {
            let words = format!("set the assignment's total to {}, of which this is a share", marks(total));
            remarks.push(("Instructor", words));
        } else if entered.score.is_some() {
            let before = entered.grader_score.map(|score| format!(", in place of {}", marks(score)));
            remarks.push(("Instructor", format!("set this mark{}", before.unwrap_or_default())));
        }
        if !entered.comment.is_empty() {
            remarks.push(("Comment", entered.comment.clone()));
        }
    }
    remarks.extend(marking::remarks(record));
    remarks.extend(record.deductions.iter().map(|deduction| ("Marks lost", deduction.clone())));
    remarks.extend(record.calls_show.iter().map(|seen| ("Calls", seen.clone())));
    remarks.extend(record.credit.iter().map(|why| ("Credit", why.clone())));
    remarks.extend(slip(record).map(|words| ("Nearly", words)));
    remarks.extend(record.hints.iter().map(|mistake| ("Hint", hint(mistake))));
    remarks.extend(record.notes.iter().map(|note| ("Note", note.clone())));
    remarks.extend(earlier_attempt(record).map(|why| ("Flag", why)));
    remarks.extend(hard_coded(record).map(|why| ("Flag", why)));
    if record.flags.contains(&Flag::Similar) {
        remarks.push((
            "Flag",
            "the code is unusually like a classmate's; the class report shows the pair".to_owned(),
        ));
    }
    let unclear = |seen| format!("its recursion may not be what does the work: {seen}. It was not capped");
    remarks.extend(record.recursion_doubt.iter().map(|seen| ("Flag", unclear(seen))));
    let for_judges =
        record.cases.iter().filter_map(|case| Some((&case.name, case.verdict.judge_message.as_ref()?)));
    remarks.extend(
        for_judges.take(SHOWN_IN_FULL).map(|(case, message)| ("Checker", format!("{case}: {message}"))),
    );
    remarks
}

/// Where the slip is, and for the instructor what it is.
pub fn slip(record: &Record) -> Option<String> {
    let slip = record.slip.as_ref()?;
    let place = format!("One small change on line {} of {}", slip.line, slip.file);
    Some(match slip_change(slip) {
        Some(change) => format!("{place} would earn full marks: {change}"),
        None if record.cases.iter().any(|case| case.hidden) => {
            format!("{place} would pass every public case.")
        }
        None => format!("{place} would pass every case."),
    })
}

pub fn slip_change(slip: &Slip) -> Option<String> {
    let (before, after) = (clip(slip.before.as_ref()?, 300), clip(slip.after.as_ref()?, 300));
    Some(match (before.is_empty(), after.is_empty()) {
        (true, _) => format!("add `{after}`"),
        (_, true) => format!("remove `{before}`"),
        _ => format!("`{before}` becomes `{after}`"),
    })
}

pub fn hard_coded(record: &Record) -> Option<String> {
    let why = "the source holds public cases or their answers, and the program fails others of the same kind";
    record.flags.contains(&Flag::HardCoded).then(|| why.to_owned())
}

/// For the instructor: the attempt that would have earned more.
pub fn earlier_attempt(record: &Record) -> Option<String> {
    let earlier = record.earlier_attempt.as_ref()?;
    let outcome = match record.score {
        _ if record.marking.is_some() => " for its cases; the latest counts".to_owned(),
        Some(score) => format!("; the latest counts, and earns {}", marks(score)),
        None => "; the latest counts, and has no mark".to_owned(),
    };
    Some(format!(
        "the {} attempt, from {}, earns {}{outcome}. \
         To count the best attempt, set attempt = \"best\" under [deadline]",
        if earlier.late { "earlier" } else { "on-time" },
        earlier.handed_in,
        marks(earlier.score),
    ))
}

/// Why a case whose output was kept has none to show.
pub fn silence(case: &CaseResult, language: Option<Language>) -> Option<&'static str> {
    case.output.as_ref().filter(|output| output.trim().is_empty() && case.returned.is_none())?;
    let never_ran = matches!(
        case.verdict.kind,
        VerdictKind::CompileError | VerdictKind::Skipped | VerdictKind::GraderError
    );
    (!never_ran).then(|| why_silent(case.verdict.kind, language))
}

pub fn why_silent(verdict: VerdictKind, language: Option<Language>) -> &'static str {
    let dies_unflushed = matches!(language, Some(Language::C | Language::Cpp));
    match verdict {
        VerdictKind::Timeout | VerdictKind::MemoryLimit => {
            "No output arrived before it was stopped. Text that was printed but not yet flushed is lost."
        }
        VerdictKind::RuntimeError | VerdictKind::StackOverflow if dies_unflushed => {
            "No output arrived before the crash. Text that was printed but not yet flushed is lost."
        }
        VerdictKind::RuntimeError | VerdictKind::StackOverflow => "Nothing was printed before the crash.",
        _ => "Nothing was printed.",
    }
}

/// Standard error, unless the drawing or the message already tells all of it.
pub fn errors(case: &CaseResult) -> Option<&str> {
    let told = |line: &str| {
        case.verdict.message.contains(line)
            || case.verdict.drawing.as_ref().is_some_and(|it| it.contains(line))
    };
    case.stderr.as_deref().filter(|stderr| !stderr.lines().map(str::trim).all(told))
}

/// The lines of an excerpt with their numbers in the whole text. A line that tells of a cut has none.
pub fn numbered(excerpt: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    let mut number = 0usize;
    excerpt.lines().map(move |line| {
        let cut = line.strip_prefix("… ").filter(|rest| rest.ends_with(" cut …"));
        let cut = cut.and_then(|rest| rest.split_once(" line")?.0.parse::<usize>().ok());
        number = number.saturating_add(cut.unwrap_or(1));
        (cut.is_none().then_some(number), line)
    })
}

/// `s017`, or `Given Family (s017)`.
pub fn who(student: &Student) -> String {
    match &student.name {
        Some(name) if *name != student.id => format!("{name} ({})", student.id),
        _ => student.id.clone(),
    }
}

/// A student's records as that student may see them.
pub fn for_student(run: &Run, records: &[Record]) -> Vec<Record> {
    records.iter().map(|record| record.clone().for_student(run.reveal_hidden)).collect()
}
