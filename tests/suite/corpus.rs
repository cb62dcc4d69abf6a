//! What is stored, and how it is replayed.

use crate::support::{Folder, problem};

pub const NEVER_UP: &str = "check fatmouse mutant:never-up --no-replay --seed 1";
pub const ENTRY: &str = "corpus/fatmouse/e41351b53ddb";

fn replayed(folder: &Folder) -> u64 {
    folder.run("replay fatmouse --json").json()["cases"].as_u64().unwrap()
}

#[test]
fn the_same_finding_is_stored_once() {
    let folder = Folder::new();
    folder.run(NEVER_UP).exits(1);
    let side_file = folder.read(&format!("{ENTRY}.json"));
    folder.run(&NEVER_UP.replace("--seed 1", "--seed 2")).exits(1);
    assert_eq!(folder.list("corpus/fatmouse"), ["e41351b53ddb.ans", "e41351b53ddb.in", "e41351b53ddb.json"]);
    assert_eq!(folder.read(&format!("{ENTRY}.json")), side_file);
    assert_eq!(replayed(&folder), replayed(&Folder::new()), "it is shipped too, and should run once");
}

#[test]
fn a_pair_that_a_user_drops_in_is_replayed() {
    let folder = Folder::new();
    folder.write("corpus/fatmouse/my test.in", "1 1\r\n0\r\n").write("corpus/fatmouse/my test.out", "0");
    assert_eq!(replayed(&folder), replayed(&Folder::new()) + 1);
    folder.write("corpus/fatmouse/a.in", "2 1 0 1 0 0").write("corpus/fatmouse/a.ans", "1\n");
    assert_eq!(folder.finding("replay fatmouse mutant:empty-start")["path"], "corpus/fatmouse/a.in");
    folder
        .write("corpus/fatmouse/a.ans", "2\n")
        .run("replay fatmouse")
        .exits(2)
        .says("a.in: its answer file disagrees");
}

#[test]
fn a_corpus_folder_that_gives_nothing_to_replay_is_named_with_the_cause() {
    let folder = Folder::new();
    folder.write("file", "").write("flat/a.in", "1 1\n0\n");
    for (corpus, cause) in [
        ("absent", "absent does not exist"),
        ("file", "file cannot be read"),
        ("flat", "inputs directly in flat"),
    ] {
        folder.run(&format!("check fatmouse --cases 1 --corpus {corpus}")).says(cause);
    }
}

#[test]
fn size_bounds_the_replay_too() {
    let check = "check square-destroyer mutant:depth-13 --seed 1 --cases 1";
    Folder::new().run(check).exits(1);
    Folder::new().run(&format!("{check} --size 4")).exits(0);
}

#[test]
fn corpora_merge_by_copying() {
    let folder = Folder::new();
    for (mutant, corpus) in [("never-up", "one"), ("never-up", "two"), ("greedy", "two")] {
        folder
            .run(&format!(
                "check fatmouse mutant:{mutant} --no-replay --seed {} --corpus {corpus}",
                corpus.as_bytes()[0]
            ))
            .exits(1);
    }
    for name in folder.list("two/fatmouse") {
        folder.write(&format!("one/fatmouse/{name}"), folder.read(&format!("two/fatmouse/{name}")));
    }
    assert_eq!(folder.list("one/fatmouse").len(), 6);
    folder.run("replay fatmouse --corpus one").exits(0);
}

#[test]
fn refreshing_rewrites_answers_sets_illegal_entries_aside_and_deletes_nothing() {
    let folder = problem("", "x: 1..9", &[("reference", "echo wrong"), ("solver", "cat")]);
    let entry = folder.finding("check p.toml --seed 1")["path"].as_str().unwrap().replace(".in", "");
    let retired = entry.replace("/p/", "/p/retired/");
    folder.write("reference", "cat").write("corpus/p/mine.in", "7").write("corpus/p/mine.out", "7");
    folder.run("replay p.toml").exits(2).says("run `dissent replay p.toml --refresh`");

    folder
        .run("replay p.toml --refresh")
        .exits(0)
        .says("its answer is rewritten")
        .says("up to date already: 1");
    assert_eq!([&entry, &retired].map(|stem| folder.read(&format!("{stem}.ans"))), ["1\n", "wrong\n"]);
    folder.run("replay p.toml").exits(0);

    folder.write("p.toml", folder.read("p.toml").replace("1..9", "5..9"));
    folder.run("replay p.toml").exits(2).says("--refresh");
    let report = folder.run("replay p.toml --refresh --json").exits(0).json();
    assert!(
        report["refreshed"]
            .as_array()
            .unwrap()
            .iter()
            .any(|entry| entry["moved_to"] == format!("{retired}-2.in")),
        "{report}"
    );
    assert_eq!((folder.list("corpus/p/retired").len(), folder.list("corpus/p").len()), (4, 3));
    folder.run("replay p.toml").exits(0);
}

#[test]
fn refreshing_keeps_an_answer_that_is_right_in_another_spelling() {
    let folder = problem("ignore-case = true", "x: 1..9", &[("reference", "echo YES")]);
    folder
        .write("corpus/p/mine.in", "1")
        .write("corpus/p/mine.ans", "yes")
        .run("replay p.toml --refresh")
        .exits(0);
    assert_eq!(folder.read("corpus/p/mine.ans"), "yes");
}
