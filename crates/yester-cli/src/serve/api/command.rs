//! Command lines for the user to copy, in which the user's text stays text.

use crate::failure::printable;

/// For a POSIX shell.
pub(super) fn line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = |word: &str| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:,%=".contains(c);
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word.to_owned(),
            false => format!("'{}'", printable(word).replace('\'', r"'\''")),
        }
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// An option with its value, which is joined to it if it would look like another option.
pub(super) fn option(name: &str, value: impl ToString) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("{name}={value}")],
        value => vec![name.to_owned(), value],
    }
}

/// A command line of yester's own.
pub(super) fn yester(subcommand: &str, options: impl IntoIterator<Item = Vec<String>>) -> String {
    format!("yester {subcommand} {}", line(options.into_iter().flatten()))
}

/// `--rule`, unless that goes without saying.
pub(super) fn rule(rule: &yester::Rule) -> Vec<String> {
    if *rule == yester::Rule::LIFE { Vec::new() } else { option("--rule", rule) }
}
