//! Restores what is lost when formulas are copied from a browser: `10⁹` becomes `109`, and `aᵢ` becomes `ai`.

use super::super::replacements::Replacements;
use super::notation::script_of;

static EXPONENTS: Replacements = Replacements::new(&[(r"\b10([3-9]|1[0-8])\b", "10^{$1}")]);
static SUBSCRIPTS: Replacements = Replacements::new(&[
    (r"\b([a-zA-Z])(\d)\b", "${1}_$2"),
    (r"((?:…|\.\.\.|⋯)[, ]*)([a-zA-Z])(\d?[a-zA-Z](?:[-−+]\d)?)\b", "$1${2}_{$3}"),
    (r"\b([a-zA-Z])(i,j|ij)\b", "${1}_{i,j}"),
    (r"\b([a-zA-Z])([ij])\b", "${1}_$2"),
]);

/// What a text shows no sign of, and so may have lost.
#[derive(Clone, Copy, Default)]
pub struct Lost {
    exponents: bool,
    subscripts: bool,
}

impl Lost {
    /// Someone who mends a pasted text puts back the exponents, which change the limits, and often nothing else.
    pub fn in_all<'t>(texts: impl Iterator<Item = &'t String> + Clone) -> Self {
        let shows = |is_a_sign: fn(char) -> bool| texts.clone().any(|text| text.contains(is_a_sign));
        let subscripts = !shows(|character| "_$".contains(character) || script_of(character).is_some());
        Self { subscripts, exponents: subscripts && !shows(|character| character == '^') }
    }

    /// Whether a restored sentence has a limit that may have been a power.
    pub fn may_hide_a_power_in(self, sentence: &str) -> bool {
        if self.exponents {
            may_hide_a_power_of_two(sentence)
        } else {
            self.subscripts && EXPONENTS.applied_to(sentence) != sentence
        }
    }

    pub fn restored_in(self, text: &str) -> String {
        let text = if self.exponents { EXPONENTS.applied_to(text) } else { text.to_owned() };
        if self.subscripts { SUBSCRIPTS.applied_to(&text) } else { text }
    }
}

/// Whether a restored sentence has a limit such as `230` or `2n`, which may as well have been 2³⁰ or 2ⁿ.
fn may_hide_a_power_of_two(sentence: &str) -> bool {
    let mut numbers = sentence.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
    let is_twice_a_variable = |after: &str| {
        let mut rest = after.trim_start_matches(['=', ' ']).chars();
        rest.next() == Some('2') && rest.next().is_some_and(char::is_alphabetic)
    };
    sentence.split(['<', '≤']).skip(1).any(is_twice_a_variable)
        || numbers.any(|number| (210..=264).contains(&number) && ![250, 255, 256].contains(&number))
}
