//! Takes comparison tracing out of the two differential targets, where it was four fifths of the time.
//!
//! It would put compared values into the bytes. But those stand for a generator's choices, and hold no such values.

const TARGETS: [&str; 2] = ["fatmouse", "square_destroyer"];

fn main() {
    // Apple's linker cannot rename a symbol.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system != "linux") {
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
