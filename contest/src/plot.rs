//! Causes found against CPU time, as SVG.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use crate::standings::Standings;

const COLOURS: [RGBColor; 4] = [
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
];

/// A dot for each run, and a line through each budget's means.
pub fn draw(standings: &Standings, path: &Path) -> Result<()> {
    let heats = || {
        standings
            .0
            .values()
            .flat_map(|rungs| rungs.values())
            .flatten()
    };
    let longest = heats().map(|heat| heat.seconds).fold(1.0, f64::max);
    let shortest = heats().map(|heat| heat.seconds).fold(longest, f64::min);
    let most = heats().map(|heat| heat.causes.len()).max().unwrap_or(0) as f64;

    let area = SVGBackend::new(path, (760, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(
            (shortest * 0.8..longest * 1.2).log_scale(),
            0.0..most * 1.1 + 1.0,
        )?;
    chart
        .configure_mesh()
        .x_desc("CPU seconds")
        .y_desc("bug findings")
        .x_label_formatter(&|seconds| seconds.to_string())
        .y_label_formatter(&|causes| causes.to_string())
        .y_max_light_lines(0)
        .label_style(("sans-serif", 16))
        .draw()?;
    for ((contestant, rungs), colour) in standings.0.iter().zip(COLOURS) {
        let dots = rungs
            .values()
            .flatten()
            .map(|heat| (heat.seconds, heat.causes.len() as f64));
        chart.draw_series(dots.map(|dot| Circle::new(dot, 3, colour.filled())))?;
        let means = rungs.values().map(|heats| crate::standings::means(heats));
        chart
            .draw_series(LineSeries::new(means, colour.stroke_width(2)))?
            .label(contestant.to_string())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(3)));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 16))
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}
