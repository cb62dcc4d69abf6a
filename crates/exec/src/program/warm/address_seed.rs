//! Tells from a native program's source whether it makes a number of an address, as in `mt19937 rng((uint64_t) new char)`.
//!
//! Such a seed differs in each fresh process. Warm runs share their addresses, so they would all get the same one.

use std::fs;

use crate::program::build::Built;

const INTEGER_TYPES: [&str; 8] = ["int", "long", "unsigned", "ll", "ull", "i64", "u64", "usize"];
/// An expression in C or C++ that starts with one of these is an address.
const ADDRESSES: [&str; 6] = ["&", "new", "malloc", "make_unique", "make_shared", "main"];
const POINTERS_IN_RUST: [&str; 4] = ["*const", "*mut", "into_raw", "as_ptr"];

pub fn takes_an_address_as_a_number(built: &Built) -> bool {
    let source = fs::read(&built.source).unwrap_or_default();
    let is_a_conversion = if built.compiler.language.is_c_family { is_cast_in_c } else { is_cast_in_rust };
    String::from_utf8_lossy(&source).lines().any(is_a_conversion)
}

fn is_cast_in_c(line: &str) -> bool {
    line.match_indices([')', '>']).any(|(at, _)| {
        let (before, after) = (line[..at].trim_end(), line[at + 1..].trim_start_matches([' ', '(']));
        let type_name = before.rsplit(|letter| !is_in_a_word(letter)).next().unwrap_or_default();
        // In `vector<int> &list` the bracket ends no cast.
        let is_a_cast = line[at..].starts_with(')') || line[at..].starts_with(">(");
        is_a_cast && is_an_integer_type(type_name) && starts_with_an_address(after)
    })
}

fn starts_with_an_address(code: &str) -> bool {
    let code = code.trim_start_matches("std::");
    let word = code.split(|letter| !is_in_a_word(letter)).next().filter(|word| !word.is_empty());
    let operator = code.get(..1).filter(|_| !code.starts_with("&&"));
    word.or(operator).is_some_and(|start| ADDRESSES.contains(&start))
}

fn is_cast_in_rust(line: &str) -> bool {
    let after_a_pointer = POINTERS_IN_RUST.iter().find_map(|pointer| Some(line.split_once(pointer)?.1));
    after_a_pointer.is_some_and(|rest| {
        rest.contains(".addr()") || INTEGER_TYPES.iter().any(|name| rest.contains(&format!(" as {name}")))
    })
}

fn is_an_integer_type(name: &str) -> bool {
    INTEGER_TYPES.contains(&name) || name.ends_with("_t")
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[test]
fn only_a_cast_of_an_address_to_an_integer_counts() {
    let seeds = [
        "mt19937 rng((uint64_t)new char);",
        "srand((unsigned long) &n);",
        "const ll R = (long long)(std::make_unique<char>().get());",
        "auto s = reinterpret_cast<uintptr_t>(malloc(1));",
    ];
    let others = [
        "void f(vector<int> &a, int b)",
        "x = (ll) new_value + (a) & b;",
        "f(int) && g",
        "vector<int> main_list;",
    ];
    assert!(seeds.into_iter().all(is_cast_in_c) && !others.into_iter().any(is_cast_in_c));
    assert!(is_cast_in_rust("let seed = &x as *const i32 as u64;"));
    assert!(!is_cast_in_rust("let at = n as usize; let p = list.as_ptr();"));
}
