//! An edited level's solids and tiles, but for those of its groups.

use std::collections::BTreeMap;

use bevy::math::IVec2;
use collision::limits::GRID_TILES;
use collision::{SolidShape, Tile};
use level::{Error, ErrorKind, StoredSolid, Tiles};

use super::action::{Action, GridId, SolidId};
use super::shared::{Shared, set_all};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ground {
    pub solids: Shared<BTreeMap<SolidId, SolidShape>>,
    pub grids: Shared<BTreeMap<GridId, Tiles>>,
}

/// Each of these makes all of its change or none, and returns the action that undoes it.
impl Ground {
    pub(super) fn set_solids(
        &mut self,
        changes: &[(SolidId, Option<StoredSolid>)],
    ) -> Result<Action, Error> {
        let changes: Vec<_> =
            changes.iter().map(|(id, solid)| (*id, solid.clone().map(|solid| solid.0))).collect();
        changes.iter().filter_map(|(_, solid)| solid.as_ref()).try_for_each(check_solid)?;
        let old = set_all(self.solids.edit(), changes).into_iter();
        Ok(Action::Solids(old.map(|(id, solid)| (id, solid.map(StoredSolid))).collect()))
    }

    pub(super) fn set_grids(
        &mut self,
        changes: &[(GridId, Option<Tiles>)],
    ) -> Result<Action, Error> {
        let mut grids = self.grids.clone();
        let old = set_all(grids.edit(), changes.to_vec());
        let counts = grids.values().map(|tiles| tiles.grid.size().as_dvec2().element_product());
        GRID_TILES.check("the number of tiles", counts.sum())?;
        for tiles in changes.iter().filter_map(|(_, tiles)| tiles.as_ref()) {
            tiles.placed()?;
        }
        self.grids = grids;
        Ok(Action::Grids(old))
    }

    pub(super) fn set_cells(
        &mut self,
        id: GridId,
        runs: &[(IVec2, String)],
    ) -> Result<Action, Error> {
        let missing = || ErrorKind::Malformed.because(format!("grid {} has no such tile", id.0));
        let mut tiles = self.grids.get(&id).ok_or_else(missing)?.clone();
        let mut old_runs = Vec::new();
        for (first, run) in runs {
            let replace = |(step, character)| {
                let cell = first.saturating_add(IVec2::X * step);
                tiles.grid.set(cell, Tile::from_char(character)?)?.to_char()
            };
            let old: Option<String> = (0..).zip(run.chars()).map(replace).collect();
            old_runs.push((*first, old.ok_or_else(missing)?));
        }
        // Last first, in case one cell is changed twice.
        old_runs.reverse();
        self.grids.edit().insert(id, tiles);
        Ok(Action::Cells(id, old_runs))
    }
}

/// A solid whose corners have been moved may cross itself, and a file with one could not be opened.
pub(super) fn check_solid(solid: &SolidShape) -> Result<(), Error> {
    SolidShape::with_holes(solid.outline().to_vec(), solid.holes().to_vec())?;
    Ok(())
}
