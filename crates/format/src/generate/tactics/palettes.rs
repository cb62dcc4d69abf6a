//! Which letters a string is drawn from. One that is listed twice is twice as likely.

use dissent_engine::space::Choices;

use super::Context;

type Palette = fn(&mut Choices, &[char]) -> Vec<char>;

const PALETTES: [(usize, Palette); 8] = [
    (5, whole_alphabet),
    (3, first_few),
    (3, any_few),
    (2, mostly_one),
    (1, ends_of_classes),
    (2, classes_alike),
    (2, mostly_one_class),
    (1, both_cases),
];

/// Picks some letters, by their places in the alphabet. Strings that have no letter in common seldom show anything, so
/// most share one.
pub fn any(context: &mut Context, alphabet: &[char]) -> Vec<i128> {
    let places = |letters: &[char]| -> Vec<i128> {
        letters
            .iter()
            .filter_map(|letter| alphabet.iter().position(|known| known == letter))
            .map(|at| at as i128)
            .collect()
    };
    let shared = places(&context.letters);
    if !shared.is_empty() && shared.len() == context.letters.len() && !context.choices.one_in(4) {
        return shared;
    }
    context.letters = context.weighted(&PALETTES)(context.choices, alphabet);
    places(&context.letters)
}

/// Puts each of `kinds` letters in once, as far as there is room.
pub fn use_all(choices: &mut Choices, letters: &mut [i128], kinds: usize) {
    let mut all: Vec<i128> = (0..kinds as i128).collect();
    choices.shuffle(&mut all);
    let missing = choices.below(2);
    letters.iter_mut().zip(&all[missing..]).for_each(|(letter, kind)| *letter = *kind);
    choices.shuffle(letters);
}

fn whole_alphabet(_: &mut Choices, alphabet: &[char]) -> Vec<char> {
    alphabet.to_vec()
}

fn first_few(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    alphabet.iter().copied().take(2 + choices.below(3)).collect()
}

fn any_few(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    (0..2 + choices.below(4)).map(|_| choices.pick(alphabet)).collect()
}

fn mostly_one(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    let weight = choices.pick(&[2, 4, 10, 50]);
    let others = if alphabet.len() <= 4 { alphabet.to_vec() } else { any_few(choices, alphabet) };
    [vec![choices.pick(alphabet); weight * others.len() / 2], others].concat()
}

fn ends_of_classes(_: &mut Choices, alphabet: &[char]) -> Vec<char> {
    classes(alphabet).flat_map(|class| [class[0], class[class.len() - 1]]).collect()
}

/// A lone sign among many letters gets as much room as all of those.
fn classes_alike(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    classes(alphabet).flat_map(|class| [(); 6].map(|()| choices.pick(&class))).collect()
}

fn mostly_one_class(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    let class = choices.pick(&classes(alphabet).collect::<Vec<_>>());
    let strays = choices.below(3);
    (0..10).map(|at| choices.pick(if at < strays { alphabet } else { &class })).collect()
}

fn both_cases(choices: &mut Choices, alphabet: &[char]) -> Vec<char> {
    let few = any_few(choices, alphabet);
    alphabet.iter().copied().filter(|letter| few.iter().any(|one| one.eq_ignore_ascii_case(letter))).collect()
}

/// Small letters, capitals, digits and other signs, as far as there are any.
fn classes(alphabet: &[char]) -> impl Iterator<Item = Vec<char>> {
    let tests: [fn(char) -> bool; 4] = [char::is_lowercase, char::is_uppercase, char::is_numeric, |_| true];
    let class_of = move |letter: char| tests.iter().position(|test| test(letter));
    let class = move |number| {
        alphabet.iter().copied().filter(|&letter| class_of(letter) == Some(number)).collect::<Vec<_>>()
    };
    (0..tests.len()).map(class).filter(|class| !class.is_empty())
}
