//! The threshold study as SVG: feasible share above, solving time below.

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::study::Point;

pub type PlotError = DrawingAreaErrorKind<std::io::Error>;

const INK: RGBColor = RGBColor(0x12, 0x5a, 0x9c);

pub fn threshold(points: &[Point], heading: &str) -> Result<String, PlotError> {
    let shares: Vec<_> =
        points.iter().filter_map(|point| Some((point.density, point.feasible_share()?))).collect();
    let times: Vec<_> =
        points.iter().map(|point| (point.density, point.median_time.as_secs_f64() * 1e3)).collect();
    let densest = points.iter().fold(0.01, |most, point| point.density.max(most));
    let slowest = times.iter().fold(0.001, |most, point| point.1.max(most));

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (720, 560)).into_drawing_area();
        page.fill(&WHITE)?;
        let (upper, lower) = page.titled(heading, ("sans-serif", 20))?.split_vertically(270);
        panel(&upper, "feasible share", &shares, (densest, 1.0))?;
        panel(&lower, "median solving time, ms", &times, (densest, slowest))?;
        page.present()?;
    }
    Ok(svg)
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    name: &str,
    points: &[(f64, f64)],
    most: (f64, f64),
) -> Result<(), PlotError> {
    let mut chart = ChartBuilder::on(area)
        .margin(14)
        .margin_right(24)
        .x_label_area_size(42)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..most.0, 0.0..most.1 * 1.05)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("festival density")
        .y_desc(name)
        .y_labels(6)
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .draw()?;
    let mut points = points.to_vec();
    points.sort_by(|one, other| one.0.total_cmp(&other.0));
    chart.draw_series(LineSeries::new(points, INK.filled().stroke_width(2)).point_size(3))?;
    Ok(())
}
