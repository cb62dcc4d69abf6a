//! Kills, races, full disks and damaged files.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use dissent::Choices;

use crate::corpus::{ENTRY, NEVER_UP};
use crate::support::{DISSENT, Folder, Ran, has};

#[test]
fn kill_9_at_any_moment_leaves_a_corpus_that_replays() {
    let folder = Folder::new();
    let choices = &mut Choices::seeded(1, 0);
    let check = |corpus| {
        format!(
            "check fatmouse mutant:never-up mutant:never-left mutant:greedy --no-replay --corpus {corpus}"
        )
    };
    // The moments are spread over the time that a whole run takes here.
    let start = std::time::Instant::now();
    folder.run(&check(0)).exits(1);
    let whole = start.elapsed();
    for round in 1..40 {
        fs::create_dir(folder.path(&round.to_string())).unwrap();
        let mut child = folder.command(&check(round)).spawn().unwrap();
        std::thread::sleep(whole * choices.below(120) as u32 / 100);
        child.kill().and_then(|()| child.wait()).unwrap();
        let names = folder.list(&format!("{round}/fatmouse"));
        for stem in names.iter().filter_map(|name| name.strip_suffix(".in")) {
            let is_unshrunk =
                folder.read(&format!("{round}/fatmouse/{stem}.json")).contains(r#""answer": null"#);
            assert!(is_unshrunk || names.contains(&format!("{stem}.ans")), "{names:?}");
        }
        folder.run(&format!("replay fatmouse memo-dfs --corpus {round}")).exits(0);
    }
}

#[test]
fn an_entry_that_was_cut_off_before_its_input_is_completed_later() {
    let folder = Folder::new();
    folder.run(NEVER_UP).exits(1);
    fs::rename(folder.path(&format!("{ENTRY}.in")), folder.path("corpus/fatmouse/.tmpAbCdEf")).unwrap();
    folder.run("replay fatmouse").exits(0);
    assert_eq!(folder.finding(NEVER_UP)["path"], format!("{ENTRY}.in"));
    folder.run("replay fatmouse").exits(0);
}

#[test]
fn runs_share_one_corpus_and_one_build_cache() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    let check = format!(
        "check fatmouse {} --no-replay --seed 1 --sanitize=false --json",
        folder.faulty("fatmouse", "EMPTY_START")
    );
    let children = [(); 3].map(|()| folder.command(&check).env("DISSENT_CACHE", "cache").spawn().unwrap());
    let paths = children.map(|child| Ran::from(child.wait_with_output().unwrap()).finding()["path"].clone());
    assert!(paths[0].is_string() && paths.iter().all(|path| *path == paths[0]));
    // The program, its warm copy and the runtime each have a folder and a list.
    assert_eq!((folder.list("corpus/fatmouse").len(), folder.list("cache").len()), (3, 6));
    folder.run("replay fatmouse").exits(0);
}

#[test]
fn a_corpus_that_cannot_be_written_still_gets_its_finding_printed() {
    let folder = Folder::new();
    let is_printed =
        |ran: Ran| drop(ran.exits(1).says("0 + 1 + 2 + 3").says("could not be saved").says("dissent repro"));
    is_printed(folder.write("a-file", "").run(&format!("{NEVER_UP} --corpus a-file")));
    // Nobody can write below /proc, not even root, who can in a folder that is merely marked read-only.
    is_printed(folder.run(&format!("{NEVER_UP} --corpus /proc/corpus")));
    fs::create_dir(folder.path("locked"))
        .and_then(|()| fs::set_permissions(folder.path("locked"), PermissionsExt::from_mode(0o555)))
        .unwrap();
    if fs::write(folder.path("locked/probe"), "").is_err() {
        is_printed(folder.run(&format!("{NEVER_UP} --corpus locked")));
    }
    // With no room for a byte, files can be made but not written, as on a full disk.
    let mut full = Command::new("sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh", DISSENT]).args(NEVER_UP.split(' '));
    is_printed(full.current_dir(folder.path("")).output().unwrap().into());
    assert!(folder.list("corpus/fatmouse").is_empty());
}

#[test]
fn a_damaged_or_newer_entry_is_named_and_the_rest_still_run() {
    let damages = [
        ("in", "2 1\n0 3\n", "e41351b53ddb.in:3:1: expected a cell's cheese"),
        ("in", "2 1\n0 3\n1 1\n-1 -1\n", "does not match the hash"),
        ("ans", "", "e41351b53ddb.ans is missing or changed"),
        ("json", "{\"form", "e41351b53ddb.json is unreadable"),
        ("json", "{\"format\": 2, \"else\": []}", "format 2 by a newer dissent"),
    ];
    for (extension, contents, message) in damages {
        let folder = Folder::new();
        folder.run(NEVER_UP).exits(1);
        folder.write(&format!("{ENTRY}.{extension}"), contents);
        let report = folder.run("replay fatmouse --json").exits(2).says(message).json();
        assert!(report["cases"].as_u64().unwrap() > 10);
        folder.run("replay fatmouse mutant:greedy").exits(2).says(message).says("wrong-answer");
        folder.run(NEVER_UP).exits(1);
        assert_eq!(folder.read(&format!("{ENTRY}.{extension}")), contents, "nothing is overwritten");
    }
}

#[test]
fn ctrl_c_prints_the_summary() {
    let folder = Folder::new();
    // The solver's first run shows that the search has begun.
    folder.write("solver.sh", "touch \"$MARKER\"; exec dissent solve fatmouse");
    let child = folder.command("check fatmouse 'cmd:sh solver.sh' --time 1h --seed 1").spawn().unwrap();
    crate::support::eventually("the solver runs", || folder.path("marker").exists());
    std::thread::sleep(Duration::from_millis(500));
    let ran = crate::programs::interrupt(child);
    assert_ne!(ran.says("seed 1, interrupted").status, None);
}
