//! A problem file is accepted or refused without a panic, and so is any input to it.
//! The bytes are the file, then `---`, then the input.
#![no_main]

use dissent_cli::described_in;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, input) = text.split_once("---").unwrap_or((text, ""));
    if let Ok(problem) = described_in(file) {
        dissent_fuzz::parse(&problem, input.as_bytes());
    }
});
