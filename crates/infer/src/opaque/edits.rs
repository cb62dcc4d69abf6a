//! Small edits to an example's text, that know nothing of its format. Only a validator can say which results are legal.

use dissent_engine::space::{Choices, Script};
use dissent_engine::work::FatalError;

/// No edit doubles anything longer.
const MOST_TO_DOUBLE: usize = 2_000;
const ROUND_NUMBERS: [i128; 8] = [0, 1, 2, -1, 1_000, 1_000_000, 1_000_000_000, 1_000_000_000_000_000_000];

type Edit = fn(&mut Draft);

/// Each edit is as likely as the number of times that it stands here.
const EDITS: [Edit; 8] = [
    change_token,
    change_token,
    change_token,
    change_token,
    swap_tokens,
    swap_lines,
    resize_line,
    resize_block,
];

/// A generator that edits examples. There has to be at least one example.
#[derive(Clone)]
pub struct Edits {
    pub examples: Vec<String>,
    /// Numbers that may be limits.
    pub constants: Vec<i128>,
}

impl Edits {
    pub fn draw(&self, choices: &mut Choices) -> String {
        let example = &self.examples[choices.below(self.examples.len())];
        let lines = example.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
        let mut draft = Draft { lines, constants: &self.constants, choices };
        for _ in (0..draft.choices.pick(&[1, 1, 1, 2, 3, 6])).filter(|_| !example.is_empty()) {
            draft.choices.pick(&EDITS)(&mut draft);
        }
        draft.lines.iter().map(|line| line.join(" ") + "\n").collect()
    }
}

impl Script for Edits {
    fn print(&self, seed: i64) -> Result<String, FatalError> {
        Ok(self.draw(&mut Choices::seeded(seed.unsigned_abs(), 0)))
    }

    fn depends_on_its_seed(&self) -> bool {
        true
    }
}

/// A text that is being edited. It has at least one line, and each line has a token.
struct Draft<'a, 'c> {
    lines: Vec<Vec<String>>,
    constants: &'a [i128],
    choices: &'a mut Choices<'c>,
}

impl Draft<'_, '_> {
    /// The first lines are likelier, since they tend to hold what stands alone.
    fn any_line(&mut self) -> usize {
        let most = self.choices.pick(&[2, self.lines.len(), self.lines.len()]);
        self.choices.below(most.min(self.lines.len()))
    }

    fn any_token(&mut self) -> (usize, usize) {
        let line = self.any_line();
        (line, self.choices.below(self.lines[line].len()))
    }

    fn near(&mut self, number: i128) -> i128 {
        let constant =
            self.constants.get(self.choices.below(self.constants.len().max(1))).copied().unwrap_or(0);
        let round = self.choices.pick(&ROUND_NUMBERS);
        let below = number * self.choices.below(1000) as i128 / 1000;
        self.choices.pick(&[
            number + 1,
            number - 1,
            number * 2,
            number * 10,
            -number,
            below,
            round,
            -round,
            constant,
        ])
    }

    /// Changes the token that counts a list, if one before `line` does. A 1 could be counting anything.
    fn recount(&mut self, line: usize, from: usize, to: usize) -> bool {
        if from == 1 {
            return false;
        }
        let tokens = self.lines[..line].iter_mut().flatten();
        let mut counts: Vec<&mut String> = tokens.filter(|token| token.parse() == Ok(from)).collect();
        let at = self.choices.below(counts.len().max(1));
        counts.get_mut(at).map(|count| **count = to.to_string()).is_some()
    }

    /// The list with one item fewer, one more, or each twice.
    fn resized<T: Clone>(choices: &mut Choices, list: &[T]) -> Vec<T> {
        let at = choices.below(list.len());
        match choices.below(3) {
            0 if list.len() > 1 => [&list[..at], &list[at + 1..]].concat(),
            1 if list.len() <= MOST_TO_DOUBLE => {
                list.iter().flat_map(|it| [it.clone(), it.clone()]).collect()
            }
            _ => [&list[..=at], &list[at..]].concat(),
        }
    }
}

fn change_token(draft: &mut Draft) {
    let (line, at) = draft.any_token();
    let (other_line, other_at) = draft.any_token();
    let token = draft.lines[line][at].clone();
    let other = draft.lines[other_line][other_at].clone();
    draft.lines[line][at] = match token.parse::<i64>() {
        _ if draft.choices.one_in(6) => other,
        Ok(number) if !token.starts_with('0') || token == "0" => draft.near(number.into()).to_string(),
        _ => with_a_letter_of(&token, &(other + &token), draft.choices),
    };
}

fn with_a_letter_of(token: &str, donor: &str, choices: &mut Choices) -> String {
    let (mut letters, donor): (Vec<char>, Vec<char>) = (token.chars().collect(), donor.chars().collect());
    if letters.is_empty() || choices.one_in(4) {
        return if letters.is_empty() {
            String::new()
        } else {
            String::from_iter(Draft::resized(choices, &letters))
        };
    }
    let at = choices.below(letters.len());
    let kin = ['a'..='z', 'A'..='Z', '0'..='9'].into_iter().find(|kin| kin.contains(&letters[at]));
    let kin: Vec<char> = kin.map_or_else(|| donor.clone(), Vec::from_iter);
    let candidates = [choices.pick(&donor), choices.pick(&kin), kin[kin.len() - 1]];
    letters[at] = choices.pick(&candidates);
    String::from_iter(letters)
}

fn swap_tokens(draft: &mut Draft) {
    let (line, at) = draft.any_token();
    let other = draft.choices.below(draft.lines[line].len());
    draft.lines[line].swap(at, other);
}

fn swap_lines(draft: &mut Draft) {
    let one = draft.any_line();
    let other = draft.any_line();
    if draft.lines[one].len() == draft.lines[other].len() {
        draft.lines.swap(one, other);
    }
}

fn resize_line(draft: &mut Draft) {
    let line = draft.any_line();
    let resized = Draft::resized(draft.choices, &draft.lines[line]);
    if draft.recount(line, draft.lines[line].len(), resized.len()) {
        draft.lines[line] = resized;
    }
}

/// Resizes the last lines, where an earlier token says how many.
fn resize_block(draft: &mut Draft) {
    let start = draft.choices.pick(&[1, 1, 2, 3]).min(draft.lines.len() - 1);
    let resized = Draft::resized(draft.choices, &draft.lines[start..]);
    if draft.recount(start, draft.lines.len() - start, resized.len()) {
        draft.lines.splice(start.., resized);
    }
}
