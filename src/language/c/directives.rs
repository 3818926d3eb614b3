//! Reads the `#include` and `#define` lines of a text.

/// The names that a text includes, as written.
pub fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        name.strip_prefix(['<', '"'])?.split(['>', '"']).next()
    })
}

/// The names that a text defines as macros, but for the library's own.
pub fn macros(text: &str) -> impl Iterator<Item = &str> {
    let names = text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    names.filter(|name| name.starts_with(char::is_alphabetic) && !matches!(*name, "EOF" | "NULL" | "defined"))
}
