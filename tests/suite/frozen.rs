//! What users stored with a release opens whole in every later one. Never edit `tests/fixtures/frozen`:
//! add to it.

use dissent::{Choices, FatMouse, SquareDestroyer};
use dissent_engine::space::{CaseId, CaseIndex, Space, write_all};

use crate::support::{Folder, has, repo};

fn frozen() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/fixtures/frozen", ".");
    folder
}

#[test]
fn the_frozen_corpus_replays() {
    let cases = |folder: Folder| {
        folder.write("corpus/.keep", "").run_in("corpus", "replay --corpus . --json").exits(0).json()["cases"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(cases(frozen()), cases(Folder::new()) + 2);
}

#[test]
fn the_frozen_problem_file_and_its_corpus_open() {
    if has(&["python3"]) {
        assert_eq!(frozen().run("replay problem.toml count.py --json").exits(0).json()["cases"], 1);
    }
}

#[test]
fn version_2_problem_files_open() {
    let folder = frozen();
    assert_eq!(folder.run("replay problem-v2/like.toml 'cmd:head -n 1' --json").exits(0).json()["cases"], 2);
    folder.run("validate problem-v2/one-line.toml problem-v2/1.in problem-v2/2.in").exits(0);
}

#[test]
fn version_3_problem_files_open() {
    frozen().run("check problem-v3/echo.toml 'cmd:head -n 1' --cases 3").exits(0);
}

/// Its name follows from the flags.
#[test]
fn the_corpus_of_a_problem_without_a_file_is_found() {
    let replay =
        "replay 'cmd:echo 0' --reference 'cmd:head -n 1' --input 'n: 1..9' --corpus problem-v2/flags";
    assert_eq!(frozen().finding(replay)["input"], "1\n");
}

#[test]
fn the_frozen_proof_record_is_read() {
    let refusal = frozen().run("prove square-destroyer --size 2 --shard 0/2").exits(2);
    refusal.says("holds progress made by another build");
    // A script is the same build everywhere, so its records are added up.
    let folder = frozen();
    folder
        .run("prove fatmouse ./stand-in --size 2 --confirm")
        .exits(0)
        .says("by the records of 2 shards")
        .says("512");
    folder.run("prove fatmouse ./stand-in --size 2 --confirm --corpus records-v2").exits(0).says("512");
}

/// Half of it is stored, so the other half must still be just the rest.
#[test]
fn the_frozen_half_of_a_described_proof_is_completed() {
    let folder = frozen();
    let prove = "prove proof-v2/sum.toml --size 4 --max-value 5";
    folder.run(&format!("{prove} --confirm")).exits(2).says("missing or unfinished: 1/2");
    folder.run(&format!("{prove} --shard 1/2")).exits(0);
    folder.run(&format!("{prove} --confirm")).exits(0).says("780");
}

/// The hash of the cases that a range of ids names.
fn fingerprint(problem: &impl Space, version: u32, seed: u64, size: usize) -> String {
    let case_indexes = (0..200).map(|index| CaseIndex::new(index, size)).collect();
    let cases = CaseId { version, seed, case_indexes }.cases(problem).unwrap();
    blake3::hash(write_all(problem, &cases).as_bytes()).to_hex()[..16].to_owned()
}

#[test]
fn ids_of_the_built_in_problems_name_the_same_inputs_for_good() {
    let stored = std::fs::read_to_string(repo("tests/fixtures/frozen/case-ids.txt")).unwrap();
    let recomputed = |line: &str| {
        let [problem, seed, size, _] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let seed = seed.parse().unwrap();
        let size = size.parse().unwrap();
        let hash = match problem {
            "fatmouse" => fingerprint(&FatMouse, 1, seed, size),
            _ => fingerprint(&SquareDestroyer, 1, seed, size),
        };
        format!("{problem} {seed} {size} {hash}")
    };
    let lines: Vec<&str> = stored.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(lines.len() >= 10);
    assert_eq!(lines.iter().map(|line| recomputed(line)).collect::<Vec<_>>(), lines);
}

#[test]
fn every_frozen_description_opens_and_generates() {
    let folder = frozen();
    let older = ["every-form", "sums", "terminator"].map(|name| format!("generator-v1/{name}.toml"));
    for file in
        older.into_iter().chain(["new-forms", "fillers"].map(|name| format!("generator-v2/{name}.toml")))
    {
        folder.write("made.in", folder.run(&format!("gen {file} --seed 1")).exits(0).stdout);
        folder.run(&format!("validate {file} made.in")).exits(0);
    }
}

#[test]
fn an_id_of_an_earlier_generator_is_refused_with_advice() {
    for id in ["v1-42-0n2", "v2-42-0n2", "v3-42-0n2"] {
        let refusal = frozen().run(&format!("repro generator-v1/sums.toml 'cmd:sed d' {id}")).exits(2);
        refusal.says("which is version 4").says("use `replay`");
    }
}

/// The input that `repro` gives a program for an id. A long one is shown by its hash.
fn input_named(folder: &Folder, problem: &str, id: &str) -> String {
    let answerer =
        if problem.ends_with(".toml") { "sed d".to_owned() } else { format!("dissent solve {problem}") };
    folder.write("copier", format!("[ -e \"$MARKER\" ] && exec {answerer}; tee \"$MARKER\" | {answerer}"));
    folder.run(&format!("repro {problem} 'cmd:sh copier' {id}"));
    let input = folder.read("marker");
    std::fs::remove_file(folder.path("marker")).unwrap();
    if input.len() < 1500 {
        input
    } else {
        format!("{} bytes, hash {}\n", input.len(), blake3::hash(input.as_bytes()))
    }
}

#[test]
fn repro_runs_the_inputs_that_version_1_ids_name() {
    let folder = Folder::new();
    folder.copy("tests/fixtures/frozen/generator-v1", ".");
    let stored = folder.read("inputs.txt");
    let records: Vec<&str> = stored.split("== ").skip(1).collect();
    assert!(records.len() >= 11);
    for record in records {
        let (heading, input) = record.split_once('\n').unwrap();
        let (problem, id) = heading.split_once(' ').unwrap();
        assert_eq!(input_named(&folder, problem, id), input, "{heading}");
    }
}

#[test]
fn a_stored_id_leads_to_its_stored_finding() {
    assert_eq!(Folder::new().finding("repro fatmouse mutant:never-up v1-42-8n3")["original"]["bytes"], 38);
}

#[test]
fn seeds_rest_on_chachas_raw_words() {
    // ChaCha8 with a zero key and nonce begins 3e 00 ef 2f 89 5f 40 d6, by its published test vectors.
    let word = Choices::seeded(0, 0).range(i64::MIN..=i64::MAX).wrapping_sub(i64::MIN);
    assert_eq!(word.to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    let choices = &mut Choices::seeded(42, 7);
    let mut order = [0, 1, 2, 3, 4];
    choices.shuffle(&mut order);
    assert_eq!(
        (order, choices.below(1000), [(); 4].map(|()| choices.edgy(-500..=500))),
        ([3, 0, 4, 1, 2], 397, [-130, -453, -428, 1])
    );
}

#[test]
fn a_problem_file_of_version_4_is_read() {
    frozen().run("check problem-v4/range.toml cmd:cat --cases 30").exits(0);
    frozen()
        .run("check problem-v4/small.toml cmd:cat --cases 90 --seed 1")
        .exits(0)
        .says("lengths up to 3\n");
    assert_eq!(
        frozen().finding("check problem-v4/range.toml 'cmd:sed s/9/10/' --cases 300 --seed 1")["input"],
        "9\n"
    );
}

#[test]
fn the_statement_keys_and_the_forms_of_version_4_are_read() {
    let folder = frozen();
    folder.run("check problem-v4/statement.toml cmd:cat --cases 30").exits(0);
    folder
        .run("check problem-v4/statement.toml 'cmd:sed s/9/1/' --cases 300 --seed 1")
        .exits(2)
        .says("no square");
    let input = "2 1 1\n5 5\n1 2\n2 1\n2 0\na\n01\n10\n1 1 1\n1 2 1\n2 1\n";
    folder.write("forms.in", input).run("validate problem-v4/forms.toml forms.in").exits(0);
    folder.write("end.in", "2\n9\n9\n2\n").run("validate problem-v4/end.toml end.in").exits(0);
}
