//! The start and the end of a dialogue, written as in Kattis's `.interaction` files.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use dissent_engine::text::{counted, from_bytes};

/// The first and the last lines together fit on a screen.
const FIRST_LINES: usize = 12;
const LAST_LINES: usize = 26;
const WIDEST_LINE: usize = 150;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solver,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<TranscriptLine>,
    /// The number of lines that are left out after the first ones.
    left_out: u64,
}

struct TranscriptLine {
    speaker: Speaker,
    bytes: Vec<u8>,
    is_clipped: bool,
    is_whole: bool,
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, spoken: &[u8]) {
        for piece in spoken.split_inclusive(|&byte| byte == b'\n') {
            let mut line = match self.lines.back() {
                Some(last) if last.speaker == speaker && !last.is_whole => self.lines.pop_back(),
                _ => None,
            }
            .unwrap_or(TranscriptLine {
                speaker,
                bytes: Vec::new(),
                is_clipped: false,
                is_whole: false,
            });
            let room = WIDEST_LINE - line.bytes.len();
            line.bytes.extend(piece.iter().take(room));
            line.is_clipped |= piece.trim_ascii_end().len() > room;
            line.is_whole = piece.ends_with(b"\n");
            self.lines.push_back(line);
            if self.lines.len() > FIRST_LINES + LAST_LINES {
                self.lines.remove(FIRST_LINES);
                self.left_out += 1;
            }
        }
    }

    pub fn last_speaker(&self) -> Option<Speaker> {
        self.lines.back().map(|line| line.speaker)
    }
}

impl Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (at, line) in self.lines.iter().enumerate() {
            if at == FIRST_LINES && self.left_out > 0 {
                writeln!(f, "… {} …", counted(self.left_out, "more line"))?;
            }
            let arrow = if line.speaker == Speaker::Solver { '>' } else { '<' };
            let text = from_bytes(line.bytes.trim_ascii_end().to_vec());
            writeln!(f, "{arrow} {text}{}", if line.is_clipped { "…" } else { "" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_make_lines_and_the_middle_is_left_out() {
        let mut transcript = Transcript::default();
        transcript.add(Speaker::Interactor, b"1");
        transcript.add(Speaker::Interactor, b"0\r\n2");
        transcript.add(Speaker::Solver, b"? 5\n");
        assert_eq!(transcript.to_string(), "< 10\n< 2\n> ? 5\n");
        transcript.add(Speaker::Solver, &b"x\n".repeat(99));
        transcript.add(Speaker::Solver, &[b'y'; 999]);
        let text = transcript.to_string();
        assert!(text.contains("> x\n… 65 more lines …\n> x\n") && text.ends_with("yy…\n"), "{text}");
    }
}
