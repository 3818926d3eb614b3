//! Which of a student's files belong to which exercise of an assignment.
//!
//! Rules are tried in turn, the surest first, on the source files that no exercise has taken yet. With the
//! exercises `hanoi` and `maze`, `Towers.py` goes to Hanoi by its name and takes along the `util.py` that it
//! imports. `q2.py` defines `findPath`, so it goes to the maze by its function, and takes `util.py` too.
//! `demo.py` imports only `q2.py`, so it follows that by use.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use super::classify;
use super::needs::{Needs, is_code};
use crate::exercise::Task;
use crate::model::{FileBytes, Language, path};
use crate::puzzle::telling_words;
use crate::sheet::label;
use crate::text;

pub struct Matched {
    /// One list for each task, empty if nothing was handed in for it.
    pub each: Vec<Vec<FileBytes>>,
    /// Source files that fit no exercise. An exercise with no files may be among them.
    pub unmatched: Vec<String>,
}

/// Indices into the tasks.
type Tasks = BTreeSet<usize>;

/// Matches by name, then by content. A helper goes to every exercise that needs it.
pub fn files_for(files: &[FileBytes], tasks: &[&Task]) -> Matched {
    if tasks.len() == 1 {
        return Matched { each: vec![files.to_vec()], unmatched: Vec::new() };
    }
    let mut matcher = Matcher::new(files, tasks);
    let rules = [
        Matcher::by_name,
        Matcher::by_function,
        Matcher::by_use,
        Matcher::by_words,
        Matcher::by_use,
        Matcher::by_folder,
    ];
    for rule in rules {
        matcher.apply(rule);
    }
    matcher.share_files_that_hold_a_missing_function();
    matcher.finish()
}

struct Matcher<'a> {
    files: &'a [FileBytes],
    tasks: &'a [&'a Task],
    needs: Needs,
    /// For each file, itself and what it needs, once that has been asked.
    needed: Vec<OnceCell<BTreeSet<usize>>>,
    /// The folders that all paths start with, which therefore tell little.
    shared_folder: &'a str,
    /// For each file, the tasks that it is meant for.
    owners: Vec<Tasks>,
    /// For each folder, the owners of all the files under it. The top folder is `""`.
    folder_owners: HashMap<&'a str, Tasks>,
    /// For each file, the tasks that get it: its owners, and those whose files need it.
    takers: Vec<Tasks>,
}

impl<'a> Matcher<'a> {
    fn new(files: &'a [FileBytes], tasks: &'a [&'a Task]) -> Self {
        let first = files.first().map_or("", |file| &file.path);
        let is_shared = |folder: &&str| files.iter().all(|file| file.path.starts_with(folder));
        Self {
            files,
            tasks,
            needs: Needs::of(files),
            needed: vec![OnceCell::new(); files.len()],
            shared_folder: path::folders_around(first).find(is_shared).unwrap_or_default(),
            owners: vec![Tasks::new(); files.len()],
            folder_owners: HashMap::new(),
            takers: vec![Tasks::new(); files.len()],
        }
    }

    /// Gives each source file that nobody has taken to the tasks that `rule` picks.
    fn apply(&mut self, rule: fn(&Self, usize) -> Tasks) {
        // All are picked before any is given, so that the order of the files does not matter.
        let mut picks = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if is_code(&file.path) && self.takers[index].is_empty() {
                picks.extend(rule(self, index).into_iter().map(|task| (index, task)));
            }
        }
        for (file, task) in picks {
            self.give(file, task);
        }
    }

    fn give(&mut self, file: usize, task: usize) {
        self.owners[file].insert(task);
        for folder in path::folders_around(&self.files[file].path) {
            self.folder_owners.entry(folder).or_default().insert(task);
        }
        for needed in self.needed_by(file).clone() {
            self.takers[needed].insert(task);
        }
    }

    fn needed_by(&self, file: usize) -> &BTreeSet<usize> {
        self.needed[file].get_or_init(|| self.needs.with(file))
    }

    fn has_a_file(&self, task: usize) -> bool {
        self.folder_owners.get("").is_some_and(|owners| owners.contains(&task))
    }

    fn by_name(&self, file: usize) -> Tasks {
        self.named_in(&self.files[file].path[self.shared_folder.len()..])
    }

    /// The tasks that a path names: by the file's own name first, then by its folders' from the inside out.
    fn named_in(&self, path: &str) -> Tasks {
        for part in path.rsplit('/').map(label) {
            let words_in_part = |task: &&Task| keywords(task).filter(|word| part.contains(word)).collect();
            let hits: Vec<Vec<String>> = self.tasks.iter().map(words_in_part).collect();
            // `maze2.py` has a word of `maze`, but more of an exercise named `maze2`.
            let is_outdone =
                |own: &[String]| hits.iter().any(|other| covers(other, own) && !covers(own, other));
            let named: Tasks =
                (0..hits.len()).filter(|&task| !hits[task].is_empty() && !is_outdone(&hits[task])).collect();
            if !named.is_empty() {
                return named;
            }
        }
        Tasks::new()
    }

    /// One file may hold several exercises' functions.
    fn by_function(&self, file: usize) -> Tasks {
        let fits = |task: usize| match self.function_rank(file, task) {
            Some(0) => true,
            // Lesser names, such as `move`, also turn up in other programs.
            Some(_) => self.likeliest(file).is_none_or(|likeliest| likeliest == task),
            None => false,
        };
        (0..self.tasks.len()).filter(|&task| !self.has_a_file(task) && fits(task)).collect()
    }

    /// The position, among a task's names for its function, of the first that the file defines.
    fn function_rank(&self, file: usize, task: usize) -> Option<usize> {
        let defined: Vec<String> = self.needs.functions(file).into_iter().map(label).collect();
        self.tasks[task].functions.iter().position(|name| defined.contains(&label(name)))
    }

    /// A script that calls the files of one exercise. A menu that calls several belongs to none.
    fn by_use(&self, file: usize) -> Tasks {
        only_one(self.needed_by(file).iter().flat_map(|&needed| &self.owners[needed]).copied().collect())
    }

    fn by_words(&self, file: usize) -> Tasks {
        self.likeliest(file).filter(|&task| !self.has_a_file(task)).into_iter().collect()
    }

    /// A file goes with the rest of its subfolder, or else by the folders that all files share.
    fn by_folder(&self, file: usize) -> Tasks {
        let folder = path::folder(&self.files[file].path);
        if folder == self.shared_folder {
            return only_one(
                self.named_in(folder).into_iter().filter(|&task| !self.has_a_file(task)).collect(),
            );
        }
        only_one(self.folder_owners.get(folder).cloned().unwrap_or_default())
    }

    /// The task whose words the file uses at least twice as much as any other's. One telling word may be
    /// chance.
    fn likeliest(&self, file: usize) -> Option<usize> {
        let content = label(&text::decode(&self.files[file].bytes));
        let mut weights = Vec::new();
        for (index, task) in self.tasks.iter().enumerate() {
            let mentions: usize = keywords(task).map(|word| content.matches(&word).count()).sum();
            let telling = task.keywords.iter().flat_map(|name| telling_words(name));
            weights.push((3 * mentions + telling.filter(|word| content.contains(**word)).count(), index));
        }
        weights.sort_unstable();
        match weights[..] {
            [.., (second, _), (first, task)] if first >= 2 && first >= 2 * second => Some(task),
            _ => None,
        }
    }

    /// A file that is named for one exercise may hold another's function too.
    fn share_files_that_hold_a_missing_function(&mut self) {
        for task in 0..self.tasks.len() {
            if !self.has_a_file(task)
                && let Some(file) =
                    (0..self.files.len()).find(|&file| self.function_rank(file, task) == Some(0))
            {
                self.give(file, task);
            }
        }
    }

    /// The exercises that a data file is named for or whose code names it. If it is named for none, all get
    /// it.
    fn takers_of_data(&self, file: usize, code: &[String]) -> Tasks {
        let mut takers = self.by_name(file);
        let is_for_all = takers.is_empty();
        let uses_it = |task: usize| is_for_all || classify::names(&code[task], &self.files[file].path);
        takers.extend((0..self.tasks.len()).filter(|&task| self.has_a_file(task) && uses_it(task)));
        takers
    }

    fn finish(self) -> Matched {
        let mut code = vec![String::new(); self.tasks.len()];
        for (file, takers) in self.files.iter().zip(&self.takers) {
            for &task in takers {
                code[task] += &text::decode(&file.bytes);
            }
        }
        let mut matched = Matched { each: vec![Vec::new(); self.tasks.len()], unmatched: Vec::new() };
        for (index, file) in self.files.iter().enumerate() {
            let takers = if is_code(&file.path) {
                self.takers[index].clone()
            } else {
                self.takers_of_data(index, &code)
            };
            if takers.is_empty() && Language::of_file(&file.path).is_some() {
                matched.unmatched.push(file.path.clone());
            }
            for task in takers {
                matched.each[task].push(file.clone());
            }
        }
        matched
    }
}

/// Whether a file's name holds the exercise's name or an alias.
pub fn is_named_for(name: &str, task: &Task) -> bool {
    keywords(task).any(|word| label(name).contains(&word))
}

/// Whether each of `words` is part of one of `longer`.
fn covers(longer: &[String], words: &[String]) -> bool {
    words.iter().all(|word| longer.iter().any(|longer| longer.contains(word)))
}

/// In the singular, so that `blob.c` is for `blobs`.
fn keywords(task: &Task) -> impl Iterator<Item = String> {
    let singular = |word: String| {
        word.strip_suffix('s').filter(|rest| rest.len() > 3).map_or(word.clone(), str::to_owned)
    };
    task.keywords.iter().map(|word| label(word)).map(singular).filter(|word| !word.is_empty())
}

fn only_one(tasks: Tasks) -> Tasks {
    if tasks.len() == 1 { tasks } else { Tasks::new() }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::files_for;
    use crate::exercise::Exercise;
    use crate::submission::files_at;

    #[test]
    fn no_program_of_the_corpus_goes_to_another_exercise() {
        let puzzles = ["hanoi", "maze", "blobs", "sudoku"];
        let exercises = puzzles.map(|name| Exercise::builtin(name).unwrap());
        let tasks = exercises.each_ref().map(|exercise| &exercise.task);
        let mut unmatched = Vec::new();
        for (own, puzzle) in puzzles.into_iter().enumerate() {
            for entry in
                Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(puzzle).read_dir().unwrap()
            {
                let folder = entry.unwrap().path();
                let files = files_at(&folder).unwrap().unwrap().files;
                let mut matched = files_for(&files, &tasks);
                if matched.each.remove(own) != files {
                    assert!(!matched.unmatched.is_empty(), "{folder:?}");
                    unmatched.push(folder.clone());
                }
                assert!(matched.each.iter().all(Vec::is_empty), "{folder:?}");
            }
        }
        assert!(unmatched.len() <= 20, "{unmatched:#?}");
    }
}
