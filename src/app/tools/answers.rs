//! Whether the goal can be reached and the level left, in plain words.

use collision::Bounds;
use level::{GoalRoute, RouteCheck, Tuning};
use serde::{Deserialize, Serialize};

use crate::app::numbers::{gap_and_need, size_of, tidy};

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

pub fn reach_answers(reach: &RouteCheck, tuning: &Tuning) -> Vec<Answer> {
    if !reach.has_room {
        return vec![Answer::fault(
            "The body has no room at the start, so it can go nowhere.",
            None,
        )];
    }
    let mut answers = Vec::new();
    answers.extend(reach.goal.as_ref().map(|goal| goal_answer(goal, tuning)));
    answers.push(match reach.leak.as_ref().map(|leak| leak.opening) {
        Some(Some(hole)) => {
            let text = format!(
                "The player can leave the level, through a hole {} wide.",
                tidy(hole.length())
            );
            Answer::fault(text, Some(hole.bounds()))
        }
        Some(None) => {
            Answer::fault("The player can leave the level: no walls are round the start.", None)
        }
        None => Answer {
            text: "The player cannot leave the level.".to_owned(),
            is_fault: false,
            place: None,
        },
    });
    answers
}

fn goal_answer(GoalRoute { goal, way, reach, .. }: &GoalRoute, tuning: &Tuning) -> Answer {
    let largest = size_of(tuning.shape.with_inner_radius(0.5 * reach.widest));
    let at_goal = Some(Bounds::around(goal.centre, goal.radius));
    match (way, reach.bottleneck) {
        (Some(way), _) => {
            let mut text = format!("The goal can be reached: {} units", tidy(way.length()));
            if tuning.speed > 0.0 {
                text += &format!(", {:.1} s", way.length() / tuning.speed);
            }
            if reach.widest.is_finite() {
                text += &format!(".\nThe largest body that gets there is {largest}");
            }
            Answer { text: text + ".", is_fault: false, place: Bounds::of_points(way.points()) }
        }
        (None, Some(gap)) => {
            let [width, needed] = gap_and_need(gap, tuning.shape);
            let text = format!(
                "The goal is cut off: a gap on the way is {width}, and the body needs {needed}."
            );
            Answer::fault(text, Some(gap.bounds()))
        }
        (None, None) if reach.widest == 0.0 => {
            Answer::fault("The goal is cut off: no gap leads to it.", at_goal)
        }
        (None, None) => Answer::fault(
            format!(
                "The goal is cut off: only a body {largest} gets there, and this one is {}.",
                size_of(tuning.shape)
            ),
            at_goal,
        ),
    }
}
