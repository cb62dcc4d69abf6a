//! `brackets(2*n, "()[]")`: a balanced sequence. An even letter opens, and the next one closes it.

use super::order::first_repeat;
use super::{Id, Item, Known, Parsed, Parser, Rule, Token, Violation};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let lengths = parser.word_lengths()?;
    let mut pairs = vec!['(', ')'];
    if parser.accept(",") {
        let quoted = parser.peek();
        pairs = parser.words()?.concat().chars().collect();
        if !pairs.len().is_multiple_of(2) || first_repeat(pairs.iter()).is_some() {
            return Err(quoted.error("expected pairs of different brackets, such as \"()[]\""));
        }
    }
    parser.expect(")")?;
    let mut word = parser.word(name, lengths, pairs);
    word.rule = Some(Box::new(Balanced(word.letters)));
    parser.modified_word(name, word)
}

struct Balanced(Id);

fn opens(bracket: i128) -> bool {
    bracket % 2 == 0
}

impl Rule for Balanced {
    fn id(&self) -> Id {
        self.0
    }

    fn lack_of_room(&self, length: usize, _: &Known) -> Option<String> {
        (!length.is_multiple_of(2)).then(|| format!("{length} brackets cannot be balanced"))
    }

    fn violation(&self, brackets: &[i128], _: &Known) -> Option<Violation> {
        let mut open = Vec::new();
        for (at, &bracket) in brackets.iter().enumerate() {
            if opens(bracket) {
                open.push(at);
            } else if open.pop().is_none_or(|last| brackets[last] + 1 != bracket) {
                return Violation::at(at, "must be balanced, but this bracket closes none of its kind");
            }
        }
        Violation::at(open.pop()?, "must be balanced, but this bracket is never closed")
    }

    fn may_follow(&self, start: &[i128], next: i128, length: usize) -> bool {
        let mut open = Vec::new();
        for &bracket in start {
            if opens(bracket) { open.push(bracket) } else { _ = open.pop() }
        }
        if opens(next) { open.len() + 1 < length - start.len() } else { open.last() == Some(&(next - 1)) }
    }

    /// Each bracket opens or closes as it did, unless it has to do the other.
    fn repair(&self, brackets: &mut [i128], _: &Known) {
        let length = brackets.len();
        let mut open = Vec::new();
        for (at, bracket) in brackets.iter_mut().enumerate() {
            let has_no_room_to_open = open.len() + 1 >= length - at;
            match open.pop_if(|_| has_no_room_to_open || !opens(*bracket)) {
                Some(opener) => *bracket = opener + 1,
                None => {
                    *bracket -= *bracket % 2;
                    open.push(*bracket);
                }
            }
        }
    }
}
