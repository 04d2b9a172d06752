//! The tick, which is the same in the window, on the command line and in other people's games:
//!
//! `Destination` → `Intent` → movement → `WantedMove` → moving walls, wall slide → `Position`, `SlideReport` → `Transform`

mod announce;
mod batches;
mod body;
mod clock;
mod contacts;
mod interpolation;
mod levels;
mod motion;
mod movement;
mod moving;
mod outline;
mod path;
mod placement;
mod plugins;
mod routes;
mod slide;
mod sliding_body;
mod solid;
mod sync;
mod teleport;
mod turns;
mod walls;
mod zones;

use bevy::app::RunFixedMainLoopSystems;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

pub use self::body::{Body, Intent, Position, SlideReport, WantedMove};
pub use self::contacts::{
    BodyContact, BodyContactBegan, BodyContactEnded, Touching, WallContact, WallContactBegan,
    WallContactEnded,
};
pub use self::interpolation::NoEasing;
pub use self::levels::{
    LevelAsset, LevelFailed, LevelPlugin, LevelReady, LevelSettings, LevelStatus, LevelWall,
    LevelWalls, StartAt, StartIn,
};
pub use self::motion::Motion;
#[cfg(feature = "app")]
pub(crate) use self::motion::Push;
#[cfg(feature = "gizmos")]
pub(crate) use self::moving::LastSweep;
pub use self::moving::{
    Crushed, Crushes, IgnoredByMovingWalls, MovingWalls, Patrol, TargetPose, TeleportWalls,
    WallBlocked, WallPose,
};
pub use self::outline::Outline;
pub use self::placement::FollowTransform;
#[cfg(feature = "gizmos")]
pub(crate) use self::placement::Placement;
pub use self::plugins::{MovementPlugin, ScheduledPlugin, SlidePlugin, WallslidePlugin};
pub use self::routes::{Destination, DestinationReached, Journey, RouteQuery};
#[cfg(feature = "app")]
pub(crate) use self::routes::{stick_for, stride_of};
pub use self::solid::{BodyQuery, Pushable, Solid};
pub use self::teleport::DrawOnlyTransform;
#[cfg(feature = "gizmos")]
pub(crate) use self::walls::WallMap;
#[cfg(feature = "app")]
pub(crate) use self::walls::set_kind;
pub use self::walls::{
    FilteredWalls, IgnoreLayers, OneWay, Wall, WallHit, WallLayer, WallQuery, WallShape,
};
pub use self::zones::{TriggerZone, ZoneEntered, ZoneExited};

/// The steps of a move, for ordering your own systems against. All but `Interpolate`
/// are the tick, in `FixedUpdate` or [a schedule of your choice](WallslidePlugin::in_schedule).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallslideSystems {
    /// Turns each [`Intent`] into a [`WantedMove`].
    Move,
    /// Makes the move, and writes [`Position`], [`SlideReport`] and the messages of walls and zones.
    Slide,
    /// In `RunFixedMainLoop`, after the frame's ticks: eases each body's `Transform`.
    Interpolate,
    /// Before `Move`: takes in the teleports, placed walls and loaded levels since the last tick.
    /// That is also done in `FixedFirst`, and as `Move`, `Slide` and `Interpolate` begin.
    Sync,
    /// The first part of `Slide`: [`MovingWalls`] move and push, with the bodies still.
    MoveWalls,
    /// The second part of `Slide`: [`Solid`] bodies move, with the walls still.
    SlideSolids,
    /// The last part of `Slide`: the other bodies move, and zones see where all have been.
    SlideOthers,
    /// The first part of `Move`: each body with a [`Destination`] gets its [`Intent`].
    FindWays,
}

fn order_steps(app: &mut App, tick: impl ScheduleLabel) {
    use WallslideSystems::{Interpolate, Move, MoveWalls, Slide, SlideOthers, SlideSolids, Sync};
    sync::init(app);
    let parts_of_slide = (MoveWalls, SlideSolids, SlideOthers).chain().in_set(Slide);
    app.configure_sets(tick, ((Sync, Move, Slide).chain(), parts_of_slide));
    app.configure_sets(
        RunFixedMainLoop,
        Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}

pub(crate) fn add_movement(app: &mut App, tick: impl ScheduleLabel + Clone) {
    use WallslideSystems::{FindWays, Move, Sync};
    order_steps(app, tick.clone());
    let find_ways = routes::steer_to_destinations.run_if(routes::has_work).in_set(FindWays);
    app.add_plugins(movement::plugin).add_systems(
        tick,
        (
            movement::clear_used_moves.in_set(Sync),
            (sync::run, find_ways, movement::move_bodies).chain().in_set(Move),
        ),
    );
}

pub(crate) fn add_slide(app: &mut App, tick: impl ScheduleLabel + Clone) {
    use WallslideSystems::{Interpolate, MoveWalls, Slide, SlideOthers, SlideSolids, Sync};
    order_steps(app, tick.clone());
    app.add_plugins((teleport::plugin, walls::plugin, contacts::plugin, zones::plugin));
    app.add_plugins((moving::plugin, solid::plugin, routes::plugin));
    app.add_systems(
        tick,
        (
            (sync::run, walls::settle_index).chain().in_set(Sync),
            sync::run.in_set(Slide).before(MoveWalls),
            moving::move_walls.run_if(moving::has_work).in_set(MoveWalls),
            slide::slide_solids.run_if(any_with_component::<Solid>).in_set(SlideSolids),
            (
                // Piped, which saves handing the tick to another thread between them.
                slide::renew_neighbourhoods.pipe(slide::slide_bodies),
                zones::detect_crossings.run_if(zones::has_work),
            )
                .chain()
                .in_set(SlideOthers),
        ),
    );
    app.add_systems(
        RunFixedMainLoop,
        (sync::run, interpolation::interpolate, moving::interpolate).chain().in_set(Interpolate),
    );
    register_types(app);
}

/// For a game that does not register every `Reflect` type by itself.
fn register_types(app: &mut App) {
    app.register_type::<(Body, Position, Intent, Motion, WantedMove, SlideReport, Touching)>();
    app.register_type::<(WallLayer, OneWay, IgnoreLayers)>();
    app.register_type::<(NoEasing, DrawOnlyTransform, teleport::Synced, teleport::Seen)>();
    app.register_type::<(path::LastMove, walls::Neighbourhood, turns::Turn)>();
    app.register_type::<(Wall, WallShape, TriggerZone, FollowTransform, placement::Placement)>();
}

/// Drops the tick's older messages, for a world whose ticks are not run by frames.
#[cfg(feature = "app")]
pub(crate) fn update_messages(world: &mut World) {
    world.resource_mut::<Messages<WallContact>>().update();
    world.resource_mut::<Messages<WallContactBegan>>().update();
    world.resource_mut::<Messages<WallContactEnded>>().update();
    world.resource_mut::<Messages<BodyContact>>().update();
    world.resource_mut::<Messages<BodyContactBegan>>().update();
    world.resource_mut::<Messages<BodyContactEnded>>().update();
    world.resource_mut::<Messages<WallBlocked>>().update();
    world.resource_mut::<Messages<Crushed>>().update();
    world.resource_mut::<Messages<DestinationReached>>().update();
    world.resource_mut::<Messages<ZoneEntered>>().update();
    world.resource_mut::<Messages<ZoneExited>>().update();
}
