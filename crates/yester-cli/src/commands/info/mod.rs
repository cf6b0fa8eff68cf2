//! `yester info`: describe a pattern or a rule.

mod behaviour;

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use yester::session::{json_integer, rule_json};
use yester::{Behaviour, Counts, Edges, Notation, Pattern, Rule, RuleRange};

use self::behaviour::BehaviourOptions;
use crate::io::failure::{Context, Result, Status, printable};
use crate::io::sketch;
use crate::io::stdout::{print, print_json};
use crate::io::words::counted;
use crate::options::input::InputOptions;

const EXAMPLES: &str = "\
Examples:
  yester info --rule H,3/0,2,4-6/10-
  yester info gun --json
  yester info glider --rule-range
  yester info methuselah.rle --time 60";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("subject").args(["input", "rule"]).required(true).multiple(true))]
#[command(group = clap::ArgGroup::new("board").args(["edges", "size", "threshold", "invert", "scale", "generations", "time", "threads", "engine", "memory"]).requires("input").multiple(true))]
pub(crate) struct Args {
    /// A pattern: RLE, macrocell, plaintext, a list of rows, CSV, .npy, a two-tone image and more; - is standard input; or a classic by name, such as glider, gun or acorn
    input: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also give the least and the greatest rule, in Hensel's notation, under which the pattern evolves in
    /// the same way: for -n generations, or else for ever if it settles
    #[arg(long, requires = "input")]
    rule_range: bool,

    #[command(flatten)]
    behaviour: BehaviourOptions,

    #[command(flatten)]
    input_options: InputOptions,
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    let settings = args.input_options.settings()?;
    let pattern = args
        .input
        .as_ref()
        .map(|path| settings.load(path))
        .transpose()?
        .map(|(pattern, _)| pattern);
    let rule = match &pattern {
        Some(pattern) => pattern.rule().clone(),
        None => settings.rule(),
    };
    let ranged = pattern.as_ref().filter(|_| args.rule_range);
    let range = ranged.map(|it| args.behaviour.rule_range(it)).transpose().about("--rule-range")?;
    let behaviour =
        pattern.as_ref().map(|pattern| args.behaviour.run(pattern)).transpose()?.flatten();
    let (pattern, behaviour, range) = (pattern.as_ref(), behaviour.as_ref(), range.as_ref());
    match args.json {
        true => print_json(&as_json(&rule, pattern, behaviour, range))?,
        false => print(&as_text(&rule, pattern, behaviour, range))?,
    }
    Ok(Status::Done)
}

fn as_json(
    rule: &Rule,
    pattern: Option<&Pattern>,
    behaviour: Option<&Behaviour>,
    range: Option<&RuleRange>,
) -> Value {
    let mut object = rule_json(rule);
    if let Some(pattern) = pattern {
        object["width"] = json_integer(pattern.width());
        object["height"] = json_integer(pattern.height());
        object["population"] = json_integer(pattern.population());
        object["edges"] = pattern.edges().to_string().into();
        if pattern.edges() == Edges::Open {
            object["background"] = u8::from(pattern.background()).into();
        }
        if let Some(name) = pattern.name() {
            object["name"] = name.into();
        }
    }
    behaviour
        .into_iter()
        .flat_map(behaviour::fields)
        .for_each(|(name, value)| object[name] = value);
    if let Some(RuleRange { least, greatest, generations, .. }) = range {
        let generations = generations.map(json_integer);
        object["rule_range"] = json!({ "least": hensel(least), "greatest": hensel(greatest), "generations": generations });
    }
    object
}

fn hensel(rule: &Rule) -> String {
    rule.to_notation(Notation::Hensel).unwrap_or_else(|| rule.to_string())
}

fn as_text(
    rule: &Rule,
    pattern: Option<&Pattern>,
    behaviour: Option<&Behaviour>,
    range: Option<&RuleRange>,
) -> String {
    let mut text = String::new();
    let mut line = |label: &str, value: Option<String>| {
        if let Some(value) = value {
            let _ = writeln!(text, "{label:18}{}", printable(value));
        }
    };
    if let Some(pattern) = pattern {
        line("name", pattern.name().map(str::to_owned));
        line("size", Some(format!("{}x{}", pattern.width(), pattern.height())));
        line("population", Some(pattern.population().to_string()));
        line("edges", Some(pattern.edges().to_string()));
        line("background", pattern.background().then(|| "alive".into()));
    }
    behaviour
        .into_iter()
        .flat_map(behaviour::lines)
        .for_each(|(label, text)| line(label, Some(text)));
    let counts =
        |counts: &Counts| if counts.is_empty() { "never".into() } else { counts.to_string() };
    line("rule", Some(rule.to_string()));
    if let Some(RuleRange { least, greatest, generations, .. }) = range {
        line("least rule", Some(hensel(least)));
        line("greatest rule", Some(hensel(greatest)));
        line(
            "the same for",
            Some(generations.map_or("ever".into(), |it| counted(it, "generation"))),
        );
    }
    line("neighbourhood", Some(format!("{}, {} cells", rule.neighbourhood(), rule.neighbours())));
    line("radius", Some(rule.radius().to_string()));
    line("birth", Some(counts(rule.birth())));
    line("survival", Some(counts(rule.survival())));
    line(
        "totalistic",
        (!rule.is_totalistic()).then(|| "no: some counts act only in some arrangements".into()),
    );
    // The notations are listed only for a rule alone, since they would bury a pattern's facts.
    for &notation in Notation::ALL.iter().filter(|_| pattern.is_none()) {
        line(&notation.to_string(), rule.to_notation(notation));
    }
    format!("{text}\n{}", sketch::neighbourhood(rule))
}
