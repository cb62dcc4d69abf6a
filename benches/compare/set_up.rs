//! Programs that fill a table for about 0.3 s before they read: warm runs beside fresh ones.

use std::fs;

use crate::command::{dissent, harness_rate};
use crate::measure::compare;
use crate::programs::copy_here;

pub fn run() {
    for source in ["primes.cpp", "factorials.py"] {
        copy_here(source);
        fs::write("table.toml", format!("reference = '{source}'\ninput = 'n: 1..1e6'")).unwrap();
        // This fills the cache, so that no round includes a build.
        dissent(&format!("check table.toml {source} --cases 1"));
        let check =
            |options: &str| harness_rate(&format!("table.toml {source} --time 10s --jobs 1 {options}"));
        compare(source, &[("`check --cold`", &|| check("--cold")), ("`check`", &|| check(""))]);
    }
}
