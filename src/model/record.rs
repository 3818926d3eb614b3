//! A submission's marks and the reasons for them. These keys are the JSON that scripts read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Form, Language, Location, Marking, Mistake, RecursionCheck, Replay, Slip, Source, Student, TracedCall,
    UsedContract, Verdict, VerdictKind, Wording,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    /// Nothing was handed in.
    Missing,
    /// A person must decide; `reason` says what.
    NeedsReview,
    /// The grader could not do its part; `reason` says why.
    NotGraded,
}

impl Status {
    pub fn id(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::Missing => "missing",
            Self::NeedsReview => "needs-review",
            Self::NotGraded => "not-graded",
        }
    }
}

/// One student's result for one exercise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    #[serde(flatten)]
    pub student: Student,
    pub exercise: String,
    pub language: Option<Language>,
    pub late: bool,
    pub status: Status,
    /// `null` unless the status is `graded`.
    pub score: Option<f64>,
    pub max_score: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Likeliest first.
    pub mistakes: Vec<String>,
    /// One for each of `mistakes`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Mistake>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// The file that was run, or that holds the function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// How each case got into the program, and how the answer got out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contract: Option<UsedContract>,
    #[doc = "Each lost mark that no failed case accounts for: the recursion cap, lateness, a case that did \
             not count."]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deductions: Vec<String>,
    /// One small change that would earn full marks, if it was looked for and found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slip: Option<Slip>,
    /// The line that the student is told of, which only public cases chose. Left out of `results.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub public_slip: Option<Location>,
    /// Why the score is more than the cases earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// Warnings that cost nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How the rule on recursion was decided, where the exercise requires it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recursion: Option<RecursionCheck>,
    /// What was seen of a recursion that has the flag `recursion-unclear`. Students do not see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recursion_doubt: Option<String>,
    /// What the program's own calls show of its fault, such as an argument that never changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls_show: Option<String>,
    /// Under `check --trace`: the calls on one case, in the order in which they start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<TracedCall>>,
    /// The same run with its prints, for the reports to draw. Left out of `results.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub replay: Option<Replay>,
    /// The code ran but could not be parsed, so the rules on recursion were not checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rules_unchecked: bool,
    /// A setting, such as `puzzle.connectivity=8`, under which these answers would be right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_by: Option<String>,
    /// Wordings of its output that the instructor can settle in `[wordings]`. Students do not see them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<Wording>,
    /// What the instructor should look at. A flag never changes a mark, and students do not see it.
    #[serde(default)]
    pub flags: Vec<Flag>,
    /// The attempt that the flag `earlier-attempt-better` is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_attempt: Option<EarlierAttempt>,
    /// The rubric and the markers' rows, if there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marking: Option<Marking>,
    #[serde(default, rename = "override", skip_serializing_if = "Option::is_none")]
    pub overridden: Option<Override>,
    /// Smallest first.
    pub cases: Vec<CaseResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk: Option<Shrunk>,
    /// The student's code, cut if huge, for the HTML report. Left out of `results.json`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub sources: Vec<Source>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    /// The latest attempt counts, and an earlier one would have earned more.
    EarlierAttemptBetter,
    /// It keeps some other contract than the exercise's, and was marked under its own.
    OtherContract,
    /// Its source holds the public cases or their answers, and it fails others of the same kind.
    HardCoded,
    /// It is unusually like a classmate's. `gradewright similar` lists the pairs.
    Similar,
    /// Its recursion may or may not be what does the work. It was not capped.
    RecursionUnclear,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EarlierAttempt {
    /// In the deadline's time zone.
    pub handed_in: String,
    pub late: bool,
    /// After any penalty for lateness.
    pub score: f64,
}

/// What the instructor entered in `overrides.csv`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Override {
    /// `null` where only a comment was entered.
    pub score: Option<f64>,
    /// What was entered for the whole assignment, if `score` is this exercise's share of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
    pub comment: String,
    /// The score that the grader gave.
    pub grader_score: Option<f64>,
    /// The submission changed after this was entered.
    pub stale: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    pub name: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub weight: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    pub cpu_seconds: f64,
    /// An excerpt, kept for a failed case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// An excerpt, kept with `input`. Empty if the program printed nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// Kept with `input`: the call of a bare function, what it returned and what it changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub returned: Option<String>,
    /// What a bare function printed beside its answer. It is not judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
}

impl CaseResult {
    /// What students see in place of the name of the hidden case with this number.
    pub fn hidden_name(number: usize) -> String {
        format!("hidden-{number}")
    }
}

/// The smallest input found on which a submission fails as it does on a public case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shrunk {
    /// The case that it was made from.
    pub from: String,
    pub input: String,
    pub output: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub returned: Option<String>,
    /// What a bare function printed beside its answer. It is not judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Record {
    /// A record with no cases and no score.
    pub fn unmarked(
        student: Student,
        exercise: &str,
        max_score: f64,
        status: Status,
        reason: Option<String>,
    ) -> Self {
        Self {
            student,
            exercise: exercise.to_owned(),
            language: None,
            late: false,
            status,
            score: None,
            max_score,
            reason,
            mistakes: Vec::new(),
            hints: Vec::new(),
            form: None,
            entry: None,
            contract: None,
            deductions: Vec::new(),
            slip: None,
            public_slip: None,
            credit: None,
            notes: Vec::new(),
            recursion: None,
            recursion_doubt: None,
            calls_show: None,
            trace: None,
            replay: None,
            rules_unchecked: false,
            allowed_by: None,
            wordings: Vec::new(),
            flags: Vec::new(),
            earlier_attempt: None,
            marking: None,
            overridden: None,
            cases: Vec::new(),
            shrunk: None,
            sources: Vec::new(),
        }
    }

    /// The wordings that left its cases undecided, each once.
    pub fn open_wordings(&self) -> Vec<Wording> {
        let mut wordings: Vec<Wording> =
            self.cases.iter().flat_map(|case| case.verdict.wordings.clone()).collect();
        wordings.sort();
        wordings.dedup();
        wordings
    }

    pub fn has_full_marks(&self) -> bool {
        self.score.is_some_and(|score| score >= self.max_score)
    }

    /// Full marks without the rubric.
    pub fn points_of_cases(&self) -> f64 {
        self.marking.as_ref().map_or(self.max_score, |marking| marking.cases.max_score)
    }

    /// Whether the cases have a score, even if the rubric has none yet.
    pub fn is_judged(&self) -> bool {
        self.score.is_some() || self.marking.as_ref().is_some_and(|marking| marking.cases.score.is_some())
    }

    /// Two decimals, and never up to full marks.
    pub fn rounded(score: f64, max_score: f64) -> f64 {
        let rounded = (score * 100.0).round() / 100.0;
        match (score >= max_score, rounded >= max_score) {
            (true, _) => max_score,
            (false, true) => ((max_score * 100.0).round() - 1.0) / 100.0,
            (false, false) => rounded.max(0.0) + 0.0,
        }
    }

    /// The sum of a student's scores, unless one is still awaited or nothing was handed in.
    pub fn total(records: &[Self]) -> Option<f64> {
        if records.iter().any(Self::awaits_mark) {
            return None;
        }
        records.iter().filter_map(|record| record.score).reduce(|sum, score| sum + score)
    }

    /// Handed in, but no mark yet.
    pub fn awaits_mark(&self) -> bool {
        matches!(self.status, Status::NeedsReview | Status::NotGraded)
    }

    /// The record as its student may see it, without what is for the instructor alone.
    pub fn for_student(mut self, reveal_hidden: bool) -> Self {
        (self.flags, self.earlier_attempt) = (Vec::new(), None);
        if self.score.is_none() && self.marking.as_ref().is_some_and(Marking::is_disputed) {
            self.reason = Some("the marking is not finished".to_owned());
        }
        self.marking = self.marking.map(Marking::for_student);
        self.wordings.clear();
        let with_hidden = self.slip.as_ref().filter(|_| reveal_hidden).map(Slip::location);
        self.slip = with_hidden.or(self.public_slip.clone()).map(Slip::at);
        self.recursion_doubt = None;
        let shrunk = self.shrunk.iter_mut().map(|shrunk| &mut shrunk.verdict);
        for verdict in self.cases.iter_mut().map(|case| &mut case.verdict).chain(shrunk) {
            verdict.judge_message = None;
        }
        if reveal_hidden { self } else { self.without_hidden_details() }
    }

    /// Leaves only the verdict of each hidden case.
    fn without_hidden_details(mut self) -> Self {
        for (index, case) in self.cases.iter_mut().filter(|case| case.hidden).enumerate() {
            let verdict = case.verdict.kind;
            let message = if verdict == VerdictKind::Pass { "" } else { "this case is hidden" };
            case.name = CaseResult::hidden_name(index + 1);
            if !matches!(verdict, VerdictKind::CompileError | VerdictKind::Skipped) {
                case.verdict = Verdict::new(verdict, message);
            }
            (case.input, case.output, case.stderr, case.cpu_seconds) = (None, None, None, 0.0);
            (case.returned, case.printed) = (None, None);
        }
        self
    }
}
