//! Undefined behaviour in C and C++, and an overflow in Rust, is found by default.

use crate::support::{Folder, Ran, has, repro};

/// `a.c`, whose `main` has `body` from its fourth line on, after it has read `n`. The reference prints `n`.
fn program(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "p.toml",
        "reference = 'cmd:cat'\nsolution = 'a.c'\ninput = 'n: 1..100000'\nsmall = { n = 1000 }",
    );
    folder.write(
        "a.c",
        format!("#include <stdio.h>\nint main(void) {{\nint n; scanf(\"%d\", &n);\n{body}\n}}\n"),
    );
    folder
}

fn check(folder: &Folder, flags: &str) -> Ran {
    folder.run(&format!("check p.toml --seed 1 --cases 30 --json {flags}"))
}

#[test]
fn a_write_past_an_array_is_a_finding_that_names_its_line_and_repeats() {
    if !has(&["cc"]) {
        return;
    }
    let folder = program("static volatile char seen[100000];\nseen[n] = 1;\nprintf(\"%d\\n\", n);");
    check(&folder, "--sanitize=false").exits(0);
    let finding = check(&folder, "").finding();
    assert_eq!((&finding["kind"], &finding["input"]), (&"crash".into(), &"100000\n".into()));
    assert!(finding["detail"].as_str().unwrap().starts_with("a.c:5: "), "{finding}");
    folder.run(&repro(&finding)).exits(1);
    folder.run("replay p.toml").exits(1).says("a.c:5");
    folder.write("a.c", folder.read("a.c").replace("[100000]", "[100001]")).run("replay p.toml").exits(0);
}

#[test]
fn an_overflow_is_a_finding_unless_a_right_answer_has_it_too() {
    if !has(&["cc"]) {
        return;
    }
    let overflowing =
        |factor: &str| program(&format!("volatile int x = n * {factor};\nprintf(\"%d\\n\", n);"));
    let finding = check(&overflowing("n"), "").finding();
    assert_eq!(finding["input"], "46341\n");
    assert!(finding["detail"].as_str().unwrap().starts_with("a.c:4: signed integer overflow"), "{finding}");
    // This one overflows from n = 1000 on, which is the very last that the reference answers.
    let report = check(&overflowing("2147484"), "").exits(0).says("overflow at a.c:4 is let pass").json();
    assert!(report["solvers"][0]["checked"].as_u64() >= Some(30), "{report}");
}

#[test]
fn a_variable_without_a_first_value_is_named_by_every_search() {
    if !has(&["cc"]) {
        return;
    }
    let folder = program("int total;\nfor (int i = 0; i < n; i++) total++;\nprintf(\"%d\\n\", total);");
    for command in [
        "check p.toml --cases 9 --no-replay",
        "fuzz p.toml --cases 9 --no-replay",
        "prove p.toml --size 1 --max-value 3",
    ] {
        folder.run(command).exits(1).says("total");
    }
}

#[test]
fn a_proof_finds_a_write_past_an_array_at_its_largest_size() {
    if !has(&["cc"]) {
        return;
    }
    let folder = program("static volatile char a[5];\na[n] = 1;\nprintf(\"%d\\n\", n);");
    let prove =
        "prove p.toml --reference 'cmd:head -n 1' --input 'n: 1..5; a[n]: 1..2' --size 5 --max-value 2";
    folder.run(prove).exits(1).says("a.c:5");
}

#[test]
fn each_of_a_few_inputs_is_run_on_the_checked_build() {
    if !has(&["cc"]) {
        return;
    }
    let folder = program("printf(\"%d\\n\", n);");
    let report = folder.run("check p.toml --input 'n: 1..400' --time 1h --json").exits(0).json();
    assert_eq!([&report["cases"], &report["solvers"][0]["checked"]], [400, 400]);
}

#[test]
fn an_allocator_of_the_programs_own_is_no_fault() {
    if !has(&["c++"]) {
        return;
    }
    let folder = program("");
    let allocator = "static char room[1 << 20]; static unsigned long used;\n\
                     void *operator new(unsigned long bytes) { return room + (used += bytes + 64 & ~15) - bytes; }\n\
                     void operator delete(void *) noexcept {}";
    let main = "int main() { int *volatile n = new int; scanf(\"%d\", n); printf(\"%d\\n\", *n); delete n; }";
    folder.write("a.cpp", format!("#include <cstdio>\n{allocator}\n{main}"));
    folder.run("check p.toml a.cpp --cases 9").exits(0);
}

#[test]
fn an_overflow_in_rust_is_a_finding_unless_a_right_answer_has_it_too() {
    if !has(&["cc", "rustc"]) {
        return;
    }
    let folder = program("");
    let checked = |lines: &str| {
        let reading = "let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
        folder.write("a.rs", format!("fn main() {{\n{reading}\n{lines}\n}}"));
        check(&folder, "a.rs --no-replay")
    };
    let finding = checked("println!(\"{}\", n * n / n);").finding();
    assert_eq!(finding["input"], "46341\n");
    assert_eq!(finding["detail"], "a.rs:3: attempt to multiply with overflow");
    let hashing = "let hash = std::hint::black_box(n * 999_999_937);\nprintln!(\"{}\", n + hash % 1);";
    let in_a_thread = format!("_ = std::thread::spawn(move || {{ {hashing} }}).join();");
    checked(&in_a_thread).exits(2).says("the overflow at a.rs:3 seems to be meant");
    check(&folder, "a.rs --small n=100000").exits(0).says("is let pass");
}

#[test]
fn a_time_out_that_comes_with_a_memory_error_names_its_line() {
    if !has(&["cc"]) {
        return;
    }
    let folder =
        program("static volatile char seen[9];\nseen[n] = 1;\nwhile (n == 9) {}\nprintf(\"%d\\n\", n);");
    folder.write("in", "9\n").run("shrink p.toml a.c in").exits(1).says("a.c: timeout").says("a.c:5");
}
