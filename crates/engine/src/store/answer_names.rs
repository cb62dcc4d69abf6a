//! What the answer to an input file is called, by the habits of contestants' tools.

use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "out", "ANS", "OUT"];
/// Some tools say what a file is by a word in its name, as in `in1.txt` or `a_input0.txt`. Each word for an input comes
/// with those for its answer, the surest first.
const WORDS: [(&str, &[&str]); 2] = [("in", &["ans", "out"]), ("input", &["answer", "expected", "output"])];

/// Of those words, the ones that people also use for what their own program has printed.
const OUTPUT_WORDS: [&str; 2] = ["out", "output"];

/// The files that may hold the answer, the surest first.
pub(super) fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let by_extension = ANSWER_EXTENSIONS.iter().map(|extension| input.with_extension(extension));
    let by_word = WORDS.iter().flat_map(|&(word, of_answers)| {
        of_answers.iter().filter_map(move |of_answer| with_word_replaced(input, word, of_answer))
    });
    by_extension.chain(by_word).filter(|answer| answer != input).collect()
}

/// Whether the input has an answer under a name that nobody gives to a program's own output.
pub fn has_a_sure_answer(input: &Path) -> bool {
    let may_be_an_output = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out"))
            || OUTPUT_WORDS.iter().any(|word| place_of(word, path).is_some())
    };
    answer_paths(input).into_iter().find(|path| path.exists()).is_some_and(|path| !may_be_an_output(&path))
}

pub(super) fn has_input_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

/// Whether a file's name says that it is a test's input.
pub fn is_test_input(path: &Path) -> bool {
    has_input_extension(path) || WORDS.iter().any(|(word, _)| place_of(word, path).is_some())
}

pub fn is_answer(path: &Path) -> bool {
    let mut words = WORDS.iter().flat_map(|(_, of_answers)| *of_answers);
    path.extension().is_some_and(|own| ANSWER_EXTENSIONS.iter().any(|&extension| own == extension))
        || (!is_test_input(path) && words.any(|word| place_of(word, path).is_some()))
}

fn with_word_replaced(path: &Path, word: &str, other: &str) -> Option<PathBuf> {
    let mut name = path.file_name()?.to_str()?.to_owned();
    name.replace_range(place_of(word, path)?, other);
    Some(path.with_file_name(name))
}

/// Where a word stands in the name of a numbered text file. A plain `output.txt` is more likely what the user's own
/// program has written.
fn place_of(word: &str, path: &Path) -> Option<Range<usize>> {
    let is_text = path.extension().is_none_or(|extension| extension == "txt");
    let stem =
        path.file_stem()?.to_str().filter(|stem| is_text && stem.contains(|c: char| c.is_ascii_digit()))?;
    let is_whole = |place: &Range<usize>| {
        !stem[..place.start].ends_with(char::is_alphabetic)
            && !stem[place.end..].starts_with(char::is_alphabetic)
    };
    stem.rmatch_indices(word).map(|(at, _)| at..at + word.len()).find(is_whole)
}

#[test]
fn an_answer_is_sure_unless_it_is_named_like_an_output() {
    let is_sure = |input: &str, answer: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(answer), "").unwrap();
        has_a_sure_answer(&folder.path().join(input))
    };
    assert!(is_sure("1.in", "1.ans") && is_sure("1.IN", "1.ANS") && is_sure("in1.txt", "ans1.txt"));
    assert!(!is_sure("1.in", "1.out") && !is_sure("input1.txt", "output1.txt") && !is_sure("1.in", "2.ans"));
}

#[test]
fn a_word_counts_only_whole_and_in_a_numbered_file() {
    let last = |input: &str| answer_paths(input.as_ref()).pop().unwrap();
    assert_eq!(last("in/main_input0.txt"), Path::new("in/main_output0.txt"));
    assert_eq!(last("in_1.txt"), Path::new("out_1.txt"));
    assert_eq!(last("input.txt"), Path::new("input.OUT"));
    assert!(is_answer("ans1.txt".as_ref()) && !is_test_input("main1.txt".as_ref()));
}
