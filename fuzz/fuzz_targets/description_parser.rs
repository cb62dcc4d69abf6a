//! A problem file is accepted or refused without a panic, and so is any input to it.
//! The bytes are the file, then `---`, then the input.
#![no_main]

use dissent::internals::Described;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, input) = text.split_once("---").unwrap_or((text, ""));
    if let Ok(problem) = Described::parse(file, "fuzz.toml".as_ref()) {
        dissent_fuzz::parse(&problem, input.as_bytes());
    }
});
