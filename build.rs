//! The binary embeds these folders, so a change in one must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
    println!("cargo::rerun-if-changed=src/runner/program/warm/runtime");
}
