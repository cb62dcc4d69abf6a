//! Values of any type that is `Arbitrary`.
//!
//! Such a type reads its value from bytes, and uniform bytes make short lists of huge numbers that never
//! repeat. So we first learn which bytes it reads for what, by changing one at a time and looking at the
//! `Debug` text. The result is a grammar of lists, variants, numbers and strings, which writes bytes from
//! [`Choices`] like any other generator. The value always comes from the type's own `Arbitrary`, so a wrong
//! guess cannot make an illegal one. A type that reads its bytes in another way is given a list of bytes.

mod direct;
mod grammar;
mod learn;
mod number;
mod probe;
mod tokens;

use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::{Mutex, OnceLock};

use arbitrary::{Arbitrary, Unstructured};

use self::grammar::Grammar;
use self::probe::{Probe, probe};
use super::{Choices, Domain, Overrun};
use crate::work::locked;

/// Where a grammar may leave values out, one case in this many is made without it.
const RAW_ODDS: usize = 16;
/// A type may refuse some bytes. One that refuses this many in a row is taken to refuse all.
const ATTEMPTS: usize = 2_000;

impl Choices<'_> {
    /// A value of any type that is [`Arbitrary`], made and shrunk as `compare` does it.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// let entries = choices.list(3..9, |choices| choices.any::<(String, Option<u8>)>());
    /// assert!(entries.len() >= 3);
    /// ```
    pub fn any<T: for<'b> Arbitrary<'b> + Debug>(&mut self) -> T {
        for _ in 0..ATTEMPTS {
            if let Some(value) = self.any_or_none() {
                return value;
            }
        }
        // An edited tape or a fuzzer's bytes may well make no value, and are then left out.
        let is_given = self.recorder().is_some_and(|recorder| !recorder.is_by_chance());
        assert!(is_given, "{} refuses all the bytes that it is given", type_name::<T>());
        Overrun::unwind()
    }

    /// The result is `None` if the type refuses the bytes.
    #[inline]
    #[doc(hidden)]
    pub fn any_or_none<T: for<'b> Arbitrary<'b> + Debug>(&mut self) -> Option<T> {
        let id = typeid::of::<T>();
        if let Some(value) = direct::value(self) {
            return Some(value);
        }
        match grammar_of(id, probe::<T>) {
            Some(grammar) if !(grammar.is_guessed && self.one_in(RAW_ODDS)) => {
                T::arbitrary(&mut Unstructured::new(&grammar.bytes(self).laid_out())).ok()
            }
            _ => T::arbitrary_take_rest(Unstructured::new(&self.raw_bytes(T::size_hint(0).0))).ok(),
        }
    }

    /// A collection goes on for as long as it meets odd bytes. `needed` is what the type's simplest value reads.
    fn raw_bytes(&mut self, needed: usize) -> Vec<u8> {
        let low_bit = self.below(2) as u8;
        if let Some(recorder) = self.recorder() {
            recorder.lengthen_next_list(needed);
        }
        let bytes = self.number_list(0..=usize::MAX, Domain { low: 0, high: u8::MAX.into() });
        bytes.into_iter().map(|byte| byte as u8 | low_bit).collect()
    }
}

/// Each type is learned once. A thread keeps a list of its own, since a generator may ask for every element.
fn grammar_of(id: TypeId, probe: Probe) -> Option<&'static Grammar> {
    type Learned = &'static OnceLock<Option<Grammar>>;
    static ALL: Mutex<BTreeMap<TypeId, Learned>> = Mutex::new(BTreeMap::new());
    thread_local!(static OWN: RefCell<Vec<(TypeId, Learned)>> = const { RefCell::new(Vec::new()) });

    let learned = OWN.with_borrow_mut(|own| match own.iter().find(|(known, _)| *known == id) {
        Some(&(_, learned)) => learned,
        None => {
            let learned = *locked(&ALL).entry(id).or_insert_with(|| Box::leak(Box::default()));
            own.push((id, learned));
            learned
        }
    });
    learned.get_or_init(|| learn::grammar(probe)).as_ref()
}
