//! The grid with its best path.

use super::{CheeseGrid, certificate};

/// Cells on the path are in brackets; since cheese rises along it, their order is plain to see.
pub fn with_best_path(grid: &CheeseGrid) -> String {
    let path = certificate::find(grid).path;
    let width = grid.cells.iter().max().map_or(1, |most| most.to_string().len());
    let mut picture = String::new();
    for row in 0..grid.n {
        let cell = |column| match grid.cheese(row, column) {
            cheese if path.contains(&(row * grid.n + column)) => format!("[{cheese:width$}]"),
            cheese => format!(" {cheese:width$} "),
        };
        picture += (0..grid.n).map(cell).collect::<String>().trim_end();
        picture += "\n";
    }
    let eaten: Vec<String> = path.iter().map(|&cell| grid.cells[cell].to_string()).collect();
    picture + &format!("best path with k = {}: {}\n", grid.k, eaten.join(" + "))
}
