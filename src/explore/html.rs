//! Joins the files in `page/` and the page's data into one HTML file.

use std::io::{self, Write};

use serde_json::Value;

use super::Page;

const HEAD: &str = include_str!("page/head.html");
const STYLE: &str = include_str!("page/style.css");
const BODY: &str = include_str!("page/body.html");
/// The modules of the script. Each module must come after the modules that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("page/data.js"),
    include_str!("page/solver.js"),
    include_str!("page/learning.js"),
    include_str!("page/session.js"),
    include_str!("page/scores.js"),
    include_str!("page/game.js"),
    include_str!("page/task.js"),
    include_str!("page/address.js"),
    include_str!("page/words.js"),
    include_str!("page/dom.js"),
    include_str!("page/maps.js"),
    include_str!("page/layout.js"),
    include_str!("page/graph.js"),
    include_str!("page/status.js"),
    include_str!("page/moves.js"),
    include_str!("page/conflict.js"),
    include_str!("page/why.js"),
    include_str!("page/clauses.js"),
    include_str!("page/replay.js"),
    include_str!("page/results.js"),
    include_str!("page/screen.js"),
    include_str!("page/viewport.js"),
    include_str!("page/main.js"),
];

impl Page {
    /// Writes the page as HTML. The title is escaped, so it may contain any characters.
    pub fn write(&self, title: &str, out: &mut impl Write) -> io::Result<()> {
        let [title, puzzle] = [title, &self.puzzle].map(escape_html);
        writeln!(out, "{HEAD}<title>{title}</title>\n<style>\n{STYLE}</style>")?;
        let header = format!("<header><h1>{title}</h1><p id=\"puzzle\">{puzzle}</p></header>");
        writeln!(out, "{}", BODY.replace("<header></header>", &header))?;
        write_data("id=\"calendar\"", &self.calendar, out)?;
        for (name, formula) in &self.formulas {
            write_data(
                &format!("data-encoding=\"{}\"", escape_html(name)),
                formula.as_ref().unwrap_or(&Value::Null),
                out,
            )?;
        }

        // The files are joined into one JavaScript module, where they share one scope. So their
        // `import` lines and `export` keywords are removed.
        writeln!(out, "<script type=\"module\">")?;
        let lines = SCRIPTS.iter().flat_map(|script| script.lines());
        for line in lines.filter(|line| !line.starts_with("import ")) {
            writeln!(out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
        }
        writeln!(out, "</script>")
    }
}

/// Escapes text for use inside an HTML element or a double-quoted attribute.
fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Writes JSON as a `<script>` element. Every `<` is escaped, so that no string in the data can end
/// the element.
fn write_data(attribute: &str, data: &Value, out: &mut impl Write) -> io::Result<()> {
    let json = data.to_string().replace('<', "\\u003c");
    writeln!(out, "<script type=\"application/json\" {attribute}>{json}</script>")
}
