//! `prove`: its totals, its shards and its records.

use serde_json::Value;

use crate::support::{Folder, eventually, has};

fn sizes(report: &Value) -> Vec<[u64; 3]> {
    let row = |size: &Value| ["n", "inputs", "answer_sum"].map(|field| size[field].as_u64().unwrap());
    report["sizes"].as_array().unwrap().iter().map(row).collect()
}

const KNOWN: [[u64; 3]; 4] =
    [[1, 16, 1], [2, 4096, 922], [3, 16_777_216, 8_277_254], [4, 1_566_442, 6_952_237]];

#[test]
fn a_killed_proof_resumes_and_reaches_the_known_totals() {
    let folder = Folder::new();
    let prove = "prove square-destroyer --size 4 --json";
    let records = || {
        folder
            .list("corpus/square-destroyer/proofs")
            .into_iter()
            .filter(|name| name.ends_with(".json"))
            .count()
    };
    let mut child = folder.command(&format!("{prove} --jobs 1")).spawn().unwrap();
    eventually("progress is recorded", || records() == 1);
    child.kill().and_then(|()| child.wait()).unwrap();
    let report = folder.run(prove).exits(0).json();
    assert_eq!(sizes(&report), KNOWN);
    assert!(report["resumed_inputs"].as_u64().unwrap() > 0 && report["complete"] == true);
    assert_eq!(records(), 0);
}

#[test]
fn a_program_is_proved_on_every_position_and_told_so() {
    let ran = Folder::new()
        .run("prove square-destroyer 'cmd:dissent solve square-destroyer' --size 3 --json")
        .exits(0);
    assert_eq!(
        sizes(&ran.says("every position").says("assumes").json()),
        [[1, 2, 1], [2, 25, 36], [3, 2359, 6401]]
    );
}

#[test]
fn a_mutant_fails_the_proof_with_a_minimized_input() {
    let folder = Folder::new();
    assert_eq!(
        folder.finding("prove square-destroyer mutant:no-outer-square --size 2")["input"],
        "1\n2\n0\n"
    );
    assert_eq!(folder.finding("prove fatmouse mutant:never-up")["input"], "2 1\n0 3\n1 2\n-1 -1\n");
    // This one is right up to n = 3, so it is a position that catches it.
    assert_eq!(
        folder.finding("prove square-destroyer mutant:shift-32 --size 4 --shard 1/500")["input"],
        "1\n4\n1 33\n"
    );
}

#[test]
fn shards_are_confirmed_only_when_all_are_complete() {
    let folder = Folder::new();
    let prove = "prove fatmouse --size 3 --max-value 2";
    let whole = sizes(&folder.run(&format!("{prove} --json")).exits(0).json());
    assert_eq!(whole.iter().map(|size| size[1]).collect::<Vec<_>>(), [3, 81 * 2, 19_683 * 3]);
    folder.run(&format!("{prove} --confirm")).exits(2).says("no records");
    for shard in ["0/3", "2/3"] {
        folder.run(&format!("{prove} --shard {shard}")).exits(0).says("not covered");
    }
    folder.run(&format!("{prove} --confirm")).exits(2).says("missing or unfinished: 1/3");
    folder.run(&format!("{prove} --shard 1/3")).exits(0);
    assert_eq!(sizes(&folder.run(&format!("{prove} --confirm --json")).exits(0).json()), whole);
}

#[test]
fn progress_by_another_build_is_refused() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    let prove = "prove fatmouse mine.cpp --size 2 --shard 0/2";
    folder.copy("tests/programs/fatmouse.cpp", "mine.cpp").run(prove).exits(0);
    folder.write("mine.cpp", format!("#define EMPTY_START\n{}", folder.read("mine.cpp")));
    folder.run(prove).exits(2).says("another build").says("--restart");
    folder.run("prove fatmouse mine.cpp --size 2 --confirm").exits(2).says("another build");
    folder.run(&format!("{prove} --restart")).exits(1);
}

#[test]
fn a_record_covers_the_modules_that_its_script_imports() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let prove = "prove fatmouse main.py --size 1";
    folder.write(
        "main.py",
        "from lib.outer import answer\nfor cheese in open(0).read().split()[2:-2:3]: print(answer(cheese))",
    );
    folder
        .write("lib/outer.py", "from inner import answer")
        .write("inner.py", "answer = int")
        .write("unused.py", "");
    for shard in ["0/2", "1/2"] {
        folder.run(&format!("{prove} --shard {shard}")).exits(0);
    }
    folder.write("unused.py", "x = 1").run(&format!("{prove} --confirm")).exits(0);
    folder
        .write("inner.py", "answer = len")
        .run(&format!("{prove} --confirm"))
        .exits(2)
        .says("another build");
}

#[test]
fn a_records_counts_are_checked() {
    let folder = Folder::new();
    let prove = "prove square-destroyer --size 4";
    let record = folder.run(&format!("{prove} --shard 0/999 --json")).exits(0).json()["record"]
        .as_str()
        .unwrap()
        .to_owned();
    let resumed_after = |edit: &dyn Fn(&mut Value)| {
        let saved = folder.read(&record);
        let mut edited: Value = serde_json::from_str(&saved).unwrap();
        edit(&mut edited);
        let ran = folder.write(&record, edited.to_string()).run(&format!("{prove} --shard 0/999"));
        folder.write(&record, saved);
        ran
    };
    resumed_after(&|record| record["sizes"][1]["answer_sum"] = 1.into()).exits(2).says("has been changed");
    resumed_after(&|record| record["format"] = 1.into()).exits(0);
    for size in [2, 3] {
        let miscounted =
            |record: &mut Value| (record["format"], record["sizes"][size]["inputs"]) = (1.into(), 5.into());
        resumed_after(&miscounted).exits(2).says("is not what its work holds");
    }
}

#[test]
fn a_shard_that_holds_no_position_is_resumed() {
    let folder = Folder::new();
    let prove = "prove square-destroyer --size 5 --shard 20/40000 --json";
    assert_eq!(sizes(&folder.run(prove).exits(0).json())[4], [5, 0, 0]);
    folder.run(prove).exits(0);
}
