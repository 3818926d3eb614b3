//! The shape of `src/`: imports run one way, between its modules and between the files of each.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{TestDir, repo};
use imports::{Import, read_imports};

/// The imports that go to a module which `lib.rs` declares in an earlier paragraph than the importer.
fn upward_imports(lib: &str, imports: &[Import]) -> BTreeSet<String> {
    let rank = |module: &[String]| {
        let declaration = format!("mod {};", module.first()?);
        lib.split("\n\n").position(|layer| layer.contains(&declaration))
    };
    let mut upward = BTreeSet::new();
    for Import { from, to } in imports {
        if let (Some(importer), Some(imported)) = (rank(from), rank(to))
            && imported < importer
        {
            upward.insert(format!("{} imports {}", from.join("::"), to.join("::")));
        }
    }
    upward
}

/// Each group of siblings that import one another, such as `puzzle::blobs: mentions, sentence`.
/// A folder counts as one sibling. A module and its own children may use each other.
fn cycles(imports: &[Import]) -> BTreeSet<String> {
    let mut edges_by_parent: BTreeMap<String, BTreeSet<(&str, &str)>> = BTreeMap::new();
    for Import { from, to } in imports {
        let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
        if let (Some(importer), Some(imported)) = (from.get(shared), to.get(shared)) {
            edges_by_parent.entry(from[..shared].join("::")).or_default().insert((importer, imported));
        }
    }
    let mut found = BTreeSet::new();
    for (parent, edges) in &edges_by_parent {
        for (sibling, _) in edges {
            let mut members = reachable(edges, sibling);
            members.retain(|other| reachable(edges, other).contains(sibling));
            if !members.is_empty() {
                found.insert(format!("{parent}: {}", Vec::from_iter(members).join(", ")));
            }
        }
    }
    found
}

/// All that `start` leads to in one step or more.
fn reachable<'a>(edges: &BTreeSet<(&'a str, &'a str)>, start: &'a str) -> BTreeSet<&'a str> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(current) = pending.pop() {
        for &(from, to) in edges {
            if from == current && reached.insert(to) {
                pending.push(to);
            }
        }
    }
    reached
}

#[test]
fn a_module_imports_only_from_those_below_it() {
    let lib = std::fs::read_to_string(repo("src/lib.rs")).unwrap();
    let upward = upward_imports(&lib, &read_imports(&repo("src")));
    assert!(upward.is_empty(), "these run against the order of src/lib.rs: {upward:#?}");
}

#[test]
fn sibling_files_do_not_import_each_other() {
    let found = cycles(&read_imports(&repo("src")));
    assert!(found.is_empty(), "move what these share into a file of its own: {found:#?}");
}

#[test]
fn both_checks_see_through_groups_macros_and_reexports() {
    let dir = TestDir::new();
    dir.write("top/mod.rs", "pub use one::{One as First}; pub struct Shared; use crate::low::Low;")
        .write("top/one.rs", "use super::{Shared, two::{self, Two}};")
        .write("top/two/mod.rs", "")
        .write("top/two/inner.rs", "use super::super::First;")
        .write("top/three.rs", "use super::{Shared, one::One};")
        .write("low/mod.rs", "fn f() { println!(\"crate::top::one {}\", crate::top::three::N); }")
        .write("low/quiet.rs", "// crate::top\n#[cfg(test)]\nmod tests { use crate::top::First; }");
    let imports = read_imports(&dir.path(""));
    assert_eq!(Vec::from_iter(cycles(&imports)), [": low, top", "top: one, two"]);
    assert_eq!(Vec::from_iter(upward_imports("mod top;\n\nmod low;", &imports)), ["low imports top::three"]);
}
