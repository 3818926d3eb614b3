//! Lays out the student's files for the compiler, with stand-ins for the headers of other systems.

use std::sync::LazyLock;

use regex::Regex;

use super::directives::includes;
use super::driver;
use super::harness::Harness;
use crate::language::{BuildContext, BuildError, OURS};
use crate::model::Language;
use crate::model::path::{file_name, is_header};
use crate::source::Root;

/// Used only where the system has no header of that name.
const STAND_INS: &[(&[&str], &str)] = &[
    (&["conio.h"], include_str!("runtime/headers/conio.h")),
    (&["windows.h"], include_str!("runtime/headers/windows.h")),
    (
        &["stdafx.h", "pch.h", "tchar.h", "targetver.h", "process.h", "malloc.h"],
        include_str!("runtime/headers/stdafx.h"),
    ),
    (&["stdc++.h"], include_str!("runtime/headers/everything.hpp")),
    // Left empty, so that an older compiler goes on to the program's own errors, if it has any.
    (&["format", "print"], ""),
];
const SECURE_FUNCTIONS: &[&str] =
    &["scanf_s", "printf_s", "fopen_s", "strcpy_s", "strcat_s", "strtok_s", "gets_s"];

/// What the harness and the drivers need. They come first, where the student's macros cannot harm them.
pub const CPP_HEADERS: &[&str] = &["iostream", "string", "type_traits", "vector"];
/// The fixed part of the harness, in the folder `gradewright` of our headers.
pub const HARNESS_HEADERS: &[(&str, &str)] = &[
    ("types.h", include_str!("runtime/harness/types.h")),
    ("types.hpp", include_str!("runtime/harness/types.hpp")),
];
/// As a system's header, it draws no warning under any course's flags.
const CALLER: &str = "gradewright/caller.h";

static FINAL_CLASS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\b(?:class|struct)\s+\w+\s+)final\b").expect("a valid pattern"));

/// How much of our code goes with a bare function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extras {
    None,
    /// The part of the harness that is the same for every function.
    Headers,
    All,
}

/// The files that are compiled one by one.
pub struct CompiledFiles {
    files: Vec<usize>,
    /// How many of `files` are known to be needed.
    needed: usize,
    /// What these sources call for.
    pub flags: Vec<String>,
}

impl CompiledFiles {
    pub fn put(context: &mut BuildContext) -> Result<Self, BuildError> {
        let (program, outline) = (context.program, &context.program.outline);
        let needed = outline.files_needed(program.root);
        let mut flags = vec!["-idirafter".to_owned(), format!("{OURS}/include")];
        for file in 0..program.sources.len() {
            context.put(&program.sources[file].path, prepared(context, file))?;
        }
        let harness = Harness::of(context);
        if let Some(function) = context.function() {
            let caller = match &harness {
                Some(harness) => harness.code(),
                None => driver::code(context, function)?,
            };
            put_function(context, Extras::All, &caller)?;
        }
        put_headers(context, &needed)?;
        let says = |word: &str| needed.iter().any(|&file| program.sources[file].text.contains(word));
        let defines = |name: &str| outline.functions.iter().any(|function| function.name == name);
        if !cfg!(windows) && SECURE_FUNCTIONS.iter().any(|name| says(name) && !defines(name)) {
            context.put(&format!("{OURS}/secure.h"), include_str!("runtime/headers/secure.h"))?;
            flags.extend(["-include".to_owned(), format!("{OURS}/secure.h")]);
        }
        let is_owned = context.function().is_some_and(|function| function.owner.is_some());
        if program.language == Language::Cpp && harness.map_or(is_owned, |it| it.reaches_into_classes()) {
            flags.push("-fno-access-control".to_owned());
        }
        if says("thread") {
            flags.push("-pthread".to_owned());
        }
        if program.language == Language::Cpp && says("void main") {
            flags.extend(["-fpermissive", "-Wno-return-type", "-Wno-return-mismatch"].map(String::from));
        }
        if context.function().is_some() && !outline.entries.is_empty() {
            // Once it is renamed, a `main` with no `return` draws a warning that is not the student's.
            flags.push("-Wno-return-type".to_owned());
        }
        let files = compiled_alone(context, &needed);
        Ok(Self { needed: files.len(), files, flags })
    }

    pub fn paths<'a>(&self, context: &BuildContext<'a>) -> impl Iterator<Item = &'a str> {
        let sources = &context.program.sources;
        self.files.iter().map(|&file| sources[file].path.as_str())
    }

    pub fn files(&self) -> &[usize] {
        &self.files
    }

    /// Adds the files that hold nothing that is defined already: a name can hide from the outline, as an
    /// operator does.
    pub fn add_the_rest(&mut self, context: &mut BuildContext) -> Result<bool, BuildError> {
        let outline = &context.program.outline;
        let mut all = outline.files_needed(context.program.root);
        for file in 0..context.program.sources.len() {
            let repeats =
                outline.functions.iter().filter(|it| it.file == file && it.name != "main").any(|it| {
                    let mut known = outline.functions.iter().filter(|other| all.contains(&other.file));
                    known.any(|other| (&other.owner, &other.signature) == (&it.owner, &it.signature))
                });
            if !all.contains(&file) && !repeats {
                all.push(file);
            }
        }
        put_headers(context, &all)?;
        let rest: Vec<usize> =
            compiled_alone(context, &all).into_iter().filter(|it| !self.files.contains(it)).collect();
        self.files.extend(&rest);
        Ok(!rest.is_empty())
    }

    pub fn drop_the_rest(&mut self) {
        self.files.truncate(self.needed);
    }
}

/// Writes the file that holds a bare function, followed by the code that calls it if `extras` is `All`.
pub fn put_function(context: &mut BuildContext, extras: Extras, caller: &str) -> Result<(), BuildError> {
    let (program, has_harness) = (context.program, context.binding().is_some());
    let Some(function) = context.function() else { return Ok(()) };
    let mut text = prelude(context);
    if has_harness && extras != Extras::None {
        let ending = if program.language == Language::C { "h" } else { "hpp" };
        text += &format!("#include <gradewright/types.{ending}>\n");
        for (name, header) in HARNESS_HEADERS {
            context.put(&format!("{OURS}/include/gradewright/{name}"), header)?;
        }
    }
    text += &format!("#line 1\n{}\n\n", prepared(context, function.file));
    if extras == Extras::All && has_harness {
        context.put(&format!("{OURS}/include/{CALLER}"), caller)?;
        text += &format!("#line 1 \"gradewright-caller\"\n#include <{CALLER}>\n");
    } else if extras == Extras::All {
        text += &format!("#line 1 \"gradewright-driver\"\n{caller}");
    }
    context.put(&program.main_file().path, text)
}

/// A bare function may count on its caller for the usual headers.
fn prelude(context: &BuildContext) -> String {
    let says = |word: &str| context.program.sources.iter().any(|source| source.text.contains(word));
    match (context.program.language, says("#include")) {
        (Language::C, false) if !says("typedef") => "#include <stdbool.h>\n".to_owned(),
        (Language::C, _) => String::new(),
        (_, has_headers) => {
            let headers: String = CPP_HEADERS.iter().map(|name| format!("#include <{name}>\n")).collect();
            headers + if has_headers { "" } else { "using namespace std;\n" }
        }
    }
}

/// The first of `files`, and those others that are neither headers nor included.
fn compiled_alone(context: &BuildContext, files: &[usize]) -> Vec<usize> {
    let included: Vec<usize> =
        files.iter().flat_map(|&file| context.program.outline.imported_by(file)).collect();
    let is_unit = |file: &usize| {
        let is_source = !is_header(&context.program.sources[*file].path);
        *file == files[0] || (is_source && !included.contains(file))
    };
    files.iter().copied().filter(is_unit).collect()
}

/// A file's text with every `main` but the chosen one renamed. No line moves.
fn prepared(context: &BuildContext, file: usize) -> String {
    let outline = &context.program.outline;
    let mut text = context.program.sources[file].text.clone();
    let chosen = match context.program.root {
        Root::Entry(entry) => outline.entries[entry].function,
        Root::Function(_) => None,
    };
    for index in
        outline.entries.iter().rev().filter(|entry| entry.file == file).filter_map(|entry| entry.function)
    {
        let function = &outline.functions[index];
        let start = function.bytes.start;
        let Some(name) = text.get(start..).and_then(|rest| rest.find(&function.name)) else { continue };
        let name = start + name..start + name + function.name.len();
        if Some(index) != chosen {
            text.replace_range(name, &format!("gradewright_other_main_{index}"));
            continue;
        }
        text.replace_range(name.clone(), "main");
        if let Some(void) =
            text[start..name.start].find("void").filter(|_| context.program.language == Language::Cpp)
        {
            text.replace_range(start + void..start + void + 4, "int ");
        }
    }
    if context.program.language == Language::Cpp && chosen.is_some() {
        // So that a prototype agrees.
        text = text.replace("void main(", "int  main(");
    }
    if context.function().is_some_and(|function| function.owner.is_some()) {
        // The caller derives from the function's class.
        text = FINAL_CLASS.replace_all(&text, "$1").into_owned();
    }
    text
}

/// Makes each included name lead somewhere, even in the wrong letter case or from the wrong folder.
fn put_headers(context: &mut BuildContext, files: &[usize]) -> Result<(), BuildError> {
    let sources = &context.program.sources;
    if context.program.language == Language::Cpp {
        context.put(&format!("{OURS}/include/implied.hpp"), include_str!("runtime/headers/implied.hpp"))?;
    }
    let is_plain =
        |name: &&str| name.len() < 200 && name.split('/').all(|part| !matches!(part, "" | "." | ".."));
    for name in files.iter().flat_map(|&file| includes(&sources[file].text)).filter(is_plain) {
        let wanted = file_name(&name.replace('\\', "/")).to_lowercase();
        let own = files
            .iter()
            .map(|&file| &sources[file].path)
            .find(|path| file_name(path).to_lowercase() == wanted);
        let stand_in =
            STAND_INS.iter().find(|(names, _)| names.contains(&&*wanted)).map(|&(_, text)| text.to_owned());
        if let Some(text) = own.map(|path| format!("#include \"{}\"\n", context.path(path))).or(stand_in) {
            // A name that this system cannot store stays missing, and the compiler says so.
            context.put(&format!("{OURS}/include/{name}"), text).ok();
        }
    }
    Ok(())
}
