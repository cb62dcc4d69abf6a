//! The pass that gives floats fewer digits.

use dissent_engine::space::Float;

use super::editor::Editor;

const PLAIN: [f64; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];
const MOST_DIGITS: usize = 16;
/// Every power of ten that a double holds is within this many of 1.
const WIDEST_EXPONENT: i32 = 308;

pub fn round(editor: &mut Editor) {
    editor.each(
        |trace| trace.floats.len(),
        |editor, at| {
            let float = editor.trace.floats[at].clone();
            simpler(float.value).into_iter().any(|value| replace(editor, &float, value))
        },
    );
}

/// The floats to try in place of one, the plainest first.
fn simpler(value: f64) -> Vec<f64> {
    let mut values = [&PLAIN[..], &[value.abs(), value.trunc(), value.trunc() + value.signum()]].concat();
    if !value.is_finite() {
        values.push(value.signum() * 10_f64.powi(WIDEST_EXPONENT));
        return values;
    }
    if value == 0.0 {
        return values;
    }
    let exponent = value.abs().log10().floor() as i32;
    let written = |digits: f64, exponent: i32| format!("{digits}e{exponent}").parse::<f64>().unwrap_or(0.0);
    let nearer_to_one =
        std::iter::successors(Some(exponent), |step| Some(step / 2)).take_while(|&step| step != 0);
    let exponents: Vec<i32> =
        nearer_to_one.map(|step| exponent - step).chain([exponent, exponent + 1]).collect();
    values.extend(exponents.iter().map(|&exponent| written(value.signum(), exponent)));
    for digits in 1..=MOST_DIGITS as i32 {
        let scale = exponent + 1 - digits;
        let leading = (value / written(1.0, scale)).round();
        values.extend([leading, leading - 1.0, leading + 1.0].map(|leading| written(leading, scale)));
    }
    values.extend([value.fract(), value.trunc().mul_add(-0.5, value), value - value.signum()]);
    values
}

fn replace(editor: &mut Editor, float: &Float, value: f64) -> bool {
    let value = float.precision.rounded(value);
    let ranks = float.precision.choices_for(value).map(|(domain, choice)| domain.rank(choice));
    Float { value, ..float.clone() }.order() < float.order()
        && editor.attempt(|tape| drop(tape.splice(float.draws.clone(), ranks)))
}
