//! FatMouse that never moves: right only when no neighbour is larger.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map_while(|token| token.parse::<usize>().ok());
    while let Some(n) = numbers.next() {
        let case: Vec<usize> = numbers.by_ref().take(1 + n * n).collect();
        println!("{}", case[1]);
    }
}
