//! A dash, a sword and bouncing shots, against rats that chase on sight and bats that fly over them and the pit.
//!
//! `cargo run --example action`. Arrows move, Space dashes, X slashes, Z shoots and P pauses.

use bevy::prelude::*;
use wallslide::prelude::*;

const WALLS: u8 = 0;
const WALKERS: u8 = 1;
const FLYERS: u8 = 2;

const START: DVec2 = DVec2::new(-380.0, 0.0);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Playing,
    Paused,
}

#[derive(Component)]
struct Player;

/// The hits that it can still take.
#[derive(Component)]
struct Foe(u8);

fn main() -> AppExit {
    use WallslideSystems::{Move, Slide};
    App::new()
        .add_plugins((DefaultPlugins, WallslidePlugin, WallslideGizmosPlugin))
        .init_state::<Screen>()
        .configure_sets(FixedUpdate, (Move, Slide).run_if(in_state(Screen::Playing)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, attack, notice_player, toggle_pause))
        .add_observer(|hit: On<HitboxHit>, mut commands: Commands| {
            commands.trigger(Hurt(hit.target, -hit.normal))
        })
        .add_observer(|hit: On<ProjectileHit>, mut commands: Commands| {
            commands.trigger(Hurt(hit.target, -hit.normal))
        })
        .add_observer(hurt)
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(WallShape::new(Rectangle::new(900.0, 500.0)));
    commands.spawn((WallShape::solid(Circle::new(60.0)), Transform::from_xyz(-150.0, 80.0, 0.0)));
    let pit = TriggerZone::new(Rectangle::new(60.0, 260.0));
    let takes_walkers = CollisionLayers::new([WALLS], [WALKERS]);
    commands
        .spawn((pit, ByCentre, takes_walkers, Transform::from_xyz(100.0, -120.0, 0.0)))
        .observe(fall);

    let player = Body::new(15.0).with_speed(300.0).with_dash(200.0).with_dash_time(0.15);
    commands.spawn((
        Player,
        player,
        Solid,
        CollisionLayers::on([WALKERS]),
        Position(START),
        SlideReport::default(),
    ));
    for number in 0..8 {
        let (layer, shape) = if number % 2 == 0 {
            (WALKERS, Shape::rectangle([26.0, 26.0]))
        } else {
            (FLYERS, Shape::circle(9.0))
        };
        let place = Position::new([380.0, 56.0 * f64::from(number) - 200.0]);
        let layers = CollisionLayers::new([layer], [WALLS, layer]);
        commands.spawn((
            Foe(3),
            Body::new(shape).with_speed(70.0),
            Solid,
            layers,
            place,
            SlideReport::default(),
        ));
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent, With<Player>>) {
    let held = |key| f32::from(keys.pressed(key));
    let x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    **intent = Intent::towards(Vec2::new(x, y)).with_dash(keys.just_pressed(KeyCode::Space));
}

fn attack(
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<(Entity, &Position, &Motion), With<Player>>,
    mut commands: Commands,
) {
    let (player, position, motion) = *player;
    if keys.just_pressed(KeyCode::KeyX) {
        let sword = Hitbox::sector(60.0, 140.0).aimed_at(motion.facing).lasting(0.2);
        commands.spawn((sword, ChildOf(player)));
    }
    if keys.just_pressed(KeyCode::KeyZ) {
        let shot = Projectile::new(*position, motion.facing * 600.0).with_owner(player);
        commands.spawn(shot.with_radius(4.0).bouncing_off([WALLS]).with_lifetime(3.0));
    }
}

fn notice_player(
    bodies: BodyQuery,
    player: Single<(Entity, &Position), With<Player>>,
    idle: Query<(Entity, &Position), (With<Foe>, Without<Destination>)>,
    mut commands: Commands,
) -> Result {
    for (foe, &position) in &idle {
        if bodies.on_layers([WALLS]).sees(position, *player.1)? {
            commands.entity(foe).insert(Destination::Entity(player.0));
        }
    }
    Ok(())
}

/// Who is hurt, and which way they are thrown.
#[derive(Event)]
struct Hurt(Entity, DVec2);

fn hurt(hurt: On<Hurt>, mut foes: Query<(&mut Foe, &mut Motion)>, mut commands: Commands) {
    let Ok((mut foe, mut motion)) = foes.get_mut(hurt.0) else { return };
    motion.stun(hurt.1 * 120.0, 0.4);
    foe.0 = foe.0.saturating_sub(1);
    if foe.0 == 0 {
        commands.entity(hurt.0).try_despawn();
    }
}

/// Only a dash gets a walker over the pit.
fn fall(
    entered: On<ZoneEntered>,
    mut player: Query<(&Motion, &mut Position), With<Player>>,
    mut commands: Commands,
) {
    match player.get_mut(entered.body) {
        Ok((motion, _)) if motion.is_dashing() => {}
        Ok((_, mut position)) => position.0 = START,
        Err(_) => commands.entity(entered.body).try_despawn(),
    }
}

fn toggle_pause(
    keys: Res<ButtonInput<KeyCode>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if keys.just_pressed(KeyCode::KeyP) {
        next.set(if *screen == Screen::Playing { Screen::Paused } else { Screen::Playing });
    }
}
