//! Precompiled standard headers, which are most of the time that a small C++ program takes to compile.
//!
//! A program gets one only if it starts by including every header in it, so it means the same with or
//! without. Most of the rest of the time goes on the code of `vector<int>` and its like, so that is compiled
//! once too, into an object that goes with the header.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::compiler::Compiler;
use super::directives::includes;
use super::sources::{CPP_HEADERS, CompiledFiles};
use crate::language::limits::GENEROUS;
use crate::language::{BuildContext, Start};
use crate::model::Language;
use crate::sandbox::{Area, End, Sandbox};

/// Making one takes about as long as this many programs save by it.
const SHARERS: usize = 3;
const MOST_MADE: usize = 6;
const DISK_BYTES: u64 = 512 << 20;
/// Of C's headers, those that every system has and that may be included twice.
const C_HEADERS: &[&str] = &["stdio.h", "stdlib.h", "string.h", "math.h", "time.h", "ctype.h", "limits.h"];

/// What the vectors of these exercises hold. Each costs a quarter of a second to compile ahead.
const ELEMENTS: [&str; 7] = [
    "int",
    "char",
    "std::string",
    "std::pair<int,int>",
    "std::vector<int>",
    "std::vector<char>",
    "std::vector<bool>",
];

type Headers = BTreeSet<String>;

/// By the course's flags, since a header is of use only with those that it was made with.
#[derive(Default)]
struct PrecompiledHeaders(Mutex<BTreeMap<Vec<String>, Records>>);

#[derive(Default)]
struct Records {
    /// What each program that found nothing good enough started with.
    wanted: Vec<Headers>,
    /// With the path to include, once it is ready.
    made: Vec<(Headers, Option<PathBuf>)>,
}

/// The best precompiled header for these units, if there is one. Its object lies beside it.
pub fn header(context: &BuildContext, compiler: &Compiler, units: &CompiledFiles) -> Option<PathBuf> {
    let changes_headers =
        units.flags.iter().any(|flag| matches!(&**flag, "-include" | "-pthread" | "-fpermissive"));
    if context.program.language != Language::Cpp || context.start == Start::Cold || changes_headers {
        return None;
    }
    let mut each: Vec<Headers> =
        units.files().iter().map(|&file| leading(&context.program.sources[file].text)).collect();
    if context.function().is_some() {
        each[0].extend(CPP_HEADERS.iter().map(|&name| name.to_owned()));
    }
    let headers = each.into_iter().reduce(|all, one| &all & &one).unwrap_or_default();
    let shared = context.toolchains.shared::<PrecompiledHeaders>();
    let shared = || shared.0.lock().unwrap_or_else(PoisonError::into_inner);
    let is_for_linker = |flag: &String| ["-l", "-L", "-Wl,"].iter().any(|start| flag.starts_with(start));
    let courses: Vec<String> =
        compiler.course_flags.iter().filter(|it| !is_for_linker(it)).cloned().collect();
    let order = shared().entry(courses.clone()).or_default().order(&headers);
    if let Some((number, common)) = order {
        let made = make(context, &[&compiler.flags()[..], &courses].concat(), &common);
        shared().entry(courses.clone()).or_default().made[number].1 = made;
    }
    let mut shared = shared();
    let records = shared.entry(courses).or_default();
    let usable = records.made.iter().filter(|(made, _)| made.is_subset(&headers));
    let best = usable.filter_map(|(made, path)| Some((weight(made), path.as_ref()?))).max();
    best.map(|(_, path)| path.clone())
}

impl Records {
    /// Notes that a program starts with `headers`, and says which set it should now make, if any.
    fn order(&mut self, headers: &Headers) -> Option<(usize, Headers)> {
        let covered =
            self.made.iter().filter(|(made, _)| made.is_subset(headers)).map(|(made, _)| weight(made)).max();
        let is_worth_it = |set: &Headers| weight(set) >= covered.unwrap_or(0) + WORTH_MAKING;
        if !is_worth_it(headers) || self.made.len() == MOST_MADE {
            return None;
        }
        self.wanted.push(headers.clone());
        let recent = &self.wanted[self.wanted.len().saturating_sub(20)..];
        let shared = |set: &Headers| recent.iter().filter(|other| set.is_subset(other)).count() >= SHARERS;
        let best = recent
            .iter()
            .map(|other| headers & other)
            .filter(is_worth_it)
            .filter(shared)
            .max_by_key(weight)?;
        self.wanted.retain(|other| !best.is_subset(other));
        self.made.push((best.clone(), None));
        Some((self.made.len() - 1, best))
    }
}

/// The least gain in `weight` for which another header is made.
const WORTH_MAKING: usize = 4;

/// Roughly how long these headers take to compile.
fn weight(headers: &Headers) -> usize {
    let one = |name: &String| match name.as_str() {
        "bits/stdc++.h" => 100,
        "iostream" | "regex" | "random" => 10,
        "vector" | "algorithm" | "functional" | "map" | "set" | "queue" | "iomanip" | "cmath" | "chrono" => 2,
        _ => 1,
    };
    headers.iter().map(one).sum()
}

/// The standard headers that a file includes before anything else.
fn leading(text: &str) -> Headers {
    let mut headers = Headers::new();
    let mut rest = text.trim_start();
    loop {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let is_standard = |name: &&str| {
            let is_word = name.chars().all(|c| c.is_ascii_lowercase() || c == '_') && *name != "cassert";
            line.contains('<') && (is_word || *name == "bits/stdc++.h" || C_HEADERS.contains(name))
        };
        rest = if let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/"))
        {
            after
        } else if line.ends_with('\\') {
            return headers;
        } else if line.starts_with("//") {
            after
        } else if let Some(name) = includes(line).next().filter(is_standard) {
            headers.insert(name.to_owned());
            // What follows on the line may open a comment.
            &rest[line.find('>').map_or(line.len(), |end| end + 1)..]
        } else {
            return headers;
        }
        .trim_start();
    }
}

/// What the vectors that this code names hold. Its classmates are likely to use the same.
fn vector_elements(code: &str, headers: &Headers) -> Vec<&'static str> {
    let plain = |text: &str| text.replace("std::", "").replace(char::is_whitespace, "");
    let code = plain(code);
    let has = |header: &str| headers.contains(header) || headers.contains("bits/stdc++.h");
    let has_strings = has("string") || has("iostream");
    let is_declared = |element: &&str| has("vector") && (has_strings || !element.contains("string"));
    let is_named = |element: &&str| code.contains(&plain(&format!("vector<{element}>")));
    ELEMENTS.into_iter().filter(is_declared).filter(is_named).collect()
}

/// Compiles the headers in a sandbox of their own. Without them all is slower, and no more than that.
fn make(context: &BuildContext, flags: &[String], headers: &Headers) -> Option<PathBuf> {
    let mut text: String = headers.iter().map(|name| format!("#include <{name}>\n")).collect();
    text += include_str!("runtime/vectors.h");
    let mut definitions = String::new();
    for element in vector_elements(&context.program.main_file().text, headers) {
        text += &format!("GRADEWRIGHT_VECTOR(extern, {element})\n");
        definitions += &format!("GRADEWRIGHT_VECTOR(, {element})\n");
    }
    let mut sandbox = Sandbox::open(&context.toolchains.policy(context.toolchain, DISK_BYTES)).ok()?;
    sandbox.put(Area::Program, "headers.h", text.as_bytes()).ok()?;
    sandbox.put(Area::Program, "vectors.cpp", definitions.as_bytes()).ok()?;
    let mut compile = |arguments: &[&str], output: &str| {
        let all = flags.iter().map(String::as_str).chain(arguments.iter().copied()).chain(["-o", output]);
        let exit = sandbox.run(&context.tool(Area::Program, all), b"", &GENEROUS).ok()?;
        let bytes = sandbox.take_file(Area::Program, output).ok()??;
        (exit.end == End::Exited(0)).then_some(bytes)
    };
    let compiled = compile(&["-x", "c++-header", "headers.h"], "headers.h.gch")?;
    let object = compile(&["-g0", "-include", "headers.h", "-c", "vectors.cpp"], "vectors.o")?;

    let name = blake3::hash(format!("{flags:?}{text}").as_bytes()).to_hex();
    let path = context.toolchains.shared_cache_dir().ok()?.join(format!("headers-{}.h", &name[..16]));
    std::fs::write(&path, text).ok()?;
    std::fs::write(path.with_extension("h.gch"), compiled).ok()?;
    std::fs::write(path.with_extension("o"), object).ok()?;
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_includes_before_anything_else_are_shared() {
        let text = "/* a\n#include <set> */ // b\n\n# include <vector> /* c\n#include <map>\n*/\n\
                    #include<string>\n\
                    #define int long\n#include <iostream>\n";
        assert_eq!(Vec::from_iter(leading(text)), ["string", "vector"]);
        assert!(leading("#include \"vector\"\n#include <map>").is_empty());
    }

    #[test]
    fn only_the_vectors_that_the_code_names_are_compiled_ahead() {
        let code = "std::vector< std::vector<int> > grid; vector<string> rows; vector<Cell> path;";
        let headers = Headers::from(["vector".to_owned()]);
        assert_eq!(vector_elements(code, &headers), ["int", "std::vector<int>"]);
        assert!(vector_elements(code, &Headers::from(["iostream".to_owned()])).is_empty());
    }

    #[test]
    fn a_header_is_made_once_of_what_three_programs_share() {
        let mut records = Records::default();
        let mut order = |names: &[&str]| records.order(&names.iter().map(|&name| name.to_owned()).collect());
        assert_eq!(order(&["iostream", "vector", "map"]), None);
        assert_eq!(order(&["iostream", "vector", "set"]), None);
        assert_eq!(Vec::from_iter(order(&["iostream", "vector"]).unwrap().1), ["iostream", "vector"]);
        assert!((0..5).all(|_| order(&["iostream", "vector", "string"]).is_none()));
    }
}
