//! Ways round what stands in the way for now: doors that are shut, and bodies that are still.
//!
//! A way is found among the walls first. Only if it meets an obstacle is it looked for again, by a router that
//! has those as walls too. If that finds none, the first way stands, and the body waits or pushes.

use std::f64::consts::TAU;

use collision::motion::{AsColliderId, Solidity};
use collision::{Bounds, DVec2, OutOfRange, Segment, Shape, Walls};

use super::{Router, checked_shape};
use crate::walls::{Entry, Kind, WallStore, differences, point_key, walls_in};
use crate::way::{Way, unit};

/// A round body stands in as a polygon with this many sides, which reaches 3.5% beyond it.
const SIDES: u32 = 12;

/// A pushable body is gone round if that is at most this many radii longer than pushing it.
const CHEAP: f64 = 16.0;

/// How many more it looks past, when one of them must be pushed.
const CRATES_AHEAD: usize = 4;

/// The tiers of obstacles.
const DOORS: usize = 0;
const FIRM: usize = 1;
const PUSHABLE: usize = 2;

/// Which obstacles a way goes round. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regard {
    /// The doors.
    Doors,
    /// Firm bodies, and the pushable ones that it is cheap to go round.
    Bodies,
    /// Every body.
    All,
}

/// What [`Router::way_round`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detour {
    /// The way to take.
    pub way: Way,
    /// Whether it goes round anything.
    pub goes_round: bool,
    /// Whether it still meets something that cannot be pushed, since there is no way round that.
    pub is_obstructed: bool,
    /// Whether it meets a pushable body, and is to push that.
    pub pushes: bool,
}

/// The centres and shapes of the firm bodies, and of the pushable ones.
type Standing = [Vec<(DVec2, Shape)>; 2];

#[derive(Default)]
pub struct Detours {
    /// Those that the tiers hold, in sorted lists.
    doors: Vec<Entry>,
    standing: Standing,
    /// What has been set since the tiers were last used.
    new_doors: Option<Vec<Entry>>,
    new_standing: Option<Standing>,
    tiers: [Tier; 3],
}

#[derive(Default)]
struct Tier {
    /// Its obstacles alone, if it has ever had any.
    own: Option<WallStore>,
    /// For the walls, its obstacles and those of the tiers before it, once that has been needed.
    router: Option<Box<Router>>,
}

impl Detours {
    /// Follows an edit of the walls.
    pub fn apply(&mut self, removed: &[Entry], added: &[Entry]) -> Result<(), OutOfRange> {
        self.apply_from(0, removed, added)
    }

    fn apply_from(
        &mut self,
        tier: usize,
        removed: &[Entry],
        added: &[Entry],
    ) -> Result<(), OutOfRange> {
        let mut routers = self.tiers[tier..].iter_mut().filter_map(|tier| tier.router.as_mut());
        routers.try_for_each(|router| router.apply(removed, added))
    }

    fn catch_up(&mut self) -> Result<(), OutOfRange> {
        if let Some(doors) = self.new_doors.take() {
            let (removed, added) = differences(&self.doors, &doors, Entry::key);
            self.doors = doors;
            self.edit_tier(DOORS, &removed, &added)?;
        }
        let key = |&(centre, shape): &(DVec2, Shape)| {
            (point_key(centre), point_key(shape.size()), shape.corner_radius().to_bits())
        };
        for (kind, mut bodies) in self.new_standing.take().into_iter().flatten().enumerate() {
            bodies.sort_unstable_by_key(key);
            let (removed, added) = differences(&self.standing[kind], &bodies, key);
            self.standing[kind] = bodies;
            self.edit_tier(FIRM + kind, &sides_of(&removed), &sides_of(&added))?;
        }
        Ok(())
    }

    fn edit_tier(
        &mut self,
        tier: usize,
        removed: &[Entry],
        added: &[Entry],
    ) -> Result<(), OutOfRange> {
        if removed.is_empty() && added.is_empty() {
            return Ok(());
        }
        self.apply_from(tier, removed, added)?;
        match &mut self.tiers[tier].own {
            Some(own) => own.edit(removed, added),
            none => WallStore::new(added).map(|own| *none = Some(own)),
        }
    }

    fn router(&mut self, tier: usize, walls: &WallStore) -> Result<&mut Router, OutOfRange> {
        let router = match self.tiers[tier].router.take() {
            Some(router) => router,
            None => {
                let stores =
                    self.tiers[..=tier].iter().filter_map(|tier| tier.own.as_ref()).chain([walls]);
                let entries: Vec<_> =
                    stores.flat_map(|store| store.entries_in(Bounds::EVERYTHING)).collect();
                Box::new(Router::of(WallStore::new(&entries)?))
            }
        };
        Ok(self.tiers[tier].router.insert(router))
    }
}

impl Router {
    /// Replaces the doors that have come to rest, which [`way_round`](Self::way_round) and
    /// [`Follower`](crate::Follower)s go round if they can. After an error there are none.
    pub fn set_doors<W: Walls<Id: AsColliderId> + ?Sized>(
        &mut self,
        doors: &W,
    ) -> Result<(), OutOfRange> {
        let new = self.detours.new_doors.insert(Vec::new());
        *new = walls_in(doors, Bounds::EVERYTHING)?;
        Ok(())
    }

    /// The same for the bodies that stand still, by centre. Little is done until a way is looked for, so call it
    /// on every tick. Ghosts, and bodies that are past the limits, are left out.
    pub fn set_standing(&mut self, bodies: impl IntoIterator<Item = (DVec2, Shape, Solidity)>) {
        let new = self.detours.new_standing.insert(Standing::default());
        for (centre, shape, solidity) in bodies {
            let Bounds { min, max } = shape.scaled(2.0).bounds(centre);
            let is_valid = shape.checked().is_ok() && Segment::new(min, max).checked().is_ok();
            if is_valid && solidity != Solidity::Ghost {
                new[usize::from(solidity == Solidity::Pushable)].push((centre, shape));
            }
        }
    }

    /// The way, or one with the same ends that goes round the obstacles which it meets.
    pub fn way_round(
        &mut self,
        way: Way,
        shape: impl Into<Shape>,
        regard: Regard,
    ) -> Result<Detour, OutOfRange> {
        let shape = checked_shape(shape)?;
        self.detours.catch_up()?;
        let mut detour = Detour { way, goes_round: false, is_obstructed: false, pushes: false };
        for tier in DOORS..=if regard == Regard::Doors { DOORS } else { PUSHABLE } {
            let own = self.detours.tiers[tier].own.as_ref();
            if own.is_none_or(|own| detour.way.is_clear_of(own, shape, |_| true)) {
                continue;
            }
            let can_push = tier == PUSHABLE && regard != Regard::All;
            let most = if can_push {
                detour.way.length() + CHEAP * shape.outer_radius()
            } else {
                f64::INFINITY
            };
            let router = self.detours.router(tier, &self.walls)?;
            router.budget = self.budget;
            match router
                .way_from_near_to_near(&detour.way, shape)?
                .filter(|round| round.length() <= most)
            {
                Some(way) => {
                    detour = Detour { way, goes_round: true, is_obstructed: false, pushes: false }
                }
                None if can_push => {
                    detour.way = self.round_first_crates(detour.way, shape)?;
                    detour.pushes = true;
                }
                None => detour.is_obstructed = true,
            }
        }
        Ok(detour)
    }

    /// A way must push some crate. This goes round those before it, which might otherwise be pushed into a jam.
    fn round_first_crates(&mut self, way: Way, shape: Shape) -> Result<Way, OutOfRange> {
        let crates = &self.detours.standing[PUSHABLE - FIRM];
        let mut meetings: Vec<_> =
            crates.iter().filter_map(|&body| distance_to_meet(&way, shape, body)).collect();
        meetings.sort_unstable_by(f64::total_cmp);
        let router = self.detours.router(PUSHABLE, &self.walls)?;
        for distance in meetings.into_iter().skip(1).take(CRATES_AHEAD).rev() {
            let round = router.way_from_near_to_near(&way.cut_at(distance), shape)?;
            let most = distance + CHEAP * shape.outer_radius();
            if let Some(round) = round.filter(|round| round.length() <= most) {
                return Ok(way.joined_by(&round, distance));
            }
        }
        Ok(way)
    }

    /// The body may touch an obstacle at the start, and another may stand on the goal.
    fn way_from_near_to_near(
        &mut self,
        way: &Way,
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        let ends = self.nearest_fit(way.start(), shape)?.zip(self.nearest_fit(way.end(), shape)?);
        let Some((from, to)) = ends else { return Ok(None) };
        Ok(self.way_if_any(from, to, shape)?.map(|round| round.between(way.start(), way.end())))
    }
}

/// A distance along a way that is a little short of a body, if the way comes that near to it.
fn distance_to_meet(way: &Way, shape: Shape, (centre, body): (DVec2, Shape)) -> Option<f64> {
    let reach = 1.1 * (shape.outer_radius() + body.outer_radius());
    way.stretches_from(0.0).find_map(|stretch| {
        let share = stretch.piece.share_nearest(centre);
        let is_met = stretch.piece.point_at(share).distance(centre) < reach;
        is_met.then(|| (stretch.distance_at(share) - reach).max(0.0))
    })
}

/// The sides of a polygon round each body.
fn sides_of(bodies: &[(DVec2, Shape)]) -> Vec<Entry> {
    let step = TAU / f64::from(SIDES);
    let outward: Vec<_> = (0..SIDES)
        .map(|side| unit(step * (f64::from(side) + 0.5)) / libm::cos(0.5 * step))
        .collect();
    let mut sides = Vec::new();
    for &(centre, shape) in bodies {
        let mut corners: Vec<_> = outward
            .iter()
            .map(|&out| centre + shape.core().copysign(out) + out * shape.corner_radius())
            .collect();
        corners.dedup();
        corners.push(corners[0]);
        sides.extend(
            corners.windows(2).map(|ends| Entry::new(Segment::new(ends[0], ends[1]), Kind::Side)),
        );
    }
    sides
}
