//! A generated level of any size.

use collision::{DVec2, Segment};

use crate::Level;

const CELL: f64 = 64.0;

/// A closed maze with cells of 64 units and one way between any two of them.
///
/// It has `(columns + 1) × (rows + 1)` walls. Each size is kept from 1 to 1,400, which is about the
/// most walls that a level may have. The same seed gives the same maze.
pub fn maze(columns: usize, rows: usize, seed: u64) -> Level {
    let columns = columns.clamp(1, 1400);
    let rows = rows.clamp(1, 1400);
    let mut rng = fastrand::Rng::with_seed(seed);
    // For each cell: whether it has been reached, and whether its left and bottom sides are open.
    let mut reached = vec![false; columns * rows];
    let mut open = vec![[false; 2]; columns * rows];
    // A depth-first walk, which opens the side that it goes through.
    let mut trail = vec![0];
    while let Some(&cell) = trail.last() {
        reached[cell] = true;
        let column = cell % columns;
        let row = cell / columns;
        let ways = [
            (column > 0).then(|| (cell - 1, 0)),
            (column + 1 < columns).then_some((cell + 1, 0)),
            (row > 0).then(|| (cell - columns, 1)),
            (row + 1 < rows).then_some((cell + columns, 1)),
        ];
        let fresh: Vec<_> =
            ways.into_iter().flatten().filter(|&(next, _)| !reached[next]).collect();
        if fresh.is_empty() {
            trail.pop();
        } else {
            let (next, side) = fresh[rng.u32(..fresh.len() as u32) as usize];
            open[cell.max(next)][side] = true;
            trail.push(next);
        }
    }
    let corner = |column: usize, row: usize| DVec2::new(column as f64, row as f64) * CELL;
    let mut walls = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let inside = column < columns && row < rows;
            let [left, bottom] = if inside { open[row * columns + column] } else { [false; 2] };
            if row < rows && !left {
                walls.push(Segment::new(corner(column, row), corner(column, row + 1)));
            }
            if column < columns && !bottom {
                walls.push(Segment::new(corner(column, row), corner(column + 1, row)));
            }
        }
    }
    let name = format!("Maze of {} walls", walls.len());
    Level { name, ..Level::new(corner(columns / 2, rows / 2) + CELL / 2.0, walls) }
}
