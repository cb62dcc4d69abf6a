//! Where contestants' tools save a solution's samples.

use std::path::{self, Path, PathBuf};

use dissent_engine::runner::written_memory;
use dissent_engine::store::is_test_input;
use dissent_engine::text::counted;
use dissent_exec::is_source;

use super::{either_of, files_in, lowercase_stem};
use crate::load::cph::{CphFile, is_a_cph_file};
use crate::load::naming::Flag;

const FOLDERS: [&str; 5] = ["test", "tests", "testcases", "sample", "samples"];
/// Besides its number, a sample's name may have these words and still not say whose it is.
const PLAIN_WORDS: [&str; 8] = ["in", "input", "sample", "test", "case", "testcase", "example", "ex"];

pub struct Samples {
    pub flags: Vec<Flag>,
    pub in_words: String,
}

/// The solution's samples in these folders. Those that are named after it come before those that are named after none.
pub fn beside(solution: &Path, folders: &[PathBuf]) -> Result<Option<Samples>, String> {
    let owner = lowercase_stem(solution);
    let beside: Vec<PathBuf> = folders.iter().flat_map(|folder| files_in(folder)).collect();
    // Beside `b1.cpp`, the file `b1.in` is not the first sample of `b.cpp`.
    let is_a_programs = |file: &PathBuf| {
        beside.iter().any(|source| is_source(source) && lowercase_stem(source) == lowercase_stem(file))
    };
    let subfolders: Vec<PathBuf> =
        folders.iter().flat_map(|folder| FOLDERS.map(|name| folder.join(name))).collect();
    let in_subfolders = subfolders.iter().flat_map(|folder| files_in(folder));
    let inputs =
        inputs_among(beside.iter().filter(|file| !is_a_programs(file)).cloned().chain(in_subfolders));
    let named_after =
        |owner: &str| inputs.iter().filter(|file| is_named_after(file, owner)).cloned().collect::<Vec<_>>();

    let mut files = named_after(&owner);
    let own_name = solution.file_stem().unwrap_or_default();
    files.extend(inputs_among(subfolders.iter().flat_map(|folder| files_in(&folder.join(own_name)))));
    let cph = cph_file_of(solution)?.map(|path| CphFile::read(&path).map(|file| (path, file))).transpose()?;
    let cph = cph.filter(|(_, file)| !file.interactive && !file.tests.is_empty());
    if files.is_empty() && cph.is_none() {
        files = named_after("");
    }
    let mut samples = of_files(&files);
    if let Some((path, file)) = cph {
        samples.add_from_cph(&path, &file);
    }
    Ok(Some(samples).filter(|samples| !samples.flags[0].values.is_empty()))
}

fn inputs_among(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    files
        .filter(|file| is_test_input(file) && file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0))
        .collect()
}

/// Whether a name is the owner's, one number, and plain words. `b_1.in` is named after `b`, and `sample-1.in` after none.
fn is_named_after(file: &Path, owner: &str) -> bool {
    let stem = lowercase_stem(file);
    let Some(rest) = stem.strip_prefix(owner) else { return false };
    let runs_of =
        |is_in_one: fn(char) -> bool| rest.split(move |c| !is_in_one(c)).filter(|run| !run.is_empty());
    runs_of(char::is_numeric).count() == 1
        && runs_of(char::is_alphabetic).all(|word| PLAIN_WORDS.contains(&word))
}

/// A folder stands for its samples where it has no others, which keeps a repro line short.
fn of_files(files: &[PathBuf]) -> Samples {
    let folder = files.first().and_then(|first| first.parent()).filter(|folder| {
        !folder.as_os_str().is_empty()
            && Vec::from_iter(files_in(folder).into_iter().filter(|it| is_test_input(it))) == files
    });
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    let samples = counted(files.len(), "sample");
    let (values, in_words) = match (folder, &names[..]) {
        (_, []) => (Vec::new(), String::new()),
        (Some(folder), _) => {
            (vec![folder.display().to_string()], format!("{samples} in {}/", folder.display()))
        }
        (None, [only]) => (names.clone(), format!("the sample {only}")),
        (None, [first, .., last]) => (names.clone(), format!("{samples} from {first} to {last}")),
    };
    Samples { flags: vec![Flag { key: "like", values }], in_words }
}

impl Samples {
    fn add_from_cph(&mut self, path: &Path, file: &CphFile) {
        self.flags[0].values.push(path.display().to_string());
        let time = file.time_limit().map(|time| ("time-limit", format!("{}s", time.as_secs_f64())));
        let memory = file.memory_limit().map(|bytes| ("memory-limit", written_memory(bytes)));
        let limits: Vec<(&str, String)> = time.into_iter().chain(memory).collect();
        let amounts = Vec::from_iter(limits.iter().map(|(_, amount)| amount.as_str())).join(" and ");
        let with_limits =
            if limits.is_empty() { String::new() } else { format!(" with its limits of {amounts}") };
        let separator = if self.in_words.is_empty() { "" } else { ", " };
        self.in_words += &format!("{separator}cph's {}{with_limits}", counted(file.tests.len(), "sample"));
        self.flags.extend(limits.into_iter().map(|(key, amount)| Flag { key, values: vec![amount] }));
    }
}

/// cph names the file after the source and a hash of its whole path, so a folder that has moved may have several.
fn cph_file_of(solution: &Path) -> Result<Option<PathBuf>, String> {
    let name = solution.file_name().unwrap_or_default().to_string_lossy();
    let is_its_own = |file: &PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        is_a_cph_file(file)
            && stem.trim_start_matches('.').rsplit_once('_').is_some_and(|(source, _)| source == name)
    };
    let files: Vec<PathBuf> =
        files_in(&solution.with_file_name(".cph")).into_iter().filter(is_its_own).collect();
    let is_for_this_path = |file: &&PathBuf| {
        CphFile::read(file).is_ok_and(|file| path::absolute(solution).is_ok_and(|path| path == file.src_path))
    };
    match (&files[..], &Vec::from_iter(files.iter().filter(is_for_this_path))[..]) {
        ([], _) => Ok(None),
        ([only], _) | (_, &[only]) => Ok(Some(only.clone())),
        _ => Err(format!(
            "which has the samples of {name}, {}? Say so with --like",
            either_of(&Vec::from_iter(&files))
        )),
    }
}

#[test]
fn a_sample_belongs_to_the_solution_that_it_is_named_after() {
    for (file, owner) in
        [("A_1.in", "a"), ("a_input0.txt", "a"), ("1_2.in", "1"), ("sample-1.in", ""), ("in_1.txt", "")]
    {
        assert!(is_named_after(file.as_ref(), owner), "{file}");
    }
    for (file, owner) in [("b_1.in", ""), ("ab_1.in", "a"), ("b1_1.in", "b"), ("2_1.in", ""), ("a.in", "a")] {
        assert!(!is_named_after(file.as_ref(), owner), "{file}");
    }
}
