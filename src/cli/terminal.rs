//! Printing. Text from files and programs is made printable here, and a closed pipe is no error.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};

use crate::text::printable;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const HEADING: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Text for standard output, in which the only control codes are our own colours.
#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0 += &printable(text);
        self
    }

    pub fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        self.0 += &format!("{style}{}{style:#}", printable(text));
        self
    }

    /// Lays out rows of cells in columns. Those from `first_number` on are aligned to the right.
    pub fn table(&mut self, rows: &[Vec<String>], first_number: usize) -> &mut Self {
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in rows {
            let cell = |(column, cell): (usize, &String)| match column < first_number {
                true => format!("  {cell:<0$}", width(column)),
                false => format!("  {cell:>0$}", width(column)),
            };
            self.text(row.iter().enumerate().map(cell).collect::<String>().trim_end()).text("\n");
        }
        self
    }

    pub fn print(&self) -> Result<(), String> {
        written(anstream::stdout().write_all(self.0.as_bytes()))
    }
}

/// The result of writing to standard output. A reader that has had enough is no trouble.
pub fn written(result: io::Result<()>) -> Result<(), String> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints a JSON value on one line, with even the control codes that JSON allows escaped.
pub fn print_json(value: &serde_json::Value) -> Result<(), String> {
    let escaped = |c: char| {
        if crate::text::is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    let text = value.to_string();
    let text =
        if text.contains(crate::text::is_unprintable) { text.chars().map(escaped).collect() } else { text };
    written(writeln!(io::stdout(), "{text}"))
}

pub fn error(message: &str) {
    remark(BAD, "error", message);
}

pub fn warning(message: &str) {
    remark(WARNING, "warning", message);
}

pub fn note(message: &str) {
    remark(HEADING, "note", message);
}

/// A note on progress, which only a terminal gets.
pub fn status(message: &str) {
    if io::stderr().is_terminal() {
        note(message);
    }
}

fn remark(style: Style, label: &str, message: &str) {
    // With standard error gone there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// A command line that a shell reads back as these words.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
