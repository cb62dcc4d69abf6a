//! Names for the two sides, from the names of their types.

/// The shortest names that tell two functions or types apart. That of a closure is empty.
pub fn names_of(one: &str, other: &str) -> [String; 2] {
    let paths = [one, other].map(path_in);
    let last =
        |count: usize| paths.each_ref().map(|path| path[path.len().saturating_sub(count)..].join("::"));
    let longest = paths[0].len().max(paths[1].len());
    (1..=longest).map(last).find(|[one, other]| one != other).unwrap_or_else(|| last(1))
}

/// The parts of a path, without its generic arguments.
fn path_in(type_name: &str) -> Vec<&str> {
    // An adapter of this crate's, such as `call`, has the user's function as its first generic argument.
    let adapted = type_name
        .split_once('<')
        .filter(|(adapter, _)| adapter.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::")));
    let type_name = adapted.map_or(type_name, |(_, arguments)| arguments);
    let mut parts = Vec::new();
    let (mut depth, mut start) = (0, 0);
    for (at, c) in type_name.char_indices().chain([(type_name.len(), ',')]) {
        if depth == 0 && !(c.is_alphanumeric() || c == '_') {
            parts.extend(Some(&type_name[start..at]).filter(|part| !part.is_empty()));
            match c {
                '<' | ':' => {}
                ',' => return parts,
                _ => return Vec::new(),
            }
        }
        depth += i32::from(c == '<') - i32::from(c == '>' && !type_name[..at].ends_with('-'));
        if depth > 0 || matches!(c, ':' | '>') {
            start = at + c.len_utf8();
        }
    }
    Vec::new()
}

#[test]
fn names_are_as_short_as_tells_them_apart() {
    assert_eq!(names_of("a::b::radix<u32>", "alloc::slice::<impl [u32]>::sort"), ["radix", "sort"]);
    assert_eq!(names_of("new::text::parse", "old::text::parse"), ["new::text::parse", "old::text::parse"]);
    assert_eq!(names_of("a::test::{{closure}}", "fn(&u8) -> u8"), ["", ""]);
    let adapted = "dissent::api::signatures::call<a::gcd, (fn(u8) -> u8, b::C)>::{{closure}}";
    assert_eq!(names_of(adapted, "a::Map<u8, fn() -> u8>"), ["gcd", "Map"]);
}
