//! Kattis and Polygon packages. Unless a test says otherwise, the problem is to double a number from 1 to 99.

mod boundary;
mod claims;
mod hunt;
mod judges;
mod kattis;
mod polygon;
mod programs;
mod running;
mod scoring;
mod time_limit;

use serde_json::Value;

use crate::support::{Folder, Ran};

const RIGHT: &str = "n * 2";
const CURRENT: &str = "problem_format_version: 2025-09";
const LOOP: &str = "({ volatile int on = 1; while (on); 0; })";
const HUNT: &str = "--seed 1 --cases 300";

/// A submission that prints this expression of its input.
fn printing(expression: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {expression}); }}"
    )
}

/// A validator that takes numbers from 1 up to its argument, or up to 99.
fn validator(accepts: i32) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) {{ long n; int most = c > 1 ? atoi(v[c - 1]) : 0; \
         return scanf(\"%ld\", &n) == 1 && n >= 1 && n <= (most ? most : 99) ? {accepts} : 43; }}"
    )
}

/// The package `p`, with these files too.
fn package(metadata: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.yaml", metadata).write("p/.timelimit", "1");
    folder.write("p/input_validators/range.c", validator(42));
    folder.write("p/submissions/accepted/right.c", printing(RIGHT));
    for (name, n) in [("sample/1", 1), ("secret/1", 20), ("secret/2", 99)] {
        add_test(&folder, name, n);
    }
    for (name, text) in files {
        folder.write(&format!("p/{name}"), text);
    }
    folder
}

fn add_test(folder: &Folder, name: &str, n: i32) {
    folder
        .write(&format!("p/data/{name}.in"), format!("{n}\n"))
        .write(&format!("p/data/{name}.ans"), format!("{}\n", 2 * n));
}

fn submit(folder: &Folder, submissions: &[(&str, &str)]) {
    for (name, expression) in submissions {
        folder.write(&format!("p/submissions/{name}.c"), printing(expression));
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("-")
}

fn file_name(path: &Value) -> &str {
    text(path).rsplit('/').next().unwrap()
}

/// Each row as `file claims got test`, and a `!` for a mismatch.
fn table(ran: &Ran) -> Vec<String> {
    let row = |it: &Value| {
        let mark = if it["mismatch"] == true { " !" } else { "" };
        format!(
            "{} {} {} {}{mark}",
            file_name(&it["path"]),
            text(&it["claims"]),
            text(&it["got"]),
            text(&it["test"])
        )
    };
    ran.json()["submissions"].as_array().unwrap().iter().map(row).collect()
}

/// Each as `file kind input`.
fn findings(ran: &Ran) -> Vec<String> {
    let finding =
        |it: &Value| format!("{} {} {}", file_name(&it["solver"]), text(&it["kind"]), text(&it["input"]));
    ran.json()["findings"].as_array().unwrap().iter().map(|it| finding(it).trim().to_owned()).collect()
}

/// An output validator in Kattis's convention. `body` sees the input as `n`, the output as `out`, and `say(file, text)`.
/// It appends to its feedback files, as Kattis's `validate.h` does.
fn output_validator(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nchar *feedback;
        void say(char *file, char *text) {{ char path[4096]; sprintf(path, \"%s%s\", feedback, file); fputs(text, fopen(path, \"a\")); }}
        int main(int c, char **v) {{ int n, out = -1; feedback = v[3]; fscanf(fopen(v[1], \"r\"), \"%d\", &n); int has = scanf(\"%d\", &out) == 1; {body} }}"
    )
}
