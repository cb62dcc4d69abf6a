#![no_main]

use subarray_sum::{SubarraySum, kadane};

libfuzzer_sys::fuzz_target!(
    |bytes: &[u8]| dissent::Harness::new(SubarraySum, |numbers| kadane(numbers)).fuzz(bytes)
);
