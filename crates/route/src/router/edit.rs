//! Keeping up with walls that change.

use std::sync::Arc;

use collision::motion::AsColliderId;
use collision::{Bounds, OutOfRange, Segment, Walls};

use super::Router;
use crate::recent::Recent;
use crate::walls::{EditLog, Entry, differences, walls_in};

/// An edit of at most this many walls is always made in place.
const FEW: usize = 64;

impl Router {
    /// Takes the walls again, after any edit, and returns whether they differ. This looks at every wall, so
    /// [`update_within`](Self::update_within) is quicker.
    pub fn update<W: Walls<Id: AsColliderId> + ?Sized>(
        &mut self,
        walls: &W,
    ) -> Result<bool, OutOfRange> {
        self.update_within(walls, Bounds::EVERYTHING)
    }

    /// The same for the walls that touch an area. Call it for each area that has changed, such as a tile or the
    /// box round a solid, before the next question. What has been learned elsewhere is kept.
    pub fn update_within<W: Walls<Id: AsColliderId> + ?Sized>(
        &mut self,
        walls: &W,
        area: Bounds,
    ) -> Result<bool, OutOfRange> {
        let new = walls_in(walls, area)?;
        let (removed, added) = differences(&self.walls.entries_in(area), &new, Entry::key);
        let differs = !removed.is_empty() || !added.is_empty();
        if differs {
            self.apply(&removed, &added)?;
        }
        Arc::make_mut(&mut self.walls).renumber(area, &new);
        Ok(differs)
    }

    pub(super) fn apply(&mut self, removed: &[Entry], added: &[Entry]) -> Result<(), OutOfRange> {
        self.rooms = Recent::default();
        self.stand_ins = Recent::default();
        self.detours.apply(removed, added)?;
        Arc::make_mut(&mut self.walls).edit(removed, added)?;
        let mut memory = self.memory.take().and_then(Result::ok);
        if removed.len() + added.len() > FEW + self.walls.count() / 8 {
            self.edits = EditLog::default();
            return Ok(());
        }
        let ledges = memory.as_mut().and_then(|memory| memory.apply(&self.walls, removed, added));
        memory.take_if(|_| ledges.is_none());
        let edited = removed.iter().chain(added).map(|entry| entry.wall);
        for area in areas_of(edited.chain(ledges.into_iter().flatten())) {
            self.edits.push(area);
            if let Some(memory) = &mut memory {
                memory.forget_near(area);
            }
        }
        self.memory = memory.map(Ok);
        self.keep_to_budget();
        Ok(())
    }
}

/// A few boxes that hold all these walls.
fn areas_of(walls: impl Iterator<Item = Segment>) -> Vec<Bounds> {
    let mut areas: Vec<Bounds> = Vec::new();
    for bounds in walls.map(|wall| wall.bounds()) {
        match areas
            .iter_mut()
            .rev()
            .take(FEW)
            .find(|area| area.grown(bounds.size().max_element()).overlaps(bounds))
        {
            Some(area) => *area = area.union(bounds),
            None => areas.push(bounds),
        }
    }
    areas
}
