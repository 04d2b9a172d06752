//! The prototype with no window, driven by commands, for tests.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::{DVec2, Layers, Segment, SolidShape, Tile};
use level::{Goal, Gun, Level, LevelBody, StoredSolid, Tuning, Zone, ZoneRule};
use tempfile::TempDir;
use wallslide::gizmos::{GizmoLayers, ShownVerdicts};

use super::commands::{self, Command};
use super::document::{self, EditCommand, FileCommand, Opening, Source};
use super::editor::lattice::Lattice;
use super::editor::painting::painting;
use super::editor::presets::Preset;
use super::editor::selection::{self, Selection};
use super::editor::stroke::Stroke;
use super::editor::{Thing, links, things};
use super::platform::Storage;
use super::simulation::{self, Action, BodyId, EditedLevel, SolidId, WallId, player};
use super::timeline::{self, History, Steering, TimelineCommand, playback};
use super::view::camera;
use super::{editor, lab, notices, panels, preferences, sharing, tools};

pub const UPRIGHT: Segment = Segment { a: DVec2::new(100.0, -500.0), b: DVec2::new(100.0, 500.0) };

pub struct Prototype {
    pub app: App,
    /// Holds the program's own files, and any that a test writes.
    pub folder: TempDir,
}

impl Prototype {
    /// On a saved level of these walls, which starts at the origin.
    pub fn new(walls: &[Segment]) -> Self {
        let mut prototype = Self::start_in(tempfile::tempdir().unwrap());
        let file = prototype.path("test.level.ron");
        Level::new(DVec2::ZERO, walls.to_vec()).save(&file).unwrap();
        prototype.open(file);
        prototype
    }

    /// On an empty level, with whatever files of its own are in this folder.
    pub fn start_in(folder: TempDir) -> Self {
        let mut app = App::new();
        // Time passes only through `hold`.
        app.add_plugins(MinimalPlugins)
            .insert_resource(TimeUpdateStrategy::ManualDuration(default()))
            .insert_resource(Storage::in_folder(folder.path()))
            .init_resource::<GizmoLayers>()
            .init_resource::<ShownVerdicts>()
            .add_plugins((notices::plugin, panels::plugin, simulation::plugin, timeline::plugin))
            .add_plugins((document::plugin, tools::plugin, editor::plugin, camera::plugin))
            .add_plugins((sharing::plugin, lab::plugin, preferences::plugin, commands::plugin));
        let empty = document::read::read(Source::Nowhere, default()).unwrap();
        document::opening::present(app.world_mut(), empty);
        Self { app, folder }
    }

    /// As if the program were killed and started again.
    pub fn restart(self) -> Self {
        drop(self.app);
        Self::start_in(self.folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn get_mut<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.app.world_mut().resource_mut()
    }

    pub fn player<C: Component>(&self) -> &C {
        player::get(self.app.world())
    }

    pub fn position(&self) -> DVec2 {
        self.player::<wallslide::Position>().0
    }

    pub fn level(&self) -> &EditedLevel {
        self.get()
    }

    pub fn level_text(&self) -> String {
        self.level().to_level().to_ron().unwrap()
    }

    /// Sends a command, and runs the frames that carry it out.
    pub fn send(&mut self, command: Command) {
        self.app.world_mut().write_message(command);
        self.app.update();
        while self.get::<Opening>().is_under_way() {
            std::thread::yield_now();
            self.app.update();
        }
    }

    pub fn file(&mut self, command: FileCommand) {
        self.send(Command::File(command));
    }

    pub fn open(&mut self, file: PathBuf) {
        self.file(FileCommand::Open(Source::File(file)));
    }

    pub fn edit(&mut self, action: Action) {
        self.send(Command::Edit(EditCommand::Single(action)));
    }

    pub fn add_wall(&mut self, wall: Segment) {
        self.edit(self.level().adding([wall]));
    }

    pub fn seek(&mut self, cursor: usize) {
        self.send(Command::Timeline(TimelineCommand::Seek(cursor)));
    }

    /// Plays on for some ticks with a direction held, or until playback pauses.
    pub fn hold(&mut self, direction: Vec2, ticks: usize) {
        self.get_mut::<History>().is_paused = false;
        self.get_mut::<Steering>().direction = direction;
        for _ in 0..ticks {
            self.app.world_mut().run_schedule(FixedUpdate);
        }
        *self.get_mut::<Steering>() = default();
    }

    pub fn press_dash(&mut self) {
        self.get_mut::<Steering>().dash = true;
    }

    /// Edits, undoing, restarts, dashes and steering, mixed.
    pub fn muddle(&mut self, seed: u64) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        for _ in 0..40 {
            match rng.u32(..10) {
                0 => self.send(Command::Edit(EditCommand::Undo)),
                1 => drop(playback::act(self.app.world_mut(), Action::Restart)),
                2 => self.press_dash(),
                _ => self.edit(any_edit(self.level(), rng)),
            }
            self.hold(Vec2::from_angle(rng.f32() * 7.0), rng.usize(..20));
        }
    }
}

impl EditedLevel {
    /// The action that adds these walls.
    pub fn adding(&self, walls: impl IntoIterator<Item = Segment>) -> Action {
        Action::set_walls(self.unused_ids().zip(walls))
    }
}

pub fn any_edit(level: &EditedLevel, rng: &mut fastrand::Rng) -> Action {
    let kind = rng.u32(..23);
    let preset = rng.choice(Preset::ALL).unwrap();
    let body = rng.choice(level.bodies.keys().copied().collect::<Vec<_>>());
    let steering = rng.usize(..5);
    let existing = rng.choice(level.walls().map(|(id, _)| id).collect::<Vec<_>>());
    let solid = rng.choice(selection::all_solids(level).map(|(key, _)| key).collect::<Vec<_>>());
    let mut point = || DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 400.0;
    match (kind, existing) {
        (0, Some(id)) => Action::remove_walls([id]),
        (1, Some(id)) => Action::set_walls([(id, Segment::new(point(), point()))]),
        (2, _) => Action::Start(point()),
        (3, _) => Action::Goal(Some(Goal::new(point(), 9.0))),
        (4, _) => {
            let mut tuning = Tuning::new(5.0 + point().x.abs() / 9.0);
            if steering < 2 {
                tuning.shape =
                    collision::Shape::rounded(point().abs() / 5.0 + 10.0, 2.0 * steering as f64);
            }
            tuning.tick_rate = 10.0 + point().x.abs();
            tuning.acceleration_time = point().x.max(0.0) / 400.0;
            tuning.dash_time = point().x.max(0.0) / 400.0;
            Action::Tune(tuning)
        }
        (6..9, Some(id)) => preset.action(level, &[id, WallId(id.0 + 1)].into()).unwrap(),
        (9, Some(id)) => {
            let copy = level.first_unused_id();
            let group = level
                .groups
                .id_of(id)
                .map(|group| (group, level.groups[&group].properties.clone()));
            Action::all(vec![
                level.adding([Segment::new(point(), point())]),
                Action::Regroup(vec![copy], group),
            ])
        }
        (10, _) => Action::Ignores(Layers(2 * u32::from(point().x > 0.0))),
        (11, _) if body.is_some() => Thing::Body(body.unwrap()).removal(level).unwrap(),
        (11 | 12, _) => {
            let mut body = LevelBody::new(point(), 12.0);
            body.is_pushable = point().x > 0.0;
            body.steering = things::steerings(&body)[steering].1;
            body.is_hazard = point().x > 100.0;
            body.gun = (point().x > 0.0).then(|| Gun::new(point(), 0.1));
            Action::Bodies(vec![(level.fresh_ids().map(BodyId).next().unwrap(), Some(body))])
        }
        (14, _) => {
            let solid = SolidShape::new([point(), point(), point()]).unwrap();
            Action::Solids(vec![(
                SolidId(level.fresh_ids().next().unwrap()),
                Some(StoredSolid(solid)),
            )])
        }
        (15, _) if solid.is_some() => {
            let selected = Selection {
                walls: existing.into_iter().collect(),
                solids: solid.into_iter().collect(),
                ..default()
            };
            preset.action(level, &selected).unwrap()
        }
        (16..19, _) => {
            let lattice = Lattice { origin: DVec2::ZERO, cell: DVec2::splat(24.0) };
            let stroke = Stroke::brush(lattice, &[point(), point()]).unwrap();
            let tile = [Tile::SOLID, Tile::OPEN, Tile::WATER][kind as usize - 16];
            painting(level, &stroke, tile).unwrap().unwrap_or(Action::Name("bare".into()))
        }
        (19, _) => {
            things::adding_zone(level, Zone::new(point(), DVec2::splat(30.0), ZoneRule::Hazard))
                .unwrap()
                .1
        }
        (20..23, _) => {
            let rule = ZoneRule::Plate { opens: String::new(), latches: steering < 2 };
            let plate =
                links::opening(&Zone::new(point() / 4.0, DVec2::splat(120.0), rule), "Gate");
            let named = level.groups.iter().next_back().map(|(&id, door)| {
                let mut door = door.properties.clone();
                door.name = "Gate".into();
                Action::Regroup(Vec::new(), Some((id, door)))
            });
            Action::All(
                named.into_iter().chain([things::adding_zone(level, plate).unwrap().1]).collect(),
            )
        }
        (5, _) => Action::Name(format!("\"{}\n", point())),
        _ => level.adding([Segment::new(point(), point()), Segment::new(point(), point())]),
    }
}

/// A file in `tests/fixtures`.
pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", name].iter().collect()
}

/// A folder with a copy of one of the folders that release 1 kept its own files in.
pub fn folder_with_release_1_files(kind: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join(kind)).unwrap();
    for file in fixture("v1.data").join(kind).read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(kind).join(file.file_name())).unwrap();
    }
    folder
}
