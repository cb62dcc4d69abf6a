//! Turns the text of a value into Rust that makes it.
//!
//! The text does not say whether a list is a `Vec` or an array, or what kind of string, set or map it shows. `into` makes
//! any of them.

use super::{is_closing, opens_a_collection, tokens_of};

/// `type_name` is that of the value.
pub fn as_source(text: &str, type_name: &str) -> String {
    let tokens = tokens_of(text);
    let constant = |name: &str| match (type_name.contains("f32"), type_name.contains("f64")) {
        (true, false) => format!("f32::{name}"),
        (false, true) => format!("f64::{name}"),
        _ => format!("f32::{name}.into()"),
    };
    let mut source = String::new();
    let mut closings: Vec<&str> = Vec::new();
    let mut end_of_last = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        source += &text[end_of_last..start];
        end_of_last = start + token.len();
        let is_a_vec = type_name.starts_with("alloc::vec::Vec<") && at == 0 || has_only_vecs(type_name);
        let (written, closing) = match token {
            "[" if is_a_vec => ("vec![", Some("]")),
            "[" if type_name.starts_with('[') && at == 0 => ("[", Some("]")),
            "[" => ("[", Some("].into()")),
            "{" if opens_a_collection(&tokens, at) && is_a_map(&tokens[at..]) => ("[(", Some(END_OF_A_MAP)),
            "{" if opens_a_collection(&tokens, at) => ("[", Some("].into()")),
            "{" => ("{", Some("}")),
            "(" => ("(", Some(")")),
            ":" if closings.last() == Some(&END_OF_A_MAP) => (",", None),
            "," if closings.last() == Some(&END_OF_A_MAP) => ("),", None),
            _ if is_closing(token) => (closings.pop().unwrap_or(token), None),
            "NaN" => (&*constant("NAN"), None),
            "inf" => (&*constant("INFINITY"), None),
            "-inf" => (&*constant("NEG_INFINITY"), None),
            _ if token.starts_with('"') => (&*format!("{token}.into()"), None),
            _ => (token, None),
        };
        source += written;
        closings.extend(closing);
        if written == ")," {
            source += " (";
            end_of_last += usize::from(text[end_of_last..].starts_with(' '));
        }
    }
    source
}

const END_OF_A_MAP: &str = ")].into()";

/// Whether the type is made of nothing that could hold a list but `Vec`.
fn has_only_vecs(type_name: &str) -> bool {
    let rest = ["alloc::vec::Vec", "alloc::string::String", "core::option::Option"]
        .iter()
        .fold(type_name.to_owned(), |rest, known| rest.replace(known, ""));
    !rest.contains([':', '['])
}

/// Whether the collection that these tokens begin with has a key in its first entry.
fn is_a_map(tokens: &[&str]) -> bool {
    let mut depth = 0;
    for &token in tokens {
        depth += i32::from(super::is_opening(token)) - i32::from(is_closing(token));
        if depth == 0 || (depth == 1 && [":", ","].contains(&token)) {
            return token == ":";
        }
    }
    false
}
