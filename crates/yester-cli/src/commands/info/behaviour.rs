//! The part of `yester info` that says what a pattern is.

use std::time::Duration;

use serde_json::{Value, json};
use yester::{Behaviour, Cancel, Fate, Pattern, Progress, RuleRange, Settled};

use crate::io::failure::{Result, warn_unused};
use crate::io::progress::ProgressLine;
use crate::io::timer;
use crate::io::words::counted;
use crate::options::engine::EngineOptions;
use crate::options::values;
use yester::session::json_integer;

/// Long enough for well-known methuselahs, and short enough to wait for.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The same for a range of rules, which looks at every generation.
const RANGE_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(crate) struct BehaviourOptions {
    /// Look for a period, or for settling, up to this many generations; 0 does not look
    /// [default: as many as time allows]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,

    /// The most time to look for [default: 1, and 10 for --rule-range; no limit with -n]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    time: Option<Duration>,

    #[command(flatten)]
    engine: EngineOptions,
}

impl BehaviourOptions {
    /// A target with undecided cells has no behaviour.
    pub(crate) fn run(&self, pattern: &Pattern) -> Result<Option<Behaviour>> {
        if self.generations == Some(0) {
            warn_unused(&[("--time", self.time.is_some())], "with -n 0");
            self.engine.warn_unused();
        }
        if self.generations == Some(0) || !pattern.is_decided() {
            return Ok(None);
        }
        self.engine.check(pattern)?;
        let time = self.time.or(self.generations.is_none().then_some(USUAL_TIME));
        let progress_line = ProgressLine::waiting("Watching", time);
        let on_progress = |progress| {
            if let Progress::Stepped { generations, .. } = progress {
                progress_line.describe(format!("generation {generations}"));
            }
        };
        timer::with_deadline(time, &Cancel::new(), |cancel| {
            let control = self.engine.control().cancel_on(cancel).on_progress(&on_progress);
            Ok(Some(pattern.behaviour_with(self.generations.unwrap_or(u64::MAX), &control)?))
        })
    }

    pub(crate) fn rule_range(&self, pattern: &Pattern) -> Result<RuleRange> {
        self.engine.check(pattern)?;
        let time = self.time.or(self.generations.is_none().then_some(RANGE_TIME));
        let _progress_line = ProgressLine::waiting("Watching", time);
        timer::with_deadline(time, &Cancel::new(), |cancel| {
            Ok(pattern
                .rule_range_with(self.generations, &self.engine.control().cancel_on(cancel))?)
        })
    }
}

pub(crate) fn fields(behaviour: &Behaviour) -> Vec<(&'static str, Value)> {
    let mut fields = vec![("kind", json!(behaviour.kind()))];
    match *behaviour {
        Behaviour::Settles(ref settled) => {
            fields.extend([
                ("settles_at", json_integer(settled.generation)),
                ("final_kind", json!(settled.fate.to_string())),
                ("final_population", json_integer(settled.population)),
                ("period", json_integer(settled.period)),
            ]);
            let displacement =
                settled.displacement.map(|(dx, dy)| [json_integer(dx), json_integer(dy)]);
            fields.extend(settled.velocity.iter().map(|velocity| ("velocity", json!(velocity))));
            fields.extend(displacement.map(|by| ("displacement", json!(by))));
            fields.extend(settled.apgcode.iter().map(|code| ("apgcode", json!(code))));
        }
        Behaviour::Grows { cells, period, checked_to, .. } => fields.extend([
            ("growth", json_integer(cells)),
            ("period", json_integer(period)),
            ("checked_to", json_integer(checked_to)),
        ]),
        Behaviour::Unknown { checked_to, longest_period, .. } => fields.extend([
            ("checked_to", json_integer(checked_to)),
            ("longest_period", json_integer(longest_period)),
        ]),
        _ => {}
    }
    fields
}

pub(crate) fn lines(behaviour: &Behaviour) -> Vec<(&'static str, String)> {
    let kind = match *behaviour {
        Behaviour::Settles(ref settled) => return settled_lines(settled),
        Behaviour::Grows { cells, period, checked_to, .. } => {
            let gain =
                format!("{} every {}", counted(cells, "cell"), counted(period, "generation"));
            format!("grows by {gain}, as far as generation {checked_to}")
        }
        Behaviour::Unknown { checked_to, longest_period, .. } => format!(
            "unknown: no period up to {longest_period} by generation {checked_to}; --time looks further"
        ),
        _ => "unknown".into(),
    };
    vec![("kind", kind)]
}

fn settled_lines(settled: &Settled) -> Vec<(&'static str, String)> {
    let Settled { generation, fate, population, period, displacement, .. } = *settled;
    let name = fate.to_string().replace('-', " ");
    let cells = counted(population, "cell");
    let kind = match fate {
        _ if generation == 0 && fate != Fate::Scattered => name,
        Fate::Empty => format!("dies out at generation {generation}"),
        Fate::Scattered => {
            format!("settles at generation {generation}, as {cells} in parts that move apart")
        }
        Fate::Oscillator => format!("settles at generation {generation}, as an {name} of {cells}"),
        _ => format!("settles at generation {generation}, as a {name} of {cells}"),
    };
    let mut lines = vec![("kind", kind)];
    lines.extend((fate != Fate::Empty).then(|| ("period", period.to_string())));
    if let Some((velocity, (dx, dy))) = settled.velocity.as_ref().zip(displacement) {
        lines.push(("velocity", format!("{velocity}: {dx},{dy} in a period")));
    }
    lines.extend(settled.apgcode.iter().map(|code| ("apgcode", code.clone())));
    lines
}
