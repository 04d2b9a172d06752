//! Puts some of a file's layers on collision layers of their own.
//!
//! Tiles of different layers are merged into one outline, so each group is a reading by itself.

use collision::WallKind;

use crate::{Error, ErrorKind, Group, Loaded, Options};

/// Reads a file with `read`, which knows nothing of [`Options::collision_layers`].
pub fn read_in_groups(
    options: &Options,
    mut read: impl FnMut(&Options) -> Result<Loaded, Error>,
) -> Result<Loaded, Error> {
    let is_wanted = |(name, layer): &(&String, &u8)| {
        **layer != 0 && options.switches.get(*name) != Some(&false)
    };
    let grouped: Vec<_> = options.collision_layers.iter().filter(is_wanted).collect();
    let switched = |names: &[String], is_on| {
        let mut options = options.clone();
        options.switches.extend(names.iter().map(|name| (name.clone(), is_on)));
        options
    };
    let mut groups = Vec::new();
    let mut names = Vec::new();
    for (name, &layer) in grouped {
        let mut alone =
            Options { layers: vec![name.clone()], allows_no_walls: false, ..options.clone() };
        alone.switches.clear();
        alone.tile_switches.retain(|layer, _| layer == name);
        let Some(loaded) = unless_empty(read(&alone))? else { continue };
        names.extend(
            loaded.layers.into_iter().filter(|layer| layer.is_solid).map(|layer| layer.name),
        );
        let kind = WallKind::new(layer, false);
        groups.push(Group {
            name: name.clone(),
            kind,
            walls: loaded.level.walls,
            ..Group::default()
        });
    }
    // The start and the radius are chosen among all the walls.
    let mut whole = read(&switched(&names, true))?;
    if !groups.is_empty() {
        let rest = unless_empty(read(&switched(&names, false)))?;
        whole.level.walls = rest.map(|rest| rest.level.walls).unwrap_or_default();
        whole.level.groups = groups;
    }
    Ok(whole)
}

fn unless_empty(loaded: Result<Loaded, Error>) -> Result<Option<Loaded>, Error> {
    match loaded {
        Err(error) if error.kind == ErrorKind::NoWalls => Ok(None),
        loaded => loaded.map(Some),
    }
}
