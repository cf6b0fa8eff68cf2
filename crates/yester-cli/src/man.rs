//! `yester man`: one page for every subcommand, made from the definitions of the options.

use clap::{Arg, Command};
use roff::{Roff, bold, italic, roman};

use crate::failure::{Result, Status};
use crate::output::print;

const EXAMPLES: &str = "\
Examples:
  yester man | man -l -
  yester man > ~/.local/share/man/man1/yester.1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

pub(crate) fn main(mut command: Command) -> Result<Status> {
    command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Roff::new();
    page.control("TH", ["YESTER", "1", " ", concat!("yester ", env!("CARGO_PKG_VERSION"))]);
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]).text([roman(format!("yester - {}", about(&command)))]);
    page.control("SH", ["SYNOPSIS"]).text([
        bold("yester "),
        italic("COMMAND"),
        roman(" [OPTIONS]"),
    ]);
    page.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        page.control("TP", []).text([bold(subcommand.get_name())]).text([roman(about(subcommand))]);
    }
    add_notes(&mut page, &command, |page, title| page.control("SH", [&*title.to_uppercase()]));
    for subcommand in command.get_subcommands_mut() {
        add_subcommand(&mut page, subcommand);
    }
    print(&page.render()).map(|()| Status::Done)
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn add_subcommand(page: &mut Roff, command: &mut Command) {
    let usage = command.render_usage().to_string();
    page.control("SH", [&*format!("YESTER {}", command.get_name().to_uppercase())]);
    page.text([bold(usage.trim_start_matches("Usage: "))]);
    page.control("PP", []).text([roman(about(command) + ".")]);
    let args: Vec<_> = command.get_arguments().filter(|arg| arg.get_id() != "help").collect();
    let mut headings = vec![None];
    for heading in args.iter().map(|arg| arg.get_help_heading()) {
        if !headings.contains(&heading) {
            headings.push(heading);
        }
    }
    for heading in headings {
        if let Some(heading) = heading {
            page.control("SS", [heading]);
        }
        for arg in args.iter().filter(|arg| arg.get_help_heading() == heading) {
            add_option(page, arg);
        }
    }
    add_notes(page, command, |page, title| page.control("SS", [title]));
}

fn add_option(page: &mut Roff, arg: &Arg) {
    let short = arg.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
    let mut help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if arg.get_action().takes_values() {
        let values: Vec<_> =
            arg.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        if !values.is_empty() {
            help += &format!(": {}", values.join(", "));
        }
        for default in arg.get_default_values() {
            help += &format!(" [default: {}]", default.display());
        }
    }
    page.control("TP", []).text([bold(format!("{short}{arg}"))]).text([roman(help)]);
}

/// What `--help` ends with: blocks of lines, each under a title.
fn add_notes(
    page: &mut Roff,
    command: &Command,
    add_title: impl for<'a> Fn(&'a mut Roff, &str) -> &'a mut Roff,
) {
    let notes = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for (title, body) in notes.split("\n\n").filter_map(|block| block.split_once(":\n")) {
        add_title(page, title).control("nf", []);
        for line in body.lines() {
            page.text([roman(line.trim_start())]);
        }
        page.control("fi", []);
    }
}
