//! A slow set-up is done once, and each run still gets what a fresh one would.

use crate::support::{has, numbers};
use crate::warm::{CHECK, c, how_it_ran, how_it_ran_in, python, sums};

const ONCE: &str = "fork its set-up is slow, and is done only once";
/// This fills a table for some milliseconds, and then notes the process that did so.
const C_SET_UP: &str = "volatile int table[1000]; long filler;
    void fill() { for (int i = 0; i < 20000000; i++) table[i % 1000] = i % 1000; filler = gettid(); }";
const PYTHON_SET_UP: &str = "table = [i % 1000 for i in range(400_000)]";

fn c_after_set_up(before: &str, after: &str, body: &str) -> String {
    let constructor = format!("__attribute__((constructor)) void first() {{ {before} fill(); {after} }}");
    format!("#define _GNU_SOURCE\n{}", c(&format!("{C_SET_UP}\nlong seed; {constructor}"), body))
}

#[test]
fn c_forks_after_its_set_up_and_gets_its_tables_back() {
    if !has(&["cc"]) {
        return;
    }
    let body = "extra = table[a]++ - a + (getenv(\"_ISSENT_WARM\") && filler == gettid());";
    assert_eq!(how_it_ran("a.c", &c_after_set_up("free(malloc(1 << 20));", "", body)), ONCE);
}

#[test]
fn a_program_that_reads_its_cpu_time_does_its_set_up_in_each_run() {
    if !has(&["cc"]) {
        return;
    }
    let readings = ["clock();", "struct timespec now; clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);"];
    for reading in readings {
        let source = c_after_set_up("", "", reading).replace("20000000", "4000000");
        assert_eq!(how_it_ran("a.c", &source), "same-process", "{reading}");
    }
}

#[test]
fn a_program_that_takes_its_seed_from_an_address_is_run_fresh() {
    if !has(&["cc"]) {
        return;
    }
    let source = c("", "srand((long) &a);");
    assert_eq!(
        how_it_ran("a.c", &source),
        "fresh it makes a number of an address, which only a new process varies"
    );
}

#[test]
fn rust_forks_after_its_set_up_unless_it_reads_its_cpu_time() {
    let source = "fn main() { let mut table = vec![0u32; 1000]; \
                  for i in 0..20_000_000 { std::hint::black_box(&mut table)[i % 1000] = i as u32 % 1000; } \
                  let line = std::io::stdin().lines().next().unwrap().unwrap(); \
                  let take = |word: &str| { let at: usize = word.parse().unwrap(); table[at] }; \
                  println!(\"{}\", line.split(' ').map(take).sum::<u32>()); }";
    if has(&["cc", "rustc"]) {
        assert_eq!(how_it_ran("a.rs", source), ONCE);
        let timed = source.replace("20_000_000", "4_000_000").replace(
            "let take",
            "extern \"C\" { fn clock() -> i64; } std::hint::black_box(unsafe { clock() }); let take",
        );
        assert_eq!(how_it_ran("a.rs", &timed), "same-process");
    }
}

#[test]
fn python_forks_after_its_set_up_however_it_reads_and_writes() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let readers = [
        "extra = table[5] - 5; line = input(); table[5] += 1; input = lambda: line",
        "import sys; now = sys.stdin.buffer.readline; input = now",
        "import os\nclass Reader: read = os.read\ninput = lambda: Reader().read(0, 99)",
        "from os import read, fstat; input = lambda: read(0, fstat(0).st_size)",
        "input = lambda: open(0).read(); out = open(1, 'w'); print = lambda it: out.write(str(it))",
    ];
    for lines in readers {
        assert_eq!(how_it_ran("a.py", &python(&format!("{PYTHON_SET_UP}\n{lines}"))), ONCE, "{lines}");
    }
    let in_a_thread = "import threading; said = []; it = threading.Thread(target=lambda: said.append(input()))\n\
                       it.start(); it.join(); input = said.pop";
    let source = python(&format!("{PYTHON_SET_UP}\n{in_a_thread}"));
    assert_eq!(how_it_ran("a.py", &source), "fork it uses `threading.Thread`");
}

#[test]
fn work_that_one_process_does_only_once_is_no_slow_set_up() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = sums("");
    let functions: String = (0..400).map(|at| format!("def f{at}(x):\n    return [x, x + {at}]\n")).collect();
    folder.write("lib.py", functions);
    assert_eq!(how_it_ran_in(&folder, "a.py", &python("import lib")), "same-process");
}

#[test]
fn a_table_that_forks_share_is_counted_once() {
    if !has(&["cc"]) {
        return;
    }
    let table = "volatile char *it = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 999) it[i] = 1;";
    let source = c_after_set_up(table, "", "usleep(30000);");
    assert_eq!(how_it_ran_in(&sums("memory-limit = '64M'"), "a.c", &source), ONCE);
}

#[test]
fn what_a_set_up_prints_is_in_each_output() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = sums("");
    let source = python(&format!("print(1, flush=True); print(2)\n{PYTHON_SET_UP}"));
    folder.write("a.py", source).write("sum.c", c("", "puts(\"1 2\");"));
    folder.run(&format!("check p.toml a.py {CHECK} -v")).exits(0).says("a.py ran each input in a fork");
}

/// Each program is wrong on one seed in 20, and has some hundreds of runs in which to show it.
#[test]
fn a_seed_is_drawn_in_each_run_whether_before_or_after_the_slow_part() {
    if !has(&["cc", "c++", "python3"]) {
        return;
    }
    let clock = "struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); seed = now.tv_nsec / 1000;";
    let counter = "seed = __builtin_ia32_rdtsc() >> 8;";
    let wrong = "extra = seed % 20 == 0;";
    let device =
        format!("#include <random>\n{}", c_after_set_up("", "seed = std::random_device{}();", wrong));
    let programs = [
        ("a.c", c_after_set_up("", clock, wrong)),
        ("a.c", c_after_set_up(counter, "", wrong)),
        ("a.cpp", device.replace("#define _GNU_SOURCE", "")),
        (
            "a.py",
            python(&format!("from random import randrange\n{PYTHON_SET_UP}\nextra = randrange(20) == 0")),
        ),
        ("a.py", python(&format!("import time\n{PYTHON_SET_UP}\nextra = time.time_ns() // 1000 % 20 == 0"))),
    ];
    for (name, source) in programs.iter().filter(|_| cfg!(target_arch = "x86_64")) {
        let command = format!("check p.toml {name} --seed 1 --cases 900 --jobs 1 --sanitize=false -v");
        // By chance, a fresh run may contradict a warm one, which then says nothing of the warm runs.
        let stays_warm =
            |_| !sums("").write(name, source).run(&command).exits(1).stdout.contains("answered otherwise");
        assert!((0..5).any(stays_warm), "{source}");
    }
}

#[test]
fn the_memory_of_a_set_up_counts_against_each_run() {
    if !has(&["cc"]) {
        return;
    }
    let take = |megabytes| {
        format!(
            "{{ volatile char *it = malloc({megabytes} << 20); for (int i = 0; i < {megabytes} << 20; i += 999) it[i] = 1; }}"
        )
    };
    let folder = sums("memory-limit = '64M'");
    folder.write("a.c", c_after_set_up(&take(40), "", &format!("if (a == 7 && b == 13) {}", take(30))));
    let finding = folder.finding("check p.toml a.c --seed 1 --cases 9000 --no-replay --sanitize=false");
    assert_eq!((numbers(&finding), finding["kind"].as_str()), (vec![7, 13], Some("memory")));
}

#[test]
fn a_generator_reads_its_seed_in_each_run() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = sums("generator = 'make.py'");
    let generator = format!("import sys\nseed = int(sys.argv[1])\n{PYTHON_SET_UP}\nprint(seed % 20 + 1, 1)");
    folder.write("make.py", generator).write("a.c", c("", "extra = a == 17;"));
    assert_eq!(numbers(&folder.finding(&format!("check p.toml a.c {CHECK}"))), [17, 1]);
}
