//! `fuzz` and `prove` on a user's own problem.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod guided;
mod proved;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod slowest;

use crate::support::{Folder, has};

/// A C program that has `n` and `a` ready, and prints `sum` after `body`.
fn summing(body: &str) -> String {
    let start = "#include <stdio.h>\n#include <stdlib.h>\nlong n, a[200000], sum;\nint main() {\n";
    let read = "if (scanf(\"%ld\", &n) < 1) return 1;\nfor (int i = 0; i < n; i++) sum += scanf(\"%ld\", a + i) * a[i];\n";
    format!("{start}{read}{body}\nprintf(\"%ld\\n\", sum);\n}}\n")
}

/// `p.toml`, with a right reference and `solution.c`, whose `body` starts on line 7.
fn sum_problem(keys: &str, input: &str, body: &str) -> Option<Folder> {
    let folder = has(&["cc"]).then(Folder::new)?;
    folder.write(
        "p.toml",
        format!("reference = 'right.c'\nsolution = 'solution.c'\ninput = '{input}'\n{keys}"),
    );
    folder.write("right.c", summing("")).write("solution.c", summing(body));
    Some(folder)
}
