//! One statement in each markup, and as browsers copy it.

use dissent_infer::{Markup, Sample, Statement};

const PAGE: &str = r#"<html><head><title>Sum</title><script>var input = 1;</script><body>
<div class="section-title">Input</div>
<p>The first line contains <span class="tex-span"><i>n</i></span> (<span class="tex-span">1&nbsp;&le;&nbsp;<i>n</i> &le; 2&middot;10<sup>5</sup></span>).</p>
<p>The second line contains $$$n$$$ integers $$$a_1, \dots, a_n$$$ (<script type="math/tex">1 \le a_i \le 10^9</script>).</p>
<div>Output</div><p>Print their sum.</p><div>Example</div>
<div>Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>4 1</div></pre><div>Output</div><pre>5<br></pre>"#;

const LATEX: &str = r"\begin{problem}{Sum}{standard input}{standard output}{1 second}{256 megabytes}
\InputFile
The first line contains $n$~($1 \leq n \leq 200\,000$). % This was 10^5.
The second line contains $n$
integers $a_i$ (\(1 \le a_i \le 10^{9}\)).
\OutputFile
Print their sum.
\Examples
\exmp{2
4 1
}{5
}";

const WITHOUT_SCRIPTS: &str = "Input
The first line contains n
 (1≤n≤2⋅105
).

The second line contains n
 integers a1,a2,…,an
 (1≤ai≤109
).

Output
Print their sum.

Example
InputCopy
2
4 1
OutputCopy
5
";

const SCRIPTS_ON_THEIR_OWN_LINES: &str = "Constraints\n1≤n≤2×10 \n5\n \n1≤a \ni\n\u{200b}\n ≤10 \n9\n \nInput\nn\na \n1\n\u{200b}\n  \n… \na \nn\n\u{200b}\n \n\
    Output\nPrint their sum.\n\nSample Input 1\nCopy\n2\n4 1\nSample Output 1\nCopy\n5\nThe sum of the two is five.\n";

const TYPED: &str = "INPUT FORMAT (file sum.in):\nThe first line contains n (1 <= n <= 200,000).\nThe second line contains n integers a[i] (1 <= a[i] <= 1e9).\n\n\
    OUTPUT:\nPrint their sum.\n\nSample input\n2\n4 1\n\nSample output\n5\n";

#[test]
fn every_markup_gives_the_same_description_and_sample() {
    let plain = [WITHOUT_SCRIPTS, SCRIPTS_ON_THEIR_OWN_LINES, TYPED].map(|source| (source, Markup::Plain));
    for (source, markup) in
        [(PAGE, Markup::Html), (LATEX, Markup::Latex), (TYPED, Markup::Markdown)].into_iter().chain(plain)
    {
        for source in [source.to_owned(), source.replace('\n', "\r\n"), source.trim_end().to_owned()] {
            let statement = Statement::read(&source, markup, &[]).unwrap();
            let description = statement.description.unwrap();
            assert_eq!(
                (description.text.as_str(), description.unread.len()),
                ("n: 1..2e5\na[n]: 1..1e9\n", 0),
                "{source}"
            );
            assert_eq!(
                statement.samples,
                [Sample { input: "2\n4 1\n".to_owned(), answer: Some("5\n".to_owned()) }],
                "{source}"
            );
        }
    }
}

#[test]
fn a_number_that_may_have_lost_its_exponent_is_taken_at_its_word_only_beside_other_exponents() {
    let read = |limit: &str| {
        let source = format!("Input\nThe only line contains an integer n (1 ≤ n ≤ {limit}).");
        Statement::read(&source, Markup::Plain, &["1"]).unwrap().description.unwrap()
    };
    assert_eq!(read("1018").text, "n: 1..1e18\n");
    assert_eq!(read("109, n ≤ 2^20").text, "n: 1..109\n");
    assert_eq!(["230", "109, n ≤ 2^20"].map(|limit| read(limit).unread.len()), [1, 1]);
}

#[test]
fn subscripts_are_put_back_also_where_the_exponents_are_there() {
    let source = "Input\nThe first line contains n (1≤n≤1000).\nThe second line contains n integers a1,a2,…,an (1≤ai≤10^9).";
    let read = Statement::read(source, Markup::Plain, &["2\n3 4"]).unwrap().description.unwrap();
    assert_eq!((&*read.text, read.unread.len()), ("n: 1..1000\na[n]: 1..1e9\n", 0));
}

#[test]
fn a_samples_text_is_kept_as_it_is() {
    let text = "a$$$b \\(50%\ncopy\ntask\n";
    for (source, markup) in [
        (format!("Sample Input\n{text}Sample Output\n{text}"), Markup::Plain),
        (format!("Sample Input\n```\n{text}```\nSample Output\n```\n{text}```"), Markup::Markdown),
        (format!("\\exmp{{{text}}}{{{text}}}"), Markup::Latex),
        (format!("<p>Sample Input</p><pre>{text}</pre><p>Sample Output</p><pre>{text}</pre>"), Markup::Html),
    ] {
        let samples = Statement::read(&source, markup, &[]).unwrap().samples;
        assert_eq!(samples, [Sample { input: text.to_owned(), answer: Some(text.to_owned()) }], "{source}");
    }
}
