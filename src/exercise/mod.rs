//! Settings, cases and the built-in exercises.

mod broken_rule;
mod cases;
mod contract_check;
mod contracts;
mod credit;
mod fixtures;
mod folder;
mod function_cases;
mod given;
mod handout;
mod inputs;
mod kind;
mod layers;
mod resolve;
mod rubric;
mod selfcheck;
mod settings;
pub mod skeleton;
mod starters;
mod statement;
mod task;
mod template;
mod terms;
mod weights;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub use broken_rule::BrokenRule;
pub use credit::Credit;
pub use folder::{Folder, builtin_names, embedded};
pub use inputs::read_input;
pub use kind::{PuzzleKind, owners_of};
pub use layers::Layer;
pub use resolve::{Draft, builtin_called};
pub use selfcheck::{SELFCHECK_FILE, is_selfcheck};
pub use settings::{Compare, Settings, VERSION, WAIVABLE_CHECKS};
pub use task::{Driver, Task};
pub use template::fill;

use crate::contract::{Contract, Instance, Shape};
use crate::model::{Case, Criterion, FileBytes, Form, Language};
use crate::puzzle::Puzzle;
use crate::reading::Wordings;

/// An exercise with every setting settled.
pub struct Exercise {
    pub name: String,
    pub title: String,
    pub points: f64,
    /// The built-in that it is or extends.
    pub base: Option<String>,
    /// Where the instructor keeps it; `None` for a built-in.
    pub path: Option<PathBuf>,
    pub task: Task,
    pub code: CodeRules,
    pub credit: Credit,
    /// Marked by a person, on top of `points`.
    pub rubric: Vec<Criterion>,
    pub compare: Compare,
    pub tolerance: Option<f64>,
    pub wordings: Wordings,
    /// One of the four puzzles whose rules are compiled in.
    pub kind: Option<PuzzleKind>,
    pub programs: Programs,
    /// Smallest first.
    pub cases: Vec<Case>,
    /// The cases whose `expected` the author's reference has yet to supply.
    pub unanswered: BTreeSet<String>,
    /// The groups that earn nothing unless all their cases pass.
    pub all_or_nothing: BTreeSet<String>,
    /// The hint for each of the author's own mistakes.
    pub hints: BTreeMap<String, String>,
    /// The files of its own folder; for a built-in, the built-in's.
    pub own: Folder,
    /// The files of the built-in that it extends.
    pub inherited: Folder,
    layers: layers::Layers,
    settings: Settings,
    /// From `--seed`.
    seed: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CodeRules {
    pub needs_recursion: bool,
    /// The share of the points that a submission which breaks these rules can earn at most.
    pub cap: f64,
    pub forbid: Vec<String>,
    pub forbid_calls: Vec<String>,
    pub forbid_imports: Vec<String>,
}

/// The author's programs, each as the files that make it up.
#[derive(Debug, Clone, Default)]
pub struct Programs {
    pub reference: Option<Vec<FileBytes>>,
    pub generator: Option<Vec<FileBytes>>,
    pub checker: Option<Vec<FileBytes>>,
}

/// What an exercise's marks depend on. The seeds stand apart so that a regrade can say which changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fingerprint {
    pub exercise: String,
    pub seed: String,
}

impl Exercise {
    /// A built-in with its own settings.
    pub fn builtin(name: &str) -> anyhow::Result<Self> {
        Draft::builtin(name)?.resolve(Vec::new(), None)
    }

    pub fn puzzle(&self) -> Option<&dyn Puzzle> {
        self.kind.as_ref().map(PuzzleKind::puzzle)
    }

    /// What kind of thing its answers are.
    pub fn shape(&self) -> Shape {
        self.puzzle().map_or(Shape::Value, |puzzle| puzzle.vocabulary().answer)
    }

    /// A case as typed values, for a contract to give to a program.
    pub fn instance(&self, case: &Case) -> Instance {
        match (self.puzzle(), &case.call) {
            (Some(puzzle), _) => puzzle.instance(&case.input),
            (None, Some(call)) => Instance::Arguments(call.arguments.clone()),
            (None, None) => Instance::Text(case.input.clone()),
        }
    }

    /// The same for a whole program, which gets a function exercise's fixture as its author laid it out.
    pub fn program_instance(&self, case: &Case, contract: &Contract) -> Instance {
        let layout = &contract.layout;
        let is_as_stated = layout.has_fixed_arguments() && *layout == self.task.usual_contract().layout;
        match case.call {
            Some(_) if is_as_stated => Instance::Text(case.input.clone()),
            _ => self.instance(case),
        }
    }

    /// The built-in's files, and the instructor's if this is not the built-in itself.
    fn folders(&self) -> (&Folder, Option<&Folder>) {
        if self.path.is_some() { (&self.inherited, Some(&self.own)) } else { (&self.own, None) }
    }

    /// Whether the instructor has said how a case gets in or an answer out.
    fn states_a_contract(&self) -> bool {
        let settings = self.layers.instructors();
        let stated = settings.get("contract").and_then(toml::Value::as_table);
        stated.is_some_and(|table| table.keys().any(|key| key != "others"))
    }

    /// Whether the author's generator or reference has yet to be run, by `grading::complete`.
    pub fn is_incomplete(&self) -> bool {
        self.programs.generator.is_some() || !self.unanswered.is_empty()
    }

    /// For the author's own programs.
    pub fn task_in_any_language(&self) -> Task {
        Task { languages: Language::ALL.to_vec(), ..self.task.clone() }
    }

    /// The reference may be a whole program or a function, wherever a program would have an input to read.
    pub fn task_for_reference(&self) -> Task {
        let has_no_input = self.is_function_exercise() && self.task.usual_contract().layout.input.is_none();
        Task { form: has_no_input.then_some(Form::Function), ..self.task_in_any_language() }
    }

    /// Whether a solution to the built-in is still a solution to this exercise.
    pub fn has_builtin_task(&self) -> bool {
        let changes =
            ["puzzle", "contract", "code", "input", "compare", "form", "provided", "reference", "checker"];
        !self.layers.instructors().iter().any(|(key, value)| {
            changes.contains(&key.as_str()) && value.as_table().is_none_or(|table| !table.is_empty())
        })
    }

    /// Whether the author accepts that this check of `verify` fails.
    pub fn waives(&self, check: &str) -> bool {
        settings::words(&self.settings.verify.waive).iter().any(|waived| waived == check)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let mut settings = self.layers.merged();
        settings.remove("seed");
        settings.remove("verify");
        settings.remove("rubric");
        let mut digest = crate::model::Digest::new();
        digest.add(&self.name).add(self.points.to_string()).add(settings.to_string());
        for folder in [&self.own, &self.inherited] {
            let matters = |path: &str| {
                !["starters/", "solutions/correct/", "statement.md", "exercise.toml"]
                    .iter()
                    .any(|start| path.starts_with(start))
            };
            for (path, bytes) in folder.all().filter(|(path, _)| matters(path)) {
                digest.add(path).add(bytes);
            }
        }
        let Programs { reference, generator, checker } = &self.programs;
        for file in [reference, generator, checker].into_iter().flatten().flatten().chain(&self.task.provided)
        {
            digest.add(&file.path).add(&file.bytes);
        }
        let mut seed = crate::model::Digest::new();
        seed.add(format!("{:?}", (&self.seed, &self.settings.seed)));
        Fingerprint { exercise: digest.finish(), seed: seed.finish() }
    }

    /// The files of its own folder that grading needs, with `--set` written into `exercise.toml`.
    pub fn own_files(&self) -> Vec<FileBytes> {
        let settings = self.portable_settings();
        let mut files = vec![FileBytes { path: "exercise.toml".into(), bytes: settings.to_string().into() }];
        if self.path.is_some() {
            files.extend(self.own.under("").into_iter().filter(|file| file.path != "exercise.toml"));
        }
        files
    }

    /// The instructor's settings, in a form that means the same in any folder.
    fn portable_settings(&self) -> toml::Table {
        let mut table = toml::Table::new();
        table.insert("version".into(), i64::from(settings::VERSION).into());
        table.extend(self.base.clone().map(|base| ("extends".to_owned(), base.into())));
        table.extend(self.layers.instructors());
        table.insert("name".into(), self.name.clone().into());
        table.insert("points".into(), self.points.into());
        table
    }
}
