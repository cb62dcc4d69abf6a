//! A generator for any type that is `Arbitrary`.
//!
//! Such a type reads its value from bytes, and uniform bytes make short lists of huge numbers that never
//! repeat. So we first learn which bytes it reads for what, by changing one at a time and looking at the
//! `Debug` text. The result is a grammar of lists, variants, numbers and strings, which writes bytes from
//! [`Choices`] like any other generator. The value always comes from the type's own `Arbitrary`, so a wrong
//! guess cannot make an illegal one. A type that reads its bytes in another way is given a list of bytes.

mod learn;
mod number;
mod probe;
mod tokens;

use std::any::type_name;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use arbitrary::{Arbitrary, Unstructured};
use dissent_engine::space::Choices;
use dissent_engine::work::locked;

use self::number::{Number, character, push_word};
use self::probe::{Bytes, Probe, probe};

/// This length is past 256, where a byte overflows, and still within the reach of a cubic reference.
const LONGEST_LIST: usize = 300;
/// The byte before each element of a list, and the one after the last.
const GOES_ON: u8 = 1;
const ENDS: u8 = 0;
const DEEPEST_TREE: usize = 40;
const MOST_RAW_BYTES: usize = 2_000;
/// Where a grammar may leave values out, one case in this many is made without it.
const RAW_ODDS: usize = 16;

#[derive(Debug, Default)]
struct Grammar {
    whole: Vec<Element>,
    rules: Vec<Rule>,
    /// The range of some number is only a guess.
    is_guessed: bool,
}

#[derive(Debug, PartialEq)]
enum Element {
    Number(Number),
    Text,
    /// A rule, by its place among the rules, since a rule may hold itself.
    Rule(usize),
}

#[derive(Debug, PartialEq)]
enum Rule {
    List(Vec<Element>),
    Variants { leaves: Vec<Variant>, branches: Vec<Variant> },
}

#[derive(Debug, PartialEq)]
struct Variant {
    tag: Vec<u8>,
    parts: Vec<Element>,
}

pub fn arbitrary_generator<T: for<'b> Arbitrary<'b> + Debug>() -> impl Fn(&mut Choices) -> Option<T> + Sync {
    let grammar = learned_once(type_name::<T>(), probe::<T>);
    move |choices| match &*grammar {
        Some(grammar) if !(grammar.is_guessed && choices.one_in(RAW_ODDS)) => {
            T::arbitrary(&mut Unstructured::new(&grammar.bytes(choices).laid_out())).ok()
        }
        _ => T::arbitrary_take_rest(Unstructured::new(&raw_bytes(choices))).ok(),
    }
}

/// A fuzz target asks again for each input. Two types may share a name, or their code, but not both.
fn learned_once(name: &'static str, probe: Probe) -> Arc<Option<Grammar>> {
    type Known = BTreeMap<(&'static str, usize), Arc<Option<Grammar>>>;
    static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
    locked(&KNOWN).entry((name, probe as usize)).or_insert_with(|| Arc::new(learn::grammar(probe))).clone()
}

/// A collection goes on for as long as it meets odd bytes.
fn raw_bytes(choices: &mut Choices) -> Vec<u8> {
    let low_bit = choices.below(2) as u8;
    choices.list(0..=MOST_RAW_BYTES, |choices| choices.below(256) as u8 | low_bit)
}

impl Grammar {
    fn bytes(&self, choices: &mut Choices) -> Bytes {
        let mut bytes = Bytes::roomy();
        self.write(&self.whole, choices, &mut bytes);
        bytes
    }

    fn write(&self, parts: &[Element], choices: &mut Choices, bytes: &mut Bytes) {
        for part in parts {
            match part {
                Element::Number(number) => number.write(choices, &mut bytes.front),
                Element::Text => {
                    bytes.push_text(&String::from_iter(choices.list(0..=LONGEST_LIST, character)))
                }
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
            choices.each_number(0..=LONGEST_LIST, domain, |number| {
                bytes.front.push(GOES_ON);
                push_word(&mut bytes.front, number, width);
            });
        } else {
            choices.list(0..=LONGEST_LIST, |choices| {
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
