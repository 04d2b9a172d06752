//! The tools' icons. Each is drawn as the thing that it makes is, in a square from -1 to 1.

use bevy::color::{Alpha, Color};
use collision::{DVec2, Segment, Shape};
use wallslide::gizmos::shapes::{arrow, circle, outline_points, polyline};
use wallslide::inspector::paint::Pen;

use crate::app::editor::shapes::rectangle;
use crate::app::editor::{Material, Tool};
use crate::app::view::palette;

fn lines(pen: &Pen, corners: &[[f64; 2]], width: f32, tint: Color) {
    let corners: Vec<_> = corners.iter().copied().map(DVec2::from).collect();
    pen.lines(polyline(&corners), width, tint);
}

fn square(pen: &Pen, half: f64, tint: Color) {
    pen.lines(rectangle(DVec2::splat(-half), DVec2::splat(half)), 1.5, tint);
}

fn fill(pen: &Pen, shape: Shape, tint: Color) {
    pen.convex_polygon(outline_points(shape, pen.view.pixel), tint);
}

pub fn of_material(pen: &Pen, material: Material) {
    match material {
        Material::Wall => lines(pen, &[[-1.0, -0.8], [-0.2, 0.7], [1.0, 0.7]], 2.5, palette::WALL),
        Material::Solid => {
            fill(pen, Shape::rectangle([1.8, 1.8]), palette::SOLID);
            square(pen, 0.9, palette::WALL);
        }
        Material::Water => {
            for y in [-0.6, 0.0, 0.6] {
                let wave = [-1.0, -0.5, 0.0, 0.5, 1.0]
                    .map(|x: f64| [x, y + 0.3 * (2.0 * x).rem_euclid(2.0) - 0.15]);
                lines(pen, &wave, 1.8, palette::WATER);
            }
        }
        Material::Ledge => {
            lines(pen, &[[-1.0, 0.3], [1.0, 0.3]], 2.5, palette::LEDGE);
            pen.lines(arrow(DVec2::Y, DVec2::NEG_Y, 0.6 * pen.view.pixel), 1.5, palette::LEDGE);
        }
    }
}

pub fn of_tool(pen: &Pen, tool: Tool) {
    let pixel = pen.view.pixel;
    match tool {
        Tool::Door => {
            lines(pen, &[[-1.2, -0.8], [-0.6, -0.8]], 2.5, palette::WALL);
            lines(pen, &[[0.8, -0.8], [1.2, -0.8]], 2.5, palette::WALL);
            lines(pen, &[[-0.6, -0.8], [0.3, 0.7]], 3.0, palette::DOOR);
        }
        Tool::Plate => {
            square(pen, 0.9, palette::DOOR);
            fill(pen, Shape::rectangle([0.9, 0.9]), palette::DOOR);
        }
        Tool::Crate => {
            fill(pen, Shape::rectangle([1.8, 1.8]), palette::CRATE);
            square(pen, 0.65, palette::DOOR);
            pen.lines(
                [1.0, -1.0].map(|x| Segment::new([-0.65 * x, -0.65], [0.65 * x, 0.65])),
                1.2,
                palette::DOOR,
            );
        }
        Tool::Enemy => fill(pen, Shape::circle(0.9), palette::DANGER),
        Tool::Hazard => {
            square(pen, 0.9, palette::DANGER);
            let stripes = [[-0.9, 0.0, 0.0, 0.9], [-0.9, -0.9, 0.9, 0.9], [0.0, -0.9, 0.9, 0.0]];
            pen.lines(
                stripes.map(|[ax, ay, bx, by]| Segment::new([ax, ay], [bx, by])),
                1.5,
                palette::DANGER,
            );
        }
        Tool::Goal => {
            fill(pen, Shape::circle(0.9), palette::GOAL.with_alpha(0.2));
            pen.lines(circle(DVec2::ZERO, 0.9, pixel), 1.5, palette::GOAL);
        }
        Tool::Ruler => {
            lines(pen, &[[-1.0, 0.5], [-1.0, -0.4], [1.0, -0.4], [1.0, 0.5]], 1.5, palette::WALL);
            pen.lines(
                [-0.5, 0.0, 0.5].map(|x| Segment::new([x, -0.4], [x, 0.1])),
                1.2,
                palette::WALL,
            );
        }
        _ => lines(
            pen,
            &[
                [-0.5, -0.7],
                [-0.5, 1.0],
                [0.8, -0.2],
                [0.1, -0.2],
                [0.45, -1.0],
                [0.1, -0.2],
                [-0.5, -0.7],
            ],
            1.5,
            palette::SELECTED,
        ),
    }
}
