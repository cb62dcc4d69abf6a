//! Whole transcripts of every command and kind of finding, as text and as JSON.
//!
//! After a change that is meant, `DISSENT_BLESS=1 cargo test golden` writes `tests/fixtures/golden` again.
//! Read the diff: a JSON field may be added, and never changed or removed.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, repo};

#[derive(Default)]
struct Transcript(String);

impl Transcript {
    fn run(&mut self, folder: &Folder, arguments: &str) {
        self.add(arguments, folder.run(arguments));
    }

    fn text_and_json(&mut self, folder: impl Fn() -> Folder, arguments: &str) {
        self.run(&folder(), arguments);
        self.run(&folder(), &format!("{arguments} --json"));
    }

    fn add(&mut self, arguments: &str, ran: Ran) {
        let stdout = match serde_json::from_str::<Value>(&ran.stdout) {
            Ok(report) if report.is_object() => format!("{:#}\n", steady_json(report)),
            _ => ran.stdout,
        };
        self.0 += &format!("$ dissent {arguments}\n");
        stdout.lines().for_each(|line| self.0 += &format!("{}\n", steady_line(line)));
        ran.stderr.lines().for_each(|line| self.0 += &format!("stderr: {}\n", steady_line(line)));
        self.0 += &format!("status: {}\n\n", ran.status.unwrap());
    }

    #[track_caller]
    fn matches(self, name: &str) {
        let path = repo(&format!("tests/fixtures/golden/{name}.txt"));
        if std::env::var_os("DISSENT_BLESS").is_some() {
            std::fs::write(&path, &self.0).unwrap();
        }
        let golden = std::fs::read_to_string(path).unwrap();
        for (row, (actual, golden)) in self.0.lines().zip(golden.lines()).enumerate() {
            assert_eq!(actual, golden, "{name}.txt:{}", row + 1);
        }
        assert_eq!(self.0, golden);
    }
}

/// Replaces what depends on the clock by its type.
fn steady_json(mut report: Value) -> Value {
    let blank = |value: &mut Value| *value = json!(if value.is_number() { "NUMBER" } else { "STRING" });
    for field in ["seconds", "seconds_to_first_failure", "seconds_shrinking"] {
        report.get_mut(field).filter(|time| !time.is_null()).map(blank);
    }
    for solver in report.get_mut("solvers").and_then(Value::as_array_mut).into_iter().flatten() {
        for field in ["case", "size", "seconds"] {
            solver["slowest"].get_mut(field).map(blank);
        }
        for field in ["name", "cases", "size", "seconds"] {
            solver["slowest_file"].get_mut(field).map(blank);
        }
    }
    report
}

/// Blanks times, the slowest case with its heading, and places in this crate's source.
fn steady_line(line: &str) -> String {
    let blanked = |start: &str, end: &str, blank: &str| {
        let (before, rest) = line.split_once(start)?;
        Some(format!("{before}{start}{blank}{}", &rest[rest.find(end)?..]))
    };
    let slowest = || {
        let (before, _) = line.split_once("s of ").or_else(|| line.split_once(" case"))?;
        let is_in_table = line.contains("s of 2s, ") || line.ends_with("slowest case");
        is_in_table.then(|| format!("{} SLOWEST", before.rsplit_once(' ').unwrap().0.trim_end()))
    };
    let panic = || {
        let place = line.split_once("panicked at ")?.1.split_inclusive(':').take(3).collect::<String>();
        Some(line.replace(&place, "PLACE:"))
    };
    let file = || line.starts_with("  slowest input at the limits").then(|| "  SLOWEST FILE".to_owned());
    blanked(" judged in ", "s", "TIME")
        .or_else(|| blanked("slowest input took ", "s of", "TIME"))
        .or_else(file)
        .or_else(slowest)
        .or_else(panic)
        .unwrap_or_else(|| line.to_owned())
}

#[test]
fn help() {
    let folder = Folder::new();
    let mut transcript = Transcript::default();
    let commands = "list check repro shrink replay fuzz prove solve gen validate init completions";
    for command in [""].into_iter().chain(commands.split(' ')) {
        let arguments = format!("{command} --help");
        let output = folder.command(&arguments).env("COLUMNS", "110").output().unwrap();
        transcript.add(arguments.trim(), output.into());
    }
    transcript.matches("help");
}

#[test]
fn built_in_problems() {
    let mut transcript = Transcript::default();
    let files = || {
        let folder = Folder::new();
        folder.write("cheese.in", "1 1\n4\n3 1\n0 9 7\n1 2 8\n0 0 0\n").write("artifact", [2]);
        folder
    };
    for arguments in [
        "list",
        "check --seed 1 --cases 200 --no-replay",
        "check --seed 1 --cases 200 --no-replay --verbose",
        "check fatmouse mutant:never-up memo-dfs --seed 42 --cases 100 --no-replay -j 1",
        "check fatmouse mutant:never-up --seed 1 --cases 10 --size 2 --corpus kept --time-limit 3s -j 1",
        "check fatmouse --no-replay --seed 1 --cases 1 --shard 1/2",
        "repro fatmouse mutant:greedy v1-42-8n3+9n4",
        "repro square-destroyer bitmask-iddfs v1-7-0n5",
        "shrink fatmouse mutant:never-up cheese.in",
        "shrink square-destroyer mutant:units-only --bytes artifact",
        "replay",
        "replay square-destroyer mutant:small-table mutant:never-zero --shard 0/1 --keep-going",
    ] {
        transcript.text_and_json(files, arguments);
    }
    for arguments in [
        "solve fatmouse cheese.in --explain",
        "gen fatmouse --seed 7 --cases 3 --size 3",
        "gen square-destroyer --seed 7 --cases 3",
        "init mine",
    ] {
        transcript.run(&files(), arguments);
    }
    transcript.matches("built-in");
}

#[test]
fn proofs() {
    let mut transcript = Transcript::default();
    transcript.text_and_json(Folder::new, "prove fatmouse --size 2");
    transcript.text_and_json(Folder::new, "prove square-destroyer mutant:no-outer-square --size 2 -j 1");
    transcript
        .text_and_json(Folder::new, "prove square-destroyer 'cmd:dissent solve square-destroyer' --size 2");
    let folder = Folder::new();
    for options in
        ["--shard 0/2", "--shard 0/2 --json", "--confirm", "--shard 1/2", "--confirm", "--confirm --json"]
    {
        transcript.run(&folder, &format!("prove fatmouse --size 3 --max-value 2 {options}"));
    }
    transcript.matches("proofs");
}

#[test]
fn fuzz() {
    // Stands in for cargo-fuzz: it tells of 70 runs, and leaves an artifact if a mutant was chosen.
    let cargo = r#"#!/bin/sh
        [ "$2" = run ] || exit 0
        echo '#70 DONE' >&2
        [ -n "$DISSENT_SOLVER" ] || exit 0
        for word; do case $word in -artifact_prefix=*) printf '\001' > "${word#*=}crash-1";; esac; done
        exit 77"#;
    let mut transcript = Transcript::default();
    for options in ["", "--json", "mutant:units-only", "mutant:units-only --json"] {
        let folder = Folder::new();
        folder.write("fuzz/fuzz_targets/square_destroyer.rs", "").write("tools/cargo", cargo);
        std::fs::set_permissions(folder.path("tools/cargo"), PermissionsExt::from_mode(0o755)).unwrap();
        let arguments = format!("fuzz square-destroyer --seed 1 -j 1 {options}");
        let output = folder.command(&arguments).env("PATH", folder.path("tools")).output().unwrap();
        transcript.add(arguments.trim(), output.into());
    }
    transcript.matches("fuzz");
}

/// A problem whose cases are one number, with shell scripts as programs. `each` is the body of a loop
/// over the cases, which has the number as `$x`.
fn numbers(keys: &str, scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let input = "input = '''\ncases until eof\n  x: 1..20\n'''";
    folder.write("p.toml", format!("reference = 'cmd:sh reference'\n{keys}\n{input}"));
    for (name, each) in [("reference", "echo $x"), ("solver", "echo $x")].iter().chain(scripts) {
        folder.write(name, format!("while read x; do {each}; done"));
    }
    folder.write("given.in", "2\n9\n");
    folder
}

const SHRINK: &str = "shrink p.toml 'cmd:sh solver' given.in";

#[test]
fn kinds_of_finding() {
    let mut transcript = Transcript::default();
    let faults = [
        ("echo 0", ""),
        ("echo fell >&2; exit 3", ""),
        ("kill -XCPU $$", ""),
        ("echo MemoryError >&2; exit 1", "--memory-limit 64M"),
        ("exec yes many-many-many-many-many-many-many-many-many-many-many-many-many-many-many-words", ""),
        ("echo $((x + ${earlier:-0})); earlier=1", ""),
        ("[ -e $MARKER ] && echo $x; touch $MARKER", ""),
    ];
    for (fault, options) in faults {
        let solver = format!("if [ $x -lt 2 ]; then echo $x; else {fault}; fi");
        transcript
            .text_and_json(|| numbers("", &[("solver", &solver)]), format!("{SHRINK} {options}").trim());
    }
    transcript.matches("findings");
}

#[test]
fn judges() {
    let mut transcript = Transcript::default();
    let mut add = |keys: &str, scripts: &[(&str, &str)], arguments: &str| {
        transcript.text_and_json(|| numbers(keys, scripts), arguments);
    };
    let wrong = ("solver", "echo $((x > 3 ? 0 : x))");
    add("", &[], "check p.toml 'cmd:sh solver' --seed 1 --cases 30");
    add("", &[wrong], "repro p.toml 'cmd:sh solver' v4-1-0n1+1n1+2n1");
    add("", &[("reference", "[ $x -lt 4 ] || exit 1; echo $x")], SHRINK);
    add("", &[("reference", "echo $((x + ${earlier:-0})); earlier=1")], SHRINK);
    add("tolerance = 1e-3", &[("reference", "echo $x.5"), ("solver", "echo $x.6")], SHRINK);
    add("checker = 'cmd:sh -c \"echo no >&2; exit 1\"'", &[], SHRINK);
    add("checker = 'cmd:sh -c \"exit 3\"'", &[], SHRINK);
    add("validator = 'cmd:sh validator'", &[("validator", "kill -SEGV $$")], SHRINK);
    add("validator = 'cmd:false'", &[], SHRINK);
    add("validator = 'cmd:false'", &[], "check p.toml 'cmd:sh solver' --seed 1 --cases 20");
    add("generator = 'cmd:sh -c \"echo 5\"'", &[], "check p.toml 'cmd:sh solver' --seed 1 --cases 20");
    transcript.matches("judges");
}

#[test]
fn beyond_the_references_reach() {
    let mut transcript = Transcript::default();
    let folder = || {
        let folder = numbers("small = { x = 3 }", &[("other", "echo $((x > 5 ? 0 : x))")]);
        folder.write("corpus/p/large.in", "9\n").write("corpus/p/large.ans", "9\n");
        folder
    };
    transcript.text_and_json(folder, "replay p.toml 'cmd:sh solver' 'cmd:sh other'");
    transcript.text_and_json(folder, "shrink p.toml 'cmd:sh solver' given.in --corpus none --bytes");
    // How many cases pass before this finding depends on the batches, so only the finding is pinned.
    let finding =
        folder().finding("check p.toml 'cmd:sh solver' 'cmd:sh other' --no-replay --seed 1 --cases 99");
    transcript.0 += &format!("{finding:#}\n");
    transcript.matches("beyond-reach");
}
