//! Files and arguments as people really write them.

use crate::support::Folder;

const CHEESE: &str = "3 1\n1 2 5\n10 11 6\n12 12 7\n-1 -1\n";

#[test]
fn a_flag_needs_no_command() {
    assert_eq!(Folder::new().run("--json").exits(0).json()["verdict"], "pass");
    Folder::new().run("check absent.py --json").exits(2).says("\"seconds\":0.0");
}

#[test]
fn ordinary_spellings_give_the_same_answers() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CHEESE}").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let spellings: [Vec<u8>; 9] = [
        CHEESE.replace('\n', "\r\n").into(),
        format!("\u{feff}{CHEESE}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CHEESE.replace(' ', "\u{a0}").into(),
        CHEESE.replace(' ', "\t").replace('\n', " \n\n").into(),
        CHEESE.trim_end().into(),
        CHEESE.replace("-1 -1\n", "").into(),
        CHEESE.replace("\n-1 -1\n", "").into(),
    ];
    for text in spellings {
        assert_eq!(
            Folder::new().write("in", &text).run("solve fatmouse in").exits(0).stdout,
            "37\n",
            "{text:?}"
        );
    }
}

#[test]
fn errors_give_file_line_column_and_what_was_expected() {
    let cases = [
        ("fatmouse", "", "in:1:1: the input is empty"),
        ("fatmouse", "2 1\n0 1\n2 101\n", "in:3:3: expected a cell's cheese from 0 to 100, found `101`"),
        ("fatmouse", "2 1\n0\u{a0}1\n2\u{a0}x", "in:3:3: expected a cell's cheese from 0 to 100, found `x`"),
        (
            "fatmouse",
            "2 1\n0 1\n2",
            "in:3:2: expected a cell's cheese from 0 to 100, found the end of the input",
        ),
        ("fatmouse", "101 1\n", "in:1:1: expected n from 1 to 100, found `101`"),
        ("fatmouse", "1 0\n5\n", "in:1:3: expected k from 1 to 100, found `0`"),
        (
            "fatmouse",
            "1 1\n5\n-1 -1\n1 1\n5\n",
            "in:4:1: expected the end of the input after `-1 -1`, found `1`",
        ),
        ("fatmouse", "1 1\n\x1b[2J", "found `\\u{1b}[2J`"),
        ("square-destroyer", "1\n2\n3 4 7 4\n", "in:3:7: stick 4 is listed twice"),
        ("square-destroyer", "1\n2\n1 13\n", "in:3:3: expected a stick from 1 to 12, found `13`"),
        (
            "square-destroyer",
            "1\n2\n0\n3\n0\n",
            "in:4:1: expected the end of the input after 1 case, found `3`",
        ),
        (
            "square-destroyer",
            "9999999999999999\n1\n0\n",
            "in:4:1: expected case 2 of 9999999999999999, found the end",
        ),
        ("square-destroyer", "1\n1\n9999999999", "in:3:1: expected the number of missing sticks from 0 to 4"),
        ("square-destroyer", &"7".repeat(100_000), "in:1:1: a token is longer than the limit"),
    ];
    for (problem, text, message) in cases {
        Folder::new().write("in", text).run(&format!("solve {problem} in")).exits(2).says(message);
    }
}

#[test]
fn bad_arguments_say_what_would_be_right() {
    let cases = [
        ("check fatmuose", "did you mean `fatmouse`?"),
        ("check square_destroyer", "did you mean `square-destroyer`?"),
        ("check fatmouse never-up", "did you mean `mutant:never-up`?"),
        ("check fatmouse mutant:gredy", "did you mean `mutant:greedy`?"),
        ("check solution.cpp", "solution.cpp: No such file"),
        ("check fatmouse absent.cpp", "absent.cpp: No such file"),
        ("check fatmouse cmd:absent-tool", "`absent-tool` was not found"),
        ("check --shard 2/2", "I from 0 to N-1"),
        ("check --size 0", "a whole number from 1"),
        ("check --time soon", "such as 500ms"),
        ("repro fatmouse memo-dfs 17", "not a case id"),
        ("repro fatmouse memo-dfs v9-1-1n1", "version 1"),
        ("repro square-destroyer bitmask-iddfs v1-1-1n6", "sizes are 1 to 5"),
        ("prove fatmouse --size 9", "too many grids"),
        ("solve fatmouse absent.in", "absent.in: No such file"),
        ("check fatmouse --no-replay --cases 1 --shard 1/2", "nothing was judged"),
    ];
    for (arguments, message) in cases {
        Folder::new().run(arguments).exits(2).says(message);
    }
}
