//! Sprites of eight pixels by eight, the cave's picture, and the hearts.

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use wallslide::prelude::*;

use crate::cave::{Depth, FLOORS, SIZE, TILE};
use crate::fighting::BLAST_RADIUS;
use crate::things::*;

const HEART: &str = ".##..##. ######## ######## ######## .######. ..####.. ...##... ........";
const DISC: &str = "..####.. .#++###. #+###### ######## ######## ######## .######. ..####..";

/// Rows from the top: `#` is its colour, `+` white and `o` black. Then that colour, its size and its z.
#[rustfmt::skip]
fn art(kind: Kind) -> (&'static str, u32, f32, f32) {
    match kind {
        Kind::Hero =>   ("..####.. .######. .+o++o+. .++++++. ..####.. +######+ ..####.. ..o..o..", 0x4fc36b, 32.0, 5.0),
        Kind::Rat =>    ("##....## ##....## .######. #o####o# ######## .##++##. ..####.. .#....#.", 0xb9836a, 24.0, 4.0),
        Kind::Bat =>    ("........ #..##..# ##+##+## ######## ######## #.####.# ...##... ........", 0xa879e8, 24.0, 6.0),
        Kind::Mage =>   ("...##... ..####.. ######## .o+oo+o. ..oooo.. .######. .######. ########", 0xe8556d, 28.0, 4.0),
        Kind::Crate =>  ("######## #oo###o# #o#o##o# #o##o#o# #o###oo# #o####o# #oooooo# ########", 0xd9a05b, 28.0, 3.0),
        Kind::Pit =>    ("######## #oooooo# oooooooo oooooooo oooooooo oooooooo oooooooo oooooooo", 0x171320, 32.0, 1.0),
        Kind::Plate =>  ("######## #......# #.####.# #.#..#.# #.#..#.# #.####.# #......# ########", 0xf2d95c, 32.0, 1.0),
        Kind::Gate =>   ("######## #.#..#.# #.#..#.# ######## #.#..#.# #.#..#.# #.#..#.# ########", 0xf2d95c, 32.0, -1.0),
        Kind::Stairs => ("++oooooo ++oooooo ++##oooo ++##oooo ++####oo ++####oo ++###### ++######", 0x9aa5b8, 32.0, 1.0),
        Kind::Sword =>  ("....##.. .....##. ......## ......+# ......+# ......## .....##. ....##..", 0xbfe6ff, 96.0, 7.0),
        Kind::Gold =>   (DISC, 0xf2d95c, 18.0, 1.0),
        Kind::Arrow =>  (DISC, 0xbfe6ff, 8.0, 7.0),
        Kind::Spell =>  (DISC, 0xff6f8b, 12.0, 7.0),
        Kind::Bomb =>   (DISC, 0x101018, 18.0, 7.0),
        Kind::Blast =>  (DISC, 0xffb347, 2.0 * BLAST_RADIUS as f32, 8.0),
        Kind::Cave =>   (DISC, 0, 0.0, 0.0),
    }
}

#[derive(Component)]
struct Heart(u8);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x34, 0x2e, 0x3f)))
        .add_systems(Startup, set_up)
        .add_systems(Update, ((dress, draw_cave, flash).chain(), show_progress));
}

fn set_up(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let size = SIZE.as_vec2() * TILE as f32;
    let scaling_mode = ScalingMode::AutoMin { min_width: size.x, min_height: size.y };
    let whole_cave = Projection::from(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    });
    commands.spawn((Camera2d, whole_cave, Transform::from_translation(size.extend(0.0) / 2.0)));
    for number in 0..HEARTS {
        let place = Transform::from_xyz(48.0 + 28.0 * f32::from(number), size.y - 17.0, 9.0);
        commands.spawn((Heart(number), sprite(&mut images, HEART, 0xff4d6a, 24.0), place));
    }
}

fn picture(size: UVec2, pixels: impl Iterator<Item = u32>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, ..default() };
    let bytes = pixels.flat_map(u32::to_be_bytes).collect();
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn sprite(images: &mut Assets<Image>, rows: &str, colour: u32, size: f32) -> Sprite {
    let pixels = rows.split(' ').flat_map(str::chars).map(|pixel| match pixel {
        '#' => colour << 8 | 0xff,
        '+' => 0xf4ece0ff,
        'o' => 0x08060cff,
        _ => 0,
    });
    let image = images.add(picture(UVec2::splat(8), pixels));
    Sprite { image, custom_size: Some(Vec2::splat(size)), ..default() }
}

fn dress(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut new: Query<(Entity, &Thing, &mut Transform), Without<Sprite>>,
) {
    for (entity, thing, mut transform) in &mut new {
        let (rows, colour, size, z) = art(thing.kind);
        transform.translation.z = z;
        let name = Name::new(format!("{:?}", thing.kind));
        commands.entity(entity).insert((sprite(&mut images, rows, colour, size), name));
    }
}

/// One pixel for each tile.
fn draw_cave(
    mut images: ResMut<Assets<Image>>,
    cave: Single<(&TileWalls, &mut Sprite, &mut Anchor), Changed<TileWalls>>,
) {
    let (tiles, mut sprite, mut anchor) = cave.into_inner();
    let cells = (0..SIZE.y).rev().flat_map(|y| (0..SIZE.x).map(move |x| IVec2::new(x, y)));
    let pixels = cells.map(|cell| match tiles.get(cell) {
        Tile::OPEN => 0,
        Tile::SOLID => [0x7d6650ff, 0x77604bff][(cell.element_sum() % 2) as usize],
        _ => 0x565d73ff,
    });
    sprite.image = images.add(picture(tiles.size(), pixels));
    sprite.custom_size = Some(SIZE.as_vec2() * TILE as f32);
    *anchor = Anchor::BOTTOM_LEFT;
}

fn flash(mut things: Query<(&Thing, &mut Sprite)>) {
    for (thing, mut sprite) in &mut things {
        let is_dim = thing.mercy > 0.0 && thing.mercy % 0.2 > 0.1;
        sprite.color.set_alpha(if is_dim { 0.3 } else { 1.0 });
    }
}

fn show_progress(
    depth: Res<Depth>,
    hero: Single<&Thing, With<Hero>>,
    mut hearts: Query<(&Heart, &mut Sprite)>,
    mut window: Single<&mut Window>,
) {
    for (heart, mut sprite) in &mut hearts {
        sprite.color = if heart.0 < hero.health { Color::WHITE } else { Color::BLACK };
    }
    window.title = match depth.0 {
        floor @ ..=FLOORS => format!(
            "Floor {floor}: push the crate onto the plate. X sword, Z shot, C bomb, Space dash"
        ),
        _ => "The treasure is yours".into(),
    };
}
