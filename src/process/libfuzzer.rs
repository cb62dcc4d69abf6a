//! libFuzzer as a library. It is linked in only where `dissent fuzz --test` has built the program.

/// Runs libFuzzer with these arguments. It calls `on_bytes` for ever, so that has to end the process.
#[cfg(dissent_fuzz)]
#[expect(unsafe_code, reason = "libFuzzer has only a C interface")]
pub fn drive(arguments: &[String], on_bytes: &mut dyn FnMut(&[u8])) {
    use std::cell::Cell;
    use std::ffi::{CString, c_char, c_int};
    use std::{ptr, slice};

    use libfuzzer_sys as _;

    type Callback = extern "C" fn(*const u8, usize) -> c_int;
    unsafe extern "C" {
        fn LLVMFuzzerRunDriver(
            count: *mut c_int,
            arguments: *mut *mut *const c_char,
            callback: Callback,
        ) -> c_int;
    }
    thread_local!(static ON_BYTES: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) });

    extern "C" fn callback(bytes: *const u8, length: usize) -> c_int {
        // SAFETY: libFuzzer calls this on the thread that drives it, with valid bytes, while `on_bytes` is borrowed.
        unsafe {
            let bytes = if length == 0 { &[] } else { slice::from_raw_parts(bytes, length) };
            (*ON_BYTES.get().cast::<&mut dyn FnMut(&[u8])>())(bytes);
        }
        0
    }

    let mut on_bytes = on_bytes;
    ON_BYTES.set((&raw mut on_bytes).cast());
    let arguments: Vec<CString> =
        arguments.iter().filter_map(|word| CString::new(word.as_str()).ok()).collect();
    let mut pointers: Vec<*const c_char> =
        arguments.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
    let (mut count, mut first) = (arguments.len() as c_int, pointers.as_mut_ptr());
    // SAFETY: The arguments are as `main` would get them, and outlive the call.
    unsafe { LLVMFuzzerRunDriver(&raw mut count, &raw mut first, callback) };
}

#[cfg(not(dissent_fuzz))]
pub fn drive(_: &[String], _: &mut dyn FnMut(&[u8])) {}
