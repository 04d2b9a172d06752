//! The sentence for a tick, in which a body may have met more than plain walls.

use collision::{DVec2, Layers, Outcome, Shape, Walls, nearest_wall, solid_at};

use super::names::{Names, PLAIN_WALL, capitalised};
use super::slide::{Reason, explain, of_the_speed};
use crate::inspector::numbers::tidy;
use crate::sim::{SlideReport, WallBlocked, WallQuery, WallRef};

pub struct Tick<'a> {
    pub report: &'a SlideReport,
    pub shape: Shape,
    pub ignores: Layers,
    /// The moving walls that are waiting for the body.
    pub blocked: Option<&'a WallBlocked>,
    pub walls: &'a WallQuery<'a, 'a>,
    pub names: &'a Names<'a, 'a>,
}

impl Tick<'_> {
    pub fn name(&self, met: WallRef) -> String {
        self.names.of_wall(met.entity, self.walls.wall_kind(met))
    }

    pub fn reason(&self) -> Reason {
        if let Some(error) = self.report.error {
            return format!("Stopped: {error}.").into();
        }
        self.by_moving_walls()
            .or_else(|| self.among_bodies())
            .map_or_else(|| self.among_walls(), Reason::from)
    }

    fn by_moving_walls(&self) -> Option<String> {
        let Self { report, shape, .. } = *self;
        let push = report.pushes.first();
        if let Some(blocked) = self.blocked {
            let width = 2.0 * push.map_or(shape.inner_radius(), |push| shape.extent(push.normal));
            let [needs, has] = [width, (width - blocked.shortfall).max(0.0)].map(tidy);
            let door = capitalised(&self.names.of(blocked.wall));
            return Some(format!(
                "{door} is waiting: the body needs {needs} and would have {has}."
            ));
        }
        let distance = tidy(report.carried.length());
        match push {
            Some(push) => Some(format!("Pushed {distance} by {}.", self.name(push.wall))),
            None if report.carried == DVec2::ZERO => None,
            None => Some(format!("Pushed {distance} by a body that a moving wall is pushing.")),
        }
    }

    fn among_bodies(&self) -> Option<String> {
        let met = self.report.contacts().iter().map(|contact| contact.wall.entity);
        let bodies = met.filter_map(|body| Some((self.names.is_pushable(body)?, body)));
        let (is_pushable, body) = bodies.max_by_key(|&(is_pushable, _)| is_pushable)?;
        let (name, kept) = (self.names.of(body), of_the_speed(self.report.share_achieved()));
        Some(match (is_pushable, self.report.outcome == Outcome::Held) {
            (true, true) if self.report.speed_kept() < 0.5 => {
                format!("Held by {name} that has no room to move.")
            }
            (true, _) => format!("Pushing {name} and keeping {kept}."),
            (false, true) => format!("Held by {name} that cannot be pushed."),
            (false, false) => format!("Sliding round {name} and keeping {kept}."),
        })
    }

    fn among_walls(&self) -> Reason {
        let blocking = self.walls.ignoring_layers(self.ignores);
        let mut reason = explain(&blocking, self.report, self.shape, self.report.share_achieved());
        let mut holding = self.report.holding().iter().map(|contact| contact.wall);
        if let Some(why) = holding.find_map(|wall| self.why_it_blocks(wall)) {
            reason.sentence = format!("{} {why}", reason.sentence);
        } else if self.report.outcome == Outcome::Free
            && let Some(passing) = self.passing()
        {
            reason = passing.into();
        }
        reason
    }

    /// `None` for a plain wall with no name.
    fn why_it_blocks(&self, wall: WallRef) -> Option<String> {
        let (name, kind) = (self.name(wall), self.walls.wall_kind(wall));
        if kind.is_one_way {
            Some(format!("{} blocks from this side only.", capitalised(&name)))
        } else if kind.layer != 0 {
            Some(format!(
                "That is {name}, and the body does not pass through layer {}.",
                kind.layer
            ))
        } else {
            (name != PLAIN_WALL).then(|| format!("That is {name}."))
        }
    }

    fn passing(&self) -> Option<String> {
        let centre = self.report.position;
        let crossed = nearest_wall(self.walls, centre, 0.99 * self.shape.inner_radius()).ok()?;
        let wall = crossed.map(|hit| hit.wall).or_else(|| solid_at(self.walls, centre))?;
        let (name, kind) = (self.name(wall), self.walls.wall_kind(wall));
        if self.ignores.contains(kind.layer) {
            return Some(format!("Passing through {name}: the body ignores layer {}.", kind.layer));
        }
        kind.is_one_way.then(|| format!("Passing through {name}, the way that it allows."))
    }
}
