//! A program written against release 1, which uses every public item of the three crates.
//!
//! Never edit it: if it stops compiling or passing, a user's program has too. It also runs with the
//! default features off. A later release gets a file of its own.

// Later lints and deprecations must not force an edit.
#![allow(warnings, clippy::all, clippy::pedantic, clippy::restriction)]

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

fn is_data<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_value<T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn is_copy<T: Copy + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn is_error<T: std::error::Error + Clone + PartialEq + Send + Sync + 'static>() {}

mod collision_crate {
    use wallslide::collision::limits::{self, COORDINATE, EXACT_MAGNITUDE, Limit, RADIUS};
    use wallslide::collision::*;

    use super::*;

    const FLOOR: Segment = Segment { a: DVec2::new(-100.0, 0.0), b: DVec2::new(100.0, 0.0) };
    const MOVER: Mover = Mover::new(10.0).keep_speed_beyond(0.5).was_wedged(false);

    fn at(x: f64, y: f64) -> DVec2 {
        DVec2::new(x, y)
    }

    #[test]
    fn types_keep_their_traits() {
        is_copy::<(Bounds, Segment, Sweep, Mover, Limit, OutOfRange)>();
        is_copy::<(Contact, Leg, Course, Hit, Meeting, WallPair, Intersection, Straddle)>();
        is_key::<(Feature, Outcome, Verdict)>();
        is_value::<Slide>();
        is_data::<WallIndex>();
        is_error::<limits::OutOfRange>();
        assert!(Feature::Face < Feature::End && Feature::Face.cmp(&Feature::End).is_lt());
        assert_eq!(Outcome::default(), Outcome::Free);
    }

    #[test]
    fn limits_and_their_error() {
        const UNIT: Limit = Limit::new(0.0, 1.0);
        assert_eq!(UNIT, Limit { min: 0.0, max: 1.0 });
        assert_eq!([COORDINATE.max, RADIUS.min, EXACT_MAGNITUDE.max], [1e7, 1e-3, 1e100]);
        assert_eq!(UNIT.check_point("p", DVec2::ONE), Ok(DVec2::ONE));
        let error = UNIT.check("x", 2.0).unwrap_err();
        let OutOfRange { name, value, limit, .. } = error;
        assert_eq!((name, value, limit), ("x", 2.0, UNIT));
        assert_eq!(error.to_string(), "x is 2, but must be from 0 to 1");
    }

    #[test]
    fn segments_and_bounds() {
        let Segment { a, b } = Segment::new([0.0, 0.0], (3.0, 4.0));
        let wall = Segment::from((a, b));
        assert_eq!(<(DVec2, DVec2)>::from(wall), (a, b));
        assert_eq!((wall.length(), wall.checked()), (5.0, Ok(wall)));
        assert_eq!(FLOOR.closest_point(at(5.0, 9.0)), at(5.0, 0.0));
        assert_eq!(FLOOR.distance_to(at(5.0, 9.0)), 9.0);
        assert_eq!(Segment::default().bridge_to(Segment::new(b, b)), wall);
        assert_eq!(serde_json::to_string(&wall).unwrap(), "[[0.0,0.0],[3.0,4.0]]");
        assert_eq!(serde_json::from_str::<Segment>("[[0,0],[3,4]]").unwrap(), wall);

        let Bounds { min, max } = wall.bounds();
        let bounds = Bounds { min, max };
        assert_eq!(Bounds::spanning(b, a), bounds);
        assert_eq!((bounds.size(), bounds.centre()), (b, b / 2.0));
        assert_eq!(Bounds::around(a, 1.0).grown(1.0).union(bounds).min, at(-2.0, -2.0));
        assert!(Bounds::EVERYTHING.contains(bounds) && bounds.overlaps(bounds));
    }

    #[test]
    fn verdicts() {
        let upright = Segment::new([0.0, -1.0], [0.0, 1.0]);
        let word = match verdict(FLOOR, upright).unwrap() {
            Verdict::Apart | Verdict::Touching | Verdict::Overlapping => "other",
            Verdict::Crossing => Verdict::Crossing.name(),
        };
        assert_eq!(word, "crossing");
        let found = intersect(FLOOR, upright).unwrap();
        let shared = match found {
            Intersection::Apart => None,
            Intersection::Crossing(point) | Intersection::Touching(point) => Some(point),
            Intersection::Overlapping(stretch) => Some(stretch.a),
        };
        assert_eq!((found.verdict(), found.point()), (Verdict::Crossing, shared));
        let Straddle { over_ab, over_cd, intersection, .. } = straddle(FLOOR, upright).unwrap();
        assert_eq!((over_ab, over_cd, intersection), ([-200.0, 200.0], [200.0, -200.0], found));
    }

    #[test]
    fn slides() {
        let moved: Slide = slide(&[FLOOR], at(80.0, 20.0), 10.0, at(60.0, -60.0)).unwrap();
        let Slide { position, start, wanted, pushed_out, outcome, .. } = moved;
        assert_eq!((start, wanted, pushed_out), (at(80.0, 20.0), at(60.0, -60.0), DVec2::ZERO));
        assert_eq!((outcome, moved.holding()), (Outcome::Slid, &[][..]));
        assert!(position.x > 100.0 && moved.speed_kept() < 1.0);
        let Contact { wall, point, normal, feature, .. } = moved.contacts()[0];
        assert_eq!((wall, point.round(), normal), (0, at(90.0, 0.0), DVec2::Y));
        assert!(match feature {
            Feature::Face => true,
            Feature::End => false,
        });
        let legs: &[Leg] = moved.path();
        let courses =
            [Course::Free, Course::Along { wall }, Course::Round { wall, pivot: FLOOR.b }];
        assert_eq!([legs[0].course, legs[1].course, legs[2].course], courses);
        let Leg { from, to, spent, .. } = legs[0];
        assert_eq!((legs[0].point_at(0.0), legs[0].length()), (from, from.distance(to)));
        assert!(spent > 14.0);
        let outcomes =
            [Outcome::Free, Outcome::Slid, Outcome::Held, Outcome::Wedged, Outcome::OutOfSteps];
        assert_eq!(outcomes.map(Outcome::name), ["free", "slid", "held", "wedged", "out-of-steps"]);

        let mut report = Slide::default();
        MOVER.slide_into(&vec![FLOOR], at(0.0, 10.0), at(3.0, -4.0), &mut report).unwrap();
        assert_eq!(report, MOVER.slide(&[FLOOR][..], at(0.0, 10.0), at(3.0, -4.0)).unwrap());
        assert_eq!(report.position, at(5.0, 10.0));
        assert_eq!(report.velocity_left(at(3.0, -4.0)), at(5.0, 0.0));

        assert_eq!(project_along(at(3.0, -4.0), DVec2::Y), at(3.0, 0.0));
        let stepped = projection_step(&[FLOOR], at(0.0, 10.0), 10.0, at(3.0, -4.0));
        assert_eq!(stepped, Ok(at(3.0, 10.0)));
    }

    fn ask_everything<W: Walls + ?Sized>(walls: &W) {
        let (above, down) = (at(0.0, 20.0), at(0.0, -40.0));
        let hit = nearest_wall(walls, above, f64::INFINITY).unwrap().unwrap();
        let Hit { wall, segment, distance, point, normal, feature, .. } = hit;
        assert_eq!((wall, segment, distance), (0, FLOOR, 20.0));
        assert_eq!((point, normal, feature), (DVec2::ZERO, DVec2::Y, Feature::Face));
        assert_eq!(cast_ray(walls, above, down), Ok(Some(hit)));
        assert_eq!(cast_circle(walls, above, 5.0, down).unwrap().unwrap().distance, 15.0);
        assert_eq!(fits(walls, above, 21.0), Ok(false));
        assert_eq!(slide(walls, above, 5.0, down).unwrap().position, at(0.0, 5.0));
        let met: Vec<Meeting> = walls_meeting(walls, Segment::new(above, -above)).unwrap();
        let Meeting { wall, segment, intersection, .. } = met[0];
        assert_eq!((wall, segment, intersection.verdict()), (0, FLOOR, Verdict::Crossing));
        let pairs: Vec<WallPair> = intersecting_pairs(walls).unwrap();
        let WallPair { walls, intersection, .. } = pairs[0];
        assert_eq!((walls, intersection), ([0, 1], Intersection::Touching(FLOOR.b)));
    }

    struct OnlyNear([Segment; 2]);

    impl Walls for OnlyNear {
        fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
            self.0.near(bounds, visit);
        }
    }

    struct AlsoAlong(WallIndex);

    impl Walls for AlsoAlong {
        fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
            self.0.near(bounds, visit);
        }

        fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
            let Sweep { from, direction, length, radius } = sweep;
            assert!(sweep.bounds(0.0, length).contains(Bounds::around(from, radius)));
            self.0.along(Sweep { from, direction, length, radius }, visit);
        }
    }

    #[test]
    fn queries_of_every_store() {
        let walls = [FLOOR, Segment::new(FLOOR.b, [100.0, 50.0])];
        let index = WallIndex::build(walls).unwrap();
        ask_everything(&walls);
        ask_everything(&walls[..]);
        ask_everything(&walls.to_vec());
        ask_everything(&index);
        ask_everything(&OnlyNear(walls));
        ask_everything(&AlsoAlong(index));
        assert!(gap_admits(30.0, 15.0) && !gap_admits(29.0, 15.0));
    }

    #[test]
    fn the_index() {
        let mut index = WallIndex::new();
        assert!(index.is_empty() && WallIndex::default().is_empty());
        let number: usize = index.insert(FLOOR).unwrap();
        index.settle();
        index.prefetch([FLOOR.bounds()].into_iter());
        assert_eq!(index.iter().clone().collect::<Vec<_>>(), [(number, FLOOR)]);
        assert_eq!((index.len(), index.get(number)), (1, Some(FLOOR)));
        assert!(index.memory_bytes() > 0);
        assert_eq!(index.remove(number), Some(FLOOR));
    }
}

mod level_crate {
    use std::collections::BTreeMap;
    use std::path::{Path, PathBuf};

    use wallslide::collision::{DVec2, Mover, Segment};
    use wallslide::level::*;

    use super::*;

    const TEXT: &str = "(version: 1, name: \"A\", start: (0, 5), goal: (centre: (9, 9), radius: 2),
        radius: 10, walls: [((-50, 0), (50, 0))])";

    #[test]
    fn types_keep_their_traits() {
        is_copy::<(Goal, Tuning, Finding)>();
        is_value::<(Level, Options, Layer)>();
        is_data::<Loaded>();
        is_error::<Error>();
        fn is_eq<T: Eq>() {}
        is_eq::<(Error, Layer)>();
        let limits: (u32, &str, usize, usize) = (VERSION, EXTENSION, MAX_WALLS, MAX_FINDINGS);
        assert!(limits.0 >= 1 && limits.1 == ".level.ron");
        assert!(limits.2 >= 2_000_000 && limits.3 >= 1_000_000);
    }

    #[test]
    fn levels() {
        let level = Level::from_ron(TEXT).unwrap();
        let Level { name, start, goal, tuning, walls, .. } = level.clone();
        let Goal { centre, radius, .. } = goal.unwrap();
        let mut built = Level::new(start, walls);
        built.name = name;
        built.goal = Some(Goal::new(centre, radius).checked().unwrap());
        built.tuning = tuning;
        assert_eq!(built, level);
        assert_eq!((built.validate(), built.bounds().size()), (Ok(()), DVec2::new(100.0, 5.0)));
        assert_eq!(Level::from_ron(&built.to_ron().unwrap()), Ok(level));
        let json = serde_json::to_string(&built).unwrap();
        assert_eq!(serde_json::from_str::<Level>(&json).unwrap(), built);
        let json = r#"{"centre":[9.0,9.0],"radius":2.0}"#;
        assert_eq!(serde_json::from_str::<Goal>(json).ok(), goal);
        assert_eq!(serde_json::to_string(&goal).unwrap(), json);
        assert!(Level::default().walls.is_empty());
        assert_eq!(maze(2usize, 3usize, 1u64).walls.len(), 12);
    }

    #[test]
    fn tuning() {
        let tuning = Tuning::for_radius(15.0).checked().unwrap();
        let Tuning { radius, speed, acceleration_time, braking_time, dash, tick_rate, .. } = tuning;
        let numbers = [radius, speed, acceleration_time, braking_time, dash, tick_rate];
        assert_eq!(numbers, [15.0, 240.0, 0.0, 0.0, 150.0, 64.0]);
        assert_eq!((tuning, tuning.keep_speed_beyond), (Tuning::default(), None::<f64>));
        assert_eq!(tuning.mover(), Mover::new(15.0));
        let limits =
            [Tuning::SPEED, Tuning::DASH, Tuning::RAMP_TIME, Tuning::TICK_RATE, Tuning::ANGLE];
        assert_eq!(limits.map(|limit| limit.max), [5e6, 5e6, 60.0, 1000.0, 90.0]);
        let json = r#"{"radius":15.0,"speed":240.0,"acceleration_time":0.0,"braking_time":0.0,"dash":150.0,"tick_rate":64.0,"keep_speed_beyond":null}"#;
        assert_eq!(serde_json::from_str::<Tuning>(json).unwrap(), tuning);
        assert_eq!(serde_json::to_string(&tuning).unwrap(), json);
    }

    #[test]
    fn files() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.level.ron");
        Level::from_ron(TEXT).unwrap().save(&file).unwrap();
        let mut options = Options::default();
        options.layers = Vec::<String>::new();
        options.switches = BTreeMap::<String, bool>::new();
        options.level = None::<String>;
        options.scale = Some(2.0);
        let loaded: Loaded = load(&file, &options).unwrap();
        let Loaded { level, is_imported, layers, levels, notes, warnings, sources, .. } = loaded;
        assert_eq!((level.tuning.radius, is_imported, sources), (20.0, false, vec![file]));
        let _: [Vec<String>; 3] = [levels, notes, warnings];
        assert_eq!(layers, Loaded::default().layers);
        let mut read = |_: &Path| Ok(TEXT.as_bytes().to_vec());
        assert_eq!(load_with(Path::new("b.ron"), &options, &mut read).unwrap().level, level);
        let kinds: &'static [&'static str] = extensions();
        assert!(kinds.contains(&"ron"));
    }

    #[cfg(feature = "importers")]
    #[test]
    fn imports() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><g id="Walls"><path d="M0 0H90"/></g></svg>"#;
        let mut read = |_: &Path| Ok(svg.as_bytes().to_vec());
        let loaded = load_with(Path::new("a.svg"), &Options::default(), &mut read).unwrap();
        let Layer { name, is_solid, .. } = &loaded.layers[0];
        assert_eq!((name.as_str(), *is_solid, loaded.is_imported), ("Walls", true, true));
    }

    #[test]
    fn errors() {
        let error = Error::new("why").at(2, 3).in_file(Path::new("f"));
        assert_eq!(error.to_string(), "f:2:3: why");
        let Error { file, place, cause, .. } = error;
        assert_eq!((file, place, cause), (Some(PathBuf::from("f")), Some((2, 3)), "why".into()));
        let refused = Tuning::for_radius(0.0).checked().unwrap_err();
        assert_eq!(Error::from(refused), Error::new(refused));
    }

    #[test]
    fn findings() {
        let mut level = Level::from_ron(TEXT).unwrap();
        level.walls.push(Segment::new([30.0, -9.0], [30.0, 9.0]));
        level.walls.push(Segment::new([-50.0, 0.0], [-40.0, 0.0]));
        level.walls.push(Segment::new([0.0, 300.0], [0.0, 400.0]));
        level.walls.push(Segment::new([0.0, 410.0], [0.0, 500.0]));
        let findings: Vec<Finding> = check(&level).unwrap();
        for finding in &findings {
            let (walls, point) = match *finding {
                Finding::StartInWall { wall, point, depth, .. } if depth == 5.0 => {
                    (vec![wall], point)
                }
                Finding::TightGap { walls, across, .. } => (walls.into(), across.bounds().centre()),
                Finding::CrossingWalls { walls, point, .. } => (walls.into(), point),
                Finding::OverlappingWalls { walls, stretch, .. } => {
                    (walls.into(), stretch.bounds().centre())
                }
                _ => continue,
            };
            assert_eq!((finding.walls(), finding.point()), (&walls[..], point));
        }
        for kind in ["start-in-wall", "tight-gap", "crossing-walls", "overlapping-walls"] {
            assert!(findings.iter().any(|finding| finding.kind() == kind), "{kind}");
        }
    }
}

mod plugin {
    use bevy::app::RunFixedMainLoop;
    use bevy::ecs::system::RunSystemOnce;
    use bevy::prelude::*;
    use bevy::time::TimeUpdateStrategy;
    use wallslide::collision::{self, DVec2, Feature, Outcome, Segment};
    use wallslide::*;

    use super::{is_data, is_key};

    fn is_copy<T: Copy + std::fmt::Debug + PartialEq + Send + Sync>() {}

    fn app_with<M>(plugins: impl bevy::app::Plugins<M>) -> App {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins).add_plugins(plugins);
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.finish();
        app.update();
        app
    }

    fn run(app: &mut App, ticks: usize) {
        for _ in 0..ticks {
            app.update();
        }
    }

    #[test]
    fn types_keep_their_traits() {
        is_copy::<(Body, Position, Intent, Motion, WantedMove, Wall, WallContact)>();
        is_data::<(SlideReport, LevelAsset, LevelWalls, StartIn)>();
        is_key::<WallslideSystems>();
        let _: (WallslidePlugin, MovementPlugin, SlidePlugin, LevelPlugin) = default();
        let _: (Body, Position, Intent, WantedMove, SlideReport, LevelWalls, StartIn) = default();
        assert_eq!((Motion::default().velocity, Motion::default().facing), (DVec2::ZERO, DVec2::X));
    }

    #[test]
    fn a_body_slides_and_says_what_it_met() {
        let mut app = app_with(WallslidePlugin);
        let upright = Wall::new(Vec2::new(100.0, -500.0), [100.0, 500.0]);
        let Wall(segment) = upright;
        assert_eq!((Wall(segment), *upright), (upright, Segment::new(upright.a, upright.b)));
        let wall = app.world_mut().spawn(upright).id();
        let mut intent = Intent::towards(Vec2::X);
        intent.dash = true;
        let body = app.world_mut().spawn((Body::new(15.0), intent, SlideReport::default())).id();
        run(&mut app, 3);

        let world = app.world_mut();
        let Body(tuning) = *world.get::<Body>(body).unwrap();
        assert_eq!(Body(tuning), Body(Tuning::default()));
        assert_eq!(world.get::<Position>(body), Some(&Position(DVec2::new(85.0, 0.0))));
        assert_eq!(world.get::<Transform>(body).unwrap().translation.x, 85.0);
        assert_eq!(world.get::<WantedMove>(body), Some(&WantedMove(DVec2::new(3.75, 0.0))));
        let Intent { direction, dash, .. } = *world.get::<Intent>(body).unwrap();
        assert_eq!((direction, dash), (Vec2::X, false));
        let Motion { velocity, facing, .. } = *world.get::<Motion>(body).unwrap();
        assert_eq!((velocity, facing), (DVec2::ZERO, DVec2::X));
        let report = world.get::<SlideReport>(body).unwrap().clone();
        let SlideReport { slide, error, .. } = &report;
        assert_eq!((slide.outcome, report.outcome, *error), (Outcome::Held, Outcome::Held, None));

        let contact = world.resource_mut::<Messages<WallContact>>().drain().last().unwrap();
        let WallContact { point, normal, feature, .. } = contact;
        assert_eq!((contact.body, contact.wall, feature), (body, wall, Feature::Face));
        assert_eq!((point, normal), (DVec2::new(100.0, 0.0), DVec2::NEG_X));
        let number = report.contacts()[0].wall;
        let look = move |walls: WallQuery| {
            let hit = collision::cast_ray(&walls, DVec2::ZERO, DVec2::X * 200.0).unwrap().unwrap();
            [walls.entity(hit.wall), walls.entity(number)]
        };
        assert_eq!(world.run_system_once(look).unwrap(), [Some(wall); 2]);
    }

    #[test]
    fn a_game_changes_components_and_orders_its_systems() {
        let mut app = app_with((MovementPlugin, SlidePlugin));
        let body = app.world_mut().spawn((Body::new(1.0), Transform::from_xyz(5.0, 0.0, 2.0))).id();
        let push = |mut wanted: Single<&mut WantedMove>| wanted.y += 1.0;
        app.add_systems(
            FixedUpdate,
            push.after(WallslideSystems::Move).before(WallslideSystems::Slide),
        );
        let keeps_depth = |drawn: Single<&Transform>| assert_eq!(drawn.translation.z, 2.0);
        app.add_systems(RunFixedMainLoop, keeps_depth.after(WallslideSystems::Interpolate));
        run(&mut app, 2);
        assert_eq!(**app.world().get::<Position>(body).unwrap(), DVec2::new(5.0, 2.0));

        app.world_mut().get_mut::<Position>(body).unwrap().x = 50.0;
        app.world_mut().get_mut::<Body>(body).unwrap().speed = 64.0;
        app.world_mut().get_mut::<Intent>(body).unwrap().direction = Vec2::X;
        run(&mut app, 1);
        assert_eq!(app.world().get::<Position>(body).unwrap().0, DVec2::new(51.0, 3.0));

        app.world_mut().get_mut::<Transform>(body).unwrap().translation = Vec3::new(9.0, 9.0, 2.0);
        app.world_mut().run_schedule(FixedUpdate);
        assert_eq!(app.world().get::<Position>(body).unwrap().0, DVec2::new(10.0, 10.0));
    }

    #[test]
    fn with_the_slide_alone_a_wanted_move_lasts() {
        let mut app = app_with(SlidePlugin);
        let body = app.world_mut().spawn((Body::new(1.0), WantedMove(DVec2::X))).id();
        run(&mut app, 4);
        assert_eq!(app.world().get::<Position>(body).unwrap().x, 4.0);
    }

    #[test]
    fn levels_are_assets() {
        let assets = AssetPlugin { file_path: "tests/fixtures".into(), ..default() };
        let mut app = app_with((assets, WallslidePlugin, LevelPlugin));
        let server = app.world().resource::<AssetServer>().clone();
        let level: Handle<LevelAsset> = server.load("v1.level.ron");
        let root = app.world_mut().spawn(LevelWalls(level.clone())).id();
        let body = app.world_mut().spawn(StartIn(level.clone())).id();
        while app.world().get::<StartIn>(body).is_some_and(|StartIn(handle)| *handle == level) {
            assert!(!server.load_state(&level).is_failed());
            app.update();
        }
        app.update();
        let world = app.world();
        let asset = world.resource::<Assets<LevelAsset>>().get(&level).unwrap();
        let LevelAsset(read) = LevelAsset(Level::clone(asset));
        assert_eq!(world.get::<LevelWalls>(root).unwrap().0, level);
        assert_eq!(world.get::<Children>(root).unwrap().len(), read.walls.len());
        assert_eq!(world.get::<Body>(body), Some(&Body(read.tuning)));
        assert_eq!(world.get::<Position>(body), Some(&Position(read.start)));
    }

    #[cfg(feature = "gizmos")]
    #[test]
    fn gizmos() {
        use wallslide::gizmos::{GizmoLayers, GizmoSystems, WallslideGizmosPlugin};

        is_copy::<GizmoLayers>();
        is_key::<GizmoSystems>();
        let _ = WallslideGizmosPlugin::default();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), bevy::gizmos::GizmoPlugin));
        app.add_plugins((WallslidePlugin, WallslideGizmosPlugin));
        app.configure_sets(PostUpdate, GizmoSystems.run_if(|| true));
        let mut layers = app.world_mut().resource_mut::<GizmoLayers>();
        assert_eq!(*layers, GizmoLayers::default());
        layers.stretch = 2.0f64;
        let GizmoLayers { walls, bodies, closest_point, normals, moves, .. } = *layers;
        let verdicts = layers.move_verdicts && layers.wall_verdicts;
        assert!(walls && bodies && closest_point && normals && moves && verdicts);
    }

    #[cfg(feature = "app")]
    #[test]
    fn the_program() {
        let _: fn() -> std::process::ExitCode = wallslide::run_command_line;
        let json = serde_json::to_string(&gizmos::GizmoLayers::default()).unwrap();
        assert_eq!(serde_json::from_str::<gizmos::GizmoLayers>(&json).unwrap(), default());
    }
}
