//! Reads what the sanitizers and the compiler say about a checked build.

use std::path::Path;

use dissent_engine::runner::UninitializedUse;

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "AddressSanitizer: ";
const ASSERTION: &str = "Assertion ";
/// The reports after which a checked build goes on. All are of arithmetic.
const OVERFLOWS: [&str; 6] = [
    "signed integer overflow",
    "negation of",
    "shift exponent",
    "left shift of",
    "outside the range of",
    "passing zero to",
];
/// The faults that a checked build has only because it needs more memory than the original.
const EXHAUSTION: [&str; 4] =
    ["stack-overflow", "out of memory", "failed to allocate", "allocation-size-too-big"];
/// Rust reports an overflow in two lines, of which the first has its place.
const PANIC: &str = " panicked at ";
const RUST_OVERFLOW: &str = " with overflow";
const RUST_LIBRARY: &str = "/rustc/";
const IN_A_LIBRARY: &str = "a call of a library function such as `sum` or `pow`";
const RUST_EXHAUSTION: &str = "has overflowed its stack";
const CERTAIN_USE: &str = "[-Wuninitialized]";
const POSSIBLE_USES: [&str; 2] = ["[-Wmaybe-uninitialized]", "[-Wsometimes-uninitialized]"];
/// The cause of a failure starts with this if it is an overflow, and then has its place.
const OVERFLOW_CAUSE: &str = "overflow at ";

/// The standard error of a checked run.
#[derive(Clone, Copy)]
pub struct Report<'a>(pub &'a str);

impl<'a> Report<'a> {
    /// The line that reports each overflow, with the cause that a failure of it has.
    pub fn overflows(self) -> impl Iterator<Item = (&'a str, String)> {
        let in_rust =
            self.stopping_overflow().map(|(line, place, _)| match place.starts_with(RUST_LIBRARY) {
                true => (line, format!("{OVERFLOW_CAUSE}{IN_A_LIBRARY}")),
                false => (line, cause_at(place.trim_end_matches(':'))),
            });
        self.0.lines().filter_map(|line| Some((line, overflow_cause(line)?))).chain(in_rust)
    }

    /// Whether the program has stopped at an overflow, where the original goes on.
    pub fn ends_at_an_overflow(self) -> bool {
        self.stopping_overflow().is_some()
    }

    /// The line that begins a panic at an overflow, with the place and the message.
    fn stopping_overflow(self) -> Option<(&'a str, &'a str, &'a str)> {
        self.0.lines().zip(self.0.lines().skip(1)).find_map(|(line, message)| {
            let is_overflow = message.starts_with("attempt to ") && message.ends_with(RUST_OVERFLOW);
            Some((line, line.split_once(PANIC).filter(|_| is_overflow)?.1, message))
        })
    }

    /// The line that says why the program was stopped.
    pub fn fatal_line(self) -> Option<&'a str> {
        let is_fatal = |line: &&str| [UNDEFINED, ADDRESS, ASSERTION].iter().any(|sign| line.contains(sign));
        self.0.lines().filter(is_fatal).find(|line| overflow_cause(line).is_none())
    }

    pub fn is_exhaustion(self) -> bool {
        self.0.contains(RUST_EXHAUSTION)
            || self.fatal_line().is_some_and(|line| EXHAUSTION.iter().any(|sign| line.contains(sign)))
    }

    /// One of its lines in few words, after the first place in the user's own files that its stack trace has.
    pub fn summary(self, line: &str, source_folder: &Path) -> String {
        let what = match (line.split_once(UNDEFINED), line.split_once(ADDRESS), line.find(ASSERTION)) {
            (Some((_, what)), ..) => what,
            (_, Some((_, what)), _) => what.split(" on ").next().unwrap_or(what),
            (_, _, Some(at)) => &line[at..],
            _ => self.stopping_overflow().map_or(line, |(.., message)| message),
        };
        let mut trace = self.0.lines().skip_while(|&other| other != line);
        match trace.find_map(|line| own_place(line, source_folder)) {
            Some((place, _)) => format!("{place}: {what}"),
            None if line.contains(PANIC) => {
                format!("{what}, at {IN_A_LIBRARY}")
            }
            None => what.to_owned(),
        }
    }
}

/// Whether a failure with this cause is an arithmetic overflow, which a right answer excuses.
pub fn is_overflow(cause: &str) -> bool {
    cause.starts_with(OVERFLOW_CAUSE)
}

fn overflow_cause(line: &str) -> Option<String> {
    let (place, what) = line.split_once(UNDEFINED)?;
    OVERFLOWS.iter().any(|sign| what.contains(sign)).then(|| cause_at(place))
}

/// The column is left out, since it is the line that a right answer excuses.
fn cause_at(place: &str) -> String {
    let file_and_line = place.rsplit_once(':').map_or(place, |(start, _)| start);
    // The program's own debugging output may come before the report on its line.
    format!("{OVERFLOW_CAUSE}{}", file_and_line.rsplit('/').next().unwrap_or(file_and_line))
}

pub fn uninitialized_uses(warnings: &str, source_folder: &Path) -> Vec<UninitializedUse> {
    let mut uses: Vec<UninitializedUse> = Vec::new();
    for line in warnings.lines() {
        let is_certain = line.ends_with(CERTAIN_USE);
        if let Some((place, rest)) = own_place(line, source_folder)
            && (is_certain || POSSIBLE_USES.iter().any(|flag| line.ends_with(flag)))
        {
            let words = rest.splitn(3, ": ").last().unwrap_or(rest);
            let words = words.rsplit_once(" [").map_or(words, |(words, _)| words);
            uses.push(UninitializedUse { message: format!("{place}: {words}"), is_certain });
        }
    }
    uses.dedup();
    uses
}

/// `a.cpp:6`, if a line names a place in the user's folder, and what follows it.
fn own_place<'a>(line: &'a str, source_folder: &Path) -> Option<(&'a str, &'a str)> {
    let (_, within) = line.split_once(source_folder.join("").to_str()?)?;
    let (file, rest) = within.split_once(':')?;
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    (digits > 0).then(|| within.split_at(file.len() + 1 + digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_in_a_library_is_placed_at_the_users_line_that_called_it() {
        let report = Report(
            "/my work/a.cpp:4:9: runtime error: signed integer overflow: 2 * 2000000000\n\
             ==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x1\n\
             #0 0x1 in std::sort /usr/include/c++/12/bits/stl_algo.h:1799\n\
             #1 0x2 in main /my work/a.cpp:12\n",
        );
        let summary = report.summary(report.fatal_line().unwrap(), Path::new("/my work"));
        assert_eq!(summary, "a.cpp:12: heap-buffer-overflow");
        assert_eq!(Vec::from_iter(report.overflows().map(|(_, cause)| cause)), ["overflow at a.cpp:4"]);
    }

    #[test]
    fn only_warnings_about_the_users_own_variables_are_kept() {
        let warnings = "/w/a.c:5:40: warning: 'total' may be used uninitialized [-Wmaybe-uninitialized]\n\
                        /usr/include/x.h:1:1: warning: 'p' is used uninitialized [-Wuninitialized]\n\
                        /w/a.c:7:2: warning: ignoring return value [-Wunused-result]\n";
        let message = "a.c:5: 'total' may be used uninitialized".to_owned();
        assert_eq!(
            uninitialized_uses(warnings, Path::new("/w")),
            [UninitializedUse { message, is_certain: false }]
        );
    }
}
