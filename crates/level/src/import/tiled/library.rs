//! The tilesets and templates that a map refers to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use collision::DVec2;
use kurbo::{Affine, BezPath, Size};
use serde::de::DeserializeOwned;

use super::grid::isometric_objects;
use super::model::{Labels, Object, Property, Template, Tile, Tileset};
use super::shapes::{self, ID_BITS};
use super::{project, tmx};
use crate::import::drawing::Drawing;
use crate::import::tile_choice::TileName;
use crate::import::{beside, json, properties, xml};
use crate::sources::{self, Sources};
use crate::{Error, ErrorKind};

/// Each may take 300 bytes once read, however short it is in the file.
const MAX_JSON_OBJECTS: usize = 2_500_000;

/// Reads any of Tiled's files, which are each XML or JSON whatever they are named.
pub fn parse<T: DeserializeOwned>(
    text: &str,
    from_xml: fn(roxmltree::Node) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.trim_start().starts_with('<') {
        from_xml(xml::parse(text)?.root_element())
    } else if text.bytes().filter(|&byte| byte == b'{').count() > MAX_JSON_OBJECTS {
        Err(ErrorKind::TooLarge.because("more than the limit of 2,500,000 JSON objects"))
    } else {
        json::parse(text)
    }
}

/// One tile, as the map uses it.
#[derive(Clone)]
pub struct Placed {
    pub tileset: Rc<Tileset>,
    /// With its flags.
    pub gid: u32,
    /// Within its tileset.
    pub id: u32,
    place: Option<usize>,
}

impl Placed {
    fn new(tileset: &Rc<Tileset>, first: u32, gid: u32) -> Self {
        let id = (gid & ID_BITS).wrapping_sub(first);
        Self {
            tileset: tileset.clone(),
            gid,
            id,
            place: tileset.tiles.binary_search_by_key(&id, |tile| tile.id).ok(),
        }
    }

    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(self.place?)
    }

    pub fn name(&self) -> TileName<'_> {
        TileName { set: &self.tileset.name, number: self.id.into() }
    }

    pub fn size(&self) -> Size {
        let width = self.tile().and_then(|tile| tile.width.or(tile.imagewidth));
        let height = self.tile().and_then(|tile| tile.height.or(tile.imageheight));
        Size::new(
            width.unwrap_or(self.tileset.tilewidth),
            height.unwrap_or(self.tileset.tileheight),
        )
    }

    /// Its collision shapes, in its own frame. A sensor is not one.
    pub fn shapes(&self) -> impl Iterator<Item = BezPath> {
        self.tile().and_then(|tile| tile.objectgroup.as_ref()).into_iter().flat_map(|group| {
            let to_tile = Affine::translate((group.offsetx, group.offsety)) * self.grid_to_tile();
            let blocking = group.objects.iter().filter(|object| object.stated != Some(false));
            blocking.filter_map(move |object| {
                Some(to_tile * shapes::placement(object) * shapes::outline(object)?)
            })
        })
    }

    /// On an isometric grid, shapes lie on one cell of ground at the foot of the tile.
    fn grid_to_tile(&self) -> Affine {
        match &self.tileset.grid {
            Some(grid) if grid.orientation == "isometric" => {
                let cell = DVec2::new(grid.width, grid.height);
                Affine::translate((0.0, self.size().height - cell.y)) * isometric_objects(cell, 1.0)
            }
            _ => Affine::IDENTITY,
        }
    }

    pub fn properties(&self) -> &[Property] {
        self.tile().map_or(&[], |tile| &tile.properties)
    }

    pub fn labels(&self) -> Labels<'_> {
        let class = self.tile().and_then(|tile| tile.kind.as_deref().or(tile.class.as_deref()));
        Labels {
            name: "",
            class: class.unwrap_or_default(),
            stated: self.tile().and_then(|tile| tile.stated),
        }
    }

    /// Whether the tileset says that it is solid, in words or by giving it a shape.
    pub fn is_marked(&self) -> bool {
        self.labels().is_solid().unwrap_or_else(|| self.shapes().next().is_some())
    }

    /// Whether it is the first of a tileset of two, which may stand for no and yes.
    pub fn is_first_of_two(&self) -> bool {
        self.id == 0 && self.tileset.count() == Some(2) && self.labels().is_solid().is_none()
    }
}

/// A map's tilesets, each with its first id, in order.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tile with this id. A map that has no tileset for it still has a tile there, with no shape.
    pub fn tile(&self, gid: u32) -> Placed {
        let begun = self.0.partition_point(|(first, _)| *first <= gid & ID_BITS);
        match self.0[..begun].last() {
            Some((first, tileset)) => Placed::new(tileset, *first, gid),
            None => Placed::new(&Rc::default(), 0, gid),
        }
    }
}

/// An object with its template filled in, and its tile if it has one.
pub type Resolved = (Object, Option<Placed>);

pub struct Library<'a, 'b> {
    pub sources: &'a mut Sources<'b>,
    map: &'a Path,
    /// The properties that the user has named.
    named: &'a [String],
    /// Read when a class is first met.
    classes: Option<Result<HashMap<String, Vec<Property>>, Error>>,
    pub tilesets: Tilesets,
    tileset_files: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Option<Resolved>>,
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(
        map: &'a Path,
        tilesets: Vec<Tileset>,
        named: &'a [String],
        sources: &'a mut Sources<'b>,
    ) -> Result<Self, Error> {
        let mut library = Self {
            sources,
            map,
            named,
            classes: None,
            tilesets: Tilesets::default(),
            tileset_files: HashMap::new(),
            templates: HashMap::new(),
        };
        library.tilesets.0 = sources::ask_for_all(tilesets, |tileset| {
            Ok((tileset.firstgid, library.open_tileset(map, tileset)?))
        })?;
        library.tilesets.0.sort_by_key(|(first, _)| *first);
        Ok(library)
    }

    /// Fills in an object from its template and its tile. `None` if the template is missing.
    pub fn resolve(
        &mut self,
        own: Object,
        drawing: &mut Drawing,
    ) -> Result<Option<Resolved>, Error> {
        let Some((mut object, tile)) = self.apply_template(own, drawing)? else { return Ok(None) };
        if let Some(labels) = tile.as_ref().map(Placed::labels)
            && object.labels().class.is_empty()
        {
            self.sources.spend(labels.class.len())?;
            object.kind = Some(labels.class.to_owned());
        }
        inherit(
            &mut object.properties,
            tile.as_ref().map_or(&[], Placed::properties),
            self.sources,
        )?;
        let class = object.labels().class.to_owned();
        let of_tile = tile.as_ref().and_then(|tile| tile.labels().stated);
        object.stated = self.interpret(&class, &mut object.properties)?.or(of_tile);
        Ok(Some((object, tile)))
    }

    /// Adds a class's default properties, and returns what they all say of being solid.
    pub fn interpret(
        &mut self,
        class: &str,
        own: &mut Vec<Property>,
    ) -> Result<Option<bool>, Error> {
        if !class.is_empty()
            && let Ok(classes) =
                self.classes.get_or_insert_with(|| project::classes(self.map, self.sources))
        {
            inherit(own, classes.get(class).map_or(&[], Vec::as_slice), self.sources)?;
        }
        Ok(own.iter().find_map(|own| properties::says_solid(&own.name, &own.value, self.named)))
    }

    /// Why the classes of the map's project could not be read, if they could not.
    pub fn project_fault(&self) -> Option<&Error> {
        self.classes.as_ref()?.as_ref().err()
    }

    fn interpret_tile(&mut self, tile: &mut Tile) -> Result<(), Error> {
        let class = tile.kind.as_deref().or(tile.class.as_deref()).unwrap_or_default();
        tile.stated = self.interpret(class, &mut tile.properties)?;
        let shapes = tile.objectgroup.as_mut().map_or(&mut [][..], |group| &mut group.objects);
        for shape in shapes.iter_mut() {
            let class = shape.labels().class.to_owned();
            shape.stated = self.interpret(&class, &mut shape.properties)?;
        }
        if !shapes.is_empty() && shapes.iter().all(|shape| shape.stated == Some(false)) {
            tile.stated = tile.stated.or(Some(false));
        }
        Ok(())
    }

    fn apply_template(
        &mut self,
        own: Object,
        drawing: &mut Drawing,
    ) -> Result<Option<Resolved>, Error> {
        let tile = own.gid.map(|gid| self.tilesets.tile(gid));
        let Some(reference) = &own.template else {
            return Ok(Some((own, tile)));
        };
        let file = beside(self.map, reference);
        if !self.templates.contains_key(&file) {
            let template = self.open_template(&file, drawing)?;
            self.templates.insert(file.clone(), template);
        }
        let Some((base, base_tile)) = self.templates[&file].clone() else {
            return Ok(None);
        };
        // Each use copies the template, so it counts towards the limit on bytes.
        let vertices = base.polygon.iter().chain(&base.polyline).map(Vec::len).sum::<usize>();
        self.sources.spend(
            16 * vertices
                + 64 * base.properties.len()
                + base.name().len()
                + base.labels().class.len(),
        )?;
        // An instance's own shape takes the place of its template's, whole.
        let has_shape = own.ellipse
            || own.capsule
            || own.point
            || own.polygon.is_some()
            || own.polyline.is_some();
        let shape = if has_shape { own.clone() } else { base.clone() };
        let object = Object {
            id: own.id,
            opacity: own.opacity.or(base.opacity),
            name: own.name.or(base.name),
            kind: own.kind.or(own.class).or(base.kind),
            properties: [own.properties, base.properties].concat(),
            x: own.x,
            y: own.y,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            ..shape
        };
        Ok(Some((object, tile.or(base_tile))))
    }

    fn open_template(
        &mut self,
        file: &Path,
        drawing: &mut Drawing,
    ) -> Result<Option<Resolved>, Error> {
        let text = match self.sources.text(file) {
            Ok(text) => text,
            Err(error) if error.kind != ErrorKind::NotFound => return Err(error),
            Err(error) => {
                drawing
                    .warn(format!("Objects made from a missing template are left out: {error}."));
                return Ok(None);
            }
        };
        let Template { tileset, object } =
            parse(&text, tmx::template).map_err(|error| error.in_file(file))?;
        if object.template.is_some() {
            return Err(ErrorKind::Malformed
                .because("a template refers to a template, which could loop")
                .in_file(file));
        }
        let tile = match (tileset, object.gid) {
            (Some(tileset), Some(gid)) => {
                let first = tileset.firstgid;
                Some(Placed::new(&self.open_tileset(file, tileset)?, first, gid))
            }
            _ => None,
        };
        Ok(Some((object, tile)))
    }

    fn open_tileset(&mut self, from: &Path, tileset: Tileset) -> Result<Rc<Tileset>, Error> {
        // One that begins ":/" is built into Tiled.
        let Some(reference) = tileset.source.clone().filter(|source| !source.starts_with(":/"))
        else {
            let mut tileset = Tileset { file: from.to_owned(), ..tileset.tidied() };
            tileset.tiles.iter_mut().try_for_each(|tile| self.interpret_tile(tile))?;
            return Ok(Rc::new(tileset));
        };
        let file = beside(from, &reference);
        if let Some(known) = self.tileset_files.get(&file) {
            return Ok(known.clone());
        }
        let text = self
            .sources
            .text(&file)
            .map_err(|error| error.kind.because(format!("cannot read the tileset {error}")))?;
        let tileset = parse(&text, tmx::tileset).map_err(|error| error.in_file(&file))?;
        if tileset.source.is_some() {
            return Err(ErrorKind::Malformed
                .because("a tileset refers to a tileset, which could loop")
                .in_file(&file));
        }
        let tileset = self.open_tileset(&file, tileset)?;
        self.tileset_files.insert(file, tileset.clone());
        Ok(tileset)
    }
}

/// Adds those of the `inherited` properties that are not overridden. Each copy counts towards the limit on bytes.
fn inherit(
    own: &mut Vec<Property>,
    inherited: &[Property],
    sources: &mut Sources,
) -> Result<(), Error> {
    if inherited.is_empty() {
        return Ok(());
    }
    let overridden: HashSet<String> = own.iter().map(|own| own.name.clone()).collect();
    for property in inherited {
        sources.spend(property.name.len() + properties::text(&property.value).len() + 16)?;
        if !overridden.contains(&property.name) {
            own.push(property.clone());
        }
    }
    Ok(())
}
