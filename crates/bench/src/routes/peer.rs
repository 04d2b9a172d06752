//! Polyanya, with its polygons merged and its search structures baked.

use std::f32::consts::PI;

use collision::{DVec2, Segment};
use geo::buffer::{BufferStyle, LineCap, LineJoin};
use geo::{
    BooleanOps, BoundingRect, Buffer, Contains, LineString, MultiLineString, Point, Polygon,
};
use polyanya::{Mesh, Triangulation};

/// The radians of each side of a rounded corner. Polyanya's own default is five sides to a half turn.
const SIDE: f32 = PI / 5.0;

pub fn bake(walls: &[Segment], start: DVec2, radius: f64) -> Result<Mesh, &'static str> {
    Ok(mesh(grow(walls, start, radius)?))
}

/// The ground round `start` where the body's centre can be. Polyanya grows only closed obstacles, so loose
/// walls are grown by `geo`, which it uses for that itself.
pub fn grow(walls: &[Segment], start: DVec2, radius: f64) -> Result<Polygon<f32>, &'static str> {
    let mut chains: Vec<Vec<[f32; 2]>> = Vec::new();
    for wall in walls {
        let [a, b] = [wall.a, wall.b].map(|end| end.as_vec2().to_array());
        match chains.last_mut().filter(|chain| chain.last() == Some(&a)) {
            Some(chain) => chain.push(b),
            None => chains.push(vec![a, b]),
        }
    }
    let style = BufferStyle::new(radius as f32)
        .line_cap(LineCap::Round(SIDE))
        .line_join(LineJoin::Round(SIDE));
    let grown = MultiLineString::new(chains.into_iter().map(LineString::from).collect())
        .buffer_with_style(style);
    let ground = grown.bounding_rect().ok_or("there are no walls")?.to_polygon().difference(&grown);
    let start = Point::from(start.as_vec2().to_array());
    ground.into_iter().find(|part| part.contains(&start)).ok_or("the start is in a wall")
}

pub fn mesh(ground: Polygon<f32>) -> Mesh {
    merged(Triangulation::from_geo_polygon(ground).as_navmesh())
}

pub fn merged(mut mesh: Mesh) -> Mesh {
    mesh.unbake();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

/// The way's length, or 0 if there is none.
pub fn ask(mesh: &Mesh, [from, to]: [DVec2; 2]) -> f64 {
    mesh.path(from.as_vec2(), to.as_vec2()).map_or(0.0, |path| path.length.into())
}
