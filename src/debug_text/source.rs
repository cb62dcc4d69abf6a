//! Turns the text of a value into Rust that makes it.
//!
//! The name of the value's type says what its parts are, down to the fields of the user's own types. In those, the text
//! does not show whether a list is a `Vec` or an array, or whether a value is in a `Box`. `into` makes any of them.

use super::type_names::{Type, written_type};
use super::{is_a_name, is_closing, is_opening, tokens_of};

/// The text of a part that is nested deeper than this is left as it is.
const MOST_DEPTH: usize = 100;
/// The units of a `Duration`, with the number of digits that each has below it.
const UNITS: [(&str, usize); 4] = [("ns", 0), ("µs", 3), ("ms", 6), ("s", 9)];

/// `type_name` is that of the value.
pub fn as_source(text: &str, type_name: &str) -> String {
    source(text, type_name, 0)
}

fn source(text: &str, type_name: &str, depth: usize) -> String {
    if depth > MOST_DEPTH {
        return text.to_owned();
    }
    let of = Type::of(type_name);
    let inner = || source(text, of.part(0), depth + 1);
    let holds_a_slice = of.part(0) == "str" || (of.part(0).starts_with('[') && !of.part(0).contains(';'));
    match (of.is_standard, of.name) {
        (true, "&") if of.part(0) == "str" => text.to_owned(),
        (true, "&") => format!("&{}", inner()),
        (true, "Box") if !holds_a_slice => format!("Box::new({})", inner()),
        (true, "Arc") if !holds_a_slice => format!("std::sync::Arc::new({})", inner()),
        (true, "Box" | "Arc") if text.starts_with('[') => format!("{}.into()", inner()),
        (true, "NonZero") => format!("std::num::NonZero::new({text}).unwrap()"),
        (true, "Wrapping") => format!("std::num::Wrapping({text})"),
        (true, _) if of.path.contains("::net::") => format!("{text:?}.parse().unwrap()"),
        _ => match Bracketed::of(text) {
            Some(bracketed) => bracketed.source(&of, depth + 1),
            None => source_of_a_leaf(text, &of),
        },
    }
}

fn source_of_a_leaf(text: &str, of: &Type) -> String {
    let constant = |name: &str| match of.name {
        "f32" | "f64" => format!("{}::{name}", of.name),
        _ => format!("f32::{name}.into()"),
    };
    match text {
        "NaN" => constant("NAN"),
        "inf" => constant("INFINITY"),
        "-inf" => constant("NEG_INFINITY"),
        "true" | "false" | "None" => text.to_owned(),
        _ if text.starts_with('"') => format!("{text}.into()"),
        _ if is_a_name(text) => named(text, "", of),
        _ => duration(text).unwrap_or_else(|| text.to_owned()),
    }
}

/// A struct or a variant, whose text does not have the name of its enum.
fn named(name: &str, fields: &str, of: &Type) -> String {
    let own = written_type(of.path);
    // Such a field may well be of the same enum.
    let has_a_users_type = || tokens_of(fields).into_iter().any(is_a_users_name);
    match of.name {
        "" => format!("{name}{fields}.into()"),
        _ if of.name == name => format!("{own}{fields}"),
        _ if !of.is_standard && has_a_users_type() => format!("{{ use {own}::*; {name}{fields} }}"),
        _ => format!("{own}::{name}{fields}"),
    }
}

fn is_a_users_name(token: &str) -> bool {
    token.starts_with(char::is_uppercase)
        && !["Some", "None", "Ok", "Err", "Duration", "NAN", "INFINITY", "NEG_INFINITY"].contains(&token)
}

fn duration(text: &str) -> Option<String> {
    let (number, digits) =
        UNITS.iter().find_map(|&(unit, digits)| Some((text.strip_suffix(unit)?, digits)))?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let nanoseconds: u128 = format!("{whole}{fraction:0<digits$}").parse().ok()?;
    Some(format!(
        "std::time::Duration::new({}, {})",
        nanoseconds / 1_000_000_000,
        nanoseconds % 1_000_000_000
    ))
}

/// A text such as `[1, 2]`, `Some(1)` or `Point { x: 1 }`.
struct Bracketed<'t> {
    name: &'t str,
    opening: &'t str,
    items: Vec<&'t str>,
}

impl<'t> Bracketed<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let tokens = tokens_of(text);
        let name = tokens.first().copied().filter(|first| is_a_name(first)).unwrap_or_default();
        let [opening, .., closing] = tokens[usize::from(!name.is_empty())..] else { return None };
        if !is_opening(opening) || !is_closing(closing) {
            return None;
        }
        let inside = &text[offset(opening, text) + 1..offset(closing, text)];
        Some(Self { name, opening, items: split(inside, ",") })
    }

    fn source(&self, of: &Type, depth: usize) -> String {
        // The parts of a user's generic type are not the types of its fields.
        let part = |text: &str, at: usize| source(text, if of.is_standard { of.part(at) } else { "" }, depth);
        let each = |item: &dyn Fn(usize, &str) -> String| {
            Vec::from_iter(self.items.iter().enumerate().map(|(at, text)| item(at, text))).join(", ")
        };
        let by_place = || each(&|at, text| part(text, at));
        let entry = |_, text: &str| match split(text, ":")[..] {
            [key, value] => format!("({}, {})", part(key, 0), part(value, 1)),
            _ => part(text, 0),
        };
        let field = |_, text: &str| match split(text, ":")[..] {
            [name, value] => format!("{name}: {}", source(value, "", depth)),
            _ => text.to_owned(),
        };
        match (self.name, self.opening, of.name) {
            ("", "(", _) => format!("({}{})", by_place(), if self.items.len() == 1 { "," } else { "" }),
            ("", "[", "Vec") => format!("vec![{}]", each(&entry)),
            ("", "[", "[") => format!("[{}]", each(&entry)),
            ("", ..) => format!("[{}].into()", each(&entry)),
            ("Some" | "Ok", "(", _) if of.is_standard => format!("{}({})", self.name, by_place()),
            ("Err", "(", _) if of.is_standard => format!("Err({})", each(&|_, text| part(text, 1))),
            (name, "(", _) => named(name, &format!("({})", by_place()), of),
            (name, ..) => named(name, &format!(" {{ {} }}", each(&field)), of),
        }
    }
}

/// The parts of a text between the separators that are in no brackets or quotes.
fn split<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for token in tokens_of(text) {
        depth += i32::from(is_opening(token)) - i32::from(is_closing(token));
        if depth == 0 && token == separator {
            parts.push(text[start..offset(token, text)].trim());
            start = offset(token, text) + token.len();
        }
    }
    parts.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    parts
}

fn offset(token: &str, text: &str) -> usize {
    token.as_ptr().addr() - text.as_ptr().addr()
}
