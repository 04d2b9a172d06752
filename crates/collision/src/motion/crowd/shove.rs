//! Passes a round's moves on to the pushable bodies in their way, and from those to the next.
//!
//! This only changes what each body tries to do. Dividers still keep them all apart.

use glam::DVec2;

use super::Pace;
use crate::index::BoxGrid;
use crate::motion::body::vector_order;
use crate::motion::query::share_to_touch;
use crate::motion::{Body, ColliderId, Solidity};
use crate::{Contact, Feature, Walls, obstacle};

/// One body's push on another.
pub struct Shove {
    pub pusher: usize,
    pub pushed: usize,
    by: DVec2,
}

impl Shove {
    /// As the pusher, which has ended at `centre`, met the other body.
    pub fn contact(&self, centre: DVec2, body: obstacle::Body) -> Contact<ColliderId> {
        let towards = self.by.normalize_or_zero();
        let wall = ColliderId::body(self.pushed);
        Contact {
            wall,
            point: centre + body.outline_point(towards),
            normal: -towards,
            feature: Feature::Face,
        }
    }
}

/// Adds the pushes to the steps and to `made`, and sorts the `movers` and the bodies that they push into waves. Each
/// body is in one wave, and each wave is in the order of the list.
pub fn into_waves<W: Walls<Id = ColliderId> + ?Sized>(
    walls: &W,
    bodies: &[Body],
    paces: &mut [Pace],
    grid: &mut BoxGrid,
    movers: Vec<usize>,
    pushes_all: bool,
    made: &mut Vec<Shove>,
) -> Vec<Vec<usize>> {
    let mut waves = vec![movers];

    loop {
        let mut shoves = Vec::new();
        for &pusher in waves.last().into_iter().flatten() {
            let gives_way = |other: &Pace| {
                other.wave == 0 && (pushes_all || other.solidity == Solidity::Pushable)
            };
            add_shoves(walls, &bodies[pusher], pusher, paces, grid, gives_way, &mut shoves);
        }
        if shoves.is_empty() {
            break;
        }
        shoves.sort_by(|p, q| p.pushed.cmp(&q.pushed).then(vector_order(p.by, q.by)));
        let mut wave = Vec::new();
        for of_one_body in shoves.chunk_by(|p, q| p.pushed == q.pushed) {
            let id = of_one_body[0].pushed;
            let each = of_one_body.iter().map(|shove| shove.by);
            // Two bodies pushing side by side do not make it go twice as fast.
            let longest = each.clone().map(DVec2::length).fold(0.0, f64::max);
            let pace = &mut paces[id];
            pace.set_step(pace.step + each.sum::<DVec2>().clamp_length_max(longest));
            pace.wave = waves.len() as u32;
            grid.set(id, pace.area());
            wave.push(id);
        }
        grid.rebuild_if_stale();
        waves.push(wave);
        made.append(&mut shoves);
    }
    waves[0].retain(|&id| paces[id].wave == 0);
    waves
}

/// Adds what one body's step asks of each body that gives way to it.
fn add_shoves<W: Walls<Id = ColliderId> + ?Sized>(
    walls: &W,
    body: &Body,
    id: usize,
    paces: &[Pace],
    grid: &BoxGrid,
    gives_way: impl Fn(&Pace) -> bool,
    shoves: &mut Vec<Shove>,
) {
    let own = &paces[id];
    let Some(area) = own.area().filter(|_| own.step_length > 0.0) else { return };
    // What the walls leave of the step, so that nothing is pushed through one.
    let mut among_walls = None;
    grid.near(area, |other_id| {
        let other = &paces[other_id];
        if other_id == id || !gives_way(other) || !own.layers.meets(other.layers) {
            return;
        }
        let step = *among_walls.get_or_insert_with(|| {
            let moved = body.mover.slide(&body.blocking(walls), own.position, own.step);
            moved.map_or(DVec2::ZERO, |moved| moved.position - moved.start - moved.pushed_out)
        });
        let offset = other.position - own.position;
        let both = own.body.plus(other.body);
        let Some(share) = share_to_touch(offset, step, both) else { return };
        let towards = both.normal_at(offset - step * share).unwrap_or_default();
        // A body that is already getting out of the way needs that much less.
        let needed = (1.0 - share) * step.dot(towards) - other.step.dot(towards).max(0.0);
        if needed > 0.0 {
            shoves.push(Shove { pusher: id, pushed: other_id, by: towards * needed });
        }
    });
}
