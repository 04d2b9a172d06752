//! A running game as a level that the prototype can open.

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::DAffine2;
use bevy::prelude::*;
use collision::motion::{Pose, Solidity};
use collision::{Bounds, DVec2, Layers, Segment, SolidShape, Tile, TileGrid, WallKind, Walls};
use level::{Group, Level, LevelBody, Steering, Tiles, Track, Tuning, Zone, ZoneRule};

use crate::sim::{
    Body, CollisionFilter, Crushes, Destination, Hazard, Hitbox, KindOfWalls, MovingWalls, Outline,
    Patrol, Placement, Placements, Plate, Position, Projectile, SpawnOrder, SpawnedBody,
    TickLength, TileWalls, TriggerZone, Wall, WallQuery, WallShape,
};

/// What [`as_level`] makes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CapturedLevel {
    /// The level.
    pub level: Level,
    /// What a level cannot hold, in a few words each.
    pub left_out: BTreeSet<&'static str>,
}

/// The game's walls, solids, tiles, doors and bodies as they stand, with this body as the player. `None` if it is no body.
pub fn as_level(world: &mut World, player: Entity) -> Option<CapturedLevel> {
    world.run_system_cached_with(capture, player).ok()?
}

pub(super) fn tuning_of(body: &Body) -> Tuning {
    let mut tuning = Tuning::new(body.shape);
    tuning.speed = body.speed;
    tuning.acceleration_time = body.acceleration_time;
    tuning.braking_time = body.braking_time;
    tuning.dash = body.dash;
    tuning.dash_time = body.dash_time;
    tuning.keep_speed_beyond = body.keep_speed_beyond;
    tuning
}

#[derive(QueryData)]
struct AnyWalls {
    entity: Entity,
    name: Option<&'static Name>,
    parts: AnyOf<(&'static Wall, &'static WallShape, &'static MovingWalls, &'static TileWalls)>,
    kind: KindOfWalls,
    patrol: Option<&'static Patrol>,
    crushes: Has<Crushes>,
}

#[derive(QueryData)]
struct AnyBody {
    entity: Entity,
    order: &'static SpawnOrder,
    body: &'static Body,
    position: &'static Position,
    filter: CollisionFilter,
    destination: Option<&'static Destination>,
    spawned: Option<&'static SpawnedBody>,
    is_hazard: Has<Hazard>,
}

#[derive(SystemParam)]
struct Game<'w, 's> {
    walls: Query<'w, 's, AnyWalls>,
    bodies: Query<'w, 's, AnyBody>,
    zones: Query<'w, 's, (Entity, &'static TriggerZone, Option<&'static Plate>, Has<Hazard>)>,
    weapons: Query<'w, 's, (), Or<(With<Projectile>, With<Hitbox>)>>,
    placed: WallQuery<'w, 's>,
    placements: Placements<'w, 's>,
    tick: TickLength<'w>,
}

fn capture(In(player): In<Entity>, game: Game) -> Option<CapturedLevel> {
    let player = game.bodies.get(player).ok()?;
    let mut captured = CapturedLevel::default();
    captured.level.start = player.position.0;
    captured.level.tuning = tuning_of(player.body);
    // A timestep is rounded to nanoseconds.
    captured.level.tuning.tick_rate = f64::from(game.tick.seconds().recip() as f32);
    for walls in game.walls.iter().sort_by_key::<Entity, _>(|entity| entity.index_u32()) {
        captured.add_walls(&walls, &game);
    }
    let layers = captured.level.groups.iter().map(|group| group.kind.layer);
    let in_use = layers.chain([0]).fold(Layers::NONE, Layers::with);
    captured.level.ignores.0 = player.filter.ignored_layers().0 & in_use.0;
    for other in
        game.bodies.iter().sort::<&SpawnOrder>().filter(|other| other.entity != player.entity)
    {
        captured.add_body(&other, &player, in_use);
    }
    for (entity, zone, plate, is_hazard) in &game.zones {
        captured.add_zone(zone, game.placements.of(entity), plate, is_hazard);
    }
    captured.left_out.extend((!game.weapons.is_empty()).then_some("projectiles and hitboxes"));
    Some(captured)
}

impl CapturedLevel {
    fn add_walls(&mut self, walls: &AnyWallsItem, game: &Game) {
        let (wall, shape, moving, _) = walls.parts;
        let mut placement = game.placements.of(walls.entity);
        let mut group = Group::default();
        group.kind = walls.kind.get();
        if let Some(Patrol { track, .. }) = walls.patrol.filter(|_| moving.is_some()) {
            // A level gives a door where it is at time zero.
            let parent = game.placements.of_parent(walls.entity).unwrap_or_default();
            let pose =
                parent.pose_to_local(Pose::new(placement.affine.translation, placement.angle));
            let now = DAffine2::from_angle_translation(pose.angle, pose.translation);
            let at_start = DAffine2::from_translation(track.motion.origin());
            placement.affine = parent.affine
                * at_start
                * now.inverse()
                * parent.affine.inverse()
                * placement.affine;
            let mut placed =
                Track::new(track.motion.placed(|point| parent.affine.transform_point2(point)));
            (placed.once, placed.wait) = (track.once, track.wait);
            group.track = Some(placed);
            group.crushes = walls.crushes;
            self.left_out.insert("how far along their tracks the doors are");
        } else if moving.is_some() {
            self.left_out.insert("the motion of walls that the game drives, which stand still");
        }
        group.walls.extend(wall.map(|wall| placement.place(wall.0)));
        for outline in shape.map(|shape| &shape.0).into_iter().chain(moving.map(|moving| &moving.0))
        {
            self.add_outline(&mut group, outline, placement);
        }
        group.name = walls.name.map(Name::to_string).unwrap_or_default();
        if let Some(grid) = game.placed.grid(walls.entity) {
            self.add_grid(grid, &group);
        }
        self.add_group(group);
    }

    fn add_outline(&mut self, group: &mut Group, outline: &Outline, placement: Placement) {
        let (thin, sides) = outline.thin_and_solid();
        group.walls.extend(thin.iter().map(|&wall| placement.place(wall)));
        match solids_of(sides) {
            Some(solids) => group.solids.extend(
                solids
                    .iter()
                    .map(|solid| solid.placed(|corner| placement.affine.transform_point2(corner))),
            ),
            None => {
                group.walls.extend(sides.iter().map(|&wall| placement.place(wall)));
                self.left_out.insert("the insides of some solids");
            }
        }
    }

    /// A file's grid has tiles of one layer, so each other layer gets a grid of its own.
    fn add_grid(&mut self, grid: &TileGrid, like: &Group) {
        let corner = |x, y| grid.point_in(IVec2::ZERO, DVec2::new(x, y));
        let [across, up] =
            [corner(1.0, 0.0), corner(0.0, 1.0)].map(|point| point - corner(0.0, 0.0));
        let is_upright = across.y == 0.0 && up.x == 0.0 && across.x > 0.0 && up.y > 0.0;
        let mut by_kind = BTreeMap::<_, Group>::new();
        if is_upright {
            let blocking =
                grid.cells().map(|cell| grid.get(cell)).filter(|&tile| tile != Tile::OPEN);
            for layer in blocking.map(Tile::layer).collect::<BTreeSet<_>>() {
                let own = |cell| {
                    Some(grid.get(cell))
                        .filter(|tile| tile.layer() == layer)
                        .map_or(Tile::OPEN, |tile| tile.on_layer(0))
                };
                let top_left = DVec2::new(grid.bounds().min.x, grid.bounds().max.y);
                let tiles = TileGrid::from_fn(grid.size(), [across.x, up.y], own)
                    .map(|own| Tiles::new(top_left, own));
                let layer = if layer == 0 { like.kind.layer } else { layer };
                by_kind.entry((layer, like.kind.is_one_way)).or_default().tiles.extend(tiles);
            }
        } else {
            grid.near(grid.bounds().grown(1.0), |id, wall| {
                let kind = grid.wall_kind(id);
                by_kind.entry((kind.layer, kind.is_one_way)).or_default().walls.push(wall);
            });
            self.left_out.insert("the insides of grids that are turned or mirrored");
        }
        for ((layer, is_one_way), mut group) in by_kind {
            group.kind = WallKind::new(layer, is_one_way);
            group.name.clone_from(&like.name);
            self.add_group(group);
        }
    }

    /// Plain walls need no group. A run of fixed walls of one kind and name shares one.
    fn add_group(&mut self, mut group: Group) {
        let Level { walls, solids, tiles, groups, .. } = &mut self.level;
        let is_alike = |other: &&mut Group| {
            other.track.is_none() && (other.kind, &other.name) == (group.kind, &group.name)
        };
        let (walls, solids, tiles) = match groups.last_mut().filter(is_alike) {
            _ if group.walls.is_empty() && group.solids.is_empty() && group.tiles.is_empty() => {
                return;
            }
            _ if group.track.is_none() && group.kind == WallKind::default() => {
                (walls, solids, tiles)
            }
            Some(alike) if group.track.is_none() => {
                (&mut alike.walls, &mut alike.solids, &mut alike.tiles)
            }
            _ => return groups.push(group),
        };
        walls.append(&mut group.walls);
        solids.append(&mut group.solids);
        tiles.append(&mut group.tiles);
    }

    fn add_body(&mut self, other: &AnyBodyItem, player: &AnyBodyItem, in_use: Layers) {
        if other.filter.solidity() == Solidity::Ghost
            || player.filter.solidity() == Solidity::Ghost
            || !other.filter.layers().meets(player.filter.layers())
        {
            self.left_out.insert("bodies that the player passes through");
            return;
        }
        let mut body = LevelBody::new(other.position.0, other.body.shape);
        body.speed = other.body.speed;
        body.is_pushable = other.filter.solidity() == Solidity::Pushable;
        body.ignores.0 = other.filter.ignored_layers().0 & in_use.0;
        body.is_hazard = other.is_hazard;
        body.gun = other.spawned.and_then(|spawned| spawned.gun);
        body.steering = match other.destination {
            Some(&Destination::Point(point)) => Steering::GoTo { point },
            Some(&Destination::Entity(target)) if target == player.entity => Steering::Chase,
            Some(_) => {
                self.left_out.insert("the targets of bodies that chase something else");
                Steering::Still
            }
            None => other.spawned.map(|spawned| spawned.steering).unwrap_or_default(),
        };
        self.level.bodies.push(body);
    }

    fn add_zone(
        &mut self,
        zone: &TriggerZone,
        placement: Placement,
        plate: Option<&Plate>,
        is_hazard: bool,
    ) {
        let plate = plate
            .map(|plate| ZoneRule::Plate { opens: plate.opens.clone(), latches: plate.latches });
        let sides: Vec<_> = zone.segments().map(|side| placement.place(side)).collect();
        let is_upright = |side: &Segment| side.a.cmpeq(side.b).any();
        let area = Bounds::of_points(sides.iter().map(|side| side.a))
            .filter(|_| sides.len() == 4 && sides.iter().all(is_upright));
        match plate.or(is_hazard.then_some(ZoneRule::Hazard)).zip(area) {
            Some((rule, area)) => {
                self.level.zones.push(Zone::new(area.centre(), area.size(), rule))
            }
            None => drop(self.left_out.insert("trigger zones")),
        }
    }
}

/// The solids whose sides these are. Each is a ring that goes anticlockwise, and then the rings of its holes.
fn solids_of(sides: &[Segment]) -> Option<Vec<SolidShape>> {
    let mut solids: Vec<(Vec<DVec2>, Vec<Vec<DVec2>>)> = Vec::new();
    let mut rest = sides;
    while let Some(first) = rest.first() {
        // A ring that was given the other way round has each side reversed, and not their order.
        let is_in_order = rest.get(1)?.a == first.b;
        let closes =
            |side: &Segment| if is_in_order { side.b == first.a } else { side.a == first.b };
        let (ring, later) = rest.split_at(1 + rest.iter().position(closes)?);
        let corners = ring.iter().map(|side| side.a).collect();
        if ring.iter().map(|side| (side.a - first.a).perp_dot(side.b - first.a)).sum::<f64>() > 0.0
        {
            solids.push((corners, Vec::new()));
        } else {
            solids.last_mut()?.1.push(corners);
        }
        rest = later;
    }
    solids.into_iter().map(|(outline, holes)| SolidShape::with_holes(outline, holes).ok()).collect()
}
