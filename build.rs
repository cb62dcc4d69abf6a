//! The binary embeds `corpus/`, so a new entry must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
