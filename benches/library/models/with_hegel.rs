use std::collections::{BTreeMap, HashMap};

use hegel::{Hegel, TestCase, generators};

#[derive(Default)]
struct Maps(HashMap<u8, i32>, BTreeMap<u8, i32>);

#[hegel::state_machine]
impl Maps {
    #[rule]
    fn insert(&mut self, tc: TestCase) {
        let (k, v) = (tc.draw(generators::integers()), tc.draw(generators::integers()));
        assert_eq!(self.0.insert(k, v), self.1.insert(k, v));
    }

    #[rule]
    fn get(&mut self, tc: TestCase) {
        let k: u8 = tc.draw(generators::integers());
        assert_eq!(self.0.get(&k), self.1.get(&k));
    }

    #[rule]
    fn remove(&mut self, tc: TestCase) {
        tc.assume(!self.1.is_empty());
        let k = tc.draw(generators::sampled_from(Vec::from_iter(self.1.keys().copied())));
        assert_eq!(self.0.remove(&k), self.1.remove(&k));
    }
}

pub fn test() {
    Hegel::new(|tc| hegel::stateful::machine(Maps::default()).run(tc)).run();
}
