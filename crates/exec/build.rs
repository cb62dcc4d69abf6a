//! The crate embeds the sources of the fork servers, so a change in them must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=src/program/warm/runtime");
}
