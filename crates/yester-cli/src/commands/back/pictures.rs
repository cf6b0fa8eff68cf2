//! Searches for pictures: `--photo`, `--as shimmer`, `--as still-life`, `--surround` and `--qr`.

use std::path::Path;

use yester::session::Report;
use yester::{Edges, Format, Image, Pattern, PhotoSearch, QrSearch, Surround};

use super::{Answer, Args, Invocation, Method, hints};
use crate::io::failure::{Context, Failure, Result, warn, warn_unused};
use crate::io::read;

/// Under this, the emptiest patch of a start is plainly emptier than the fullest.
const POOR_EVENNESS: f64 = 0.6;

pub(super) fn read_photo(invocation: &Invocation<'_>, path: &Path) -> Result<PhotoSearch> {
    let (args, bytes, name) = (invocation.args, read::bytes(path)?, read::name(path));
    let lit = |image: Image| if args.is_negative() { image.inverted() } else { image };
    let search = match args.rgb {
        true => PhotoSearch::rgb(Image::read_rgb(&bytes).about(name)?.map(lit)),
        false => PhotoSearch::new(lit(Image::read(&bytes).about(name)?)),
    };
    Ok(args.tone_curve.into_iter().fold(search.for_portrait(), PhotoSearch::tone_curve))
}

/// `search`, with this size and the user's canvas.
pub(super) fn sized(
    invocation: &Invocation<'_>,
    size: Option<(usize, usize)>,
    search: PhotoSearch,
) -> PhotoSearch {
    let canvas = invocation.args.output.look.canvas;
    let search = canvas.into_iter().fold(search, |it, (width, height)| it.canvas(width, height));
    size.into_iter().fold(search, |it, (width, height)| it.size(width, height))
}

/// A shimmer or a still life, of a photograph or a silhouette.
pub(super) fn tones(invocation: &Invocation<'_>) -> Result<Answer> {
    let (args, settings) = (invocation.args, invocation.args.input_options.settings()?);
    let (search, option) = match &args.photo {
        Some(path) => (read_photo(invocation, path)?.rule(settings.rule()), "--photo"),
        None => {
            let (target, _) = args.target(&settings.without_board().for_logo())?;
            let search = match args.is_scaled() {
                true => PhotoSearch::silhouette(&target),
                false => PhotoSearch::unscaled_silhouette(&target),
            };
            (search, args.method().option())
        }
    };
    let is_still = args.method() == Method::StillLife;
    let has_edges = settings.edges.is_some_and(|edges| edges != Edges::Open);
    warn_unused(
        &[("--edges", is_still && has_edges)],
        "to a still life, which is on the open plane",
    );
    let mut search = sized(invocation, settings.size.or(args.output.look.board()), search);
    search = search.seed(args.seed());
    search = settings.edges.into_iter().fold(search, PhotoSearch::edges);
    search =
        args.generations.iter().copied().filter(|_| !is_still).fold(search, PhotoSearch::steps);
    search = args.passes.into_iter().fold(search, PhotoSearch::passes);
    search = args.work.into_iter().fold(search, PhotoSearch::work);
    let (width, height) = search.board_size().about(option)?;
    invocation.check_pictures(
        &Pattern::default().centred(width as u64, height as u64, Edges::Dead).about(option)?,
    )?;
    // Decoding a large photograph takes a part of the time.
    let time = args.budget().map(|time| time.saturating_sub(invocation.runner.started.elapsed()));
    search = time.into_iter().fold(search, PhotoSearch::time);

    let report = invocation.run_search(|control| match is_still {
        true => search.still_life_with(control).map(Report::of_still_life),
        false => search.run_with(control).map(Report::of_portrait),
    });
    let report = report.about(option)?;
    if let Some(likeness) = report.likeness.filter(|_| report.has_poor_likeness()) {
        let advice = if is_still { "a larger --size" } else { "a smaller -n or --size" };
        let why = format!(
            "the likeness is only {likeness:.2}; {advice}, or more --time, makes it better"
        );
        warn(option, &[why]);
    }
    Ok(invocation.finish(report, Format::Rle))
}

pub(super) fn surround(invocation: &Invocation<'_>) -> Result<Answer> {
    let (args, settings) = (invocation.args, invocation.args.input_options.settings()?);
    let (target, format) = args.target(&settings.without_board())?;
    let mut search = Surround::new(&target).seed(args.seed());
    search = args
        .output
        .look
        .canvas
        .into_iter()
        .fold(search, |it, (width, height)| it.canvas(width, height));
    search = settings
        .size
        .or(args.output.look.board())
        .into_iter()
        .fold(search, |it, (width, height)| it.size(width, height));
    search = settings.edges.into_iter().fold(search, Surround::edges);
    search = args.generations.into_iter().fold(search, Surround::steps);
    search = args.time.into_iter().fold(search, Surround::time);
    search = args.work.into_iter().fold(search, Surround::work);
    let target = search.target().about("--surround")?;
    invocation.check_pictures(&target)?;
    hints::hint_at_canvas(args, settings.size, &target);

    let surrounded = invocation.run_search(|it| search.run_with(it)).about("--surround")?;
    if let Some(evenness) = surrounded.evenness.filter(|&it| it < POOR_EVENNESS) {
        let (share, why) = ((100.0 * evenness).floor(), "no more of it would die out in time");
        warn(
            "--surround",
            &[format!("in places the noise has only {share}% of the start's density: {why}")],
        );
    }
    let report = Report::of_surround(&args.question(target.rule()), surrounded);
    hints::hint_if_shown(args, &report, format);
    Ok(invocation.finish(report, format))
}

pub(super) fn qr(invocation: &Invocation<'_>, text: &str) -> Result<Answer> {
    let (args, settings) = (invocation.args, invocation.args.input_options.settings()?);
    if settings.size.is_some() || settings.edges.is_some() {
        return Err(Failure::bad_input("--rule: a QR code is on the open plane, not on a board"));
    }
    check_qr_colours(args)?;
    let mut search = QrSearch::new(text).rule(settings.rule()).seed(args.seed());
    search = args.generations.into_iter().fold(search, QrSearch::steps);
    search = args.time.into_iter().fold(search, QrSearch::time);
    search = args.work.into_iter().fold(search, QrSearch::work);
    search = if args.ordinary { search.ordinary() } else { search };

    let outcome = invocation.run_search(|control| search.run_with(control)).about("--qr")?;
    Ok(invocation.finish(Report::of_qr(&args.question(&settings.rule()), outcome), Format::Rle))
}

pub(super) fn check_qr_colours(args: &Args) -> Result<()> {
    if args.output.look.colours.is_some_and(|colours| !colours.is_dark_on_light()) {
        return Err(Failure::bad_input(
            "--colours: a QR code scans only dark on light, as in ink, paper or mono",
        ));
    }
    Ok(())
}
