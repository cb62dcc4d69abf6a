//! C and C++ are built as a judge builds them.

use crate::support::{Folder, has, repro};

const CHECK: &str = "--brute 'cmd:cat' --seed 1 --cases 9 --sanitize=false";

fn with_a_compiler() -> Option<Folder> {
    has(&["cc", "c++"]).then(Folder::new)
}

/// A program in C that reads `n` and prints an expression.
fn printing(headers: &str, expression: &str) -> String {
    format!(
        "{headers}\n#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {expression}); }}"
    )
}

#[test]
fn definitions_and_include_folders_reach_every_build_and_the_repro_line() {
    let Some(folder) = with_a_compiler() else { return };
    folder
        .write("my lib/plus.h", "#define PLUS(n) (n + MORE)")
        .write("a.c", printing("#include <plus.h>", "PLUS(n)"));
    let check = |flags: &str| format!("check a.c --input 'n: 1..9' {CHECK} {flags}");
    folder.run(&repro(&folder.finding(&check("-DMORE=1 -I 'my lib'")))).exits(1);
    folder.run(&check("-D MORE=0 '-Imy lib'")).exits(0);
    folder.write("gen.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\", MORE); }");
    assert_eq!(folder.run("gen --gen gen.c -DMORE=7").exits(0).stdout, "7\n");
}

#[test]
fn a_judges_library_beside_the_source_is_found_and_hides_no_standard_header() {
    let Some(folder) = with_a_compiler() else { return };
    folder.write("abc/a.c", printing("#include <atcoder/more>", "n + MORE")).write("abc/stdio.h", "junk");
    for more in [0, 1] {
        folder.write("abc/atcoder/more", format!("#define MORE {more}"));
        folder.run(&format!("check abc/a.c --input 'n: 1..9' {CHECK}")).exits(more);
    }
}

#[test]
fn i64d_is_a_long_long() {
    let Some(folder) = with_a_compiler() else { return };
    let main = "int main() { Big n; scanf(\"%I64d\", &n); printf(\"%I64d\\n\", n); }";
    folder.write("src/big.h", "#include <stdio.h>\ntypedef long long Big;");
    folder.write("src/a.c", format!("\u{feff}#include \"big.h\"\r\n{main}"));
    let check = format!("check src/a.c --input 'n: 1e12..2e12' {CHECK}");
    folder.run(&check).exits(0);
    folder.write("src/a.c", format!("#include \"big.h\"\n{main}\nint x = y;"));
    folder.run(&check).exits(2).says("src/a.c:3:");
}

#[test]
fn a_compile_error_is_that_of_the_standard_which_gets_furthest() {
    let Some(folder) = with_a_compiler() else { return };
    let check = |source: &str| {
        folder.write("a.cpp", source).run(&format!("check a.cpp --input 'n: 1..9' {CHECK}")).exits(2)
    };
    check("consteval int one() { return 1; }\nint main() { return typo; }")
        .says("typo")
        .never_says("consteval");
    check("int requires = 0;\nint main() { return typo; }")
        .says("typo")
        .never_says("requires")
        .never_says("-Wno");
    check("consteval int one() { return 1; }").says("a.cpp has no `main`");
}

#[test]
fn a_generator_may_write_the_file_that_the_solver_reads() {
    let folder = Folder::new();
    folder.write("gen", "echo 5 > top.in");
    assert_eq!(folder.run("gen --gen 'cmd:sh gen' --input-file top.in").exits(0).stdout, "5\n");
}
