//! Lays out the student's files for the compiler, with stand-ins for the headers of other systems.

use super::{OURS, bridge};
use crate::language::names::{ending, file_name};
use crate::language::{Site, Unfit};
use crate::model::Language;
use crate::source::Root;

/// Used only where the system has no header of that name.
const STAND_INS: &[(&[&str], &str)] = &[
    (&["conio.h"], include_str!("headers/conio.h")),
    (&["windows.h"], include_str!("headers/windows.h")),
    (
        &["stdafx.h", "pch.h", "tchar.h", "targetver.h", "process.h", "malloc.h"],
        include_str!("headers/stdafx.h"),
    ),
    (&["stdc++.h"], include_str!("headers/everything.hpp")),
];
const SECURE_FUNCTIONS: &[&str] =
    &["scanf_s", "printf_s", "fopen_s", "strcpy_s", "strcat_s", "strtok_s", "gets_s"];

/// The files that are compiled one by one.
pub struct Units {
    files: Vec<usize>,
    /// How many of `files` are known to be needed.
    needed: usize,
    /// What these sources call for.
    pub flags: Vec<String>,
}

impl Units {
    pub fn put(site: &mut Site) -> Result<Self, Unfit> {
        let (program, outline) = (site.program, &site.program.outline);
        let needed = outline.files_needed(program.root);
        let mut flags = vec!["-idirafter".to_owned(), format!("{OURS}/include")];
        for file in 0..program.sources.len() {
            let mut text = prepared(site, file);
            if file == needed[0] && site.function().is_some() {
                text = bridge::with_driver(site, &text)?;
            }
            site.put(&program.sources[file].path, text)?;
        }
        put_headers(site, &needed)?;
        let says = |word: &str| needed.iter().any(|&file| program.sources[file].text.contains(word));
        let defines = |name: &str| outline.functions.iter().any(|function| function.name == name);
        if !cfg!(windows) && SECURE_FUNCTIONS.iter().any(|name| says(name) && !defines(name)) {
            site.put(&format!("{OURS}/secure.h"), include_str!("headers/secure.h"))?;
            flags.extend(["-include".to_owned(), format!("{OURS}/secure.h")]);
        }
        if program.language == Language::Cpp
            && site.function().is_some_and(|function| function.owner.is_some())
        {
            flags.push("-fno-access-control".to_owned());
        }
        if says("thread") {
            flags.push("-pthread".to_owned());
        }
        if program.language == Language::Cpp && says("void main") {
            flags.extend(["-fpermissive", "-Wno-return-type", "-Wno-return-mismatch"].map(String::from));
        }
        let files = compiled_alone(site, &needed);
        Ok(Self { needed: files.len(), files, flags })
    }

    pub fn paths<'a>(&self, site: &Site<'a>) -> impl Iterator<Item = &'a str> {
        let sources = &site.program.sources;
        self.files.iter().map(|&file| sources[file].path.as_str())
    }

    pub fn files(&self) -> &[usize] {
        &self.files
    }

    /// Adds the files that hold nothing that is defined already: a name can hide from the outline, as an operator does.
    pub fn add_the_rest(&mut self, site: &mut Site) -> Result<bool, Unfit> {
        let outline = &site.program.outline;
        let mut all = outline.files_needed(site.program.root);
        for file in 0..site.program.sources.len() {
            let repeats =
                outline.functions.iter().filter(|it| it.file == file && it.name != "main").any(|it| {
                    let mut known = outline.functions.iter().filter(|other| all.contains(&other.file));
                    known.any(|other| (&other.owner, &other.signature) == (&it.owner, &it.signature))
                });
            if !all.contains(&file) && !repeats {
                all.push(file);
            }
        }
        put_headers(site, &all)?;
        let rest: Vec<usize> =
            compiled_alone(site, &all).into_iter().filter(|it| !self.files.contains(it)).collect();
        self.files.extend(&rest);
        Ok(!rest.is_empty())
    }

    pub fn drop_the_rest(&mut self) {
        self.files.truncate(self.needed);
    }

    /// Leaves only the student's code, to learn whether the errors are theirs.
    pub fn remove_driver(&self, site: &mut Site) -> Result<(), Unfit> {
        let text = bridge::with_prelude(site, &prepared(site, self.files[0]));
        site.put(&site.program.main_file().path, text)
    }
}

/// The first of `files`, and those others that are neither headers nor included.
fn compiled_alone(site: &Site, files: &[usize]) -> Vec<usize> {
    let included: Vec<usize> =
        files.iter().flat_map(|&file| site.program.outline.imported_by(file)).collect();
    let is_unit = |file: &usize| {
        let is_source =
            site.program.language.extensions().contains(&&*ending(&site.program.sources[*file].path));
        *file == files[0] || (is_source && !included.contains(file))
    };
    files.iter().copied().filter(is_unit).collect()
}

/// A file's text with every `main` but the chosen one renamed. No line moves.
fn prepared(site: &Site, file: usize) -> String {
    let outline = &site.program.outline;
    let mut text = site.program.sources[file].text.clone();
    let chosen = match site.program.root {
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
            text[start..name.start].find("void").filter(|_| site.program.language == Language::Cpp)
        {
            text.replace_range(start + void..start + void + 4, "int ");
        }
    }
    if site.program.language == Language::Cpp && chosen.is_some() {
        // So that a prototype agrees.
        text = text.replace("void main(", "int  main(");
    }
    text
}

/// The names that a text includes, as written.
pub fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        name.strip_prefix(['<', '"'])?.split(['>', '"']).next()
    })
}

/// Makes each included name lead somewhere, even in the wrong letter case or from the wrong folder.
fn put_headers(site: &mut Site, files: &[usize]) -> Result<(), Unfit> {
    let sources = &site.program.sources;
    if site.program.language == Language::Cpp {
        site.put(&format!("{OURS}/include/implied.hpp"), include_str!("headers/implied.hpp"))?;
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
        if let Some(text) = own.map(|path| format!("#include \"{}\"\n", site.path(path))).or(stand_in) {
            // A name that this system cannot store stays missing, and the compiler says so.
            site.put(&format!("{OURS}/include/{name}"), text).ok();
        }
    }
    Ok(())
}
