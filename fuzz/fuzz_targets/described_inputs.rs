//! Whatever a description generates, and whatever that shrinks to, reads back.
//! The bytes are the description, then `---`, then the generator's choices.
#![no_main]

use dissent::Choices;
use dissent::internals::{Space, candidates, described_in};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (description, choices) =
        bytes.split_at(bytes.windows(3).position(|at| at == b"---").unwrap_or(bytes.len()));
    let file = format!("input = '''\n{}'''", String::from_utf8_lossy(description));
    let Ok(problem) = described_in(&file) else { return };
    let choices = &mut Choices::from_bytes(choices.get(3..).unwrap_or_default());
    let size = 1 + choices.below(problem.max_size().min(12));
    let case = problem.generated(choices, size).unwrap().remove(0);
    let smaller = if problem.bulk(&case) < 30 { candidates(&problem, &case) } else { Vec::new() };
    for case in smaller.into_iter().chain([case]) {
        dissent_fuzz::reads_back(&problem, &[case]);
    }
});
