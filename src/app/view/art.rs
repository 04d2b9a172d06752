//! The map's own picture, under the walls. The part in sight is painted in the background.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::AlphaMode2d;
use collision::Bounds;
use level::{Painting, Raster};
use wallslide::inspector::view::View;

use super::camera::LevelCamera;
use super::{depth, shown_if};
use crate::app::tools::map_art::{ArtLook, ArtSummary, MapArt, Painter};

/// The share of the canvas that is painted beyond each edge, so that panning shows no blank.
const MARGIN: f64 = 0.25;

/// A drawing is on white paper, which would hide the pale walls.
const PAPER_STRENGTH: f32 = 0.6;

#[derive(Component, Default)]
pub struct Picture {
    /// What was last painted, or is being.
    order: Option<Order>,
    is_painted: bool,
}

#[derive(Clone, Copy)]
struct Order {
    area: Bounds,
    pixel: f64,
}

impl Order {
    /// Just what is in sight. The pixel is a power of two, so that most zooming needs no new painting.
    fn for_view(view: View, art: &ArtSummary) -> Self {
        let own = art.own_pixel;
        let power = (view.pixel / own.unwrap_or(1.0)).log2().round().exp2();
        Self { area: view.bounds(), pixel: own.map_or(power, |own| own * power.max(1.0)) }
    }

    fn with_margin(self) -> Self {
        Self { area: self.area.grown(MARGIN * self.area.size().max_element()), ..self }
    }

    fn serves(self, wanted: Self) -> bool {
        // A large area may have been painted more coarsely than was asked.
        let is_much_larger = self.area.size().x > 4.0 * wanted.area.size().x;
        self.pixel == wanted.pixel && self.area.contains(wanted.area) && !is_much_larger
    }
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let material = ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() };
    commands.spawn((
        Picture::default(),
        Mesh2d(meshes.add(Rectangle::new(1.0, 1.0))),
        MeshMaterial2d(materials.add(material)),
        NoFrustumCulling,
        Visibility::Hidden,
    ));
}

pub fn start_painting(
    map: Res<MapArt>,
    look: Res<ArtLook>,
    camera: Res<LevelCamera>,
    mut painter: ResMut<Painter>,
    mut picture: Single<&mut Picture>,
) {
    if map.is_changed() {
        **picture = Picture { is_painted: picture.is_painted && map.art.is_some(), ..default() };
    }
    let Some(art) = &map.art else { return };
    if !look.is_shown || painter.is_busy() || camera.view.canvas.is_empty() {
        return;
    }
    let wanted = Order::for_view(camera.view, art);
    if picture.order.is_some_and(|order| order.serves(wanted)) {
        return;
    }
    let order = wanted.with_margin();
    picture.order = Some(order);
    painter.paint(order.area, order.pixel);
}

fn texture(raster: Raster, is_own_size: bool) -> Image {
    let [width, height] = raster.size;
    let mut image = Image::new(
        Extent3d { width, height, ..default() },
        TextureDimension::D2,
        raster.rgba,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    // Pixel art stays sharp when it is magnified.
    if is_own_size {
        image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
            mag_filter: ImageFilterMode::Nearest,
            ..ImageSamplerDescriptor::linear()
        });
    }
    image
}

pub fn show(
    map: Res<MapArt>,
    look: Res<ArtLook>,
    quad: Single<(&mut Picture, &MeshMaterial2d<ColorMaterial>, &mut Transform, &mut Visibility)>,
    mut painter: ResMut<Painter>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let (mut picture, material, mut transform, mut visibility) = quad.into_inner();
    if let Some(painted) = painter.finished.take() {
        picture.is_painted = painted.is_some();
        if let Some(Painting { area, raster, .. }) = painted
            && let Some(mut material) = materials.get_mut(material)
        {
            let own_pixel = map.art.as_ref().and_then(|art| art.own_pixel);
            let is_own_size = picture.order.is_some_and(|order| Some(order.pixel) == own_pixel);
            material.texture = Some(images.add(texture(raster, is_own_size)));
            transform.translation = area.centre().as_vec2().extend(depth::ART);
            transform.scale = area.size().as_vec2().extend(1.0);
        }
    }
    if (look.is_changed() || map.is_changed())
        && let Some(mut material) = materials.get_mut(material)
    {
        let is_drawing = map.art.as_ref().is_some_and(|art| art.own_pixel.is_none());
        let strength = (1.0 - look.fade) * if is_drawing { PAPER_STRENGTH } else { 1.0 };
        // Blending is in linear light, where half the alpha looks far more than half as bright.
        material.color.set_alpha(Srgba::gamma_function(strength));
    }
    visibility.set_if_neq(shown_if(look.is_shown && picture.is_painted));
}
