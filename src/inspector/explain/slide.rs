//! One sentence on why a move among plain walls went as it did.

use collision::{Bounds, Contact, DVec2, Outcome, Shape, Slide, Walls};

use super::gap::{self, Gap};
use crate::inspector::numbers::{size_of, tidy, tidy_apart, tidy_down};

/// A change to a body's shape that lets it go on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remedy {
    /// What a button for it says.
    pub label: String,
    /// The shape to give the body.
    pub shape: Shape,
}

pub struct Reason {
    pub sentence: String,
    pub remedy: Option<Remedy>,
}

impl<T: Into<String>> From<T> for Reason {
    fn from(sentence: T) -> Self {
        Self { sentence: sentence.into(), remedy: None }
    }
}

/// `share` is how much of its speed the body kept.
pub fn explain<W: Walls>(walls: &W, slide: &Slide<W::Id>, shape: Shape, share: f64) -> Reason {
    let mut reason = how_it_went(walls, slide, shape, share);
    let pushed = slide.pushed_out.length();
    if pushed > 1e-3 * shape.inner_radius() {
        reason.sentence.insert_str(0, &format!("Pushed {} out of an overlap. ", tidy(pushed)));
    }
    reason
}

pub fn of_the_speed(share: f64) -> String {
    format!("{:.0}% of the speed", 100.0 * share)
}

fn how_it_went<W: Walls>(walls: &W, slide: &Slide<W::Id>, shape: Shape, share: f64) -> Reason {
    let kept = of_the_speed(share);
    match (slide.outcome, slide.holding()) {
        (Outcome::Wedged, _) => {
            format!("No room here: the body is {}, and sinks no further.", size_of(shape)).into()
        }
        (Outcome::Buried, _) => "In solid ground, with no place that the body fits.".into(),
        (Outcome::OutOfSteps, _) => {
            "The solver gave up here. Please report it, with a recording.".into()
        }
        (Outcome::Free, _) if slide.wanted == DVec2::ZERO => "Standing still.".into(),
        (Outcome::Free, _) if share < 0.995 => format!("Speeding up, and now at {kept}.").into(),
        (Outcome::Free, _) => "Moving freely.".into(),
        (Outcome::Held, both @ [first, second]) => {
            let degrees = 180.0 - first.normal.angle_to(second.normal).abs().to_degrees();
            let corner = || format!("Held in a corner of {} degrees.", tidy(degrees)).into();
            gap::beyond(walls, slide.position, shape, both)
                .map_or_else(corner, |gap| too_narrow("Held: the gap", gap, shape))
        }
        (Outcome::Held, [only]) if is_bare_end(walls, only, shape) => {
            held_by_end(walls, only, slide.position, shape)
        }
        (Outcome::Held, _) => HEAD_ON.into(),
        (Outcome::Slid, [only]) if is_bare_end(walls, only, shape) => {
            let verb = if is_on_flat_side(only, shape) { "Sliding past" } else { "Rolling round" };
            format!("{verb} the end of a wall and keeping {kept}.").into()
        }
        (Outcome::Slid, [_]) => format!("Sliding along a wall and keeping {kept}.").into(),
        (Outcome::Slid, _) => format!("Slid clear of a wall, keeping {kept}.").into(),
        (other, _) => format!("The move ended as \"{}\".", other.name()).into(),
    }
}

const HEAD_ON: &str = "Held head-on by a wall: no part of the move runs along it.";

/// The sentence begins with these words for the gap.
pub fn too_narrow(the_gap: &str, gap: Gap, shape: Shape) -> Reason {
    let [width, needed] = tidy_apart(gap.width, gap.needed);
    let radius = tidy_down(gap.share() * shape.inner_radius());
    let remedy = Remedy {
        label: format!("Set the radius to {radius}"),
        shape: shape.with_inner_radius(radius),
    };
    let sentence = format!(
        "{the_gap} is {width} and the body needs {needed}. A radius of {radius} or less passes."
    );
    Reason { sentence, remedy: remedy.shape.checked().is_ok().then_some(remedy) }
}

/// To how many sides of a contact a wall runs on, square to its normal.
fn flat_sides<W: Walls>(walls: &W, contact: &Contact<W::Id>, shape: Shape) -> usize {
    let step = 1e-3 * shape.inner_radius();
    let is_walled = |&side: &f64| {
        let point = contact.point + contact.normal.perp() * side * step;
        let mut is_walled = false;
        walls.near(Bounds::around(point, step), |_, wall| {
            is_walled |= wall.distance_to(point) < 1e-2 * step
        });
        is_walled
    };
    [-1.0, 1.0].iter().filter(|side| is_walled(side)).count()
}

/// A seam between two walls in line is no end.
fn is_bare_end<W: Walls>(walls: &W, contact: &Contact<W::Id>, shape: Shape) -> bool {
    flat_sides(walls, contact, shape) < 2
}

fn is_on_flat_side<Id>(contact: &Contact<Id>, shape: Shape) -> bool {
    (contact.normal.cmpeq(DVec2::ZERO) & shape.core().cmpgt(DVec2::ZERO)).any()
}

fn held_by_end<W: Walls>(walls: &W, end: &Contact<W::Id>, centre: DVec2, shape: Shape) -> Reason {
    let is_square_on = flat_sides(walls, end, shape) > 0;
    if !is_square_on && !is_on_flat_side(end, shape) {
        return "Balanced head-on against the end of a wall.".into();
    }
    if let Some(gap) = gap::beside(walls, centre, shape, end) {
        return too_narrow("Held: the gap", gap, shape);
    }
    let along = end.normal.perp();
    let clipped = shape.extent(along) - along.dot(end.point - centre).abs();
    if !is_on_flat_side(end, shape) || (is_square_on && clipped >= shape.inner_radius()) {
        return HEAD_ON.into();
    }
    let [by, corner] = tidy_apart(clipped, shape.corner_radius());
    let sentence = format!(
        "Held: it clips the end of a wall by {by}, and its corners go round only {corner}."
    );
    // A corner that only just reaches would go round at a crawl.
    let rounder = tidy_down((1.5 * clipped).min(shape.inner_radius()));
    let remedy = Remedy {
        label: format!("Round the corners to {rounder}"),
        shape: Shape::rounded(shape.size(), rounder),
    };
    Reason { sentence, remedy: (rounder > clipped).then_some(remedy) }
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
            (vec![floor], [0.0, -3.0], HEAD_ON),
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
                "Held: the gap is 28 and the body needs 30. A radius of 14 or less passes.",
            ),
            (
                vec![floor, wall(30.0, 13.0, 30.0, 90.0)],
                [90.0, -1.0],
                "Held: the gap is 28 and the body needs 30. A radius of 14 or less passes.",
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
            assert_eq!(explain(&walls, &moved, 15.0.into(), moved.speed_kept()).sentence, sentence);
        }
    }

    #[test]
    fn a_box_is_told_what_it_needs_in_the_direction_that_matters() {
        let jambs = |half: f64| {
            [1.0, -1.0].map(|side| Segment::new([30.0, side * half], [60.0, side * half]))
        };
        let shape = Shape::rounded([14.0, 10.0], 2.0);
        for (walls, y, sentence) in [
            (
                jambs(4.0),
                0.0,
                "Held: the gap is 8 and the body needs 10. A radius of 4 or less passes.",
            ),
            (
                jambs(8.0),
                6.0,
                "Held: it clips the end of a wall by 3, and its corners go round only 2.",
            ),
        ] {
            let moved = slide(&walls, DVec2::new(0.0, y), shape, DVec2::X * 90.0).unwrap();
            assert_eq!(explain(&walls, &moved, shape, 0.0).sentence, sentence);
        }
    }

    /// Each lets a body 30 high go along the x axis, and no higher one.
    fn narrows() -> [Vec<Segment>; 5] {
        let mirrored = |corners: &[[f64; 2]]| -> Vec<Segment> {
            let side = |sign: f64| {
                corners.windows(2).map(move |pair| {
                    Segment::new([pair[0][0], sign * pair[0][1]], [pair[1][0], sign * pair[1][1]])
                })
            };
            side(1.0).chain(side(-1.0)).collect()
        };
        let bulge: Vec<_> = (0..=24)
            .map(|step| f64::from(step) / 24.0 * std::f64::consts::PI)
            .map(|angle| [150.0 * (1.0 - angle.cos()), 165.0 - 150.0 * angle.sin()])
            .collect();
        [
            mirrored(&[[0.0, 200.0], [0.0, 15.0]]),
            mirrored(&[[0.0, 200.0], [0.0, 15.0], [20.0, 15.0], [20.0, 200.0]]),
            mirrored(&[[0.0, 96.0], [96.0, 15.0], [200.0, 15.0]]),
            mirrored(&[[0.0, 120.0], [60.0, 50.0], [140.0, 25.0], [260.0, 15.0], [300.0, 90.0]]),
            mirrored(&bulge),
        ]
    }

    fn pushed_right(walls: &[Segment], shape: Shape, y: f64) -> Slide<usize> {
        let far = slide(walls, DVec2::new(-150.0, y), shape, DVec2::X * 1e6).unwrap();
        slide(walls, far.position, shape, DVec2::X * 3.0).unwrap()
    }

    #[test]
    fn any_body_that_is_too_large_is_told_the_narrowest_gap_and_its_remedy_passes() {
        for (index, walls) in narrows().iter().enumerate() {
            for radius in [15.001, 15.5, 17.0, 20.5, 31.0, 48.0] {
                let side = 2.0 * radius;
                let shapes = [
                    Shape::circle(radius),
                    Shape::rectangle([side, side]),
                    Shape::rounded([1.5 * side, side], 0.4 * radius),
                    Shape::capsule([1.4 * side, side]),
                ];
                for (shape, y) in
                    shapes.into_iter().flat_map(|shape| [0.0, -4.0, 9.0, 15.0].map(|y| (shape, y)))
                {
                    let held = pushed_right(walls, shape, y);
                    let Reason { sentence, remedy } = explain(walls, &held, shape, 0.0);
                    let needed = tidy_apart(30.0, side)[1].clone();
                    let expected = format!(
                        "Held: the gap is 30 and the body needs {needed}. A radius of 15 or less passes."
                    );
                    assert_eq!(sentence, expected, "walls {index}, {shape:?} from {y}");
                    assert!(pushed_right(walls, remedy.unwrap().shape, 0.0).position.x > 400.0);
                }
            }
        }
    }

    #[test]
    fn a_funnel_that_is_closed_is_a_corner_and_a_seam_is_a_wall() {
        for mut walls in narrows().into_iter().skip(2) {
            let throat =
                walls.iter().map(|wall| wall.b).find(|end| (end.y - 15.0).abs() < 1e-9).unwrap();
            walls.push(Segment::new(throat, throat.with_y(-15.0)));
            let held = pushed_right(&walls, 31.0.into(), 3.0);
            assert!(
                explain(&walls, &held, 31.0.into(), 0.0).sentence.starts_with("Held in a corner")
            );
        }
        let row: Vec<_> = (-9..9)
            .map(|step| {
                Segment::new([0.0, 8.0 * f64::from(step)], [0.0, 8.0 * f64::from(step + 1)])
            })
            .collect();
        for shape in [Shape::circle(15.0), Shape::rectangle([20.0, 30.0])] {
            assert_eq!(
                explain(&row, &pushed_right(&row, shape, 0.0), shape, 0.0).sentence,
                HEAD_ON
            );
        }
    }
}
