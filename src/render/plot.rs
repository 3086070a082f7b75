//! Draws line plots as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::one_line;

pub type PlotError = DrawingAreaErrorKind<std::io::Error>;

/// Colours that most colour-blind readers can tell apart. The series also differ in the marks on
/// their points.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x12, 0x5a, 0x9c),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x83, 0x5f),
    RGBColor(0xb0, 0x50, 0x8c),
    RGBColor(0x22, 0x22, 0x22),
    RGBColor(0xa8, 0x7a, 0x00),
    RGBColor(0x3a, 0x9a, 0xd0),
];
const MARKS: [&str; 9] = ["●", "■", "▲", "◆", "○", "□", "△", "◇", "×"];
const FONT: (&str, u32) = ("sans-serif", 16);

// The following sizes are in pixels.
const WIDTH: u32 = 720;
const PANEL_HEIGHT: u32 = 300;
const HEIGHT_OF_A_LONE_PANEL: u32 = 420;
const HEADING_HEIGHT: u32 = 40;
const LEGEND_LINE: u32 = 20;
/// The most points that are marked on one line. More marks would hide the line.
const MOST_MARKS: usize = 32;

/// One chart, with its own pair of axes.
pub struct Panel {
    pub x_label: &'static str,
    pub y_label: &'static str,
    /// The lines to draw, each as a name and a list of (x, y) points. A line with an empty name is
    /// left out of the legend.
    pub series: Vec<(String, Vec<(f64, f64)>)>,
}

/// Draws the panels one above the other, and returns the SVG text. One legend, made from the first
/// panel's series, is drawn at the bottom.
pub fn draw(heading: &str, panels: &[Panel]) -> Result<String, PlotError> {
    let names = panels.iter().take(1).flat_map(|panel| &panel.series).map(|(name, _)| name);
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let plots = match panels.len() {
        1 => HEIGHT_OF_A_LONE_PANEL,
        count => PANEL_HEIGHT * count.max(1) as u32,
    };
    let height = HEADING_HEIGHT + plots + LEGEND_LINE * names.len() as u32;

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (upper, legend) =
            page.titled(&one_line(heading), ("sans-serif", 20))?.split_vertically(plots);
        for (area, panel) in upper.split_evenly((panels.len(), 1)).iter().zip(panels) {
            draw_panel(area, panel)?;
        }
        for (index, name) in names.iter().enumerate() {
            let entry = format!("{} {}", MARKS[index % MARKS.len()], one_line(name));
            let top = (LEGEND_LINE * index as u32).cast_signed();
            legend.draw(&Text::new(
                entry,
                (74, top),
                FONT.into_font().color(&COLOURS[index % COLOURS.len()]),
            ))?;
        }
        page.present()?;
    }
    Ok(svg)
}

fn draw_panel(area: &DrawingArea<SVGBackend, Shift>, panel: &Panel) -> Result<(), PlotError> {
    let points = || panel.series.iter().flat_map(|(_, points)| points);
    // Each axis has a minimum range, so that it can be drawn even if all its values are 0.
    let widest = points().map(|&(x, _)| x).fold(0.01, f64::max);
    let highest = points().map(|&(_, y)| y).fold(0.001, f64::max);
    let mut chart = ChartBuilder::on(area)
        .margin(14)
        .margin_right(24)
        .x_label_area_size(42)
        .y_label_area_size(70)
        .build_cartesian_2d(0.0..widest, 0.0..highest * 1.05)?;
    // The labels are rounded, so that an axis shows 0.3 and not 0.30000000000000004.
    let label = |value: &f64| ((value * 1e6).round() / 1e6).to_string();
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(panel.x_label)
        .y_desc(panel.y_label)
        .y_labels(6)
        .max_light_lines(0)
        .label_style(FONT);
    mesh.x_label_formatter(&label).y_label_formatter(&label).draw()?;

    for (index, (_, points)) in panel.series.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let mark = MARKS[index % MARKS.len()];
        let centred = FONT.into_font().color(&colour).pos(Pos::new(HPos::Center, VPos::Center));
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        let marked = points.iter().rev().step_by(points.len() / MOST_MARKS + 1);
        chart.draw_series(marked.map(|&point| Text::new(mark, point, centred.clone())))?;
    }
    Ok(())
}
