use subarray_sum::comparison;

#[test]
fn kadane_agrees() {
    comparison().run();
}
