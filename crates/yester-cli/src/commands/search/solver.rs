//! `--solver`: a command, split into words.

use std::path::Path;

use crate::io::failure::{Failure, Result};

/// Stands in for a backslash that `shlex` must not take as an escape. No argument can hold a NUL.
const BACKSLASH: char = '\0';

/// Quotes group words as in a shell, and nothing is expanded. A program's path may stand unquoted.
pub(super) fn words(command: &str) -> Result<Vec<String>> {
    if Path::new(command).is_file() {
        return Ok(vec![command.to_owned()]);
    }
    match shlex::split(&with_paths_kept(command)) {
        None => Err(Failure::bad_input("a quote is not closed")),
        Some(words) if words.is_empty() => Err(Failure::bad_input("the command is empty")),
        Some(words) => Ok(words.iter().map(|word| word.replace(BACKSLASH, "\\")).collect()),
    }
}

/// A backslash escapes only what a shell would treat specially, and on Windows nothing. Any other
/// is part of a path, such as `C:\solvers\kissat.exe` or `\\server\share`.
fn with_paths_kept(command: &str) -> String {
    let (mut kept, mut chars) = (String::new(), command.chars().peekable());
    while let Some(c) = chars.next() {
        let starts_word = kept.is_empty() || kept.ends_with([' ', '"']);
        let is_special = |&next: &char| match next {
            '\\' => !starts_word,
            _ => next.is_whitespace() || "\"'$`#&;|<>()*?[]".contains(next),
        };
        if c != '\\' {
            kept.push(c);
        } else if let Some(escaped) = chars.next_if(|it| !cfg!(windows) && is_special(it)) {
            kept.extend([c, escaped]);
        } else {
            kept.push(BACKSLASH);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let mut cases = vec![
            (r"C:\tools\kissat.exe --sat", vec![r"C:\tools\kissat.exe", "--sat"]),
            (r#""C:\Program Files\k.exe" -q"#, vec![r"C:\Program Files\k.exe", "-q"]),
            (r"\\server\share\k.exe .\_options", vec![r"\\server\share\k.exe", r".\_options"]),
            (r"sh -c 'echo a\ b\n'", vec!["sh", "-c", r"echo a\ b\n"]),
        ];
        if cfg!(unix) {
            cases.push((r#"my\ solver a\\b "\"q\"""#, vec!["my solver", r"a\b", "\"q\""]));
        }
        for (command, expected) in cases {
            assert_eq!(words(command).ok().unwrap(), expected);
        }
    }
}
