//! An order in which each point is near the last, and from it a vertex near any point.

use collision::DVec2;

use super::VertexId;

/// The points in columns of equal counts, each sorted by y.
pub struct Hints {
    columns: Vec<Column>,
}

struct Column {
    least_x: f64,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    point: DVec2,
    place: usize,
    vertex: VertexId,
}

impl Hints {
    /// Calls `insert` with the place of each point, which are sorted by x, and with a vertex near it.
    ///
    /// A few points from all over go first, and then more between them. In any plain order, a row of points
    /// would take the square of their number in flips.
    pub fn inserting(
        points: &[DVec2],
        mut insert: impl FnMut(usize, VertexId) -> VertexId,
    ) -> Self {
        let mut last = VertexId::from_index(0);
        let count = 2 * points.len().isqrt().max(1);
        let column = |(number, chunk): (usize, &[DVec2])| {
            let entry = |(&point, place): (&DVec2, usize)| Entry { point, place, vertex: last };
            let mut entries: Vec<_> = chunk.iter().zip(number * count..).map(entry).collect();
            entries.sort_by(|p, q| p.point.y.total_cmp(&q.point.y));
            Column { least_x: chunk[0].x, entries }
        };
        let mut columns: Vec<_> = points.chunks(count).enumerate().map(column).collect();

        // Up one column and down the next.
        let mut snake: Vec<&mut Entry> = Vec::with_capacity(points.len());
        for (number, column) in columns.iter_mut().enumerate() {
            let first = snake.len();
            snake.extend(&mut column.entries);
            if number % 2 == 1 {
                snake[first..].reverse();
            }
        }
        // Each round has about eight times the points of the one before.
        snake.sort_by_cached_key(|entry| {
            std::cmp::Reverse(scrambled(entry.place).leading_zeros() / 3)
        });
        for entry in snake {
            last = insert(entry.place, last);
            entry.vertex = last;
        }
        Self { columns }
    }

    /// `is_at` says whether a vertex is still at a point. Edits remove some, and give others new numbers.
    pub fn near(&self, point: DVec2, is_at: impl Fn(VertexId, DVec2) -> bool) -> VertexId {
        let after = self.columns.partition_point(|column| column.least_x <= point.x);
        let column = self.columns.get(after.saturating_sub(1));
        let entries = column.map_or(&[][..], |column| &column.entries);
        let (below, above) =
            entries.split_at(entries.partition_point(|entry| entry.point.y < point.y));
        let found =
            above.iter().chain(below.iter().rev()).find(|entry| is_at(entry.vertex, entry.point));
        found.map_or(VertexId::from_index(0), |entry| entry.vertex)
    }
}

/// Fibonacci hashing, which spreads any run of numbers evenly.
pub fn scrambled(number: usize) -> u64 {
    (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
