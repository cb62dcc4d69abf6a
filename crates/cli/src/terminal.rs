//! Printing. A closed pipe is no error.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use dissent_engine::text::printable;

use crate::progress;
use crate::report::{BAD, GOOD, HEADING, Page};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a page. Its colours are left out where nobody would see them.
pub fn print(page: &Page) -> Result<(), String> {
    written(progress::above(|| anstream::stdout().write_all(page.as_str().as_bytes())))
}

/// Prints what a program is to read: JSON, or a script.
pub fn print_plain(text: impl AsRef<[u8]>) -> Result<(), String> {
    written(io::stdout().write_all(text.as_ref()))
}

/// The result of writing to standard output. A reader that has had enough is no error.
pub fn written(result: io::Result<()>) -> Result<(), String> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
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

pub fn success(label: &str, message: &str) {
    remark(GOOD, label, message);
}

/// Says what the command has found beside a solution, if anything.
pub fn using(found: &[String]) {
    if !found.is_empty() {
        remark(HEADING, "using", &found.join(", "));
    }
}

/// A note on progress, which only a terminal gets.
pub fn status(message: &str) {
    if io::stderr().is_terminal() {
        note(message);
    }
}

fn remark(style: Style, label: &str, message: &str) {
    // With standard error gone there is nobody left to tell.
    _ = progress::above(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message)));
}
