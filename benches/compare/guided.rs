//! Guided search: its pace beside the warm runner's, and what it finds beside `check` and libFuzzer on raw text.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::command::dissent;
use crate::measure::compare;
use crate::programs::copy_here;

const SECONDS: u64 = 60;
const SAMPLES_TO_START_FROM: u64 = 10;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare").join(name)
}

pub fn pace() {
    for source in ["mouse.cpp", "mouse.py"] {
        copy_here(source);
        let problem =
            format!("reference = '{source}'\ninput = 'n: 1..5, k: 1..5; repeat n; cheese[n]: 0..100'");
        fs::write("pace.toml", problem).unwrap();
        let rate = |command: &str| {
            let report = dissent(&format!("{command} pace.toml {source} --seed 1 --jobs 1 --cases 10000"));
            let cases = if command == "fuzz" { &report["coverage"]["traced"] } else { &report["cases"] };
            cases.as_f64().unwrap() / report["seconds"].as_f64().unwrap()
        };
        compare(source, &[("`check`", &|| rate("check")), ("`fuzz`", &|| rate("fuzz"))]);
    }
}

/// Each contender has one core, so two take their turns at once. Further arguments pick bugs by name.
pub fn planted() {
    fs::copy(folder("planted").join("frame.h"), "frame.h").unwrap();
    let mut sources: Vec<PathBuf> =
        fs::read_dir(folder("planted")).unwrap().map(|file| file.unwrap().path()).collect();
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    let named: Vec<String> = std::env::args().skip(2).filter(|word| !word.starts_with('-')).collect();
    sources
        .retain(|path| named.is_empty() || named.iter().any(|name| path.with_extension("").ends_with(name)));
    sources.sort();
    println!(
        "\n| Planted bug | `check` | `fuzz` | libFuzzer on raw text | Its legal inputs |\n|---|--:|--:|--:|--:|"
    );
    for source in sources {
        let name = source.file_stem().unwrap().to_str().unwrap();
        set_up(&source, name);
        let search =
            |command| found_after(&dissent(&format!("{command} {name}.toml {name}.cpp --seed 1 --jobs 1")));
        std::thread::scope(|scope| {
            let default = scope.spawn(|| search("check"));
            let guided = search("fuzz");
            let raw = on_raw_text(name);
            println!("| `{name}` | {} | {guided} | {raw} |", default.join().unwrap());
        });
    }
}

fn set_up(source: &Path, name: &str) {
    let text = fs::read_to_string(source).unwrap();
    let input = text.lines().next().unwrap().trim_start_matches("// ");
    fs::write(format!("{name}.cpp"), &text).unwrap();
    fs::write(format!("{name}-mended.cpp"), format!("#define MENDED true\n{text}")).unwrap();
    fs::write(format!("{name}.toml"), format!("reference = '{name}-mended.cpp'\ninput = '''{input}'''"))
        .unwrap();
}

fn found_after(report: &Value) -> String {
    report["seconds_to_first_failure"].as_f64().map_or("missed".to_owned(), |seconds| format!("{seconds:.2}"))
}

/// It starts from some legal inputs, and is guided by compared values too.
fn on_raw_text(name: &str) -> String {
    let target = format!("./{name}-raw");
    let samples = format!("{name}-samples");
    let build = ["-O2", "-fsanitize=fuzzer", "-DRAW_TEXT", &format!("{name}.cpp"), "-o", &target];
    assert!(Command::new("clang++").args(build).status().unwrap().success());
    fs::create_dir(&samples).unwrap();
    for seed in 0..SAMPLES_TO_START_FROM {
        let arguments = ["gen", &format!("{name}.toml"), "--seed", &seed.to_string()];
        let sample = Command::new(env!("CARGO_BIN_EXE_dissent")).args(arguments).output().unwrap();
        assert!(sample.status.success());
        fs::write(format!("{samples}/{seed}"), sample.stdout).unwrap();
    }
    let flags = [&samples, "-seed=1", "-use_value_profile=1", &format!("-max_total_time={SECONDS}")];
    let start = Instant::now();
    let output = Command::new(&target).args(flags).output().unwrap();
    let found = if output.status.success() {
        "missed".to_owned()
    } else {
        format!("{:.2}", start.elapsed().as_secs_f64())
    };
    let log = String::from_utf8_lossy(&output.stderr);
    format!("{found} | {}", log.lines().find_map(|line| line.strip_prefix("legal: ")).unwrap())
}
