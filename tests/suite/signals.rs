//! What the system does to a run.

use std::process::{Child, Command};

use crate::support::{DISSENT, Folder, Ran, eventually, problem};

fn send(signal: &str, child: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", "kill -s $0 $1", signal, &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

fn has_run(folder: &Folder, times: usize) {
    eventually("the solver runs", || {
        std::fs::read_to_string(folder.path("marker")).is_ok_and(|runs| runs.lines().count() >= times)
    });
}

#[test]
fn a_silent_proof_is_no_better_for_being_killed_and_resumed() {
    let solver = "echo >> \"$MARKER\"; [ -e \"$MARKER.quick\" ] || sleep 0.6";
    let folder = problem("", "n: 1..9; a[n]: 1..1", &[("reference", ""), ("solver", solver)]);
    let prove = "prove p.toml --size 9 --jobs 1";
    let mut child = folder.command(prove).spawn().unwrap();
    has_run(&folder, 4);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(folder.list("corpus/p/proofs").len(), 1);
    folder.write("marker.quick", "").run(prove).exits(2).says("printed nothing on every input");
}

fn counting() -> Folder {
    problem("", "x: 1..999", &[("reference", "cat"), ("solver", "echo >> \"$MARKER\"; cat")])
}

#[test]
fn a_run_that_the_system_ends_has_not_passed() {
    let folder = counting();
    let child = folder.command("check p.toml --time 1h").spawn().unwrap();
    has_run(&folder, 9);
    send("TERM", &child);
    Ran::from(child.wait_with_output().unwrap()).exits(2).says("stopped by SIGTERM");
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let folder = counting();
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' HUP; exec \"$0\" check p.toml --time 1h --json", DISSENT]);
    command.current_dir(folder.path("")).env("MARKER", folder.path("marker"));
    let child =
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    has_run(&folder, 9);
    send("HUP", &child);
    has_run(&folder, folder.read("marker").lines().count() + 20);
    send("INT", &child);
    let report = Ran::from(child.wait_with_output().unwrap()).json();
    assert!(report["interrupted"] == true && report["verdict"] != "error", "{report}");
}

#[test]
fn no_program_outlives_a_killed_harness() {
    // The harness sets a program's CPU limit once it has listed that program to be killed.
    let solver =
        "while [ \"$(ulimit -t)\" = unlimited ]; do :; done; sleep 3600 & echo $! >> \"$MARKER\"; wait";
    let folder = problem("time-limit = '1h'", "x: 1..9", &[("reference", "cat"), ("solver", solver)]);
    let mut child = folder.command("check p.toml -j 2").spawn().unwrap();
    has_run(&folder, 2);
    child.kill().and_then(|()| child.wait()).unwrap();
    let is_dead = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
    };
    eventually("its programs are gone", || folder.read("marker").lines().all(is_dead));
}

#[test]
fn a_finding_is_saved_before_it_is_shrunk_and_shrinking_obeys_ctrl_c() {
    let solver = "echo >> \"$MARKER\"; [ $(wc -l < \"$MARKER\") -lt 3 ] || sleep 3600; exit 1";
    let folder = problem(
        "time-limit = '1h'",
        "cases t: 1..1e5\n  x: 0..9",
        &[("reference", "cat"), ("solver", solver)],
    );
    let input = format!("100000\n{}", "7\n".repeat(100_000));
    let child =
        folder.write("in", &input).command("shrink p.toml 'cmd:sh solver' in --json").spawn().unwrap();
    has_run(&folder, 3);
    assert_eq!(folder.read(&format!("corpus/p/{}", folder.list("corpus/p")[0])), input);
    send("INT", &child);
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).finding()["cut_short"], true);
}

#[test]
fn time_spent_stopped_is_no_time_out() {
    // The solver waits on a full pipe for as long as the harness is stopped.
    let solver = "echo >> \"$MARKER\"; sleep 0.1; seq 99999";
    let folder =
        problem("time-limit = '500ms'", "x: 1..9", &[("reference", "seq 99999"), ("solver", solver)]);
    let child = folder.write("in", "1").command("shrink p.toml 'cmd:sh solver' in").spawn().unwrap();
    has_run(&folder, 1);
    send("STOP", &child);
    std::thread::sleep(std::time::Duration::from_millis(1500));
    send("CONT", &child);
    Ran::from(child.wait_with_output().unwrap()).exits(0);
}
