//! What is logged about values that are past the limits.

use std::sync::{Mutex, Once};

use super::*;

/// Every test in this program logs here.
struct Lines(Mutex<Vec<String>>);

impl log::Log for Lines {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

static LINES: Lines = Lines(Mutex::new(Vec::new()));

fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| log::set_logger(&LINES).unwrap());
    log::set_max_level(log::LevelFilter::Warn);
}

fn lines_with(words: &str) -> usize {
    LINES.0.lock().unwrap().iter().filter(|line| line.contains(words)).count()
}

#[test]
fn a_layer_past_the_limit_is_logged() {
    listen();
    assert_eq!(IgnoreLayers::new([1, 40]), IgnoreLayers::new([1]));
    spawn(&mut game(), (upright(0.0), WallLayer(41)));
    assert_eq!(["a layer is 40", "a layer is 41"].map(lines_with), [1, 1]);
}

#[test]
fn each_bad_entity_is_named_once_and_harms_no_other() {
    listen();
    for (bad, spare) in [(f64::NAN, 30_000), (f64::INFINITY, 31_000), (1e30, 32_000)] {
        let mut app = game();
        // These put its entities' names beyond those of any other test or round.
        app.world_mut().spawn_batch(vec![(); spare]).count();
        let lost = Transform::from_xyz(bad as f32, 0.0, 0.0);
        let entities = [
            spawn(&mut app, Projectile::new([0.0, 0.0], [bad, 0.0])),
            spawn(&mut app, Projectile::new([0.0, 0.0], [9.0, 0.0]).with_radius(bad)),
            spawn(&mut app, Hitbox::circle(bad)),
            spawn(&mut app, (Hitbox::sector(30.0, 90.0), lost)),
            spawn(&mut app, (TriggerZone::new(Circle::new(9.0)), lost)),
            spawn(&mut app, (Body::new(9.0), Solid, Position::new([bad, 0.0]))),
        ];
        let body = runner(&mut app);
        insert(&mut app, body, Solid);
        assert_eq!(x_after(&mut app, body, 8), 30.0);
        assert_eq!(entities.map(|entity| lines_with(&format!(" {entity} "))), [1; 6], "{bad}");
    }
}
