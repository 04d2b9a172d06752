//! Solid bodies that follow ways among each other.
//!
//! Hard discs that all press on jam in a door for good. So they choose in turn, the nearest to its target
//! first, and each keeps out of the way of those before it. Nothing is kept from one tick to the next.

use std::collections::BTreeMap;

use collision::motion::BoxGrid;
use collision::{Bounds, DVec2, Layers, Shape, Walls, fits, ignoring, slide};

use super::detour::{Obstacle, detour};
use super::yielding::{Allowance, yielded};
use super::{Progress, Step, Target};
use crate::clearance::point_key;

/// How far ahead, in radii, a body sees others.
const SIGHT: f64 = 1.5;

/// The space, in radii, that a body leaves to one that goes before it.
const SPACE: f64 = 0.05;

/// Bodies this many radii apart have used up that space.
const HELD: f64 = 0.01;

/// Bodies this many radii apart are against each other.
const AGAINST: f64 = 0.2;

/// A body that is within this many radii of two others is in the notch between them.
const NOTCH: f64 = 1.0;

/// It rests there even this many times as far out as it should be, since it would dither going round.
const NOTCH_REACH: f64 = 1.5;

/// How many chasers stand round a body, for each of their own radii between its centre and theirs. π would
/// fit, if they were placed with care.
const BESIDE: f64 = 1.7;

/// The share of the ground that a huddle round a target covers.
const HUDDLE_DENSITY: f64 = 0.4;

/// One that makes less than this share of a body's speed, in its direction, is gone round and not followed.
const SLOW: f64 = 0.9;

/// A solid body, as [`give_way`] takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// Its centre.
    pub position: DVec2,
    /// Its shape.
    pub shape: Shape,
    /// The layers whose walls it passes through.
    pub ignores: Layers,
    /// Where it is going, if it is a follower.
    pub target: Option<Target>,
    /// What it will do on this tick.
    pub step: Step,
}

impl Walker {
    /// A body whose [`Follower`](crate::Follower) gave this step.
    pub fn following(position: DVec2, shape: impl Into<Shape>, target: Target, step: Step) -> Self {
        Self { target: Some(target), step, ..Self::bystander(position, shape) }
    }

    /// Any other body, such as the player or a crate.
    pub fn bystander(position: DVec2, shape: impl Into<Shape>) -> Self {
        Self {
            position,
            shape: shape.into(),
            ignores: Layers::NONE,
            target: None,
            step: Step::default(),
        }
    }

    fn radius(&self) -> f64 {
        self.shape.outer_radius()
    }

    fn is_going(&self) -> bool {
        self.target.is_some() && self.step.progress == Progress::Going
    }

    fn goal(&self) -> Option<DVec2> {
        self.target.map(|target| target.point)
    }
}

/// Changes the followers' steps so that they go round other bodies, do not jam in doors, and come to rest
/// in a huddle round a target that they share. The order of `walkers` does not matter.
pub fn give_way<W: Walls + ?Sized>(walls: &W, walkers: &mut [Walker]) {
    let mut order: Vec<usize> = (0..walkers.len()).collect();
    order.sort_by_cached_key(|&place| {
        let walker = &walkers[place];
        (walker.is_going(), walker.step.remaining.to_bits(), point_key(walker.position))
    });
    let mut grid = BoxGrid::default();
    grid.reset(order.iter().map(|&place| {
        let walker = &walkers[place];
        let bounds = Bounds::around(walker.position, walker.radius() + walker.step.by.length());
        bounds.size().is_finite().then_some(bounds)
    }));

    let mut chosen: Vec<Chosen> = Vec::with_capacity(order.len());
    // For each goal, the sum of the squares of the radii of those that have had their turn.
    let mut huddles = BTreeMap::new();
    let mut before = Vec::new();
    let mut neighbours = Vec::new();
    for (rank, place) in order.into_iter().enumerate() {
        let walker = walkers[place];
        let goal = walker.goal().map(point_key);
        let mut choice = Chosen { walker, wanted: walker.step.by, expected: walker.step.by };
        if walker.is_going() {
            let sight = (1.0 + SIGHT) * walker.radius() + walker.step.by.length();
            let mut is_alone = true;
            before.clear();
            grid.near(Bounds::around(walker.position, sight), |other| {
                is_alone &= other == rank;
                before.extend((other < rank).then_some(other));
            });
            if !is_alone {
                before.sort_unstable();
                neighbours.clear();
                neighbours
                    .extend(before.iter().map(|&other| Neighbour::new(&walker, &chosen[other])));
                let huddle = huddles.get(&goal).copied().unwrap_or(0.0);
                choice = choose(&ignoring(walls, walker.ignores), walker, &neighbours, huddle);
            }
        }
        *huddles.entry(goal).or_insert(0.0) += walker.radius() * walker.radius();
        walkers[place] = choice.walker;
        chosen.push(choice);
    }
}

/// A walker that has had its turn.
struct Chosen {
    walker: Walker,
    /// Its move, had it been alone.
    wanted: DVec2,
    /// Its move as the walls will leave it.
    expected: DVec2,
}

/// One that has chosen, as seen by the walker whose turn it is.
struct Neighbour {
    obstacle: Obstacle,
    gap: f64,
    allowance: Allowance,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is going the same way, and no slower.
    Leader,
    /// It is going another way, or slowly.
    Passer,
    /// It stands as near to the same goal as it can get.
    Huddler,
    /// It stands on the goal, so going round it would be going round and round.
    Occupant,
    Bystander,
}

impl Neighbour {
    fn new(walker: &Walker, chosen: &Chosen) -> Self {
        let other = &chosen.walker;
        let (offset, both) = (other.position - walker.position, walker.shape.plus(other.shape));
        let obstacle = Obstacle { offset, reach: both.extent(offset.perp().normalize_or_zero()) };
        let gap = both.distance_to_point(offset);
        let towards = both.normal_at(offset).unwrap_or_default();
        let space = if other.is_going() { SPACE * walker.radius() } else { gap.min(0.0) };
        // It may be held up, so its moving away is not counted on.
        let allowance =
            Allowance { towards, most: towards.dot(chosen.expected).min(0.0) + gap - space };
        Self { obstacle, gap, allowance, role: role(walker, chosen) }
    }
}

fn role(walker: &Walker, chosen: &Chosen) -> Role {
    let other = &chosen.walker;
    let shares_goal = other.goal() == walker.goal();
    if other.is_going() {
        let by = walker.step.by;
        // Those with one goal take one way, however it bends.
        let pace =
            if shares_goal { chosen.wanted.length() * by.length() } else { chosen.wanted.dot(by) };
        return if pace >= SLOW * by.length_squared() { Role::Leader } else { Role::Passer };
    }
    let covers =
        |goal: DVec2| walker.shape.plus(other.shape).distance_to_point(goal - other.position) < 0.0;
    if shares_goal {
        Role::Huddler
    } else if walker.goal().is_some_and(covers) {
        Role::Occupant
    } else {
        Role::Bystander
    }
}

fn choose(walls: &impl Walls, mut walker: Walker, neighbours: &[Neighbour], huddle: f64) -> Chosen {
    let Walker { position, shape, step, .. } = walker;
    let radius = walker.radius();
    let is_in_sight = |other: &&Neighbour| other.gap < (SIGHT * radius).min(step.remaining);
    let obstacles = neighbours
        .iter()
        .filter(is_in_sight)
        .filter(|other| !matches!(other.role, Role::Leader | Role::Occupant));
    let has_room = |offset| fits(walls, position + offset, shape) == Ok(true);
    let round =
        detour(step.by, step.course, step.aside, obstacles.map(|other| other.obstacle), has_room);

    if is_queued(&walker, neighbours, huddle, round) {
        walker.step = Step { by: DVec2::ZERO, progress: Progress::Queued, ..step };
        return Chosen { walker, wanted: step.by, expected: DVec2::ZERO };
    }
    let slid = |by| slide(walls, position, shape, by).map_or(by, |moved| moved.position - position);
    // One that is being gone round need not also be backed away from.
    let is_detour = round.is_some_and(|round| round != step.by);
    let is_heeded = |other: &&Neighbour| {
        !(is_detour && other.role == Role::Passer) || other.gap < HELD * radius
    };
    let wanted = backing(&walker, neighbours).or(round).unwrap_or(step.by);
    let (by, expected) =
        yielded(wanted, neighbours.iter().filter(is_heeded).map(|other| other.allowance), slid);
    walker.step.by = by;
    Chosen { walker, wanted: step.by, expected }
}

/// One that goes before a walker touches it only if it is held up. The walker then backs away.
fn backing(walker: &Walker, neighbours: &[Neighbour]) -> Option<DVec2> {
    let is_held = |other: &&Neighbour| {
        matches!(other.role, Role::Leader | Role::Passer) && other.gap < HELD * walker.radius()
    };
    let pressure: DVec2 =
        neighbours.iter().filter(is_held).map(|other| other.allowance.towards).sum();
    let away = (-pressure).try_normalize()?;
    let heading = (away - 0.5 * walker.step.course).normalize_or_zero();
    Some(heading * walker.step.by.length())
}

/// Whether a walker has come up against a body that stands on its goal, or against the huddle round that and
/// is near enough or can get no nearer.
fn is_queued(walker: &Walker, neighbours: &[Neighbour], huddle: f64, round: Option<DVec2>) -> bool {
    let Some(target) = walker.target else { return false };
    let chased = target.shape.map_or(0.0, Shape::outer_radius);
    let huddle_radius = ((huddle + chased * chased) / HUDDLE_DENSITY).sqrt() + walker.radius();
    let is_in_the_way = neighbours.iter().any(|other| other.allowance.most < 0.0);
    let count = |role, radii: f64| {
        neighbours
            .iter()
            .filter(|other| other.role == role && other.gap <= radii * walker.radius())
            .count()
    };
    let is_in_a_notch = count(Role::Huddler, NOTCH) > 1;
    let near_enough = huddle_radius * if is_in_a_notch { NOTCH_REACH } else { 1.0 };
    let is_stopped =
        count(Role::Huddler, AGAINST) > 0 || (is_in_a_notch && round != Some(walker.step.by));
    // The first few go on round until they touch the body that they chase.
    let has_place_beside =
        chased > 0.0 && huddle < BESIDE * (chased + walker.radius()) * walker.radius();
    let is_near_enough = walker.step.remaining <= near_enough && !has_place_beside;
    let is_placed = is_stopped && (round.is_none() || is_near_enough);
    !is_in_the_way && (is_placed || (!target.moves && count(Role::Occupant, AGAINST) > 0))
}
