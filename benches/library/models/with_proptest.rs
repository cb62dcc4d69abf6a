use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use proptest_state_machine::{ReferenceStateMachine, StateMachineTest};

#[derive(Clone, Debug)]
enum Op {
    Insert(u8, i32),
    Get(u8),
    Remove(u8),
}

struct Maps;

impl ReferenceStateMachine for Maps {
    type State = (BTreeMap<u8, i32>, Option<i32>);
    type Transition = Op;

    fn init_state() -> BoxedStrategy<Self::State> {
        Just(Default::default()).boxed()
    }

    fn transitions((m, _): &Self::State) -> BoxedStrategy<Op> {
        let keys = Vec::from_iter(m.keys().copied().chain([0]));
        let insert = any::<(u8, i32)>().prop_map(|(k, v)| Op::Insert(k, v));
        prop_oneof![insert, any::<u8>().prop_map(Op::Get), prop::sample::select(keys).prop_map(Op::Remove)]
            .boxed()
    }

    fn preconditions((m, _): &Self::State, op: &Op) -> bool {
        !matches!(op, Op::Remove(k) if !m.contains_key(k))
    }

    fn apply((mut m, _): Self::State, op: &Op) -> Self::State {
        let answer = match *op {
            Op::Insert(k, v) => m.insert(k, v),
            Op::Get(k) => m.get(&k).copied(),
            Op::Remove(k) => m.remove(&k),
        };
        (m, answer)
    }
}

impl StateMachineTest for Maps {
    type SystemUnderTest = HashMap<u8, i32>;
    type Reference = Self;

    fn init_test(_: &(BTreeMap<u8, i32>, Option<i32>)) -> HashMap<u8, i32> {
        HashMap::new()
    }

    fn apply(mut r: HashMap<u8, i32>, model: &(BTreeMap<u8, i32>, Option<i32>), op: Op) -> HashMap<u8, i32> {
        let answer = match op {
            Op::Insert(k, v) => r.insert(k, v),
            Op::Get(k) => r.get(&k).copied(),
            Op::Remove(k) => r.remove(&k),
        };
        assert_eq!(answer, model.1);
        r
    }
}

pub fn test() {
    proptest!(|((state, ops, seen) in Maps::sequential_strategy(1..100))| {
        Maps::test_sequential(ProptestConfig::default(), state, ops, seen);
    });
}
