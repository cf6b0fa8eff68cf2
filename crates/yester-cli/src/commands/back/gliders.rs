//! `--as gliders`.

use yester::session::Report;
use yester::{Edges, Error, Font, Format, GliderPrinter, Pattern};

use super::{Answer, Invocation, pictures};
use crate::io::failure::{Context, Failure, Result};
use crate::io::timer::with_deadline;
use crate::options::input::InputSettings;

const OPTION: &str = "--as gliders";

pub(super) fn print(invocation: &Invocation<'_>) -> Result<Answer> {
    let (args, settings) = (invocation.args, invocation.args.input_options.settings()?);
    if settings.edges.is_some_and(|edges| edges != Edges::Open)
        || (settings.size.is_some() && args.photo.is_none())
    {
        return Err(Failure::bad_input(format!(
            "{OPTION}: gliders fly in over the open plane, so there is no board to give a size or edges"
        )));
    }
    let mut printer = GliderPrinter::new(&first_slide(invocation, &settings)?).seed(args.seed());
    // Otherwise the scale is an image's.
    let scale = args.input_options.scale.filter(|_| !args.text.is_empty());
    for text in &args.then {
        let slide = args.text_options.to_pattern(
            "--then",
            std::slice::from_ref(text),
            scale,
            Font::DEFAULT_SIZE,
        )?;
        printer = printer.then(&if args.outline { slide.outlined()? } else { slide });
    }
    printer = args.pitch.into_iter().fold(printer, GliderPrinter::pitch);
    printer = args.generations.into_iter().fold(printer, GliderPrinter::steps);

    let print = invocation.run_search(|control| {
        with_deadline(args.time, &invocation.runner.interrupted, |cancel| {
            printer.run_with(&control.clone().cancel_on(cancel))
        })
    });
    let report = match print {
        Err(Error::Cancelled) if !invocation.runner.interrupted.is_cancelled() => {
            Report::stopped(&args.question(&settings.rule()))
        }
        print => Report::of_print(print.about(OPTION)?, args.qr.is_some()),
    };
    Ok(invocation.finish(report, Format::Rle))
}

fn first_slide(invocation: &Invocation<'_>, settings: &InputSettings) -> Result<Pattern> {
    let args = invocation.args;
    match (&args.photo, &args.qr) {
        (Some(path), _) => {
            let photo = pictures::read_photo(invocation, path)?.rule(settings.rule());
            pictures::sized(invocation, settings.size, photo).dithered().about("--photo")
        }
        (_, Some(text)) => {
            pictures::check_qr_colours(args)?;
            Ok(Pattern::from_qr(text).about("--qr")?.with_rule(settings.rule()))
        }
        _ => Ok(args.target(&settings.without_board().decided())?.0),
    }
}
