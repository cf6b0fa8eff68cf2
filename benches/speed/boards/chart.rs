//! yester's speed and its peer's, on a logarithmic scale.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Measured;
use crate::common::{Result, from_root};
use crate::rounded;

const LEAST: f64 = 0.0002;

pub(super) fn draw(rows: &[Measured]) -> Result<()> {
    let path = from_root("docs/speed.svg");
    let area = SVGBackend::new(&path, (820, 110 + 48 * rows.len() as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let most = 8.0 * rows.iter().fold(0.0, |most, row| row.speeds[0].max(most));
    let ticks = vec![0.001, 0.01, 0.1, 1.0, 10.0, 100.0];
    let mut chart = ChartBuilder::on(&area)
        .caption("Stepping a board on one thread", ("sans-serif", 22))
        .margin(16)
        .margin_left(240)
        .x_label_area_size(44)
        .build_cartesian_2d(
            (LEAST..most).log_scale().with_key_points(ticks),
            -(rows.len() as f64)..0.0,
        )?;
    (chart.configure_mesh().disable_y_mesh().max_light_lines(0).label_style(("sans-serif", 15)))
        .x_label_formatter(&|value| value.to_string())
        .x_desc("billions of cell updates a second")
        .draw()?;
    let font = |side| TextStyle::from(("sans-serif", 16)).pos(Pos::new(side, VPos::Center));
    for (row, index) in rows.iter().zip(0..) {
        let middle = -f64::from(index) - 0.5;
        let (x, y) = chart.backend_coord(&(LEAST, middle));
        area.draw(&Text::new(row.name, (x - 10, y), font(HPos::Right)))?;
        let bars = [
            (format!("yester, {}×", rounded(row.ratio)), RGBColor(0, 114, 178), 0.4),
            (row.peer.to_owned(), RGBColor(213, 94, 0), -0.4),
        ];
        for ((label, colour, height), speed) in bars.into_iter().zip(row.speeds) {
            let plot = chart.plotting_area();
            plot.draw(&Rectangle::new(
                [(LEAST, middle), (speed, middle + height)],
                colour.filled(),
            ))?;
            plot.draw(&Text::new(label, (1.1 * speed, middle + height / 2.0), font(HPos::Left)))?;
        }
    }
    Ok(area.present()?)
}
