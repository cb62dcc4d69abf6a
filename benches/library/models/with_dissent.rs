use std::collections::{BTreeMap, HashMap};

pub fn test() {
    dissent::model(HashMap::<u8, i32>::new, BTreeMap::new)
        .op("insert", |c, _| c.any(), |r, (k, v)| r.insert(k, v), |m, (k, v)| m.insert(k, v))
        .op("get", |c, _| c.any(), |r, k: u8| r.get(&k).copied(), |m, k| m.get(&k).copied())
        .op_if(
            |m| !m.is_empty(),
            "remove",
            |c, m| *c.pick_from(m.keys()),
            |r, k| r.remove(&k),
            |m, k| m.remove(&k),
        )
        .run();
}
