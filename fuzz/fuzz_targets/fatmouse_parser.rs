//! The judge's format.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| dissent_fuzz::parse(&dissent::FatMouse, text));
