//! Which of a student's files belong to which exercise of an assignment.

use crate::exercise::Task;
use crate::intake::{Names, needed_by};
use crate::model::{FileBytes, Language};
use crate::sheet::label;
use crate::text;

/// Words that give away a built-in puzzle's solution when nothing in it names the puzzle.
const TELLS: &[(&str, &[&str])] = &[
    ("hanoi", &["disk", "disc", "peg", "tower", "spare", "aux"]),
    ("maze", &["labyrinth", "wall", "path", "nopath", "noway"]),
    ("blobs", &["flood", "island", "region"]),
    ("sudoku", &["solution", "nosolution", "box", "clue"]),
];

pub struct Matched {
    /// One list for each task, empty if nothing was handed in for it.
    pub each: Vec<Vec<FileBytes>>,
    /// Source files that fit no exercise. An exercise with no files may be among them.
    pub unmatched: Vec<String>,
}

/// Matches by name, then by content. A helper goes to every exercise that needs it.
pub fn files_for(files: &[FileBytes], tasks: &[&Task]) -> Matched {
    if tasks.len() == 1 {
        return Matched { each: vec![files.to_vec()], unmatched: Vec::new() };
    }
    let mut sorting = Sorting::new(files, tasks);
    sorting.offer(|sorting, file| sorting.by_name(file));
    sorting.offer(|sorting, file| sorting.by_function(file));
    sorting.offer(|sorting, file| sorting.by_use(file));
    sorting.offer(|sorting, file| sorting.by_words(file));
    sorting.offer(|sorting, file| sorting.by_use(file));
    sorting.offer(|sorting, file| sorting.by_folder(file));
    sorting.finish()
}

struct Sorting<'a> {
    files: &'a [FileBytes],
    tasks: &'a [&'a Task],
    names: Vec<Names>,
    /// The length of the folders that all paths start with, which therefore tell little.
    shared: usize,
    /// For each file, the tasks that it is meant for.
    owners: Vec<Vec<usize>>,
    /// For each file, the tasks that get it: its owners, and those whose files need it.
    takers: Vec<Vec<usize>>,
}

impl<'a> Sorting<'a> {
    fn new(files: &'a [FileBytes], tasks: &'a [&'a Task]) -> Self {
        let first = files.first().map_or("", |file| &file.path);
        let mut ends = first.rmatch_indices('/').map(|(slash, _)| slash + 1);
        let shared =
            ends.find(|&end| files.iter().all(|file| file.path.starts_with(&first[..end]))).unwrap_or(0);
        let none = vec![Vec::new(); files.len()];
        Self {
            files,
            tasks,
            names: files.iter().map(Names::of).collect(),
            shared,
            owners: none.clone(),
            takers: none,
        }
    }

    /// Gives each source file that nobody has taken to the tasks that `rule` picks.
    fn offer(&mut self, rule: impl Fn(&Self, usize) -> Vec<usize>) {
        let free =
            (0..self.files.len()).filter(|&file| self.names[file].is_code() && self.takers[file].is_empty());
        let picks: Vec<_> =
            free.map(|file| (file, rule(self, file))).filter(|(_, tasks)| !tasks.is_empty()).collect();
        for (file, tasks) in picks {
            for needed in needed_by(file, &self.names) {
                self.takers[needed].extend(&tasks);
            }
            self.owners[file] = tasks;
        }
    }

    /// The file's own name first, then its folders' from the inside out.
    fn by_name(&self, file: usize) -> Vec<usize> {
        self.named_in(&self.files[file].path[self.shared..])
    }

    fn named_in(&self, path: &str) -> Vec<usize> {
        let named = |part: &str| {
            let part = label(part);
            let hits: Vec<Vec<String>> = self
                .tasks
                .iter()
                .map(|task| keywords(task).filter(|word| part.contains(word)).collect())
                .collect();
            // `maze2.py` has a word of `maze`, but more of an exercise named `maze2`.
            let is_outdone = |own: &Vec<String>| {
                let covers = |a: &[String], b: &[String]| {
                    b.iter().all(|word| a.iter().any(|longer| longer.contains(word)))
                };
                hits.iter().any(|other| covers(other, own) && !covers(own, other))
            };
            (0..hits.len())
                .filter(|&task| !hits[task].is_empty() && !is_outdone(&hits[task]))
                .collect::<Vec<_>>()
        };
        path.rsplit('/').map(named).find(|tasks| !tasks.is_empty()).unwrap_or_default()
    }

    /// One file may hold several exercises' functions.
    fn by_function(&self, file: usize) -> Vec<usize> {
        let defines =
            |function: &String| self.names[file].defines.iter().any(|name| label(name) == label(function));
        // Lesser names, such as Hanoi's `move`, also turn up in other programs.
        let fits = |task: usize| match self.tasks[task].functions.iter().position(defines) {
            Some(0) => true,
            Some(_) => self.likeliest(file).is_none_or(|likeliest| likeliest == task),
            None => false,
        };
        (0..self.tasks.len()).filter(|&task| !self.is_served(task) && fits(task)).collect()
    }

    /// A script that calls the files of one exercise. A menu that calls several belongs to none.
    fn by_use(&self, file: usize) -> Vec<usize> {
        only(needed_by(file, &self.names).into_iter().flat_map(|needed| self.owners[needed].clone()))
    }

    fn by_words(&self, file: usize) -> Vec<usize> {
        self.likeliest(file).filter(|&task| !self.is_served(task)).into_iter().collect()
    }

    /// A file goes with the rest of its subfolder, or else by the folders that all files share.
    fn by_folder(&self, file: usize) -> Vec<usize> {
        let path = &self.files[file].path;
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        if folder.len() == self.shared {
            return only(self.named_in(folder).into_iter().filter(|&task| !self.is_served(task)));
        }
        let beside = (0..self.files.len()).filter(|&other| self.files[other].path.starts_with(folder));
        only(beside.flat_map(|other| self.owners[other].clone()))
    }

    fn is_served(&self, task: usize) -> bool {
        self.owners.iter().any(|owners| owners.contains(&task))
    }

    /// The task whose words the file uses at least twice as much as any other's. One tell alone may be chance.
    fn likeliest(&self, file: usize) -> Option<usize> {
        let content = label(&text::decode(&self.files[file].bytes));
        let weight = |task: &&Task| {
            let tells = TELLS.iter().filter(|(name, _)| task.keywords.iter().any(|word| word == name));
            let hints = tells.flat_map(|(_, words)| *words).filter(|word| content.contains(**word)).count();
            keywords(task).map(|word| 3 * content.matches(&word).count()).sum::<usize>() + hints
        };
        let mut weights: Vec<(usize, usize)> = self.tasks.iter().map(weight).zip(0..).collect();
        weights.sort_unstable();
        match weights[..] {
            [.., (second, _), (first, task)] if first >= 2 && first >= 2 * second => Some(task),
            _ => None,
        }
    }

    fn finish(mut self) -> Matched {
        // A file of several exercises is named for only one at times: `maze.py` with `countBlobs` in it too.
        for task in 0..self.tasks.len() {
            let function = self.tasks[task].functions.first().map(|function| label(function));
            let defines = |names: &Names| names.defines.iter().any(|name| Some(label(name)) == function);
            if let Some(file) = self.names.iter().position(defines).filter(|_| !self.is_served(task)) {
                needed_by(file, &self.names).into_iter().for_each(|needed| self.takers[needed].push(task));
                self.owners[file].push(task);
            }
        }
        let mut matched = Matched { each: vec![Vec::new(); self.tasks.len()], unmatched: Vec::new() };
        for (index, file) in self.files.iter().enumerate() {
            let is_data = !self.names[index].is_code();
            let named = if is_data { self.by_name(index) } else { Vec::new() };
            for (task, files) in matched.each.iter_mut().enumerate() {
                let is_for_all = is_data && named.is_empty() && self.is_served(task);
                if is_for_all || named.contains(&task) || self.takers[index].contains(&task) {
                    files.push(file.clone());
                }
            }
            if self.takers[index].is_empty() && Language::of_file(&file.path).is_some() {
                matched.unmatched.push(file.path.clone());
            }
        }
        matched
    }
}

/// In the singular, so that `blob.c` is for `blobs`.
fn keywords(task: &Task) -> impl Iterator<Item = String> {
    let singular = |word: String| {
        word.strip_suffix('s').filter(|rest| rest.len() > 3).map_or(word.clone(), str::to_owned)
    };
    task.keywords.iter().map(|word| label(word)).map(singular).filter(|word| !word.is_empty())
}

/// The one task that is named, however often; nothing if there are several.
fn only(tasks: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut tasks: Vec<usize> = tasks.collect();
    tasks.dedup();
    if tasks.len() == 1 { tasks } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::files_for;
    use crate::exercise::Exercise;
    use crate::intake::files_at;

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
