//! `{{name}}` placeholders in statements, starters and drivers.

/// Replaces each `{{name}}` that `values` has, the first value for a name winning. Other braces stay.
pub fn fill<K: AsRef<str>, V: AsRef<str>>(template: &str, values: &[(K, V)]) -> String {
    let mut filled = String::with_capacity(template.len());
    let mut rest = template;
    while let Some(open) = rest.find("{{") {
        filled.push_str(&rest[..open]);
        rest = &rest[open..];
        let name = rest[2..].split_once("}}").map(|(name, _)| name);
        match values.iter().find(|(key, _)| Some(key.as_ref()) == name) {
            Some((key, value)) => {
                filled.push_str(value.as_ref());
                rest = &rest[key.as_ref().len() + 4..];
            }
            None => {
                filled.push('{');
                rest = &rest[1..];
            }
        }
    }
    filled + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn fills_known_names_once_and_leaves_code_alone() {
        let values = [("a", "{{b}}"), ("b", "2")];
        assert_eq!(super::fill("{{{b}}, {{a}}} {{1}} {{", &values), "{2, {{b}}} {{1}} {{");
    }
}
