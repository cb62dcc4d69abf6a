//! Text for a terminal, in which the only control codes are our own colours.

use anstyle::{AnsiColor, Style};
use dissent_engine::text::printable;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0 += &printable(text);
        self
    }

    pub fn line(&mut self, text: &str) -> &mut Self {
        self.text(text).text("\n")
    }

    pub fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        self.0 += &format!("{style}{}{style:#}", printable(text));
        self
    }

    /// Lays out rows of cells in columns. Those from `first_number` on are aligned to the right.
    pub fn table(&mut self, rows: &[Vec<String>], first_number: usize) -> &mut Self {
        for row in rows {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate() {
                let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
                line += &if column < first_number {
                    format!("  {cell:<width$}")
                } else {
                    format!("  {cell:>width$}")
                };
            }
            self.line(line.trim_end());
        }
        self
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
