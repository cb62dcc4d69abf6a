//! Operations on a structure and on its model.

use std::collections::{BTreeMap, VecDeque};

use dissent::{Failure, Model, Summary, model, step};

use crate::support::{assert_says, entries, input_of, paragraph};

fn check<R, M>(model: Model<R, M>) -> Result<Summary, Failure> {
    model.seed(1).cases(20_000).corpus(tempfile::tempdir().unwrap()).check()
}

/// A queue whose `pop` is as given.
fn queue(
    pop: impl Fn(&mut VecDeque<u8>) -> Option<u8> + Sync + 'static,
) -> Model<'static, VecDeque<u8>, Vec<u8>> {
    model(VecDeque::new, Vec::new)
        .op("push", |c, _| c.any(), VecDeque::push_back, Vec::push)
        .op("len", |_, _| (), |q, ()| q.len(), |m, ()| m.len())
        .op_if(|m| !m.is_empty(), "pop", |_, _| (), move |q, ()| pop(q), |m, ()| Some(m.remove(0)))
}

#[test]
fn a_right_structure_passes_and_its_steps_are_counted() {
    let summary = check(queue(VecDeque::pop_front)).unwrap();
    assert!(
        summary.labels.iter().all(|(_, steps)| *steps > 10_000) && summary.warnings.is_empty(),
        "{summary}"
    );
    assert!(*summary.sizes.last().unwrap().0.start() >= 4_096, "{summary}");
}

#[test]
fn the_report_has_the_steps_up_to_the_first_that_differs() {
    let corpus = tempfile::tempdir().unwrap();
    let stack = || queue(VecDeque::pop_back).corpus(&corpus);
    let report = stack().check().unwrap_err();
    assert_says(&report, "VecDeque: wrong-answer, against Vec");
    assert_eq!(
        ["input", "expected", "detail"].map(|it| paragraph(&report, it)),
        ["push(0)\npush(1)\npop()", "Some(0)", "at step 3, pop()"]
    );
    assert_eq!(entries(corpus.path()).len(), 1);
    assert_eq!(stack().cases(0).check().unwrap_err().input(), report.input());
    assert_eq!(queue(VecDeque::pop_front).corpus(&corpus).cases(0).check().unwrap().judged, 1);
}

#[test]
fn a_finding_can_be_pasted_as_an_example() {
    let report = check(queue(VecDeque::pop_back)).unwrap_err();
    let pasted = [dissent::step::<u8>("push", 0), dissent::step::<u8>("push", 1), dissent::step("pop", ())];
    assert_eq!(
        paragraph(&report, "paste").split_whitespace().collect::<String>(),
        r#".example([dissent::step::<u8>("push",0),dissent::step::<u8>("push",1),dissent::step("pop",()),])"#
    );
    let again = queue(VecDeque::pop_back).example(pasted).cases(0).check().unwrap_err();
    assert_eq!((again.input(), again.path()), (report.input(), None));

    let nested =
        |_: &mut dissent::Choices, _: &()| (vec![Some(String::new())], BTreeMap::from([(1_u8, "a")]));
    let report = check(model(|| (), || ()).op("put", nested, |_, _| 1, |_, _| 2)).unwrap_err();
    assert_says(
        report,
        r#"step::<(Vec<Option<String>>, std::collections::BTreeMap<u8, &str>)>("put", (vec![Some("".into())], [(1, "a")].into())),"#,
    );
}

#[test]
fn an_example_that_cannot_be_run_is_an_error() {
    for (wrong, reason) in [
        (step("psuh", 1_u8), "at step 2, there is no operation `psuh`; did you mean `push`?"),
        (step("push", 1), "`push` takes `u8`, not `i32`"),
        (step("pop", ()), "the precondition of `pop` does not hold"),
    ] {
        assert_says(check(queue(VecDeque::pop_front).example([step("len", ()), wrong])).unwrap_err(), reason);
    }
}

#[test]
fn a_structure_is_grown_large_and_drained() {
    let wrong_when_drained =
        |q: &mut VecDeque<u8>| q.pop_front().filter(|_| q.capacity() < 100 || !q.is_empty());
    let steps = input_of(check(queue(wrong_when_drained)));
    assert_eq!(
        [steps.matches("push(0)").count(), steps.matches("pop()").count(), steps.lines().count()],
        [65, 65, 130]
    );
    let wrong_when_large = |q: &mut VecDeque<u8>| q.pop_front().filter(|_| q.len() < 1_000);
    assert_eq!(input_of(check(queue(wrong_when_large))).lines().count(), 1_002);
}

#[test]
fn arguments_may_come_from_the_model() {
    let forgets_high_keys = model(BTreeMap::<u64, i8>::new, BTreeMap::new)
        .op("insert", |c, _| c.any(), |r, (k, v)| r.insert(k, v), |m, (k, v)| m.insert(k, v))
        .op_if(
            |m| m.len() > 1,
            "remove",
            |c, m| *c.pick_from(m.keys()),
            |r, k| r.remove(&k.min(999)),
            |m, k| m.remove(&k),
        );
    assert_eq!(input_of(check(forgets_high_keys)), "insert(0, 0)\ninsert(1000, 0)\nremove(1000)");
}

#[test]
fn a_panic_is_blamed_on_its_side_unless_both_may_panic() {
    let removing = |most: usize| {
        model(Vec::<u8>::new, Vec::new).op("push", |_, _| 0, Vec::push, Vec::push).op(
            "remove",
            |c, _| c.below(3),
            move |r, at| r.remove(at.min(most)),
            Vec::remove,
        )
    };
    assert_says(
        check(removing(9)).unwrap_err(),
        "the reference is broken: crash, in Vec\n  input     remove(0)\n",
    );
    assert!(check(removing(9).allow_panics().cases(500)).is_ok());
    assert_eq!(input_of(check(removing(0).allow_panics())), "push(0)\nremove(1)");
    assert_says(
        check(queue(|_| panic!("no"))).unwrap_err(),
        "VecDeque: crash\n  input     push(0)\n            pop()\n",
    );
}

#[test]
fn an_operation_that_never_runs_is_no_pass() {
    let stuck = || queue(VecDeque::pop_front).op_if(|_| false, "clear", |_, _| (), |_, ()| 1, |_, ()| 2);
    assert_says(stuck().check().unwrap_err(), "undecided: no step was `clear`");
    assert_says(stuck().cases(500).check().unwrap(), "no step was `clear`");
    assert_says(check(model(|| 0, || 0)).unwrap_err(), "the model has no operations");
}
