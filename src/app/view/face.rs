//! The player's eyes, which look in the direction of a dash.

use bevy::prelude::*;
use wallslide::Motion;

use super::palette;
use crate::app::simulation::Player;

/// The eyes come most of the way round in a twentieth of a second.
const TURN_RATE: f32 = 22.0;

/// Apart from the player, whose own transform belongs to the slide.
#[derive(Component)]
pub struct Face;

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn((Face, Transform::default(), Visibility::default())).with_children(|face| {
        for (radius, forward, height, colour) in
            [(0.3, 0.42, 0.1, Color::WHITE), (0.16, 0.54, 0.2, palette::CANVAS)]
        {
            let looks =
                (Mesh2d(meshes.add(Circle::new(radius))), MeshMaterial2d(materials.add(colour)));
            for side in [-0.36, 0.36] {
                face.spawn((looks.clone(), Transform::from_xyz(forward, side, height)));
            }
        }
    });
}

pub fn follow_player(
    time: Res<Time<Real>>,
    player: Single<(&Transform, &Motion), With<Player>>,
    mut face: Single<&mut Transform, (With<Face>, Without<Player>)>,
) {
    let (body, motion) = *player;
    face.translation = body.translation;
    face.scale = body.scale;
    let facing = Quat::from_rotation_z(motion.facing.to_angle() as f32);
    face.rotation.smooth_nudge(&facing, TURN_RATE, time.delta_secs());
}
