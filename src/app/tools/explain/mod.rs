//! One sentence on why a move went as it did, from the slide's own report.

mod explained;
mod tick;

use bevy::prelude::{App, Update};
use collision::{Contact, DVec2, Feature, Outcome, Slide};

pub use self::explained::Explained;
pub use self::tick::thing_name;
use crate::app::numbers::tidy;

pub fn plugin(app: &mut App) {
    app.init_resource::<Explained>().add_systems(Update, explained::update);
}

/// For a move among plain walls.
fn explain<Id: Copy + PartialEq>(slide: &Slide<Id>, radius: f64) -> String {
    let sentence = how_it_went(slide, radius);
    let pushed = slide.pushed_out.length();
    if pushed > 1e-3 * radius {
        format!("Pushed {} out of an overlap. {sentence}", tidy(pushed))
    } else {
        sentence
    }
}

fn how_it_went<Id: Copy + PartialEq>(slide: &Slide<Id>, radius: f64) -> String {
    let kept = format!("{:.0}% of the speed", 100.0 * slide.speed_kept());
    match (slide.outcome, slide.holding()) {
        (Outcome::Wedged, _) => {
            format!("No room here: the body needs {} and sinks no further.", tidy(2.0 * radius))
        }
        (Outcome::Buried, _) => "In solid ground, with no place that the body fits.".to_owned(),
        (Outcome::OutOfSteps, _) => {
            "The solver gave up here. Please report it, with a recording.".to_owned()
        }
        (Outcome::Free, _) if slide.wanted == DVec2::ZERO => "Standing still.".to_owned(),
        (Outcome::Free, _) => "Moving freely.".to_owned(),
        (Outcome::Held, [first, second]) => held_between(first, second, radius),
        (Outcome::Held, [only]) if only.feature == Feature::End => {
            "Balanced head-on against the end of a wall.".to_owned()
        }
        (Outcome::Held, _) => "Held head-on: no part of the move runs along the wall.".to_owned(),
        (Outcome::Slid, [only]) if only.feature == Feature::End => {
            format!("Rolling round the end of a wall and keeping {kept}.")
        }
        (Outcome::Slid, [_]) => format!("Sliding along a wall and keeping {kept}."),
        (Outcome::Slid, _) => format!("Slid clear of a wall, keeping {kept}."),
        (other, _) => format!("The move ended as \"{}\".", other.name()),
    }
}

fn held_between<Id>(first: &Contact<Id>, second: &Contact<Id>, radius: f64) -> String {
    let between = second.point - first.point;
    let gap = match (first.feature, second.feature) {
        (Feature::Face, Feature::Face) => None,
        (Feature::Face, Feature::End) => Some(between.dot(first.normal).abs()),
        (Feature::End, Feature::Face) => Some(between.dot(second.normal).abs()),
        (Feature::End, Feature::End) => Some(between.length()),
    };
    // Less than this is a ledge or a crack in a corner, which nobody would take for a way through.
    if let Some(gap) = gap
        && gap > 0.25 * radius
    {
        return format!(
            "Held: the gap is {} and the body needs {}.",
            tidy(gap),
            tidy(2.0 * radius)
        );
    }
    let between_normals = first.normal.angle_to(second.normal).abs().to_degrees();
    format!("Held in a corner of {} degrees.", tidy(180.0 - between_normals))
}

#[cfg(test)]
mod tests {
    use collision::{Segment, slide};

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
                "No room here: the body needs 30 and sinks no further.",
            ),
        ];
        for (walls, by, sentence) in cases {
            let moved = slide(&walls, DVec2::ZERO, 15.0, by.into()).unwrap();
            assert_eq!(explain(&moved, 15.0), sentence);
        }
    }
}
