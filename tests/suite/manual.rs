//! The README, the pages and `--help`: each command that they show is run, and each link leads somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::{Folder, Ran, has, repo};

const COMMANDS: &str = "list check repro shrink replay fuzz prove solve gen validate init completions";
const STATEMENT: &str = "<h2>Input</h2><p>The first line has an integer $n$ ($1 \\le n \\le 50$). The second line has \
    $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 100$).</p><h2>Output</h2><p>Print the length.</p>\
    <h2>Sample Input 1</h2><pre>3\n1 3 2\n</pre><h2>Sample Output 1</h2><pre>2\n</pre>";
/// What would take long, and what is run in its place.
const QUICKER: [(&str, &str); 9] = [
    ("--size 3 --max-value 5", "--size 2"),
    ("solution.cpp --time 1m", "solution.cpp --size 2 --max-value 2 --time 1m"),
    ("check --time 1m", "check --cases 50 --time 1m"),
    ("sticks.cpp --time 1m", "sticks.cpp --cases 5 --time 1m"),
    ("--cases 1000000", "--cases 400"),
    ("square-destroyer --size 5", "square-destroyer --size 2"),
    ("square-destroyer --size 4", "square-destroyer --size 2"),
    ("--size 6 --max-value 4", "--size 2 --max-value 4"),
    ("--size 3 --max-value 2", "--size 1 --max-value 2"),
];
/// How a command that needs cargo starts, and what `.ci/run` has for it. It only compiles the long benchmarks,
/// lists the mutants, and takes one problem through libFuzzer.
const LEFT_TO_CI: [(&str, &str); 15] = [
    ("dissent fuzz --test", "fuzz --test"),
    ("cargo run --release --manifest-path benches/library", "benches/library"),
    ("cargo fuzz init", "cargo fuzz init"),
    ("cargo install --locked --path", "cargo install --locked --debug --target-dir target/installs --root"),
    ("cargo install --locked cargo-fuzz", "cargo install --locked --debug cargo-fuzz"),
    ("cargo install --locked cargo-mutants", "cargo install --locked --debug cargo-mutants"),
    ("cargo test", "cargo test --workspace"),
    ("cargo add", "cargo add --dev dissent"),
    ("cargo doc", "cargo doc"),
    ("cargo bench --bench parts", "cargo test --locked --bench parts"),
    ("cargo bench", "cargo clippy --workspace --locked --all-targets"),
    ("cargo mutants", "cargo mutants --workspace --list"),
    ("cargo fuzz run", "cargo fuzz run"),
    ("dissent fuzz fatmouse", "fuzz fatmouse"),
    ("dissent fuzz square-destroyer", "fuzz fatmouse"),
];

/// Each with its path and its text.
fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(repo("docs"))
        .unwrap()
        .map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let paths = docs
        .filter(|path| path.ends_with(".md"))
        .chain(["README.md", "examples/README.md"].map(String::from));
    paths.map(|path| (path.clone(), fs::read_to_string(repo(&path)).unwrap())).collect()
}

fn blocks<'t>(text: &'t str, language: &str) -> Vec<&'t str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn prose(text: &str) -> String {
    text.split("```").step_by(2).collect()
}

/// Each is some lines that run one after another.
fn scripts_of_the_pages() -> BTreeSet<String> {
    let mut scripts = BTreeSet::new();
    for (_, text) in pages() {
        scripts.extend(blocks(&text, "sh").into_iter().map(|block| block.trim().to_owned()));
        let is_a_command = |code: &&str| code.contains("cargo ") || code.starts_with("dissent ");
        // A command's bare name is only a mention.
        let is_whole = |code: &&str| code.split(' ').count() > 2 || *code == "dissent init";
        scripts.extend(
            prose(&text)
                .split('`')
                .skip(1)
                .step_by(2)
                .filter(is_a_command)
                .filter(is_whole)
                .map(String::from),
        );
    }
    scripts
}

fn script_in_the_help_of(command: &str) -> String {
    let help =
        Folder::new().command(&format!("{command} --help")).env("COLUMNS", "110").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let examples = help.split_once("Examples:\n").unwrap().1.lines();
    examples.map(|line| format!("{}\n", line.trim().split("   ").next().unwrap())).collect()
}

/// The files that the commands name. Their programs are right, since a pass is quicker than a finding.
fn stage() -> Folder {
    let folder = Folder::new();
    folder.copy("examples/three-files", ".").copy("examples/three-files/brute.py", "other.py");
    folder.copy("examples/three-files/brute.py", "solution.py").write("failing.in", "3\n5 5 5\n");
    folder.write(
        "problem.toml",
        "reference = 'brute.py'\nsmall = { n = 50 }\ninput = 'n: 1..1000; a[n]: 1..1e9'",
    );
    for example in ["package", "range-sum"] {
        folder.copy(&format!("examples/{example}"), &format!("examples/{example}"));
    }
    folder.write("solution.cpp", folder.read("solution.cpp").replace("upper_bound", "lower_bound"));
    folder.copy("examples/package/submissions/accepted/scan.c", "mine.cpp");
    fs::remove_dir_all(folder.path("examples/package/submissions/wrong_answer")).unwrap();
    fs::remove_file(folder.path("examples/package/submissions/accepted/ends.py")).unwrap();
    folder
        .copy("tests/programs/square_destroyer.cpp", "sticks.cpp")
        .copy("tests/programs/fatmouse.cpp", "mouse.cpp");
    folder
        .copy("corpus/fatmouse/sample.in", "cheese.in")
        .copy("corpus/square-destroyer/sample.in", "sticks.in");
    folder.write("page.html", STATEMENT).write("crash-3fa9c2", [2, 7, 7]);
    folder
}

/// Nothing, if it is left to `.ci/run`.
fn as_run(shown: &str) -> Option<String> {
    let line = shown.split("  #").next().unwrap().trim().replace("cargo run --release -- ", "dissent ");
    let line = QUICKER.iter().fold(line, |line, (slow, quick)| line.replace(slow, quick));
    let command =
        line.split_once(' ').filter(|(first, _)| first.contains('=')).map_or(&*line, |(_, rest)| rest);
    if let Some((_, step)) = LEFT_TO_CI.iter().find(|(start, _)| command.starts_with(start)) {
        let ci = fs::read_to_string(repo(".ci/run")).unwrap_or_else(|_| step.to_string());
        assert!(ci.contains(step), "nothing runs `{shown}`");
        return None;
    }
    assert!(!line.contains("cargo "), "nothing runs `{shown}`");
    let is_a_search =
        ["dissent check", "dissent fuzz", "dissent solution."].iter().any(|start| line.starts_with(start));
    let has_an_end = ["--time", "--cases", "--help"].iter().any(|flag| line.contains(flag));
    Some(if is_a_search && !has_an_end { format!("{line} --cases 5") } else { line })
}

/// Without a problem or a solver, a command means the built-in problems only in a folder that has no other.
fn is_bare(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|&word| word != "dissent").skip(1);
    matches!(words.next(), Some("check" | "replay"))
        && words.next().is_none_or(|it| it.starts_with(['-', '#']))
}

/// Only a program with a planted bug may have a finding. Gives all that was printed.
fn run_script(script: &str) -> String {
    let folder = stage();
    let mut printed = String::new();
    // These would be in the way of the files that it writes.
    if script.lines().any(|line| line == "dissent init") {
        ["problem.toml", "brute.py", "solution.py"]
            .iter()
            .for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    }
    let commit = "git init -q && git add solution.cpp && git -c user.name=test -c user.email=test@example.com commit -qm first";
    let first_commit = script.contains("--against").then(|| commit.to_owned());
    for line in first_commit.into_iter().chain(script.lines().filter_map(as_run)) {
        let mut shell = Command::new("bash");
        shell.envs(folder.command("").get_envs().map(|(name, value)| (name, value.unwrap())));
        let names_a_file = folder.list("").iter().any(|name| line.contains(name));
        let place = if script.lines().filter_map(as_run).any(|line| is_bare(&line)) && !names_a_file {
            "examples"
        } else {
            ""
        };
        let ran = Ran::from(
            shell
                .env("PARALLEL_HOME", folder.path(""))
                .current_dir(folder.path(place))
                .args(["-c", &line])
                .output()
                .unwrap(),
        );
        let has_found = ran.status == Some(1)
            && ["mutant:", "examples/range-sum"].iter().any(|buggy| line.contains(buggy));
        assert!(ran.status == Some(0) || has_found, "{line}\n{}{}", ran.stdout, ran.stderr);
        printed += &ran.stdout;
    }
    printed
}

#[test]
fn each_command_on_a_page_runs() {
    if has(&["c++", "python3", "parallel"]) {
        let scripts = scripts_of_the_pages();
        assert!(scripts.len() > 25);
        let printed: Vec<_> = scripts.iter().map(|script| (script, run_script(script))).collect();
        let (_, shards) = printed.iter().find(|(script, _)| script.contains("| parallel ")).unwrap();
        assert!(shards.contains("pass: ") && shards.contains("complete, by the records of 8 shards"));
    }
}

#[test]
fn each_example_in_the_help_runs() {
    if has(&["c++", "python3"]) {
        [""].into_iter()
            .chain(COMMANDS.split(' '))
            .for_each(|command| _ = run_script(&script_in_the_help_of(command)));
    }
}

/// Without the times, and the counts that depend on the clock or on how the threads happen to run.
fn steady(text: &str) -> Vec<String> {
    let line = |line: &str| match line.split_once(": ").filter(|_| line.contains(" judged in ")) {
        Some((verdict, _)) => verdict.to_owned(),
        None if line.ends_with(" runs") => line.rsplit_once(" in ").unwrap().0.to_owned(),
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
    let Some(folder) = has(&["c++", "python3"]).then(Folder::new) else { return };
    folder.copy("examples/bug-hunt", "examples/bug-hunt");
    for name in ["solution.cpp", "brute.py", "gen.py", "1.in", "1.ans", "2.in", "2.ans"]
        .map(|name| format!("examples/three-files/{name}"))
    {
        folder.copy(&name, &name);
    }
    let pages = pages();
    let transcripts: Vec<&str> = pages.iter().flat_map(|(_, text)| blocks(text, "console")).collect();
    assert!(transcripts.len() >= 3);
    for transcript in transcripts {
        let (change_of_folder, rest) = transcript.split_once("$ dissent ").unwrap();
        let (arguments, shown) = rest.split_once('\n').unwrap();
        let place = folder.path(change_of_folder.trim_start_matches("$ cd ").trim_end());
        let ran = Ran::from(folder.command(arguments).current_dir(place).output().unwrap());
        assert_eq!(steady(&(ran.stderr + &ran.stdout)), steady(shown), "dissent {arguments}");
    }
}

#[test]
fn each_link_leads_somewhere_and_the_readme_to_each_page() {
    let anchor = |heading: &str| {
        heading.trim_start_matches(['#', ' ']).to_lowercase().replace('`', "").replace(' ', "-")
    };
    let readme = fs::read_to_string(repo("README.md")).unwrap();
    for (path, text) in pages() {
        assert!(path == "README.md" || readme.contains(&format!("]({path})")), "{path}");
        for link in prose(&text)
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("https:"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { repo(&path) } else { repo(&path).with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{path}: {link}");
        }
    }
}

#[test]
fn the_index_of_options_has_the_flags_that_the_commands_take_and_no_others() {
    let flags_in = |text: &str| -> BTreeSet<String> {
        let words = text.split([' ', ',', '`', '[', ']', '=']);
        let is_a_flag = |word: &&str| word.starts_with("--") || ["-D", "-I"].contains(word);
        words.filter(is_a_flag).map(String::from).collect()
    };
    let mut taken = BTreeSet::from(["--brute", "--gen"].map(String::from));
    for command in COMMANDS.split(' ') {
        let help = Folder::new().run(&format!("{command} --help")).stdout;
        let names = help.lines().map(str::trim).filter_map(|line| line.split("  ").next());
        // Other lines that start with a flag are the rest of a description.
        taken.extend(names.filter(|it| it.starts_with('-') && it.split(' ').count() <= 3).flat_map(flags_in));
    }
    let index = fs::read_to_string(repo("docs/options.md")).unwrap();
    let first_cells =
        Vec::from_iter(index.lines().filter_map(|row| row.strip_prefix("| ")?.split('|').next()));
    assert!(taken.remove("--help"));
    assert_eq!(flags_in(&first_cells.join(" ")), taken);
}
