//! One sentence on why a move went as it did, from the slide's own report.

mod explained;
mod tick;

use bevy::prelude::{App, Update};
use collision::{Contact, DVec2, Feature, Outcome, Segment, Shape, Slide};

pub use self::explained::Explained;
pub use self::tick::thing_name;
use crate::app::numbers::{gap_and_need, size_of, tidy, tidy_apart};

pub fn plugin(app: &mut App) {
    app.init_resource::<Explained>().add_systems(Update, explained::update);
}

/// For a move among plain walls.
fn explain<Id: Copy + PartialEq>(slide: &Slide<Id>, shape: Shape) -> String {
    let sentence = how_it_went(slide, shape);
    let pushed = slide.pushed_out.length();
    if pushed > 1e-3 * shape.inner_radius() {
        format!("Pushed {} out of an overlap. {sentence}", tidy(pushed))
    } else {
        sentence
    }
}

fn how_it_went<Id: Copy + PartialEq>(slide: &Slide<Id>, shape: Shape) -> String {
    let kept = format!("{:.0}% of the speed", 100.0 * slide.speed_kept());
    match (slide.outcome, slide.holding()) {
        (Outcome::Wedged, _) => {
            format!("No room here: the body is {}, and sinks no further.", size_of(shape))
        }
        (Outcome::Buried, _) => "In solid ground, with no place that the body fits.".to_owned(),
        (Outcome::OutOfSteps, _) => {
            "The solver gave up here. Please report it, with a recording.".to_owned()
        }
        (Outcome::Free, _) if slide.wanted == DVec2::ZERO => "Standing still.".to_owned(),
        (Outcome::Free, _) => "Moving freely.".to_owned(),
        (Outcome::Held, [first, second]) => held_between(first, second, shape),
        (Outcome::Held, [only]) if only.feature == Feature::End => {
            held_by_end(only, slide.position, shape)
        }
        (Outcome::Held, _) => "Held head-on: no part of the move runs along the wall.".to_owned(),
        (Outcome::Slid, [only]) if only.feature == Feature::End => {
            let verb = if is_on_flat_side(only, shape) { "Sliding past" } else { "Rolling round" };
            format!("{verb} the end of a wall and keeping {kept}.")
        }
        (Outcome::Slid, [_]) => format!("Sliding along a wall and keeping {kept}."),
        (Outcome::Slid, _) => format!("Slid clear of a wall, keeping {kept}."),
        (other, _) => format!("The move ended as \"{}\".", other.name()),
    }
}

fn is_on_flat_side<Id>(contact: &Contact<Id>, shape: Shape) -> bool {
    (contact.normal.cmpeq(DVec2::ZERO) & shape.core().cmpgt(DVec2::ZERO)).any()
}

fn held_by_end<Id>(end: &Contact<Id>, centre: DVec2, shape: Shape) -> String {
    if !is_on_flat_side(end, shape) {
        return "Balanced head-on against the end of a wall.".to_owned();
    }
    let along = end.normal.perp();
    let clipped = shape.extent(along) - along.dot(end.point - centre).abs();
    let [clipped, corner] = tidy_apart(clipped, shape.corner_radius());
    format!(
        "Held: it clips the end of a wall by {clipped}, and its corners go round only {corner}."
    )
}

fn held_between<Id>(first: &Contact<Id>, second: &Contact<Id>, shape: Shape) -> String {
    let between = second.point - first.point;
    let across_face = |normal: DVec2| {
        (
            between.dot(normal).abs(),
            tidy_apart(between.dot(normal).abs(), 2.0 * shape.extent(normal)),
        )
    };
    let gap = match (first.feature, second.feature) {
        (Feature::Face, Feature::Face) => None,
        (Feature::Face, Feature::End) => Some(across_face(first.normal)),
        (Feature::End, Feature::Face) => Some(across_face(second.normal)),
        (Feature::End, Feature::End) => {
            Some((between.length(), gap_and_need(Segment::new(first.point, second.point), shape)))
        }
    };
    // Less than this is a ledge or a crack in a corner, which nobody would take for a way through.
    if let Some((width, [gap, needed])) = gap
        && width > 0.25 * shape.inner_radius()
    {
        return format!("Held: the gap is {gap} and the body needs {needed}.");
    }
    let between_normals = first.normal.angle_to(second.normal).abs().to_degrees();
    format!("Held in a corner of {} degrees.", tidy(180.0 - between_normals))
}

#[cfg(test)]
mod tests {
    use collision::slide;

    use super::*;

    #[test]
    fn each_kind_of_move_has_its_sentence() {
        let wall = |ax, ay, bx, by| Segment::new([ax, ay], [bx, by]);
        let floor = wall(-200.0, -15.0, 200.0, -15.0);
        let slope = 15f64.to_radians().tan();
        let cases = [
            (vec![floor], [0.0, 0.0], "Standing still."),
            (vec![floor], [3.0, 3.0], "Moving freely."),
            (vec![floor], [3.0, -3.0], "Sliding along a wall and keeping 71% of the speed."),
            (vec![floor], [0.0, -3.0], "Held head-on: no part of the move runs along the wall."),
            (vec![floor], [900.0, -900.0], "Slid clear of a wall, keeping 93% of the speed."),
            (
                vec![wall(12.0, -9.0, 12.0, -90.0)],
                [0.01, 0.0],
                "Rolling round the end of a wall and keeping 60% of the speed.",
            ),
            (
                vec![wall(15.0, 0.0, 90.0, 0.0)],
                [3.0, 0.0],
                "Balanced head-on against the end of a wall.",
            ),
            (
                vec![wall(0.0, 100.0 * slope, 100.0, 0.0), wall(0.0, -100.0 * slope, 100.0, 0.0)],
                [90.0, 1.0],
                "Held in a corner of 30 degrees.",
            ),
            (
                vec![wall(30.0, 14.0, 30.0, 90.0), wall(30.0, -14.0, 30.0, -90.0)],
                [90.0, 1.0],
                "Held: the gap is 28 and the body needs 30.",
            ),
            (
                vec![floor, wall(30.0, 13.0, 30.0, 90.0)],
                [90.0, -1.0],
                "Held: the gap is 28 and the body needs 30.",
            ),
            (
                vec![wall(-200.0, 6.0, 200.0, 6.0)],
                [0.0, 0.0],
                "Pushed 9 out of an overlap. Standing still.",
            ),
            (
                vec![floor, wall(-200.0, 6.0, 200.0, 6.0)],
                [0.0, 1.0],
                "No room here: the body is 30 wide, and sinks no further.",
            ),
        ];
        for (walls, by, sentence) in cases {
            let moved = slide(&walls, DVec2::ZERO, 15.0, by.into()).unwrap();
            assert_eq!(explain(&moved, 15.0.into()), sentence);
        }
    }

    #[test]
    fn a_box_is_told_what_it_needs_in_the_direction_that_matters() {
        let jambs = |half: f64| {
            [1.0, -1.0].map(|side| Segment::new([30.0, side * half], [60.0, side * half]))
        };
        let shape = Shape::rounded([14.0, 10.0], 2.0);
        for (walls, y, sentence) in [
            (jambs(4.0), 0.0, "Held: the gap is 8 and the body needs 10."),
            (
                jambs(8.0),
                6.0,
                "Held: it clips the end of a wall by 3, and its corners go round only 2.",
            ),
        ] {
            let moved = slide(&walls, DVec2::new(0.0, y), shape, DVec2::X * 90.0).unwrap();
            assert_eq!(explain(&moved, shape), sentence);
        }
    }
}
