//! The order of everything that the plugin does.
//!
//! ```text
//! before ticks  the systems of Sync, so that frames with no tick are up to date too
//! Sync          levels, then teleports, then moving walls and fixed walls
//! Move          Destination → Intent → WantedMove
//! Slide         moving walls, then solid bodies, then the others, then Detect
//! Detect        the index of bodies, then projectiles, hitboxes, zones and contacts, then plates and hazards
//! after ticks   Interpolate
//! ```

use bevy::app::RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
use bevy::ecs::schedule::{
    InternedScheduleLabel, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use super::body::Solid;
use super::hits::{Hitbox, Projectile};
use super::levels::{LevelAsset, Plate, SpawnedBody};
use super::navigation::Destination;
use super::{body, clock, control, detect, hits, interpolation, levels, navigation, slide, walls};

/// The steps of a tick, for ordering your own systems against. All but `Interpolate` run in
/// `FixedUpdate`, or in [a schedule of your choice](crate::WallslidePlugin::in_schedule).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallslideSystems {
    /// Applies what the game has changed: loaded levels, teleports and moved walls.
    Sync,
    /// Turns each [`Intent`](crate::Intent) into a [`WantedMove`](crate::WantedMove).
    Move,
    /// The first part of `Move`: each body with a [`Destination`] gets its `Intent`.
    Navigate,
    /// Makes the moves, writes each [`Position`](crate::Position), and sends the messages.
    Slide,
    /// The first part of `Slide`: [`MovingWalls`](crate::MovingWalls) move, and push bodies.
    MoveWalls,
    /// The second part of `Slide`: [`Solid`] bodies move.
    SlideSolids,
    /// The third part of `Slide`: the other bodies move.
    SlideOthers,
    /// The last part of `Slide`: projectiles fly, and they, hitboxes, zones and contacts send their messages.
    Detect,
    /// In `RunFixedMainLoop`, after the frame's ticks: smooths each `Transform`.
    Interpolate,
}

/// The systems of `Sync`, to be run on demand.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncWorld;

/// The schedule that the tick is in.
#[cfg(feature = "inspector")]
#[derive(Resource, Clone, Copy)]
pub struct TickSchedule(pub InternedScheduleLabel);

pub fn add_systems(app: &mut App, tick: InternedScheduleLabel) {
    #[cfg(feature = "inspector")]
    app.insert_resource(TickSchedule(tick));
    app.add_systems(SyncWorld, sync());
    app.edit_schedule(SyncWorld, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    add_tick(app, tick);
    add_frame(app, tick);
}

fn add_tick(app: &mut App, tick: InternedScheduleLabel) {
    use WallslideSystems::*;
    app.configure_sets(
        tick,
        (
            (Sync, Move, Slide).chain(),
            (MoveWalls, SlideSolids, SlideOthers, Detect).chain().in_set(Slide),
        ),
    );
    let navigate = navigation::steer_to_destinations.run_if(any_with_component::<Destination>);
    app.add_systems(
        tick,
        (
            sync().in_set(Sync),
            (
                navigate.in_set(Navigate),
                control::move_bodies,
                control::forget_dashes,
                levels::fire_guns.run_if(any_with_component::<SpawnedBody>),
                levels::move_spawned_bodies,
            )
                .chain()
                .in_set(Move),
            slide::clear_impacts.in_set(Slide).before(MoveWalls),
            slide::move_walls.in_set(MoveWalls),
            slide::slide_solids.run_if(any_with_component::<Solid>).in_set(SlideSolids),
            slide::slide_bodies.in_set(SlideOthers),
            (
                slide::note_asked_moves,
                body::sync_child_bodies,
                hits::index_moved_bodies,
                (
                    hits::fly_projectiles.run_if(any_with_component::<Projectile>),
                    hits::swing_hitboxes.run_if(any_with_component::<Hitbox>),
                )
                    .chain_ignore_deferred(),
                detect::detect_zones,
                navigation::touch_targets.run_if(any_with_component::<Destination>),
                detect::send_contacts,
                levels::press_plates,
                levels::report_hazards,
            )
                .chain()
                .in_set(Detect),
        ),
    );
}

/// A parent is placed before whatever hangs from it: a door can be a body's child, and a body a door's.
fn sync() -> ScheduleConfigs<ScheduleSystem> {
    (
        (levels::spawn_levels, levels::start_in, levels::start_at)
            .chain()
            .distributive_run_if(resource_exists::<Assets<LevelAsset>>),
        levels::work_doors.run_if(any_with_component::<Plate>),
        body::sync_root_bodies,
        walls::sync_moving_walls,
        body::sync_child_bodies,
        walls::sync_fixed_walls,
        levels::sync_spawned_bodies,
        navigation::restart_journeys,
        hits::index_changed_bodies,
    )
        .chain()
}

fn add_frame(app: &mut App, tick: InternedScheduleLabel) {
    let interpolate = (
        interpolation::interpolate_bodies,
        interpolation::interpolate_walls,
        interpolation::interpolate_projectiles,
    );
    app.configure_sets(RunFixedMainLoop, WallslideSystems::Interpolate.in_set(AfterFixedMainLoop));
    app.add_systems(
        RunFixedMainLoop,
        (
            (sync(), control::keep_dashes).chain().after(BeforeFixedMainLoop).before(FixedMainLoop),
            interpolate.chain().in_set(WallslideSystems::Interpolate),
            clock::end_steps.after(AfterFixedMainLoop),
        ),
    );
    app.add_systems(FixedFirst, clock::begin_step);
    // A teleport late in one tick is seen by the next, whether or not a frame comes between them.
    app.add_systems(FixedLast, (body::apply_late_writes, control::drop_paused_dashes).chain());
    app.insert_resource(control::PendingDashes::new(tick == FixedUpdate.intern()));
}
