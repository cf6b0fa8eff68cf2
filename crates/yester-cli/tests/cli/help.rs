//! `--help`, the man page and completions.

use crate::yester;

fn subcommands() -> Vec<String> {
    let help = yester("--help", "").out;
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next().map(str::to_owned));
    names.filter(|name| name != "help").collect()
}

fn options(subcommand: &str) -> Vec<String> {
    let help = yester(&format!("{subcommand} --help"), "").out;
    let is_option = |line: &&str| line.starts_with("  -") || line.starts_with("      --");
    let names = help.lines().filter(is_option).filter_map(|line| line.split_once("--"));
    let names = names.filter_map(|(_, rest)| rest.split([' ', '[']).next());
    names.filter(|&name| name != "help").map(|name| format!("--{name}")).collect()
}

#[test]
fn every_help_has_examples_and_the_man_page_has_every_option() {
    let page = yester("man", "").out.replace(r"\-", "-");
    for subcommand in subcommands() {
        let help = yester(&format!("{subcommand} --help"), "").out;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("yester {subcommand}")));
        let title = format!("\"YESTER {}\"", subcommand.to_uppercase());
        let section = page.split(".SH ").find(|section| section.starts_with(&title)).unwrap();
        assert!(options(&subcommand).iter().all(|option| section.contains(option)), "{section}");
    }
}

/// Options may be added to the list, and none may go.
#[test]
fn the_options_are_those_that_were_promised() {
    let line = |name: &String| format!("{name}: {}", options(name).join(" ")).trim().to_owned();
    let lines: Vec<_> = subcommands().iter().map(line).collect();
    assert_eq!(lines, include_str!("options.txt").lines().collect::<Vec<_>>());
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_subcommands_options_and_values() {
    let script = yester("completions bash", "").out;
    for (words, expected) in
        [("se", "serve"), ("back --ph", "--photo"), ("map --preset i", "islands")]
    {
        let complete = format!(
            "{script}\nCOMP_WORDS=(yester {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _yester yester \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let output = std::process::Command::new("bash").args(["-c", &complete]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected);
    }
}
