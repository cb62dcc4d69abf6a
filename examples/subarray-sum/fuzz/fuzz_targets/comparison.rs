#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| subarray_sum::comparison().fuzz(bytes));
