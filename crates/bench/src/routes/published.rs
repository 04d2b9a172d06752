//! A version 3 `*.mesh` file, and the `*.mesh.scen` file of queries beside it.

use std::error::Error;
use std::path::Path;

use collision::limits::RADIUS;
use collision::{DVec2, Segment};
use polyanya::PolyanyaFile;

use super::{Course, peer};

pub struct Published {
    /// With the smallest body, since the queries are for a point.
    pub course: Course,
    pub lengths: Vec<f64>,
    pub mesh: polyanya::Mesh,
}

pub fn read(file: &Path) -> Result<Published, Box<dyn Error>> {
    let text = std::fs::read_to_string(file)?;
    let walls = walls(&text).ok_or("the mesh is not in version 3 of the format")?;
    let mesh = peer::merged(PolyanyaFile::from_bytes(text.as_bytes()).try_into()?);

    let mut queries = Vec::new();
    let mut lengths = Vec::new();
    for line in std::fs::read_to_string(file.with_added_extension("scen"))?.lines() {
        if let [.., from_x, from_y, to_x, to_y, length] = numbers(line)[..] {
            queries.push([DVec2::new(from_x, from_y), DVec2::new(to_x, to_y)]);
            lengths.push(length);
        }
    }
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Published { course: Course { name, walls, radius: RADIUS.min, queries }, lengths, mesh })
}

/// The edges of walkable faces that have no walkable neighbour.
fn walls(text: &str) -> Option<Vec<Segment>> {
    let mut lines = text.lines().skip(2).map(numbers);
    let vertex_count = *lines.next()?.first()? as usize;
    let vertex = |line: Vec<f64>| Some(DVec2::new(*line.first()?, *line.get(1)?));
    let vertices: Vec<DVec2> =
        lines.by_ref().take(vertex_count).map(vertex).collect::<Option<_>>()?;
    let mut walls = Vec::new();
    for face in lines.filter(|face| face.first() == Some(&1.0)) {
        let sides = *face.get(1)? as usize;
        let (corners, neighbours) = face.get(2..)?.split_at_checked(sides)?;
        let corner = |place: usize| vertices.get((corners[place % sides] as usize).checked_sub(1)?);
        for side in (0..sides).filter(|&side| neighbours.get(side) <= Some(&0.0)) {
            walls.push(Segment::new(*corner(side + sides - 1)?, *corner(side)?));
        }
    }
    Some(chained(walls))
}

/// Puts each wall after the one that it joins, so that the peer grows whole outlines.
fn chained(mut walls: Vec<Segment>) -> Vec<Segment> {
    for place in 1..walls.len() {
        let end = walls[place - 1].b;
        if let Some(next) = walls[place..].iter().position(|wall| wall.a == end) {
            walls.swap(place, place + next);
        }
    }
    walls
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
