//! Guesses from a program's source how it may get a seed, where warm runs would share that seed.

use crate::program::build::Built;

/// Besides these, a name of a type in C or C++ that ends in `_t` is taken to be an integer's.
const INTEGER_TYPES: [&str; 13] =
    ["int", "long", "unsigned", "signed", "ll", "ull", "LL", "ULL", "i32", "u32", "i64", "u64", "usize"];
/// An expression in C or C++ that starts with one of these is an address.
const ADDRESSES: [&str; 7] = ["&", "new", "malloc", "make_unique", "make_shared", "main", "this"];
/// These may come between a cast and its address, as in `(long)((void *) &n)` and `(long) std::malloc(1)`.
const BEFORE_AN_ADDRESS: [&str; 6] = ["(", ")", "void", "*", "std", ":"];

const SEED_NAMES: [&str; 9] =
    ["time", "datetime", "chrono", "gettimeofday", "getpid", "urandom", "getrandom", "secrets", "uuid"];
const SEED_NAME_STARTS: [&str; 4] = ["rand", "srand", "Random", "clock"];
const SEED_NAME_ENDS: [&str; 2] = ["_clock", "rdtsc"];

/// Whether it names the clock or a source of randomness. This errs toward yes.
pub fn names_a_seed(source: &str) -> bool {
    code_lines(source).flatten().any(|word| {
        SEED_NAMES.contains(&word)
            || SEED_NAME_STARTS.iter().any(|start| word.starts_with(start))
            || SEED_NAME_ENDS.iter().any(|end| word.ends_with(end))
    })
}

/// Whether it makes a number of an address, as in `mt19937 rng((uint64_t) new char)`. Such a number differs in each fresh
/// process, and is the same in all the runs of a server.
pub fn casts_an_address(built: &Built) -> bool {
    code_lines(&built.source_text().unwrap_or_default()).any(|line| {
        (built.compiler.language.is_c_family && has_a_cast_in_c(&line))
            || (built.compiler.is_rust() && has_a_cast_in_rust(&line))
    })
}

fn has_a_cast_in_c(line: &[&str]) -> bool {
    (0..line.len()).any(|at| match (&line[..at], &line[at..]) {
        (_, ["intptr_t" | "uintptr_t", ")" | ">", ..]) => true,
        (before, [name, ")", operand @ ..]) => {
            is_an_integer_type(name) && opens_a_cast(before) && is_an_address(operand)
        }
        (_, [name, ">", "(", operand @ ..] | [name, "(", operand @ ..]) => {
            is_an_integer_type(name) && is_an_address(operand)
        }
        _ => false,
    })
}

/// Whether these tokens end with a bracket that is not a call's, and then only words of a type.
fn opens_a_cast(before: &[&str]) -> bool {
    let is_of_the_type = |word: &&&str| is_an_integer_type(word) || ["std", ":"].contains(word);
    let mut outside = before.iter().rev().skip_while(is_of_the_type);
    outside.next() == Some(&"(") && outside.next() != Some(&"sizeof")
}

/// The difference of two addresses is the same in each process.
fn is_an_address(operand: &[&str]) -> bool {
    let mut rest = operand.iter().skip_while(|token| BEFORE_AN_ADDRESS.contains(token));
    rest.next().is_some_and(|first| ADDRESSES.contains(first))
        && !rest.take_while(|token| **token != ";").any(|token| ["-", "&"].contains(token))
}

fn has_a_cast_in_rust(line: &[&str]) -> bool {
    (0..line.len()).any(|at| match &line[at..] {
        ["*", "const" | "mut", _, "as", name, ..] | ["as_ptr" | "as_mut_ptr", "(", ")", "as", name, ..] => {
            is_an_integer_type(name)
        }
        ["into_raw", rest @ ..] => rest.windows(2).any(|pair| pair[0] == "as" && is_an_integer_type(pair[1])),
        rest => rest.starts_with(&[".", "addr", "(", ")"]),
    })
}

fn is_an_integer_type(name: &str) -> bool {
    INTEGER_TYPES.contains(&name) || name.ends_with("_t")
}

/// The words and signs of each line, except the lines that are an include or a comment.
fn code_lines(source: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_code = |line: &&str| !["#include", "//"].iter().any(|start| line.trim_start().starts_with(start));
    source.lines().filter(is_code).map(tokens_of)
}

fn tokens_of(mut line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = line.chars().next() {
        let word = line.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(line.len());
        let (token, rest) = line.split_at(word.max(first.len_utf8()));
        tokens.extend(Some(token).filter(|_| !first.is_whitespace()));
        line = rest;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_cast_of_an_address_to_an_integer_counts_in_c() {
        let casts = [
            "mt19937 rng((uint64_t)new char);",
            "srand((unsigned long) &n);",
            "srand((LL)(void *) &n);",
            "const ll R = (long long)(std::make_unique<char>().get());",
            "auto s = reinterpret_cast<size_t>(this);",
            "rng(uint64_t(new char))",
            "seed = (uintptr_t) p;",
            "srand((long) &n); m = n - 1;",
        ];
        let others = [
            "void f(vector<int> &a, int b)",
            "x = (ll) new_value + (a) & b;",
            "(int)(&x - &v[0])",
            "(mask >> cur_t) & 1",
            "sizeof(int) & 7",
            "f(int) && g",
        ];
        assert_eq!(casts.map(|line| has_a_cast_in_c(&tokens_of(line))), [true; 8]);
        assert_eq!(others.map(|line| has_a_cast_in_c(&tokens_of(line))), [false; 6]);
    }

    #[test]
    fn only_a_cast_of_an_address_to_an_integer_counts_in_rust() {
        let lines = [
            "&x as *const _ as u32",
            "v.as_mut_ptr() as u64",
            "v.as_ptr().add(i as usize)",
            "a*constant as i64",
        ];
        assert_eq!(lines.map(|line| has_a_cast_in_rust(&tokens_of(line))), [true, true, false, false]);
    }

    #[test]
    fn a_seed_is_known_by_a_whole_name() {
        let seeds = ["srand(1);", "steady_clock::now()", "from time import *", "x = n // 2 + randint(1, 2)"];
        let others =
            ["int timer, times, operand;", "#include <random>", "// time", "throw runtime_error(\"\");"];
        assert_eq!((seeds.map(names_a_seed), others.map(names_a_seed)), ([true; 4], [false; 4]));
    }
}
