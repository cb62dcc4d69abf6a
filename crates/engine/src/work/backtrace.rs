//! The part of a backtrace that is the user's own.

use std::backtrace::Backtrace;

const MOST_FRAMES: usize = 20;
/// With little debug information, an inlined function has no path. These files have the hook, and the calls of the
/// user's functions.
const OWN_FILES: [&str; 8] = [
    "src/judging/",
    "src/work/backtrace.rs:",
    "src/work/panics.rs:",
    "src/api/comparison/sides.rs:",
    "src/api/model/operation.rs:",
    "src/api/model/sequences.rs:",
    "src/api/signatures.rs:",
    "src/api/harness.rs:",
];

/// The frames from the panic up to the call from this library, a line for each, without those of the standard library.
pub fn own_frames() -> String {
    own_frames_in(&Backtrace::force_capture().to_string())
}

/// A backtrace prints as `N: function`, with `at file:line:column` on the next line if that is known.
fn own_frames_in(backtrace: &str) -> String {
    let mut frames: Vec<(&str, &str)> = Vec::new();
    for line in backtrace.lines().map(str::trim) {
        match (line.strip_prefix("at "), frames.last_mut()) {
            (Some(place), Some(frame)) => frame.1 = place,
            _ => frames.push((line.split_once(": ").map_or(line, |(_, function)| function), "")),
        }
    }
    let is_in = |function: &str, crates: &[&str]| {
        crates.iter().any(|name| function.trim_start_matches('<').starts_with(name))
    };
    let is_ours = |function: &str, place: &str| {
        is_in(function, &["dissent::", "dissent_engine::"])
            || OWN_FILES.iter().any(|file| place.contains(file))
    };
    let is_standard = |function: &str, place: &str| {
        place.starts_with("/rustc/") || is_in(function, &["std::", "core::", "alloc::", "__rust"])
    };
    let own = frames
        .into_iter()
        .filter(|&(function, place)| !is_standard(function, place))
        .skip_while(|&(function, place)| is_ours(function, place))
        .take_while(|&(function, place)| !is_ours(function, place));
    let line = |(function, place): (&str, &str)| match place.trim_start_matches("./") {
        "" => format!("\n  in {function}"),
        place => format!("\n  in {function}, at {place}"),
    };
    own.take(MOST_FRAMES).map(line).collect()
}

#[test]
fn only_the_users_frames_are_kept() {
    let backtrace = "   0: dissent_engine::work::panics::hook\n   1: core::panicking::panic_fmt\n      at /rustc/1/p.rs:8:1\n\
                     2: mine::inner\n      at ./src/lib.rs:3:5\n   3: <mine::T as core::ops::Add>::add\n\
                     4: dissent::call\n   5: mine::test";
    assert_eq!(
        own_frames_in(backtrace),
        "\n  in mine::inner, at src/lib.rs:3:5\n  in <mine::T as core::ops::Add>::add"
    );
}
