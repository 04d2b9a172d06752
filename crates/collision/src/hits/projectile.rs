//! Things that fly straight, and stop at, bounce off or pierce what they hit.

use glam::DVec2;

use super::cast::Flight;
use super::walls::{first_wall, walls_entered};
use super::{BodyIndex, IndexedBody, Strike, Struck};
use crate::limits::{Limit, RADIUS};
use crate::motion::{AsColliderId, ColliderId, WallSweeps, check_cast, vector_order};
use crate::tolerance::{BODY_OVERLAP, SEARCH_MARGIN};
use crate::{Bounds, Filtered, Hit, LayerFilter, Layers, OutOfRange, Walls};

/// One that bounces more often than this in a tick, as in a sharp wedge, rests for what is left of it.
const MOST_BOUNCES: u32 = 256;

/// A range or a lifetime may have no end.
const SPAN: Limit = Limit::new(0.0, f64::INFINITY);

/// A bullet, an arrow or a ball. `T` is the id of a body.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Projectile<T> {
    /// Where its centre is.
    pub position: DVec2,
    /// In units per second.
    pub velocity: DVec2,
    /// With none, it is a point.
    pub radius: f64,
    /// The body that it never hits.
    pub owner: Option<T>,
    /// The layers whose walls and bodies it bounces off, at the same speed.
    pub bounces_off: Layers,
    /// Of the other layers, those that it hits and goes through. The rest stop it.
    pub pierces: Layers,
    /// How much further it can go.
    pub range: f64,
    /// The seconds that it has left.
    pub lifetime: f64,
    /// How many more hits it can make. The last one stops it, whatever it is on.
    pub hits_left: u32,
    /// The bodies that it has hit, and is not yet clear of.
    inside: Vec<T>,
}

/// What projectiles fly among, once all else has made a tick's moves.
pub struct Scene<'a, W: ?Sized, T> {
    /// The fixed walls.
    pub walls: &'a W,
    /// The moving walls.
    pub sweeps: &'a WallSweeps<'a>,
    /// The bodies.
    pub bodies: &'a BodyIndex<T>,
}

/// What a [`Projectile`] does at a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It is spent.
    Stop,
    /// It is reflected.
    Bounce,
    /// It goes on.
    Pierce,
}

/// A [`Projectile`]'s hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShotHit<T> {
    /// What it hit, and where. The distance is from the start of the tick, or from its last bounce.
    pub strike: Strike<ColliderId, T>,
    /// What it did.
    pub response: Response,
    /// Its velocity as it hit.
    pub velocity: DVec2,
    /// The share of the tick that had passed.
    pub time: f64,
}

impl<T: Copy> Projectile<T> {
    /// The same projectile among bodies with other ids. Any that `rename` has no id for is forgotten.
    pub fn map_ids<New>(&self, mut rename: impl FnMut(T) -> Option<New>) -> Projectile<New> {
        let Self {
            position,
            velocity,
            radius,
            bounces_off,
            pierces,
            range,
            lifetime,
            hits_left,
            ..
        } = *self;
        let owner = self.owner.and_then(&mut rename);
        let inside = self.inside.iter().copied().filter_map(rename).collect();
        Projectile {
            position,
            velocity,
            radius,
            owner,
            bounces_off,
            pierces,
            range,
            lifetime,
            hits_left,
            inside,
        }
    }
}

impl<T: Copy + PartialEq> Projectile<T> {
    /// A point that goes on until anything stops it.
    pub fn new(position: DVec2, velocity: DVec2) -> Self {
        Self {
            position,
            velocity,
            radius: 0.0,
            owner: None,
            bounces_off: Layers::NONE,
            pierces: Layers::NONE,
            range: f64::MAX,
            lifetime: f64::MAX,
            hits_left: u32::MAX,
            inside: Vec::new(),
        }
    }

    /// Whether it has been stopped, or has come to the end of its range or its lifetime.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.hits_left == 0 || self.range == 0.0 || self.lifetime == 0.0
    }

    /// Flies for a tick of so many seconds, and adds its hits to the list, in order. As a body does, it meets what its
    /// `layers` say, but for the walls on layers that it `ignores`.
    pub fn fly<W: Walls<Id: AsColliderId> + ?Sized>(
        &mut self,
        Scene { walls: fixed, sweeps, bodies }: Scene<W, T>,
        layers: LayerFilter,
        ignores: Layers,
        seconds: f64,
        hits: &mut Vec<ShotHit<T>>,
    ) -> Result<(), OutOfRange> {
        self.check(seconds)?;
        if self.is_spent() || seconds == 0.0 {
            return Ok(());
        }
        let all = sweeps.walls.with(fixed);
        let ignores = ignores | !layers.mask;
        let walls = Filtered::new(&all, |wall| !ignores.contains(all.wall_kind(wall).layer));
        let stride = self.velocity.length() * seconds;
        let (by_range, by_lifetime) = (self.range / stride, self.lifetime / seconds);
        let end = by_range.min(by_lifetime).min(1.0);

        self.meet_sweeps(&walls, sweeps, hits)?;
        // Each bounce changes the line, so the hits beyond it are dropped and looked for again.
        let mut time = 0.0;
        for _ in 0..MOST_BOUNCES {
            if self.is_spent() {
                return Ok(());
            }
            let by = self.velocity * ((end - time) * seconds);
            let flight =
                Flight { from: self.position, by, radius: self.radius, times: Some([time, end]) };
            let first = hits.len();
            if !flight.is_surely_clear(&all, bodies) {
                self.find_hits(&walls, bodies, layers, flight, hits)?;
            }
            let Some(turn) = self.take_hits(hits, first) else {
                self.position += by;
                break;
            };
            self.position = self.centre_at(&turn.strike, flight);
            time = turn.time;
        }
        if !self.is_spent() {
            self.range = if by_range <= end { 0.0 } else { (self.range - stride * end).max(0.0) };
            self.lifetime = if by_lifetime <= end { 0.0 } else { self.lifetime - seconds * end };
            self.forget_bodies_left(bodies);
        }
        Ok(())
    }

    fn check(&self, seconds: f64) -> Result<(), OutOfRange> {
        check_cast(self.position, self.radius, self.velocity * seconds)?;
        SPAN.check("the length of the tick", seconds)?;
        SPAN.check("the range", self.range)?;
        SPAN.check("the lifetime", self.lifetime).map(drop)
    }

    #[inline]
    fn response_to(&self, layers: Layers) -> Response {
        if self.bounces_off.intersects(layers) {
            Response::Bounce
        } else if self.pierces.intersects(layers) {
            Response::Pierce
        } else {
            Response::Stop
        }
    }

    /// Walls move first in a tick. Seen from one of them, the projectile then moves from where it would have been carried to.
    #[inline]
    fn meet_sweeps(
        &mut self,
        walls: &impl Walls<Id = ColliderId>,
        sweeps: &WallSweeps,
        hits: &mut Vec<ShotHit<T>>,
    ) -> Result<(), OutOfRange> {
        let mut carried = Vec::new();
        sweeps.near(self.position, self.radius, |group, to| carried.push((group, to)));
        carried.sort_by(|p, q| vector_order(p.1, q.1));
        let position = self.position;
        for (group, from) in carried {
            let own = Filtered::new(walls, |wall: ColliderId| wall.group() == Some(group));
            let flight =
                Flight { from, by: position - from, radius: self.radius, times: Some([0.0; 2]) };
            let first = hits.len();
            self.find_wall_hits(&own, flight, hits)?;
            if let Some(turn) = self.take_hits(hits, first) {
                let pushed = self.centre_at(&turn.strike, flight);
                let others = Filtered::new(walls, |wall: ColliderId| wall.group() != Some(group));
                if first_wall(&others, position, self.radius, pushed - position)?.is_none() {
                    self.position = pushed;
                } else if let Some(last) = hits.last_mut() {
                    // It is caught between the door and a wall.
                    (last.response, self.hits_left) = (Response::Stop, 0);
                }
                break;
            }
        }
        Ok(())
    }

    /// Adds the hits that a flight may make, as far as the first wall that turns it.
    #[inline]
    fn find_hits(
        &self,
        walls: &impl Walls<Id = ColliderId>,
        bodies: &BodyIndex<T>,
        layers: LayerFilter,
        flight: Flight,
        hits: &mut Vec<ShotHit<T>>,
    ) -> Result<(), OutOfRange> {
        let limit = self.find_wall_hits(walls, flight, hits)?;
        let counts = |body: &IndexedBody<T>| {
            layers.meets(body.layers)
                && self.owner != Some(body.id)
                && !self.inside.contains(&body.id)
        };
        bodies.along(flight, limit, counts, |body, share, strike| {
            let response = self.response_to(body.layers.memberships);
            hits.push(self.hit(strike, response, flight, share));
            if response == Response::Pierce { f64::INFINITY } else { strike.distance }
        });
        Ok(())
    }

    /// The same among the walls alone. Returns the distance to that wall.
    #[inline]
    fn find_wall_hits(
        &self,
        walls: &impl Walls<Id = ColliderId>,
        flight: Flight,
        hits: &mut Vec<ShotHit<T>>,
    ) -> Result<f64, OutOfRange> {
        let Flight { from, by, radius, .. } = flight;
        let response = |wall| self.response_to(Layers::NONE.with(walls.wall_kind(wall).layer));
        let mut add = |hit: Hit<ColliderId>, response| {
            let share = if hit.distance > 0.0 { hit.distance / by.length() } else { 0.0 };
            hits.push(self.hit(Strike::on_wall(walls, hit), response, flight, share));
        };
        let pierces_any = self.pierces != Layers::NONE;
        if pierces_any {
            let soft = Filtered::new(walls, |wall| response(wall) == Response::Pierce);
            for hit in walls_entered(&soft, from, radius, by)? {
                add(hit, Response::Pierce);
            }
        }
        let hard = Filtered::new(walls, |wall| !pierces_any || response(wall) != Response::Pierce);
        let Some(hit) = first_wall(&hard, from, radius, by)? else { return Ok(f64::INFINITY) };
        // A cast from inside a solid names only its own start, and there is no side to bounce off.
        let is_buried = hit.distance == 0.0 && hit.segment.a == from && hit.segment.b == from;
        add(hit, if is_buried { Response::Stop } else { response(hit.wall) });
        Ok(hit.distance)
    }

    fn hit(
        &self,
        strike: Strike<ColliderId, T>,
        response: Response,
        flight: Flight,
        share: f64,
    ) -> ShotHit<T> {
        let [first, last] = flight.times.unwrap_or_default();
        ShotHit {
            strike,
            response,
            velocity: self.velocity,
            time: first + share.min(1.0) * (last - first),
        }
    }

    /// Makes the hits from the `first` on, in order, until one turns or stops it. It drops the rest, and returns that one.
    #[inline]
    fn take_hits(&mut self, hits: &mut Vec<ShotHit<T>>, first: usize) -> Option<ShotHit<T>> {
        hits[first..].sort_by(|p, q| p.time.total_cmp(&q.time).then(p.strike.order(&q.strike)));
        for index in first..hits.len() {
            let hit = &mut hits[index];
            self.hits_left = if hit.response == Response::Stop { 0 } else { self.hits_left - 1 };
            if self.hits_left == 0 {
                hit.response = Response::Stop;
            }
            if let Struck::Body(body) = hit.strike.struck {
                self.inside.push(body);
            }
            if hit.response == Response::Bounce && self.velocity.dot(hit.strike.normal) < 0.0 {
                self.velocity = self.velocity.reflect(hit.strike.normal);
            }
            if hit.response != Response::Pierce {
                hits.truncate(index + 1);
                return Some(hits[index]);
            }
        }
        None
    }

    /// A point that has hit a wall stays a little short of it, so that it is on the right side of any that joins it there.
    fn centre_at(&self, strike: &Strike<ColliderId, T>, flight: Flight) -> DVec2 {
        let is_on_wall = matches!(strike.struck, Struck::Wall(_));
        let margin = if is_on_wall && self.radius < RADIUS.min { SEARCH_MARGIN } else { 0.0 };
        flight.from + flight.by.normalize_or_zero() * (strike.distance - margin).max(0.0)
    }

    #[inline]
    fn forget_bodies_left(&mut self, bodies: &BodyIndex<T>) {
        if self.inside.is_empty() {
            return;
        }
        let mut still = Vec::new();
        bodies.near(Bounds::around(self.position, self.radius + SEARCH_MARGIN), |body| {
            let margin = BODY_OVERLAP * body.shape.inner_radius();
            still.extend(
                (body.distance_from(self.position) <= self.radius + margin).then_some(body.id),
            );
        });
        self.inside.retain(|body| still.contains(body));
    }
}
