//! Takes apart the names that `std::any::type_name` gives.

/// The prelude has these types of the standard library.
const IN_THE_PRELUDE: [&str; 5] = ["Box", "Option", "Result", "String", "Vec"];

/// A type by its last name, with the types that it is made of. A tuple is named `(`, an array or a slice `[`, and a
/// reference `&`. The name of a type that is not known is empty.
pub struct Type<'t> {
    pub name: &'t str,
    pub is_standard: bool,
    pub path: &'t str,
    parts: Vec<&'t str>,
}

impl<'t> Type<'t> {
    pub fn of(type_name: &'t str) -> Self {
        let opening = type_name.find(['<', '(', '[', '&']).unwrap_or(type_name.len());
        let (path, rest) = type_name.split_at(opening);
        let inside = rest.get(1..rest.len().saturating_sub(usize::from(!rest.starts_with('&'))));
        Self {
            name: if path.is_empty() { rest.get(..1).unwrap_or_default() } else { last_name(path) },
            is_standard: is_standard(path),
            path,
            parts: inside.map(listed).unwrap_or_default(),
        }
    }

    /// The name of the type at some place in this one, which is empty if there is none.
    pub fn part(&self, at: usize) -> &'t str {
        self.parts.get(at).copied().unwrap_or_default()
    }
}

/// The type as a user would write it, with their own types in scope.
pub fn written_type(type_name: &str) -> String {
    let is_in_a_path = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':');
    let written = |piece: &str| {
        let path = piece.trim_end_matches(|c| !is_in_a_path(c));
        let name = last_name(path);
        let module = path.split("::").nth(1).filter(|_| is_standard(path) && !IN_THE_PRELUDE.contains(&name));
        let prefix = module.map(|module| format!("std::{module}::")).unwrap_or_default();
        format!("{prefix}{name}{}", &piece[path.len()..])
    };
    type_name.split_inclusive(|c| !is_in_a_path(c)).map(written).collect()
}

fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn is_standard(path: &str) -> bool {
    !path.contains("::") || ["core::", "alloc::", "std::"].iter().any(|root| path.starts_with(root))
}

/// The types in a list, such as `u8, Vec<(i8, i8)>` or `u8; 4`.
fn listed(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between_two = |c: char| {
        depth += i32::from(matches!(c, '<' | '(' | '[')) - i32::from(matches!(c, '>' | ')' | ']'));
        depth == 0 && matches!(c, ',' | ';')
    };
    list.split(is_between_two).map(str::trim).collect()
}
