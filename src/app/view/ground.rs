//! The insides of solids and tiles. A mesh is made again only when its ground changes.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use collision::{DVec2, SolidShape, TileShape};
use i_triangle::float::triangulatable::Triangulatable;
use level::{Group, Tiles};

use super::{depth, palette};
use crate::app::simulation::{EditedLevel, Fingerprint, GridId, GroupId, LevelEntities, differing};
use crate::app::tools::map_art::{ArtLook, MapArt};

/// How much of a map's picture the ground hides.
const OPACITY_OVER_ART: f32 = 0.55;

#[derive(Resource)]
pub struct GroundMeshes {
    material: Handle<ColorMaterial>,
    entities: BTreeMap<Part, Entity>,
    /// The level that they show.
    level: Fingerprint,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Solids,
    Grid(GridId),
    Group(GroupId),
}

pub fn prepare(mut commands: Commands, mut materials: ResMut<Assets<ColorMaterial>>) {
    let material = materials.add(Color::WHITE);
    commands.insert_resource(GroundMeshes { material, entities: default(), level: default() });
}

/// Lets a map's picture show through.
pub fn fade(
    ground: Res<GroundMeshes>,
    map: Res<MapArt>,
    look: Res<ArtLook>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let opacity = if map.art.is_some() && look.is_shown { OPACITY_OVER_ART } else { 1.0 };
    if materials.get(&ground.material).is_some_and(|material| material.color.alpha() != opacity) {
        let alpha_mode = if opacity < 1.0 { AlphaMode2d::Blend } else { AlphaMode2d::Opaque };
        let faded =
            ColorMaterial { color: Color::WHITE.with_alpha(opacity), alpha_mode, ..default() };
        // This fails only for a handle that has been dropped.
        materials.insert(&ground.material, faded).ok();
    }
}

pub fn show(
    mut commands: Commands,
    level: Res<EditedLevel>,
    entities: Res<LevelEntities>,
    mut ground: ResMut<GroundMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if !level.is_changed() {
        return;
    }
    let before = std::mem::replace(&mut ground.level, level.fingerprint());
    let mut changed: Vec<_> =
        differing(&before.ground.grids, &level.ground.grids).into_iter().map(Part::Grid).collect();
    changed.extend((before.ground.solids != level.ground.solids).then_some(Part::Solids));
    // A level that is opened again has the same groups on new entities.
    let is_lost = |&mesh: &Entity| commands.get_spawned_entity(mesh).is_err();
    if before.groups != level.groups || ground.entities.values().any(is_lost) {
        changed.extend(before.groups.keys().chain(level.groups.keys()).map(|&id| Part::Group(id)));
    }
    changed.sort();
    changed.dedup();
    for part in changed {
        if let Some(old) = ground.entities.remove(&part) {
            commands.entity(old).try_despawn();
        }
        let triangles = Triangles::of(part, &level);
        if triangles.corners.is_empty() {
            continue;
        }
        let looks =
            (Mesh2d(meshes.add(triangles.into_mesh())), MeshMaterial2d(ground.material.clone()));
        let mesh = commands
            .spawn((looks, Transform::from_xyz(0.0, 0.0, depth::SOLID), NoFrustumCulling))
            .id();
        ground.entities.insert(part, mesh);
        if let Part::Group(id) = part
            && let Some(&group) = entities.groups.get(&id)
        {
            commands.entity(group).insert(Visibility::Inherited).add_child(mesh);
        }
    }
}

#[derive(Default)]
struct Triangles {
    /// What the corners are measured from.
    origin: DVec2,
    corners: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl Triangles {
    fn of(part: Part, level: &EditedLevel) -> Self {
        let mut triangles = Self::default();
        match part {
            Part::Solids => {
                for solid in level.ground.solids.values() {
                    triangles.add_solid(solid, palette::SOLID);
                }
            }
            Part::Grid(id) => {
                if let Some(tiles) = level.ground.grids.get(&id) {
                    triangles.add_tiles(tiles, palette::SOLID);
                }
            }
            Part::Group(id) => {
                // One-way ground has no inside.
                if let Some(group) =
                    level.groups.get(&id).filter(|group| !group.properties.kind.is_one_way)
                {
                    triangles.add_group(&group.properties);
                }
            }
        }
        triangles
    }

    fn add_group(&mut self, group: &Group) {
        self.origin = group.track.map_or(DVec2::ZERO, |track| track.motion.origin());
        let colour = match group.track {
            Some(_) => palette::of_group(group).mix(&palette::CANVAS, 0.6),
            None if group.kind.layer == 0 => palette::SOLID,
            None => palette::POOL,
        };
        for solid in &group.solids {
            self.add_solid(solid, colour);
        }
        for tiles in &group.tiles {
            self.add_tiles(tiles, colour);
        }
    }

    fn add_solid(&mut self, solid: &SolidShape, colour: Color) {
        let rings = [solid.outline()].into_iter().chain(solid.holes().iter().map(Vec::as_slice));
        let mut rings: Vec<Vec<_>> =
            rings.map(|ring| ring.iter().map(DVec2::to_array).collect()).collect();
        // The triangulation tells a hole by its going the other way round.
        for (index, ring) in rings.iter_mut().enumerate() {
            if is_anticlockwise(ring) != (index == 0) {
                ring.reverse();
            }
        }
        let triangulation = rings.triangulate().to_triangulation::<u32>();
        self.add(
            triangulation.indices.iter().map(|&index| triangulation.points[index as usize].into()),
            colour,
        );
    }

    /// Full tiles that are alike are joined along each row.
    fn add_tiles(&mut self, tiles: &Tiles, plain: Color) {
        let Ok(grid) = tiles.placed() else { return };
        let mut first = IVec2::ZERO;
        for cell in grid.cells() {
            let tile = grid.get(cell);
            let colour = if tile.layer() == 0 { plain } else { palette::POOL };
            if tile.shape() != TileShape::Full {
                self.add(
                    tile.shape().corners().iter().map(|&share| grid.point_in(cell, share)),
                    colour,
                );
                continue;
            }
            if grid.get(cell - IVec2::X) != tile {
                first = cell;
            }
            if grid.get(cell + IVec2::X) != tile {
                let [a, d] = [DVec2::ZERO, DVec2::Y].map(|share| grid.point_in(first, share));
                let [b, c] = [DVec2::X, DVec2::ONE].map(|share| grid.point_in(cell, share));
                self.add([a, b, c, a, c, d].into_iter(), colour);
            }
        }
    }

    fn add(&mut self, corners: impl Iterator<Item = DVec2>, colour: Color) {
        let height = if colour == palette::POOL { depth::WATER - depth::SOLID } else { 0.0 };
        for corner in corners {
            self.corners.push((corner - self.origin).as_vec2().extend(height));
            self.colours.push(colour.to_linear().to_f32_array());
        }
    }

    fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.corners)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}

fn is_anticlockwise(ring: &[[f64; 2]]) -> bool {
    let from_first = |corner: [f64; 2]| DVec2::from(corner) - DVec2::from(ring[0]);
    ring.windows(2).map(|pair| from_first(pair[0]).perp_dot(from_first(pair[1]))).sum::<f64>() > 0.0
}
