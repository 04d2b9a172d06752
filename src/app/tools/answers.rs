//! Whether the goal can be reached and the level left, in plain words.

use collision::Bounds;
use level::{GoalRoute, Level, RouteCheck, Tuning, ZoneRule};
use route::{Leak, MAX_LEAKS};
use serde::{Deserialize, Serialize};

use wallslide::inspector::numbers::{gap_and_need, size_of, tidy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub is_fault: bool,
    /// What to look at, if it is not the start.
    pub place: Option<Bounds>,
}

impl Answer {
    pub fn fault(text: impl Into<String>, place: Option<Bounds>) -> Self {
        Self { text: text.into(), is_fault: true, place }
    }
}

pub fn reach_answers(reach: &RouteCheck, level: &Level) -> Vec<Answer> {
    if !reach.has_room {
        return vec![Answer::fault(
            "The body has no room at the start, so it can go nowhere.",
            None,
        )];
    }
    let mut answers = Vec::new();
    answers.extend(reach.goal.as_ref().map(|goal| goal_answer(goal, &level.tuning)));
    if let Some(answer) = answers.first_mut() {
        if !answer.is_fault && level.groups.iter().any(|group| group.track.is_some()) {
            answer.text += " Doors count as open.";
        }
        if answer.is_fault && level.zones.iter().any(|zone| zone.rule == ZoneRule::Hazard) {
            answer.text += " Hazards count as walls.";
        }
    }
    answers.push(leak_answer(&reach.leaks));
    answers
}

fn leak_answer(leaks: &[Leak]) -> Answer {
    let holes: Vec<_> = leaks.iter().filter_map(|leak| leak.opening).collect();
    let place = holes.iter().map(|hole| hole.bounds()).reduce(Bounds::union);
    let how = match (leaks, &holes[..]) {
        ([], _) => {
            let text = "The player cannot leave the level.".to_owned();
            return Answer { text, is_fault: false, place };
        }
        (_, []) => ": no walls are round the start".to_owned(),
        (_, [hole]) => format!(", through a hole {} wide", tidy(hole.length())),
        (_, _) if holes.len() == MAX_LEAKS => format!(", through {MAX_LEAKS} holes or more"),
        (_, _) => format!(", through {} holes", holes.len()),
    };
    Answer::fault(format!("The player can leave the level{how}."), place)
}

fn goal_answer(GoalRoute { goal, way, reach, ledge, .. }: &GoalRoute, tuning: &Tuning) -> Answer {
    let largest = size_of(tuning.shape.with_inner_radius(0.5 * reach.widest));
    let at_goal = Some(Bounds::around(goal.centre, goal.radius));
    match (way, reach.bottleneck, ledge) {
        (Some(way), ..) => {
            let mut text = format!("The goal can be reached: {} units", tidy(way.length()));
            if tuning.speed > 0.0 {
                text += &format!(", {:.1} s", way.length() / tuning.speed);
            }
            if reach.widest.is_finite() {
                text += &format!(".\nThe largest body that gets there is {largest}");
            }
            Answer { text: text + ".", is_fault: false, place: Bounds::of_points(way.points()) }
        }
        (None, Some(gap), _) => {
            let [width, needed] = gap_and_need(gap, tuning.shape);
            let mut text = format!(
                "The goal is cut off: a gap on the way is {width}, and the body needs {needed}."
            );
            if let Some(ledge) = ledge {
                text += &format!(" A ledge, wall {}, bars another way.", ledge.wall);
            }
            Answer::fault(text, Some(gap.bounds()))
        }
        (None, None, Some(ledge)) => Answer::fault(
            format!(
                "The goal is cut off by a ledge: wall {} can be crossed only from its other side.",
                ledge.wall
            ),
            Some(ledge.line.bounds()),
        ),
        (None, None, None) if reach.widest == 0.0 => {
            Answer::fault("The goal is cut off: no gap leads to it.", at_goal)
        }
        (None, None, None) => Answer::fault(
            format!(
                "The goal is cut off: only a body {largest} gets there, and this one is {}.",
                size_of(tuning.shape)
            ),
            at_goal,
        ),
    }
}
