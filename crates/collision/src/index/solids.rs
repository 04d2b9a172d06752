//! The insides of an index's solids.

use glam::DVec2;

use super::BoxGrid;
use super::inside::Inside;
use crate::{Bounds, Segment};

#[derive(Clone, Debug, Default)]
pub struct Solids {
    solids: Vec<Option<Solid>>,
    vacant: Vec<usize>,
    boxes: BoxGrid,
    /// By wall. It ends after the last wall that has been a side.
    solid_of: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
struct Solid {
    /// The indices of its sides among the walls.
    walls: Vec<usize>,
    inside: Inside,
}

impl Solids {
    /// `walls` has the index of each of the `sides`.
    pub fn insert(&mut self, walls: Vec<usize>, sides: &[Segment]) {
        let Some(bounds) = sides.iter().map(|side| side.bounds()).reduce(Bounds::union) else {
            return;
        };
        let index = self.vacant.pop().unwrap_or(self.solids.len());
        self.solids.resize(self.solids.len().max(index + 1), None);
        for &wall in &walls {
            self.solid_of.resize(self.solid_of.len().max(wall + 1), None);
            self.solid_of[wall] = Some(index as u32);
        }
        self.solids[index] = Some(Solid { walls, inside: Inside::new(sides) });
        self.boxes.set(index, Some(bounds));
        self.boxes.rebuild_if_stale();
    }

    /// Removes the solid that this wall is a side of, and returns all its sides.
    pub fn remove(&mut self, wall: usize) -> Option<Vec<usize>> {
        let index = (*self.solid_of.get(wall)?)? as usize;
        let solid = self.solids[index].take()?;
        for &wall in &solid.walls {
            self.solid_of[wall] = None;
        }
        self.vacant.push(index);
        self.boxes.set(index, None);
        self.boxes.rebuild_if_stale();
        Some(solid.walls)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.solids.len() == self.vacant.len()
    }

    #[inline]
    pub fn is_side(&self, wall: usize) -> bool {
        self.solid_of.get(wall).is_some_and(Option::is_some)
    }

    /// Visits the first side of each solid that has `point` inside it.
    pub fn at(&self, point: DVec2, mut visit: impl FnMut(usize)) {
        self.boxes.near(Bounds::around(point, 0.0), |index| {
            if let Some(solid) = &self.solids[index]
                && solid.inside.contains(point)
            {
                visit(solid.walls[0]);
            }
        });
    }

    pub fn memory_bytes(&self) -> usize {
        let of_solid = |solid: &Solid| size_of_val(&*solid.walls) + solid.inside.memory_bytes();
        size_of_val(&*self.solid_of) + self.solids.iter().flatten().map(of_solid).sum::<usize>()
    }
}
