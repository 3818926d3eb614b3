//! Lays out a MATLAB program with the functions that we supply, and checks its syntax.

use std::collections::BTreeSet;

use super::errors::{Crashes, Outputs};
use super::file::MatlabFile;
use super::harness;
use super::layout::{self, MAIN, OctaveFile, OctaveTree};
use super::library::{self, OURS};
use super::strings::StringUse;
use crate::language::{BuildContext, BuildError, Built};
use crate::model::Ending;
use crate::sandbox::{Area, Command, Exit};
use crate::source::Root;

const OPTIONS: &[&str] = &["--norc", "--quiet", "--no-history", "--no-window-system", "--no-line-editing"];

/// Room for the deepest recursion that `set.m` allows.
const STACK_BYTES: u64 = 256 << 20;

/// Lists the files of Octave's that the program may need, so that the server does not leave them out.
const WANTED: &str = "wanted.txt";

const SERVER_SETTINGS: [(&str, &str); 4] = [
    // Links once in the server what each fork would otherwise link for itself.
    ("LD_BIND_NOW", "1"),
    // Octave frees a great many small values. Reusing them spares a fork from touching other pages.
    ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=1000"),
    // Octave changes the locale whenever it reads numbers, which is quick only for "C".
    ("LANG", "C"),
    ("LC_CTYPE", "C.UTF-8"),
];

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let program = context.program;
    let layout = layout::lay_out(program);
    layout.files.iter().try_for_each(|file| context.put(&file.path, &file.text))?;
    let main = match (context.function(), &layout.entry) {
        (Some(function), _) => Some(harness::script(context, function)?),
        (None, entry) => entry.as_ref().map(|name| entry_call(context, name)),
    };
    if let Some(main) = &main {
        context.put(&format!("{}/{MAIN}.m", layout.folders[0]), main)?;
    }

    let texts = layout.files.iter().map(|file| &file.text).chain(&main);
    let mut words: BTreeSet<&str> = texts.flat_map(|text| library::words(text)).collect();
    words.retain(|&word| !layout.public.contains(word));
    words.insert("gradewright_start");
    if layout.has_persistent_variables {
        // Only Octave's own `clear` resets them.
        words.remove("clear");
    }
    let named = library::files_for(&words);
    // Octave may call these though the program never names them.
    words.extend(["print_usage", "disp", "display"]);
    let supplied = library::files_for(&words);
    for (name, text) in &supplied {
        context.put(&library::path_of(name, &layout.folders[0]), text)?;
    }
    let other_words = words.iter().filter(|word| !supplied.contains_key(*word));
    context.put(WANTED, other_words.map(|word| format!("{word}.m\n{word}.oct\n")).collect::<String>())?;

    let returns_answer = context.binding().is_some_and(|binding| !binding.outputs.is_empty());
    let crashes = Crashes {
        listing: context.listing(),
        files: layout
            .files
            .iter()
            .map(|file| (file.path.clone(), program.sources[file.source].path.clone()))
            .collect(),
        returns_answer,
        draws: words.iter().any(|&word| library::draws(word) && !layout.variables.contains(word)),
        variables: layout.variables.clone(),
        has_strings: layout.string_use > StringUse::None,
        has_literals: layout.files.iter().any(|file| file.text.contains('"')),
        signature_mismatch: context.signature_mismatch(),
        outputs: Outputs::of(program),
    };
    check_syntax(context, &layout, &crashes)?;
    if !harness::fits_driver(context) {
        return Err(context.broken(context.signature_mismatch()));
    }

    let mut warm = command(context, &layout, "warm");
    warm.argv.insert(1, "--no-init-path".to_owned());
    warm.env.extend(SERVER_SETTINGS.map(|(name, value)| (name.to_owned(), value.to_owned())));
    warm.env.push(("GRADEWRIGHT_WANTED".to_owned(), context.path(WANTED)));
    let texts =
        layout.files.iter().filter(|file| layout.needed.contains(&file.source)).map(|file| &file.text);
    let texts = texts.chain(&main).map(String::as_str).chain(named.values().copied());
    warm.env.push(("GRADEWRIGHT_NAMES".to_owned(), worth_reading_ahead(texts, &layout).join(" ")));
    let note = layout.octave_only.as_ref().map(|(source, what, line)| {
        let file = &program.sources[*source].path;
        format!("{file}, line {line}: `{what}` works in Octave, but MATLAB would reject it")
    });
    let cold = command(context, &layout, "cold");
    Ok(Box::new(Launch { cold, warm, crashes, note, string_use: layout.string_use }))
}

/// The functions that the server should parse once for all its forks. Looking up a name that is no function
/// makes Octave search its whole path again, so only those that are surely called are listed.
fn worth_reading_ahead<'a>(texts: impl Iterator<Item = &'a str>, layout: &'a OctaveTree) -> Vec<&'a str> {
    const MOST: usize = 200;
    let files: Vec<MatlabFile> = texts.map(MatlabFile::new).collect();
    let (classes, plain): (Vec<&MatlabFile>, Vec<&MatlabFile>) =
        files.iter().partition(|file| file.class.is_some());
    let mut names: BTreeSet<&str> = plain.iter().flat_map(|file| file.calls()).collect();
    let is_out_of_sight = |name: &str| {
        let owner = |file: &'a OctaveFile| file.path.strip_suffix(&format!("/private/{name}.m"));
        layout.files.iter().filter_map(owner).any(|folder| folder != layout.folders[0])
    };
    let is_a_class = |name| name == "inputParser" || classes.iter().any(|file| file.class == Some(name));
    names.retain(|&name| match name {
        "string" => layout.string_use > StringUse::None,
        _ => !(layout.variables.contains(name) || is_out_of_sight(name) || is_a_class(name)),
    });
    names.into_iter().chain([MAIN]).take(MOST).collect()
}

/// Calls a function as pressing Run does: without a semicolon, so that its result shows.
fn entry_call(context: &BuildContext, name: &str) -> String {
    let outline = &context.program.outline;
    let takes = match context.program.root {
        Root::Entry(entry) => {
            outline.entries[entry].function.map_or(0, |at| outline.functions[at].parameters.len())
        }
        Root::Function(_) => 0,
    };
    if takes == 0 {
        return format!("{name}()\n");
    }
    format!("gradewright_given = argv();\n{name}(gradewright_given{{1:min(end, {takes})}})\n")
}

fn command(context: &BuildContext, layout: &OctaveTree, start: &str) -> Command {
    let script = context.path(&format!("{OURS}/gradewright_start.m"));
    let arguments =
        OPTIONS.iter().map(|&option| option.to_owned()).chain([script]).chain(context.arguments.to_vec());
    let folders: Vec<String> =
        layout.folders.iter().map(String::as_str).chain([OURS]).map(|at| context.path(at)).collect();
    let env = [
        ("GRADEWRIGHT_START", start),
        ("GRADEWRIGHT_PATH", &folders.join(if cfg!(windows) { ";" } else { ":" })),
        ("GRADEWRIGHT_INPUT", &context.task.input_file),
        ("GRADEWRIGHT_MAIN", if context.function().is_some() { "driver" } else { "program" }),
        ("GRADEWRIGHT_PRINTS", if context.function_prints() { "yes" } else { "no" }),
        // A library's threads would not survive a fork.
        ("OPENBLAS_NUM_THREADS", "1"),
        ("OMP_NUM_THREADS", "1"),
    ];
    let mut command = Command { stack_bytes: STACK_BYTES, ..context.tool(Area::Work, arguments) };
    command.env.extend(env.map(|(name, value)| (name.to_owned(), value.to_owned())));
    command
}

/// Code is broken only if our MATLAB grammar and Octave both reject it. Octave is asked only when in doubt.
fn check_syntax(
    context: &mut BuildContext,
    layout: &OctaveTree,
    crashes: &Crashes,
) -> Result<(), BuildError> {
    let program = context.program;
    let is_unparsed =
        |source: &usize| program.outline.unparsed.iter().any(|at| at.file == program.sources[*source].path);
    if layout.is_balanced && !layout.needed.iter().any(is_unparsed) {
        return Ok(());
    }
    let needed = layout.files.iter().filter(|file| layout.needed.contains(&file.source));
    let mut parse = command(context, layout, "parse");
    let paths: Vec<String> = needed.map(|file| context.path(&file.path)).collect();
    parse.env.push(("GRADEWRIGHT_NAMES".to_owned(), paths.join("\n")));
    let said = crate::text::decode(&context.compile(&parse)?.stderr);
    said.lines()
        .find_map(|line| crashes.parse_error(line))
        .map_or(Ok(()), |diagnostic| Err(context.broken(diagnostic)))
}

struct Launch {
    cold: Command,
    warm: Command,
    crashes: Crashes,
    note: Option<String>,
    string_use: StringUse,
}

impl Built for Launch {
    fn cold(&self) -> Command {
        self.cold.clone()
    }

    fn warm(&self) -> Option<Command> {
        Some(self.warm.clone())
    }

    fn overhead_bytes(&self) -> u64 {
        256 << 20
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        self.crashes.ending(exit)
    }

    fn notes(&self) -> Vec<String> {
        self.note.iter().cloned().collect()
    }

    fn doubt(&self) -> Option<String> {
        let doubt = "it adds \"strings\" or builds string arrays, \
                     which GNU Octave lacks and this grader only imitates";
        (self.string_use == StringUse::Heavy).then(|| doubt.to_owned())
    }
}
