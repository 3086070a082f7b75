//! Draws a calendar as SVG, with one week in each row. The marks differ in shape as well as in
//! colour, so that a colour-blind reader can tell them apart.

use svg::node::element::{Circle, Group, Path, Rectangle, Style, Text, Title};
use svg::{Document, Node};

use super::Scene;
use super::scene::Square;
use crate::problem::{Calendar, Day};

/// The largest number of squares that a picture may have. There is one square for each village on
/// each day. A browser could not show a larger picture well.
const MAX_SQUARES: usize = 200_000;

const WEEK: usize = 7;

// The following sizes are in pixels.
const CELL: usize = 28;
const GAP: usize = 16;
const LABEL: usize = 20;
const HEADING: usize = 14;
/// The minimum width of a day, which leaves room for the longest label.
const NARROWEST_DAY: usize = 4 * CELL;
const LEGEND_COLUMN: usize = 290;
const LEGEND_ROW: usize = CELL + 8;

const STYLE: &str = "
text { font: 13px sans-serif; fill: #222 }
.heading { font-size: 17px; font-weight: bold }
.impossible { font-weight: bold; fill: #b3001b }
.frame { fill: none; stroke: #b3001b; stroke-width: 2; stroke-dasharray: 6 3 }
.village { fill: #fff; stroke: #bbb }
.wet { fill: #cfe6fa; stroke: #bbb }
.parched { fill: #fbe3b4; stroke: #bbb }
.spell { font-size: 10px; fill: #555; text-anchor: end }
.limit { font-size: 10px; font-weight: bold; fill: #000; text-anchor: end; text-decoration: underline }
.cloud { fill: none; stroke: #125a9c; stroke-width: 3 }
.festival { fill: #333 }
.dropped { fill: #fff; stroke: #777 }
.clash { fill: none; stroke: #b3001b; stroke-width: 2 }
.cross { fill: none; stroke: #000; stroke-width: 2.5; stroke-linecap: round }
";

#[derive(Debug, thiserror::Error)]
#[error("a picture may have at most {MAX_SQUARES} squares, which on this grid is {0} days")]
pub struct TooManySquares(usize);

/// Fails if the calendar is too large to draw.
pub fn check_size(calendar: &Calendar) -> Result<(), TooManySquares> {
    let most_days = MAX_SQUARES / calendar.rules().village_count();
    if calendar.day_count() > most_days { Err(TooManySquares(most_days)) } else { Ok(()) }
}

pub fn draw(scene: &Scene, heading: &str) -> Document {
    let rules = scene.calendar.rules();
    let (rows, columns) = rules.grid();
    let day_width = (columns * CELL).max(NARROWEST_DAY) + GAP;
    let day_height = LABEL + rows * CELL + GAP;
    let width = GAP + WEEK * day_width;

    let mut body = Group::new().add(text(heading, "heading", GAP, GAP + HEADING));

    let legend = legend(scene);
    let legend_top = GAP + HEADING + GAP;
    let entries_per_row = width / LEGEND_COLUMN;
    let legend_height = legend.len().div_ceil(entries_per_row) * LEGEND_ROW;
    for (index, entry) in legend.into_iter().enumerate() {
        let (row, column) = (index / entries_per_row, index % entries_per_row);
        body.append(moved(entry, GAP + column * LEGEND_COLUMN, legend_top + row * LEGEND_ROW));
    }

    let weeks_top = legend_top + legend_height + GAP / 2;
    let mut spells = vec![0; rules.village_count()];
    for day in scene.calendar.days().iter() {
        let week = day.index() / WEEK;
        let weekday = day.index() % WEEK;
        let grid = day_grid(scene, day, &mut spells);
        body.append(moved(grid, GAP + weekday * day_width, weeks_top + week * day_height));
    }

    let height = weeks_top + scene.calendar.day_count().div_ceil(WEEK) * day_height;
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .add(Title::new(heading))
        .add(Style::new(STYLE))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#fff"))
        .add(body)
}

/// Draws the grid of one day. `spells` holds, for each village, the number of days since it last
/// had rain. This function updates those numbers to include `day`.
fn day_grid(scene: &Scene, day: Day, spells: &mut [usize]) -> Group {
    let rules = scene.calendar.rules();
    let corner = |village| {
        let (row, column) = rules.row_and_column(village);
        (column * CELL, LABEL + row * CELL)
    };

    let mut grid = Group::new();
    if scene.first_impossible_day == Some(day) {
        let (rows, columns) = rules.grid();
        grid.append(text(&format!("day {day}"), "impossible", 0, LABEL - 7));
        grid.append(moved(frame(columns, rows), 0, LABEL));
    } else {
        grid.append(text(&format!("day {day}"), "day", 0, LABEL - 7));
    }
    for ((village, square), spell) in rules.villages().zip(scene.squares(day)).zip(spells) {
        *spell = if square.rain || scene.plan.is_none() { 0 } else { *spell + 1 };
        let (x, y) = corner(village);
        grid.append(moved(village_square(square, *spell, rules.max_dry()), x, y));
    }
    if let Some(position) = scene.plan.and_then(|plan| plan.on(day)) {
        let (x, y) = corner(position.top_left());
        let (height, width) = rules.cloud();
        grid.append(moved(cloud(width, height), x, y));
    }
    grid
}

/// Draws one village on one day. `spell` is the number of days that the village has been dry, which
/// is shown unless it is 0.
fn village_square(square: Square, spell: usize, max_dry: usize) -> Group {
    let is_at_the_limit = spell > 0 && spell == max_dry;
    let ground = if square.rain {
        "wet"
    } else if is_at_the_limit {
        "parched"
    } else {
        "village"
    };
    let mut group = Group::new().add(rectangle(ground, CELL, CELL));
    if spell > 0 {
        let digits = if is_at_the_limit { "limit" } else { "spell" };
        group.append(text(&spell.to_string(), digits, CELL - 3, CELL - 3));
    }
    if square.festival {
        group.append(path(if square.cancelled { "dropped" } else { "festival" }, "M12 5l6 11H6z"));
    }
    if square.clashes {
        group.append(Circle::new().set("class", "clash").set("cx", 12).set("cy", 12).set("r", 9.5));
    }
    if square.cancelled {
        group.append(path("cross", "M5 5l14 14M19 5L5 19"));
    }
    group
}

/// Returns a legend entry for each kind of mark that the scene can show.
fn legend(scene: &Scene) -> Vec<Group> {
    let max_dry = scene.calendar.rules().max_dry();
    let plain = Square::default();
    let festival = Square { festival: true, ..plain };
    let sample = |square| village_square(square, 0, max_dry);
    let entry = |mark: Group, words| mark.add(text(words, "legend", CELL + 10, CELL / 2 + 5));

    let mut entries = vec![entry(sample(festival), "festival")];
    if scene.plan.is_some() {
        entries.push(entry(sample(Square { rain: true, ..plain }).add(cloud(1, 1)), "cloud"));
        entries.push(entry(village_square(plain, 1, 2), "days without rain"));
        if (1..=scene.calendar.day_count()).contains(&max_dry) {
            let parched = village_square(plain, max_dry, max_dry);
            entries.push(entry(parched, "the longest dry spell allowed"));
        }
    }
    if !scene.clash.is_empty() {
        let ringed = sample(Square { clashes: true, ..festival });
        entries.push(entry(ringed, "festival of the clash"));
    }
    if !scene.cancel.is_empty() {
        let crossed_out = sample(Square { cancelled: true, ..festival });
        entries.push(entry(crossed_out, "cancelled festival"));
    }
    if scene.first_impossible_day.is_some() {
        let framed = sample(plain).add(frame(1, 1));
        entries.push(entry(framed, "first impossible day, if not repaired"));
    }
    entries
}

fn cloud(columns: usize, rows: usize) -> Group {
    Group::new().add(rectangle("cloud", columns * CELL, rows * CELL).set("rx", 7))
}

fn frame(columns: usize, rows: usize) -> Group {
    Group::new()
        .add(rectangle("frame", columns * CELL + 8, rows * CELL + 8).set("x", -4).set("y", -4))
}

fn rectangle(class: &str, width: usize, height: usize) -> Rectangle {
    Rectangle::new().set("class", class).set("width", width).set("height", height)
}

fn path(class: &str, outline: &str) -> Path {
    Path::new().set("class", class).set("d", outline)
}

fn text(words: &str, class: &str, x: usize, y: usize) -> Text {
    Text::new(words).set("class", class).set("x", x).set("y", y)
}

fn moved(group: Group, x: usize, y: usize) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Rules;

    #[test]
    fn a_picture_holds_12500_days_of_the_contest_and_no_more() {
        let fits = |days| check_size(&Calendar::new(Rules::default(), days, []).unwrap());
        assert!(fits(12_500).is_ok());
        assert!(fits(12_501).unwrap_err().to_string().ends_with("is 12500 days"));
    }
}
