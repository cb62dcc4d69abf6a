//! Just enough of Java's syntax to find the name that a file has to have.

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// How comments and literals open and close. Longer openings come first.
const ENCLOSURES: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// The name of the public type that is not within another.
pub fn public_type(source: &str) -> Option<&str> {
    let words = outermost_words(source);
    let after_public = &words[words.iter().position(|&word| word == "public")?..];
    let keyword = after_public.iter().position(|word| TYPE_KEYWORDS.contains(word))?;
    after_public.get(keyword + 1).copied()
}

/// The words outside all braces, comments and literals.
fn outermost_words(mut rest: &str) -> Vec<&str> {
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut words = Vec::new();
    let mut depth = 0;
    while let Some(first) = rest.chars().next() {
        if let Some((opening, closing)) = ENCLOSURES.iter().find(|(opening, _)| rest.starts_with(opening)) {
            rest = after_closing(&rest[opening.len()..], closing);
        } else if is_in_a_word(first) {
            let (word, after) = rest.split_at(rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()));
            if depth == 0 {
                words.push(word);
            }
            rest = after;
        } else {
            match first {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            rest = &rest[first.len_utf8()..];
        }
    }
    words
}

fn after_closing<'s>(within: &'s str, closing: &str) -> &'s str {
    let has_escapes = closing.starts_with(['"', '\'']);
    let mut characters = within.chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(closing) {
            return after;
        }
        match characters.next() {
            None => return "",
            Some('\\') if has_escapes => _ = characters.next(),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn only_the_outermost_public_type_names_the_file() {
        let sources = [
            "import java.util.*; final public\nclass A{}",
            "/*\npublic class Old {\n*/ // public class Older\npublic class A {}",
            "class B { String s = \"}\\\"\"; char c = '}';\npublic class Inner {} }\n  public record A() {}",
        ];
        assert_eq!(sources.map(public_type), [Some("A"); 3]);
        assert_eq!(public_type("class A {\npublic class Inner {} }"), None);
    }
}
