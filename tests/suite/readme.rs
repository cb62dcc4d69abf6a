//! The README's transcripts, run as they stand.

use crate::support::{Folder, has, repo};

/// Without the times, and the counts that depend on how the threads happen to run.
fn steady(text: &str) -> Vec<String> {
    let line = |line: &str| match line.split_once(": ").filter(|_| line.contains(" judged in ")) {
        Some((verdict, _)) => verdict.to_owned(),
        None => line
            .split_whitespace()
            .take(if line.contains(" pass ") { 4 } else { usize::MAX })
            .collect::<Vec<_>>()
            .join(" "),
    };
    text.lines().map(line).collect()
}

#[test]
fn each_transcript_is_what_its_command_prints() {
    if !has(&["c++", "python3"]) {
        return;
    }
    let (folder, readme) = (Folder::new(), std::fs::read_to_string(repo("README.md")).unwrap());
    folder.copy("examples/bug-hunt", "examples/bug-hunt");
    for name in ["solution.cpp", "brute.py", "gen.py"].map(|name| format!("examples/three-files/{name}")) {
        folder.copy(&name, &name);
    }
    let blocks: Vec<&str> =
        readme.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() >= 3);
    for block in blocks {
        let (change_of_folder, rest) = block.split_once("$ dissent ").unwrap();
        let (arguments, shown) = rest.split_once('\n').unwrap();
        let place = folder.path(change_of_folder.trim_start_matches("$ cd ").trim_end());
        let printed = folder.command(arguments).current_dir(place).output().unwrap().stdout;
        assert_eq!(steady(&String::from_utf8(printed).unwrap()), steady(shown), "dissent {arguments}");
    }
}
