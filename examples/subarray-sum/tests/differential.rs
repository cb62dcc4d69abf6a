use dissent::Harness;
use subarray_sum::{SubarraySum, kadane};

#[test]
fn kadane_passes_the_corpus_and_a_search() {
    let summary = Harness::new(SubarraySum, |numbers| kadane(numbers)).seed(1).cases(5_000).check().unwrap();
    assert!(summary.judged > 4_000);
}

#[test]
fn allowing_an_empty_run_is_found_and_stays_found() {
    let buggy = || Harness::new(SubarraySum, |numbers| kadane(numbers).max(0));
    let empty_corpus = tempfile::tempdir().unwrap();
    assert_eq!(buggy().corpus(&empty_corpus).seed(1).check().unwrap_err().input(), Some("1\n-1\n"));
    assert_eq!(buggy().replay().unwrap_err().input(), Some("1\n-1\n"));
}
