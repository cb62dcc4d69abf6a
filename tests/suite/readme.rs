//! The README's transcript, run as it stands.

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
fn the_bug_hunt_prints_what_the_readme_shows() {
    if !has(&["c++"]) {
        return;
    }
    let (folder, readme) = (Folder::new(), std::fs::read_to_string(repo("README.md")).unwrap());
    folder.copy("examples/bug-hunt", "examples/bug-hunt");
    let blocks: Vec<&str> = readme
        .split("```console\n$ dissent ")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(blocks.len() >= 2);
    for block in blocks {
        let (arguments, shown) = block.split_once('\n').unwrap();
        assert_eq!(steady(&folder.run(arguments).stdout), steady(shown), "dissent {arguments}");
    }
}
