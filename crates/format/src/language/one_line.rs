//! Writes a description on one line, as it is typed in a flag.

use dissent_engine::text::{Place, ReadError};

use super::lines::{END, Line, nested};

/// The same description with `;` between its lines, and without its comments.
pub fn on_one_line(text: &str) -> Result<String, ReadError> {
    let mut parts = Vec::new();
    add_parts(&mut parts, &nested(text, Place::START)?, &Vec::from_iter(text.lines()));
    // The end of the line closes the last blocks.
    while parts.pop_if(|part| part == END).is_some() {}
    Ok(parts.join("; "))
}

fn add_parts(parts: &mut Vec<String>, lines: &[Line], source: &[&str]) {
    for Line { tokens, block } in lines {
        let (start, end) = (tokens[0].place, tokens[tokens.len() - 1].place);
        let code = source[start.line as usize - 1]
            .chars()
            .take(end.column as usize - 1)
            .skip(start.column as usize - 1);
        parts.push(String::from_iter(code).trim_end().to_owned());
        if !block.is_empty() {
            add_parts(parts, block, source);
            parts.push(END.to_owned());
        }
    }
}

#[test]
fn a_block_is_closed_only_where_something_follows_it() {
    let text =
        "# A comment.\ncases t: 1..9  # guess; seen t 2\n  n: 1..9\n  repeat n\n    s: line(2, \"é  # \")\n";
    let line = "cases t: 1..9; n: 1..9; repeat n; s: line(2, \"é  # \")";
    assert_eq!(on_one_line(text).unwrap(), line);
    assert_eq!(on_one_line(&format!("{text}  q: 1..9\n")).unwrap(), format!("{line}; end; q: 1..9"));
}
