//! The bytes that a type reads, as lists, variants, numbers and strings, and how to write them from choices.

use super::number::{Number, push_word};
use super::probe::Bytes;
use crate::space::Choices;

/// The byte before each element of a list, and the one after the last.
pub const GOES_ON: u8 = 1;
const ENDS: u8 = 0;
const DEEPEST_TREE: usize = 40;
#[derive(Debug, Default)]
pub struct Grammar {
    pub whole: Vec<Element>,
    pub rules: Vec<Rule>,
    /// The range of some number is only a guess.
    pub is_guessed: bool,
}

#[derive(Debug, PartialEq)]
pub enum Element {
    Number(Number),
    Text,
    /// A rule, by its place among the rules, since a rule may hold itself.
    Rule(usize),
}

#[derive(Debug, PartialEq)]
pub enum Rule {
    List(Vec<Element>),
    Variants { leaves: Vec<Variant>, branches: Vec<Variant> },
}

#[derive(Debug, PartialEq)]
pub struct Variant {
    pub tag: Vec<u8>,
    pub parts: Vec<Element>,
}

impl Grammar {
    pub fn bytes(&self, choices: &mut Choices) -> Bytes {
        let mut bytes = Bytes::roomy();
        self.write(&self.whole, choices, &mut bytes);
        bytes
    }

    fn write(&self, parts: &[Element], choices: &mut Choices, bytes: &mut Bytes) {
        for part in parts {
            match part {
                Element::Number(number) => number.write(choices, &mut bytes.front),
                Element::Text => bytes.push_text(&choices.any_string()),
                Element::Rule(rule) => self.follow(&self.rules[*rule], choices, bytes),
            }
        }
    }

    fn follow(&self, rule: &Rule, choices: &mut Choices, bytes: &mut Bytes) {
        match rule {
            Rule::List(element) => self.list_of(element, choices, bytes),
            Rule::Variants { leaves, branches } if leaves.is_empty() => self.one_of(branches, choices, bytes),
            Rule::Variants { leaves, branches } if branches.is_empty() => self.one_of(leaves, choices, bytes),
            Rule::Variants { leaves, branches } => choices.node(DEEPEST_TREE, |choices, is_branch| {
                self.one_of(if is_branch { branches } else { leaves }, choices, bytes);
            }),
        }
    }

    fn list_of(&self, element: &[Element], choices: &mut Choices, bytes: &mut Bytes) {
        if let [Element::Number(Number::Integer { width: width @ ..=8, domain })] = *element {
            for distance in choices.number_list(0..=usize::MAX, domain) {
                bytes.front.push(GOES_ON);
                push_word(&mut bytes.front, domain.low + distance as i128, width);
            }
        } else {
            choices.list(.., |choices| {
                bytes.front.push(GOES_ON);
                self.write(element, choices, bytes);
            });
        }
        bytes.front.push(ENDS);
    }

    fn one_of(&self, variants: &[Variant], choices: &mut Choices, bytes: &mut Bytes) {
        let variant = &variants[choices.below(variants.len())];
        bytes.front.extend(&variant.tag);
        self.write(&variant.parts, choices, bytes);
    }
}
