//! The binary embeds the corpus, so a change in it must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
