//! Takes comparison tracing out of the two differential targets, where it was four fifths of the time.
//!
//! It would put compared values into the bytes. But those stand for a generator's choices, and hold no such values.

const TARGETS: [&str; 2] = ["fatmouse", "square_destroyer"];

fn main() {
    // Elsewhere the linker cannot rename a symbol, or `lib.rs` has no stand-in.
    let target = std::env::var("TARGET").unwrap_or_default();
    if !target.contains("linux") || !["x86_64", "aarch64"].iter().any(|machine| target.starts_with(machine)) {
        return;
    }
    for target in TARGETS {
        for (kind, bytes) in
            ["cmp", "const_cmp"].into_iter().flat_map(|kind| [1, 2, 4, 8].map(|bytes| (kind, bytes)))
        {
            let hook = format!("__sanitizer_cov_trace_{kind}{bytes}");
            let flags = format!("--wrap={hook},--defsym=__wrap_{hook}=dissent_ignore_comparison");
            println!("cargo::rustc-link-arg-bin={target}=-Wl,{flags}");
        }
    }
}
