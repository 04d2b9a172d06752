//! What a router has learned from its searches, within a budget.

use collision::limits::RADIUS;
use collision::{Bounds, OutOfRange, Segment, Shape, Walls};
use spade::Triangulation;

use crate::mesh::{Mesh, Pocket};
use crate::recent::Recent;
use crate::search::{Graph, Ground, Search, Terminus};
use crate::walls::{EditLog, Entry, Kind, WallStore};
use crate::way::Way;

/// How many goals' searches are kept for each shape.
const GOALS: usize = 8;

pub struct Memory {
    mesh: Mesh,
    /// How many vertices the mesh had when it was made.
    first_vertices: usize,
    /// Whether it has been edited since, and how many shapes have added their sharp corners to it.
    is_edited: bool,
    shapes_added: usize,
    pub pocket: Pocket,
    /// The most recently used is last.
    sizes: Vec<Size>,
}

/// What is known for one shape.
struct Size {
    graph: Graph,
    /// Each with whether it is of the walls as they now are.
    searches: Recent<(Search, bool), GOALS>,
}

impl Memory {
    pub fn new(walls: &WallStore) -> Result<Self, OutOfRange> {
        let entries = walls.entries_in(Bounds::EVERYTHING);
        let (two_sided, one_way) =
            entries.split_at(entries.partition_point(|entry| entry.kind != Kind::OneWay));
        let two_sided: Vec<_> = two_sided.iter().map(|entry| entry.wall).collect();
        let ends: Vec<_> = one_way.iter().flat_map(|entry| [entry.wall.a, entry.wall.b]).collect();
        let mesh = Mesh::new(&two_sided, &ends)?;
        Ok(Self {
            first_vertices: mesh.cdt.num_vertices(),
            mesh,
            is_edited: false,
            shapes_added: 0,
            pocket: Pocket::default(),
            sizes: Vec::new(),
        })
    }

    pub fn search(
        &mut self,
        walls: &WallStore,
        edits: &EditLog,
        [start, goal]: [Terminus; 2],
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        if self.pocket.excludes(&self.mesh, start.point, shape, goal.point) {
            return Ok(None);
        }
        let mut size = match self.sizes.iter().rposition(|size| size.graph.shape == shape) {
            Some(index) => self.sizes.remove(index),
            None => {
                self.pocket.forget();
                self.shapes_added += usize::from(!walls.one_way.is_empty());
                let mut graph = Graph::new(shape);
                for (_, wall) in walls.one_way.iter() {
                    add_sharp_corners(&mut self.mesh, &mut graph, walls, wall)?;
                }
                Size { graph, searches: Recent::default() }
            }
        };
        let is_altered = self.is_edited || self.shapes_added > 1;
        let ground = Ground { walls, mesh: &self.mesh, edits, is_altered };
        let is_wanted = |(search, _): &(Search, bool)| search.goal == goal;
        let reuse =
            |old: Option<(Search, bool)>| (old.map_or(Search::new(goal), |old| old.0), false);
        let (search, is_current) = size.searches.find_or_make(is_wanted, reuse);
        if !std::mem::replace(is_current, true) {
            search.restart(&mut size.graph, ground, goal);
        }
        let Ok(way) = search.way_from(&mut size.graph, ground, &mut self.pocket, start) else {
            *self = Self::new(walls)?;
            return self.search(walls, edits, [start, goal], shape);
        };
        self.sizes.push(size);
        Ok(way)
    }

    /// Follows an edit that `walls` has had. It returns the one-way walls whose corners that may have changed, or
    /// `None` if it is better made again.
    pub fn apply(
        &mut self,
        walls: &WallStore,
        removed: &[Entry],
        added: &[Entry],
    ) -> Option<Vec<Segment>> {
        self.pocket.forget();
        self.is_edited = true;
        for entry in removed.iter().filter(|entry| entry.kind != Kind::OneWay) {
            self.mesh.remove_wall(entry.wall, walls)?;
        }
        for &Entry { wall, kind, .. } in added {
            if kind != Kind::OneWay {
                self.mesh.add_wall(wall).ok()?;
                continue;
            }
            self.mesh.add_vertex(wall.a, None).and(self.mesh.add_vertex(wall.b, None)).ok()?;
        }
        self.remove_unused_vertices(walls, removed);
        let mut ledges = Vec::new();
        for size in &mut self.sizes {
            let shape = size.graph.shape;
            let mut beside = Vec::new();
            for entry in removed.iter().chain(added) {
                walls
                    .one_way
                    .near(entry.wall.bounds().grown(2.0 * shape.outer_radius()), |_, wall| {
                        beside.push(wall)
                    });
            }
            for wall in beside {
                ledges.push(wall);
                add_sharp_corners(&mut self.mesh, &mut size.graph, walls, wall).ok()?;
            }
            for (_, is_current) in size.searches.iter_mut() {
                *is_current = false;
            }
        }
        Some(ledges)
    }

    fn remove_unused_vertices(&mut self, walls: &WallStore, removed: &[Entry]) {
        let radii = self.sizes.iter().map(|size| size.graph.shape.outer_radius());
        let reach = 2.0 * radii.fold(RADIUS.min, f64::max);
        for end in removed.iter().flat_map(|entry| [entry.wall.a, entry.wall.b]) {
            // It may be the end of a one-way wall, or a sharp corner beside one.
            if !walls.is_near_one_way(end, reach)
                && let Some(vertex) = self.mesh.remove_unused_vertex(end)
            {
                for size in &mut self.sizes {
                    size.graph.forget_vertex(vertex, self.mesh.cdt.num_vertices());
                }
            }
        }
    }

    pub fn forget_near(&mut self, edited: Bounds) {
        for size in &mut self.sizes {
            size.graph.forget_bends_near(&self.mesh, edited);
        }
    }

    /// Whether most of the mesh is vertices that edits and other shapes have left behind.
    pub fn is_cluttered(&self, walls: &WallStore) -> bool {
        let sharp = self.sizes.iter().map(|size| size.graph.sharp.count).max().unwrap_or(0);
        self.mesh.cdt.num_vertices()
            > 2 * self.first_vertices + 2 * sharp.min(256 * walls.one_way.len()) + 64
    }

    pub fn bytes(&self) -> usize {
        self.sizes.iter().map(Size::bytes).sum()
    }

    /// Drops the shapes that were used longest ago, and then the last one's other goals.
    pub fn shrink_to(&mut self, budget: usize) {
        while self.bytes() > budget {
            if self.sizes.len() > 1 || self.sizes[0].searches.remove_oldest().is_none() {
                self.sizes.remove(0);
            }
        }
    }
}

impl Size {
    fn bytes(&self) -> usize {
        self.graph.memory_bytes()
            + self.searches.iter().map(|(search, _)| search.memory_bytes()).sum::<usize>()
    }
}

fn add_sharp_corners(
    mesh: &mut Mesh,
    graph: &mut Graph,
    walls: &WallStore,
    wall: Segment,
) -> Result<(), OutOfRange> {
    let corners = graph.sharp.update(walls, wall, graph.shape);
    corners.iter().try_for_each(|&corner| mesh.add_vertex(corner, None).map(drop))
}
