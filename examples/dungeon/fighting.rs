//! The hero's keys, the foes' wits, and what hurts whom.

use bevy::prelude::*;
use wallslide::collision::Bounds;
use wallslide::prelude::*;

use crate::things::*;

pub const BLAST_RADIUS: f64 = 64.0;

pub fn plugin(app: &mut App) {
    let before = (cool_down, attack, hunt).chain().before(WallslideSystems::Sync);
    app.add_systems(Update, steer)
        .add_systems(FixedUpdate, (before, strike.after(WallslideSystems::Slide)))
        .add_observer(explode)
        .add_observer(fall);
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut intent: Single<&mut Intent, With<Hero>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    intent.direction.x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    intent.direction.y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    intent.dash = keys.just_pressed(KeyCode::Space);
}

fn cool_down(time: Res<Time>, mut things: Query<&mut Thing>) {
    for mut thing in &mut things {
        thing.reload -= time.delta_secs();
        thing.mercy -= time.delta_secs();
    }
}

fn attack(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &mut Thing, &Position, &Motion), With<Hero>>,
) {
    let (hero, mut thing, &position, motion) = hero.into_inner();
    if thing.reload > 0.0 {
        return;
    }
    let throw =
        |speed| Projectile::new(position, motion.facing * speed).with_owner(hero).with_radius(4.0);
    if keys.pressed(KeyCode::KeyX) {
        let turn =
            Transform::from_rotation(Quat::from_rotation_z(motion.facing.as_vec2().to_angle()));
        let sword = Hitbox::sector(48.0, 170.0).lasting(0.12);
        commands.spawn((weapon(Kind::Sword), sword, turn, ChildOf(hero)));
        thing.reload = 0.3;
    } else if keys.pressed(KeyCode::KeyZ) {
        commands.spawn((
            weapon(Kind::Arrow),
            throw(520.0).bouncing_off([ROCK, STONE]).with_range(700.0),
        ));
        thing.reload = 0.4;
    } else if keys.pressed(KeyCode::KeyC) {
        // It rolls into rock, so that it goes off inside.
        let bomb = throw(110.0).bouncing_off([STONE]).with_lifetime(0.9);
        commands.spawn((Kind::Bomb.thing(), bomb, CollisionLayers::new([FLYERS], [STONE])));
        thing.reload = 0.6;
    }
}

/// A foe that has once seen the hero chases for good.
fn hunt(
    mut commands: Commands,
    bodies: BodyQuery,
    hero: Single<(Entity, &Position), With<Hero>>,
    mut things: Query<(Entity, &mut Thing, &Position)>,
) -> Result {
    let (hero, &goal) = *hero;
    for (foe, mut thing, &place) in things.iter_mut().filter(|(_, thing, _)| thing.kind.is_foe()) {
        if place.distance(*goal) > 320.0 || !bodies.on_layers([ROCK, STONE]).sees(place, goal)? {
            continue;
        }
        commands.entity(foe).insert_if_new(Destination::Entity(hero));
        if thing.kind == Kind::Mage && thing.reload <= 0.0 {
            let spell = Projectile::new(place, (*goal - *place).normalize_or_zero() * 190.0);
            let spell = spell.with_owner(foe).with_radius(6.0).bouncing_off([ROCK, STONE]);
            commands.spawn((weapon(Kind::Spell), spell.with_most_hits(3)));
            thing.reload = 2.0;
        }
    }
    Ok(())
}

fn explode(
    expired: On<ProjectileExpired>,
    mut commands: Commands,
    things: Query<&Thing>,
    walls: WallQuery,
    mut cave: Single<(Entity, &mut TileWalls)>,
) {
    let centre = expired.position;
    let is_bomb = things.get(expired.projectile).is_ok_and(|thing| thing.kind == Kind::Bomb);
    let Some(grid) = walls.grid(cave.0).filter(|_| is_bomb) else { return };
    for cell in grid.cells_in(Bounds::around(centre, BLAST_RADIUS)) {
        if grid.get(cell) == Tile::SOLID && grid.centre_of(cell).distance(centre) < BLAST_RADIUS {
            cave.1.set(cell, Tile::OPEN);
        }
    }
    let place = Transform::from_translation(centre.as_vec2().extend(0.0));
    commands.spawn((weapon(Kind::Blast), Hitbox::circle(BLAST_RADIUS).lasting(0.15), place));
}

/// A hit costs health, and throws its target back: perhaps into a pit.
fn strike(
    mut commands: Commands,
    mut swings: MessageReader<HitboxHit>,
    mut shots: MessageReader<ProjectileHit>,
    mut bumps: MessageReader<BodyContact>,
    mut things: Query<&mut Thing>,
    mut motions: Query<&mut Motion>,
) {
    let swings = swings.read().map(|hit| (hit.target, -hit.normal, 2));
    let shots = shots.read().map(|hit| (hit.target, -hit.normal, 1));
    let is =
        |entity, test: fn(Kind) -> bool| things.get(entity).is_ok_and(|thing| test(thing.kind));
    let bites = bumps
        .read()
        .filter(|bump| is(bump.body, Kind::is_foe) && is(bump.other, |kind| kind == Kind::Hero));
    let hits: Vec<_> =
        swings.chain(shots).chain(bites.map(|bite| (bite.other, -bite.normal, 1))).collect();
    for (target, direction, damage) in hits {
        if let (Ok(mut thing), Ok(mut motion)) = (things.get_mut(target), motions.get_mut(target))
            && thing.health > 0
            && thing.mercy <= 0.0
        {
            motion.stun(direction * 30.0 * f64::from(damage), 0.2);
            wound(&mut commands, target, &mut thing, damage);
        }
    }
}

#[derive(EntityEvent)]
pub struct Fell(pub Entity);

/// The hero scrambles out, a heart the poorer.
fn fall(
    fell: On<Fell>,
    mut commands: Commands,
    walls: WallQuery,
    mut bodies: Query<(&mut Thing, &mut Position, &Body)>,
) -> Result {
    let Ok((mut thing, mut position, body)) = bodies.get_mut(fell.0) else { return Ok(()) };
    position.0 = walls.nearest_free_place(position.0, body.shape)?.unwrap_or(position.0);
    let damage = if thing.kind == Kind::Hero { 1 } else { thing.health };
    wound(&mut commands, fell.0, &mut thing, damage);
    Ok(())
}

fn wound(commands: &mut Commands, entity: Entity, thing: &mut Thing, damage: u8) {
    thing.health = thing.health.saturating_sub(damage);
    thing.mercy = if thing.kind == Kind::Hero { 1.0 } else { 0.15 };
    if thing.health == 0 {
        commands.entity(entity).try_despawn();
    }
}
