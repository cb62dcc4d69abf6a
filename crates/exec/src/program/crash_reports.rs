//! What the usual runtimes write to standard error when a program dies.

/// Exceptions that the JVM throws by itself, at a bug in the program.
const JAVA_BUG_SIGNS: [&str; 9] = [
    "NullPointer",
    "IndexOutOfBounds",
    "Arithmetic",
    "ClassCast",
    "NegativeArraySize",
    "ArrayStore",
    "StackOverflow",
    "OutOfMemory",
    "NoClassDefFound",
];
/// What Rust, the C and C++ libraries, Go and .NET say of such a bug.
const OTHER_BUG_SIGNS: [&str; 23] = [
    "index out of bounds",
    "out of range for slice",
    "attempt to ",
    "called `Option::unwrap()`",
    "called `Result::unwrap()`",
    "what():  vector::",
    "what():  basic_string",
    "what():  array::",
    "what():  map::at",
    "what():  cannot create",
    "what():  std::bad_",
    "what():  sto",
    "stack smashing detected",
    "buffer overflow detected",
    "malloc(): ",
    "free(): ",
    "realloc(): ",
    "munmap_chunk(): ",
    "sysmalloc: ",
    "Fatal glibc error",
    "double free",
    "corrupted ",
    "fatal error: ",
];
/// The line that says why, and where, in the reports of sanitizers, `assert`, C++ and Rust.
const REASONS: [&str; 5] =
    [": runtime error: ", "Sanitizer: ", "Assertion", "terminate called", "panicked at "];

/// What Python, the JVM, Node, Rust, Go and .NET say of a recursion that is too deep.
const OUT_OF_STACK_SIGNS: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "has overflowed its stack",
    "fatal error: stack overflow",
    "Stack overflow",
];

/// An exception that nothing caught.
struct Uncaught<'a> {
    kind: &'a str,
    /// The place in the source at which it was thrown.
    frame: &'a str,
    is_deliberate: bool,
}

pub fn has_stack_trace(stderr: &str) -> bool {
    uncaught(stderr).is_some()
}

/// Whether the program died of a bug of its own, and not of an assertion or an error that it meant.
pub fn reports_a_bug(stderr: &str) -> bool {
    match uncaught(stderr) {
        Some(exception) => !exception.is_deliberate,
        None => {
            reports_too_deep_a_recursion(stderr) || OTHER_BUG_SIGNS.iter().any(|sign| stderr.contains(sign))
        }
    }
}

pub fn reports_too_deep_a_recursion(stderr: &str) -> bool {
    OUT_OF_STACK_SIGNS.iter().any(|sign| stderr.contains(sign))
}

/// What stays the same when one bug is met on another input, if a runtime has said anything.
pub fn reason(stderr: &str) -> Option<String> {
    if let Some(Uncaught { kind, frame, .. }) = uncaught(stderr) {
        return Some(format!("{kind} {frame}"));
    }
    let line = REASONS.iter().find_map(|sign| stderr.lines().find(|line| line.contains(sign)))?;
    let place = line.split_whitespace().find(|word| is_place(word)).unwrap_or_default();
    Some(format!("{place} {}", wording(line)))
}

/// A message without the values in it.
pub fn wording(line: &str) -> String {
    let unquoted = line.split(['"', '\'']).step_by(2);
    let words =
        unquoted.flat_map(str::split_whitespace).filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    words.collect::<Vec<_>>().join(" ")
}

/// Whether a word is a source location, such as `main.cpp:12:`.
fn is_place(word: &str) -> bool {
    word.split(':').nth(1).is_some_and(|line| line.parse::<u32>().is_ok())
}

fn uncaught(stderr: &str) -> Option<Uncaught<'_>> {
    [in_python, in_java, in_go, in_dotnet, in_node].iter().find_map(|in_language| in_language(stderr))
}

fn in_python(stderr: &str) -> Option<Uncaught<'_>> {
    let mut lines = stderr[stderr.rfind("  File \"")?..].lines();
    let frame = lines.next()?.trim();
    let mut source = lines.clone().take_while(|line| line.starts_with(' '));
    let kind = lines.find(|line| !line.starts_with(' '))?.split(':').next()?;
    let raises = source.any(|line| line.split([' ', ':', ';', '(']).any(|word| word == "raise"));
    let is_in_the_library = frame.contains("/lib/python") && !frame.contains("-packages/");
    let cannot_start = ["SyntaxError", "IndentationError", "TabError", "NameError"].contains(&kind);
    let is_deliberate = kind == "AssertionError" || (raises && !is_in_the_library && !cannot_start);
    Some(Uncaught { kind, frame, is_deliberate })
}

fn in_java(stderr: &str) -> Option<Uncaught<'_>> {
    let (_, trace) = stderr.split_once("Exception in thread \"")?;
    let kind = trace.split_once("\" ")?.1.split([':', '\n']).next()?;
    let mut frames = trace.lines().filter_map(|line| line.strip_prefix("\tat "));
    let is_in_the_library = |frame: &str| frame.starts_with("java.") || frame.starts_with("kotlin.");
    let is_thrown_by_hand = frames.clone().next().is_some_and(|top| !is_in_the_library(top));
    let is_deliberate = is_thrown_by_hand && !JAVA_BUG_SIGNS.iter().any(|sign| kind.contains(sign));
    Some(Uncaught {
        kind,
        frame: frames.find(|frame| !is_in_the_library(frame)).unwrap_or_default(),
        is_deliberate,
    })
}

fn in_go(stderr: &str) -> Option<Uncaught<'_>> {
    let (message, trace) = stderr.split_once("panic: ")?.1.split_once("\ngoroutine ")?;
    let mut frames = trace.lines().filter_map(|line| line.strip_prefix('\t')?.split(" +0x").next());
    let sign = message.strip_prefix("runtime error: ").and_then(|what| what.split([' ', '\n']).next());
    Some(Uncaught {
        kind: sign.unwrap_or("panic"),
        frame: frames.find(|frame| !frame.contains("/src/runtime/")).unwrap_or_default(),
        is_deliberate: sign.is_none(),
    })
}

/// The uncaught exception in a report from .NET or Mono.
fn in_dotnet(stderr: &str) -> Option<Uncaught<'_>> {
    const MEANT: [&str; 3] =
        ["System.Exception", "System.ArgumentException", "System.IO.InvalidDataException"];
    let (_, trace) =
        stderr.split_once("Unhandled exception. ").or_else(|| stderr.split_once("Unhandled Exception:\n"))?;
    let kind = trace.split([':', '\n']).next()?;
    let mut frames = trace.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    Some(Uncaught {
        kind,
        frame: frames
            .find(|frame| !frame.starts_with("System."))
            .and_then(|it| it.split(" in <").next())
            .unwrap_or_default(),
        is_deliberate: MEANT.contains(&kind) || !kind.starts_with("System."),
    })
}

fn in_node(stderr: &str) -> Option<Uncaught<'_>> {
    let (message, trace) = stderr.split_once("\n    at ")?;
    let mut kinds = message.lines().filter_map(|line| line.split([':', ' ']).next());
    let kind = kinds.rfind(|kind| kind.ends_with("Error"))?;
    let frame = trace.lines().next()?;
    Some(Uncaught { kind, frame, is_deliberate: matches!(kind, "Error" | "AssertionError") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn python(line: u32, source: &str, exception: &str) -> String {
        format!(
            "Traceback (most recent call last):\n  File \"v.py\", line {line}, in <module>\n    {source}\n{exception}\n"
        )
    }

    fn java(exception: &str, frame: &str) -> String {
        format!(
            "Exception in thread \"main\" java.lang.{exception}\n\tat {frame}\n\tat Main.main(Main.java:9)\n"
        )
    }

    #[test]
    fn an_error_that_was_meant_is_no_slip() {
        let meant = [
            python(1, "assert n > 0", "AssertionError"),
            python(1, "if n < 0: raise ValueError(n)", "ValueError: -1"),
            java("IllegalArgumentException: n", "Main.check(Main.java:3)"),
            "v: v.c:3: main: Assertion `n > 0' failed.".to_owned(),
            "thread 'main' panicked at v.rs:2:5:\nassertion failed: n > 0".to_owned(),
            "FAIL Integer 0 violates the range [1, 9] (stdin, line 1)".to_owned(),
        ];
        let warnings = [
            python(1, "assert imput()", "NameError: name 'imput' is not defined"),
            python(1, "assert a[n]", "IndexError: list index out of range"),
            java("NullPointerException", "Main.check(Main.java:3)"),
            java("NumberFormatException: x", "java.base/java.lang.Integer.parseInt(Integer.java:668)"),
            "thread 'main' panicked at v.rs:2:5:\nindex out of bounds: the len is 1".to_owned(),
            "terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::_M_range_check".to_owned(),
        ];
        assert_eq!(meant.map(|stderr| reports_a_bug(&stderr)), [false; 6]);
        assert_eq!(warnings.map(|stderr| reports_a_bug(&stderr)), [true; 6]);
    }

    #[test]
    fn go_dotnet_and_node_tell_a_slip_from_what_was_meant() {
        let go = |what| format!("panic: {what}\n\ngoroutine 1 [running]:\nmain.main()\n\t/v.go:7 +0x1d\n");
        let dotnet = |what| format!("Unhandled exception. System.{what}\n   at Program.Main()\n");
        let node = |what| format!("/v.js:2\nf()\n^\n\n{what}\n    at Object.<anonymous> (/v.js:2:1)\n");
        let meant = [go("n is 0"), dotnet("Exception: n is 0"), node("Error: n is 0")];
        let warnings = [
            go("runtime error: index out of range [5] with length 1"),
            dotnet("IndexOutOfRangeException: Index was outside the bounds of the array."),
            node("TypeError: f is not a function"),
        ];
        let verdict = |stderr: String| (has_stack_trace(&stderr), reports_a_bug(&stderr));
        assert_eq!(meant.map(verdict), [(true, false); 3]);
        assert_eq!(warnings.map(verdict), [(true, true); 3]);
    }

    #[test]
    fn an_assertion_of_the_allocator_is_a_bug_and_one_of_the_program_is_not() {
        assert!(reports_a_bug("Fatal glibc error: malloc assertion failure in sysmalloc: (old_size == 0)"));
        assert!(!reports_a_bug("a: a.c:3: main: Assertion `n > 0' failed."));
    }

    #[test]
    fn a_reason_keeps_the_kind_and_the_place_and_drops_the_values() {
        let same = |a: &str, b: &str| reason(a).unwrap() == reason(b).unwrap();
        assert!(same(
            &python(4, "d[k]", "KeyError: 'ab'"),
            &format!("k=c\n{}", python(4, "d[k]", "KeyError: 'c'"))
        ));
        assert!(!same(&python(4, "d[k]", "KeyError: 1"), &python(5, "d[k]", "KeyError: 1")));
        assert!(!same(&python(4, "d[k]", "KeyError: 1"), &python(4, "d[k]", "IndexError")));
        let overflow =
            |line, value| format!("a.cpp:{line}:5: runtime error: signed integer overflow: {value} * 2");
        assert!(same(&overflow(3, 2_000_000_000), &overflow(3, 1_500_000_000)));
        assert!(!same(&overflow(3, 7), &overflow(4, 7)));
        assert_eq!(reason("debugging output"), None);
    }
}
