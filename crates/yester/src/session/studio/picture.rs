//! Starts that are made for a picture: from noise, by gliders, as a still life or as a QR code.

use std::time::Duration;

use serde::Deserialize;

use super::command::{self, option};
use super::{Result, invalid};
use crate::error::counted;
use crate::resume::Watcher;
use crate::session::{Question, Report, Status};
use crate::{Control, GliderPrinter, Image, Pattern, PhotoSearch, QrOutcome, QrSearch, Rule};

/// How a picture comes about, as in `yester back --as`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Method {
    Exact,
    Shimmer,
    Gliders,
    StillLife,
}

#[derive(Debug)]
pub(super) enum Subject {
    Cells(Box<Pattern>),
    /// `name` is only for the command line.
    Photo {
        file: Vec<u8>,
        name: String,
        is_dark_alive: bool,
    },
    Qr(String, Qr),
}

/// The ways in to QR codes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Qr {
    draw: fn(&str) -> crate::Result<Pattern>,
    search: fn(&QrSearch, &Control<'_>, Watcher<'_, QrOutcome>) -> crate::Result<QrOutcome>,
}

pub(super) const QR: Qr = Qr { draw: Pattern::from_qr, search: QrSearch::run_watched };

#[derive(Debug)]
pub(super) struct PictureSearch {
    pub(super) subject: Subject,
    pub(super) method: Method,
    pub(super) steps: Option<u64>,
    /// Further slides, for gliders.
    pub(super) slides: Vec<Pattern>,
    pub(super) time: Duration,
    pub(super) seed: u64,
}

impl PictureSearch {
    /// The report's message is a whole sentence.
    pub(super) fn run(
        &self,
        control: &Control<'_>,
        watcher: Watcher<'_, Report>,
    ) -> Result<Report> {
        Ok(match (&self.subject, self.method) {
            (_, Method::Gliders) => self.print(control)?,
            (Subject::Qr(text, qr), Method::Exact) => {
                let search = QrSearch::new(text).time(self.time).seed(self.seed);
                let question = Question::new(&Rule::LIFE, self.steps);
                let report = |outcome| worded(Report::of_qr(&question, outcome));
                report((qr.search)(&search, control, &|best| watcher(&|| best().map(report)))?)
            }
            (_, Method::Shimmer) => {
                let report = |portrait| worded(Report::of_portrait(portrait));
                let search = self.steps.into_iter().fold(self.tones()?, PhotoSearch::steps);
                report(search.run_watched(control, &|best| watcher(&|| best().map(report)))?)
            }
            (_, Method::StillLife) => {
                let (search, report) =
                    (self.tones()?, |still| worded(Report::of_still_life(still)));
                report(search.still_life_watched(control, &|best| watcher(&|| best().map(report)))?)
            }
            (_, Method::Exact) => return Err(invalid("a photograph has no exact start")),
        })
    }

    fn tones(&self) -> Result<PhotoSearch> {
        let search = match &self.subject {
            Subject::Cells(pattern) => PhotoSearch::silhouette(pattern),
            Subject::Photo { file, is_dark_alive, .. } => {
                let image = Image::read(file)?;
                PhotoSearch::new(if *is_dark_alive { image.inverted() } else { image })
                    .for_portrait()
            }
            Subject::Qr(..) => return Err(invalid("a QR code is exact, or is printed by gliders")),
        };
        Ok(search.time(self.time).seed(self.seed))
    }

    fn print(&self, control: &Control<'_>) -> Result<Report> {
        let mut printer = GliderPrinter::new(&match &self.subject {
            Subject::Cells(pattern) => Pattern::clone(pattern),
            Subject::Photo { .. } => self.tones()?.dithered()?,
            Subject::Qr(text, qr) => (qr.draw)(text)?,
        });
        printer = self.slides.iter().fold(printer, GliderPrinter::then);
        printer = self.steps.into_iter().fold(printer, GliderPrinter::steps);
        let print = printer.seed(self.seed).run_with(control)?;
        Ok(worded(Report::of_print(print, matches!(self.subject, Subject::Qr(..)))))
    }

    /// The field that says how the command line makes such a start: its `command`, or for cells the
    /// `options` to add to the command that made them.
    pub(super) fn recipe(&self, report: &Report) -> (&'static str, String) {
        let method = match (&self.subject, self.method) {
            (_, Method::Exact) | (Subject::Photo { .. }, Method::Shimmer) => None,
            (_, Method::Shimmer) => Some("shimmer"),
            (_, Method::Gliders) => Some("gliders"),
            (_, Method::StillLife) => Some("still-life"),
        };
        let steps = if self.method == Method::Shimmer { Some(report.steps) } else { self.steps };
        let time = (self.method != Method::Gliders).then_some(self.time.as_secs_f64());
        let options = (method.map(|name| option("--as", name)).into_iter())
            .chain(self.slides.iter().map(|slide| option("--then", slide.name().unwrap_or("TEXT"))))
            .chain(steps.map(|steps| option("-n", steps)))
            .chain(time.map(|seconds| option("--time", seconds)))
            .chain((self.seed > 0).then(|| option("--seed", self.seed)));
        let subject = match &self.subject {
            Subject::Cells(_) => return ("options", command::line(options.flatten())),
            Subject::Qr(text, _) => option("--qr", text),
            Subject::Photo { name, is_dark_alive: false, .. } => option("--photo", name),
            Subject::Photo { name, .. } => {
                [option("--photo", name), option("--theme", "ink")].concat()
            }
        };
        ("command", command::yester("back", [subject].into_iter().chain(options)))
    }
}

fn worded(report: Report) -> Report {
    let depth = counted(report.steps, "generation");
    let message = match (report.likeness, &report.start) {
        (Some(likeness), _) if report.has_poor_likeness() => format!(
            "The likeness is only {likeness:.2}, so the picture is hard to make out. More time, or \
             fewer generations, make it better."
        ),
        (Some(likeness), _) if report.is_still_life() => {
            format!("Made a still life, with likeness {likeness:.3}.")
        }
        (Some(likeness), _) => format!("Found a start {depth} back, with likeness {likeness:.3}."),
        (None, Some(start)) if report.pitch.is_some() => {
            format!("{} gliders print it, from {depth} back.", start.population() / 5)
        }
        _ if report.status == Status::Found => format!("Found a start {depth} back."),
        _ => {
            format!("Gave up: {}. A past may exist.", report.remark.as_deref().unwrap_or_default())
        }
    };
    Report { message, ..report }
}
