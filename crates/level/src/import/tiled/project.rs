//! A `.tiled-project` file, which alone has the default properties of each class.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::model::Property;
use crate::Error;
use crate::import::{beside, json};
use crate::sources::Sources;

/// A project is looked for in the map's folder, and then in these.
const FOLDERS: [&str; 4] = ["", "../", "../../", "../../../"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Vec<Property>,
}

/// The members of each class of the nearest project. With no project, there are none.
pub fn classes(map: &Path, sources: &mut Sources) -> Result<HashMap<String, Vec<Property>>, Error> {
    let project_in = |folder: &&str| {
        let names = sources.names_beside(&beside(map, &format!("{folder}map")))?;
        let name =
            names.into_iter().find(|name| name.to_lowercase().ends_with(".tiled-project"))?;
        Some(beside(map, &format!("{folder}{name}")))
    };
    let Some(file) = FOLDERS.iter().find_map(project_in) else { return Ok(HashMap::new()) };
    let project: Project =
        json::parse(&sources.text(&file)?).map_err(|error| error.in_file(&file))?;
    Ok(project.property_types.into_iter().map(|class| (class.name, class.members)).collect())
}
