//! Takes one group along its path by conservative advancement.
//!
//! No point of the group goes faster than a known speed, so a body's distance says how far the group
//! can go before it matters. A step that finds no room is halved, down to a least step.

use std::collections::BTreeMap;

use super::step::{Step, Stuck};
use super::{Blockage, Crush, GroupMove, WallPath};
use crate::index::BoxGrid;
use crate::motion::pose::Frame;
use crate::motion::{AsColliderId, Body, ColliderId, MovingWalls, Pose, WallGroup};
use crate::tolerance::{CURVED_PUSH_STEP, LEAST_PUSH_STEP, LONGEST_HOP, PUSH_STEP};
use crate::{Bounds, Contact, Feature, OutOfRange, Walls, nearest_wall};

/// The steps that one group may try in a tick, so that no speed makes a tick endless.
const MOST_STEPS: usize = 32_768;

/// A group's progress along its path.
pub struct Journey<'a> {
    group: usize,
    /// The pose last reached, or the first.
    from: Pose,
    /// The poses not yet reached.
    ahead: &'a [Pose],
    reached: usize,
    /// How far it is from `from` to the next pose.
    share: f64,
    steps_left: usize,
    blocked: Option<Blockage>,
    error: Option<OutOfRange>,
}

impl<'a> Journey<'a> {
    pub fn new(path: &'a WallPath, moving: &MovingWalls) -> Self {
        let error = path.poses.iter().find_map(|pose| pose.checked().err());
        Self {
            group: path.group,
            from: moving.get(path.group).map(WallGroup::pose).unwrap_or_default(),
            ahead: if error.is_some() { &[] } else { &path.poses },
            reached: 0,
            share: 0.0,
            steps_left: MOST_STEPS,
            blocked: None,
            error,
        }
    }

    pub fn result(&self) -> GroupMove {
        GroupMove {
            progress: self.reached as f64 + self.share,
            blocked: self.blocked,
            error: self.error,
        }
    }
}

/// The motion from one pose to the next.
#[derive(Clone, Copy)]
struct Leg {
    group: usize,
    from: Pose,
    to: Pose,
    reach: f64,
}

impl Leg {
    /// The furthest that any point of the group which could meet this body goes, over the whole leg.
    fn travel_near(&self, body: &Body) -> f64 {
        let shift = self.from.translation.distance(self.to.translation);
        let arm =
            body.position.distance(self.from.translation) + body.shape().outer_radius() + shift;
        shift + (self.to.angle - self.from.angle).abs() * arm.min(self.reach)
    }

    fn swept_bounds(&self, group: &WallGroup) -> Bounds {
        if self.from.angle != self.to.angle {
            return Bounds::spanning(self.from.translation, self.to.translation).grown(self.reach);
        }
        let at = |pose| Frame::from(pose).bounds_to_world(group.bounds);
        at(self.from).union(at(self.to))
    }
}

/// When a body next matters, as shares of a leg.
#[derive(Clone, Copy)]
struct Watch {
    /// The group cannot touch it before this.
    touch: f64,
    /// No step may go past this.
    limit: f64,
}

/// Everything that pushing reads and changes.
pub struct Stage<'a, W: ?Sized> {
    fixed: &'a W,
    moving: &'a mut MovingWalls,
    bodies: &'a mut [Body],
    /// Each body's box, with room for one hop.
    grid: BoxGrid,
    /// By body and group.
    contacts: BTreeMap<(usize, usize), Contact<ColliderId>>,
    crushes: Vec<Crush>,
}

fn room_for_a_hop(body: &Body) -> Option<Bounds> {
    body.check().ok()?;
    Some(body.shape().bounds(body.position).grown(LONGEST_HOP * body.radius()))
}

/// How far a group can surely go before it touches a body whose centre is `distance` from it.
fn spare_distance(group: &WallGroup, body: &Body, distance: f64) -> f64 {
    let shape = body.shape();
    let at_least = distance - shape.outer_radius();
    if shape.is_circle() || at_least > body.radius() {
        return at_least;
    }
    group.distance_to(shape, body.position, body.radius())
}

impl<'a, W: Walls<Id: AsColliderId> + ?Sized> Stage<'a, W> {
    pub fn new(fixed: &'a W, moving: &'a mut MovingWalls, bodies: &'a mut [Body]) -> Self {
        let mut grid = BoxGrid::default();
        grid.reset(bodies.iter().map(room_for_a_hop));
        Self { fixed, moving, bodies, grid, contacts: BTreeMap::new(), crushes: Vec::new() }
    }

    pub fn finish(self) -> (BTreeMap<(usize, usize), Contact<ColliderId>>, Vec<Crush>) {
        (self.contacts, self.crushes)
    }

    pub fn crushes(&self, group: usize) -> bool {
        self.moving.get(group).is_some_and(WallGroup::crushes)
    }

    /// Takes a group as far as it can go, and returns whether that is any further.
    pub fn advance(&mut self, journey: &mut Journey, may_crush: bool) -> bool {
        let before = (journey.reached, journey.share);
        let reach = self.moving.get(journey.group).map_or(0.0, |group| group.reach);
        while let [to, rest @ ..] = journey.ahead {
            let leg = Leg { group: journey.group, from: journey.from, to: *to, reach };
            if leg.from != leg.to {
                self.take_leg(leg, journey, may_crush);
                if journey.share < 1.0 {
                    break;
                }
            }
            journey.from = *to;
            journey.ahead = rest;
            journey.reached += 1;
            journey.share = 0.0;
        }
        before != (journey.reached, journey.share)
    }

    fn take_leg(&mut self, leg: Leg, journey: &mut Journey, may_crush: bool) {
        let Some(group) = self.moving.get(leg.group) else { return };
        let mut watched = BTreeMap::new();
        self.grid.near(leg.swept_bounds(group), |body| {
            watched.extend(self.watch(leg, journey.share, body).map(|watch| (body, watch)));
        });
        journey.blocked = None;
        let first_share = journey.share;
        let mut stride = 1.0f64;
        while journey.share < 1.0 && journey.steps_left > 0 {
            journey.steps_left -= 1;
            let share = journey.share;
            let limit = watched.values().map(|watch| watch.limit).fold(1.0, f64::min);
            let next = limit.min(share + stride);
            let touched = watched.iter().filter(|(_, watch)| watch.touch < next);
            let advances: Vec<_> = touched
                .map(|(&body, watch)| {
                    (body, leg.travel_near(&self.bodies[body]) * (next - watch.touch.max(share)))
                })
                .collect();
            let mut concerned: Vec<_> = advances.iter().map(|&(body, _)| body).collect();

            match self.try_step(leg, next, &advances) {
                Ok(moved) => {
                    journey.share = next;
                    stride *= 2.0;
                    concerned.extend(moved);
                }
                Err(Stuck { body, contact, smallest_radius }) => {
                    let travel = leg.travel_near(&self.bodies[body]);
                    let least = LEAST_PUSH_STEP * smallest_radius / travel;
                    if next - share > 1.5 * least {
                        // A group that was waiting most likely still is, so that is tested first.
                        stride = if share == first_share { least } else { 0.5 * (next - share) };
                        continue;
                    }
                    if !may_crush {
                        let shortfall = travel * (1.0 - share);
                        journey.blocked = Some(Blockage { body, contact, shortfall });
                        return;
                    }
                    self.bodies[body].crushed_by.push(leg.group);
                    self.crushes.push(Crush { group: leg.group, body });
                    concerned = vec![body];
                }
            }
            for body in concerned {
                match self.watch(leg, journey.share, body) {
                    Some(watch) => watched.insert(body, watch),
                    None => watched.remove(&body),
                };
            }
        }
    }

    /// `None` if the rest of the leg cannot touch the body.
    fn watch(&self, leg: Leg, share: f64, id: usize) -> Option<Watch> {
        let group = self.moving.get(leg.group)?;
        let body = &self.bodies[id];
        if body.ignores.contains(group.kind.layer) || body.crushed_by.contains(&leg.group) {
            return None;
        }
        let travel = leg.travel_near(body);
        let within = body.shape().outer_radius() + travel * (1.0 - share);
        let nearest =
            nearest_wall(&group.walls, group.frame.to_local(body.position), within).ok()??;
        let spare = spare_distance(group, body, nearest.distance).max(0.0);
        let is_curved = nearest.feature == Feature::End || leg.from.angle != leg.to.angle;
        let depth = if is_curved { CURVED_PUSH_STEP } else { PUSH_STEP } * body.radius();
        let limit = share + (spare + depth) / travel;
        Some(Watch { touch: share + spare / travel, limit })
    }

    /// Moves the group to a share of its leg, and returns the bodies that that moved. On failure, nothing
    /// has changed.
    fn try_step(
        &mut self,
        leg: Leg,
        share: f64,
        advances: &[(usize, f64)],
    ) -> Result<Vec<usize>, Stuck> {
        let Some(before) = self.moving.get(leg.group).map(|group| group.frame) else {
            return Ok(Vec::new());
        };
        self.moving.set_frame(leg.group, leg.from.lerp(leg.to, share).into());
        let walls = self.moving.with(self.fixed);
        let made = Step::new(walls, leg.group, before, self.bodies, &self.grid).make(advances);
        let made = made.inspect_err(|_| self.moving.set_frame(leg.group, before))?;
        for (body, contact) in made.contacts {
            self.contacts.insert((body, leg.group), contact);
        }
        for &body in &made.moved {
            self.grid.set(body, room_for_a_hop(&self.bodies[body]));
        }
        self.grid.rebuild_if_stale();
        Ok(made.moved)
    }
}
