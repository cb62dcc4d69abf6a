//! The value of the key `output`: ranges and words, such as `-1, 1..1e9` or `YES, NO`.

use dissent_engine::text::Place;
use dissent_exec::AllowedTokens;
use dissent_format::Description;
use toml::Value;

use super::values::FromToml;

const EXPECTED: &str = "expected ranges of constants and words, such as \"-1, 0..1e9\" or \"YES, NO\"";

impl FromToml for AllowedTokens {
    fn from_toml(value: &Value) -> Result<Self, String> {
        let entries = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let text = |entry: &Value| {
            entry.as_integer().map_or_else(|| String::from_toml(entry), |it| Ok(it.to_string()))
        };
        let text = entries.iter().map(text).collect::<Result<Vec<_>, _>>()?.join(", ");
        let mut allowed = Self::default();
        // A comma without a space may be within a number, as in `1,000`.
        for part in text.replace(" or ", "|").replace(", ", "|").split('|') {
            if part.contains("..") && part.contains(|c: char| c.is_ascii_digit()) {
                add_range(&mut allowed, part.trim())?;
            } else {
                let words = part.split([',', '"', '\'']).flat_map(str::split_whitespace);
                allowed.words.extend(words.map(String::from));
            }
        }
        let is_empty = allowed.words.is_empty() && allowed.integers.is_empty() && allowed.decimals.is_empty();
        if is_empty { Err(EXPECTED.to_owned()) } else { Ok(Self { text, ..allowed }) }
    }
}

fn add_range(allowed: &mut AllowedTokens, range: &str) -> Result<(), String> {
    let decimals = range
        .split_once("..")
        .and_then(|(low, high)| Some(low.trim().parse::<f64>().ok()?..=high.trim().parse().ok()?));
    let integers = Description::parse(&format!("x: {range}"), Place::START).ok().and_then(|parsed| {
        let [variable] = &parsed.variables[..] else { return None };
        (variable.digits == 0).then_some(variable.range.low..=variable.range.high)
    });
    match (integers, decimals) {
        (Some(integers), _) if !integers.is_empty() => allowed.integers.push(integers),
        (_, Some(decimals)) if !decimals.is_empty() => allowed.decimals.push(decimals),
        _ => return Err(format!("cannot read `{range}`; {EXPECTED}")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_words_are_read_as_people_type_them() {
        let rows = [
            ("0..1e9+6", "0 1000000006", "1000000007"),
            ("-1, 1..5", "-1 5", "0"),
            ("1..5", "2", "2.5"),
            ("1..5 or IMPOSSIBLE", "IMPOSSIBLE 1", "6"),
            ("YES,NO", "YES NO", "MAYBE"),
            ("\"YES\" | \"NO\"", "YES NO", "1"),
            ("0.0..1.5", "0 0.25 1.5", "nan"),
        ];
        for (text, fitting, other) in rows {
            let allowed = AllowedTokens::from_toml(&text.into()).unwrap();
            assert_eq!(allowed.objection(fitting), None, "{text}");
            assert!(allowed.objection(other).is_some(), "{text}");
        }
        for text in ["", "1..n", "5..1"] {
            assert!(AllowedTokens::from_toml(&text.into()).is_err(), "{text}");
        }
    }
}
