use std::io::Cursor;

use collision::DVec2;
use level::{Art, Painting};
use serde_json::json;

use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

/// Two tiles of 4 by 4, with a margin and a spacing of 1. The first is red with a green top right quarter, and the
/// second is blue.
fn sheet() -> Vec<u8> {
    let image = image::RgbaImage::from_fn(11, 6, |x, y| match (x, y) {
        (3..=4, 1..=2) => GREEN.into(),
        (1..=4, 1..=4) => RED.into(),
        (6..=9, 1..=4) => BLUE.into(),
        _ => WHITE.into(),
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

const TILESET: &str = r#"<tileset name="t" tilewidth="4" tileheight="4" margin="1" spacing="1"><image source="a.png"/></tileset>"#;

fn art_with(name: &str, text: &str, image: &[u8], options: &Options) -> Result<Art, Error> {
    let read = |path: &Path| match path.to_str().unwrap() {
        "sets/t.tsx" => Ok(TILESET.into()),
        "sets/a.png" => Ok(image.to_vec()),
        other if other == name => Ok(text.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    Art::load_in(&read, Path::new(name), options)
}

fn art(name: &str, text: &str) -> Art {
    art_with(name, text, &sheet(), &Options::default()).unwrap()
}

fn map(body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" tilewidth="4" tileheight="4"><tileset firstgid="1" source="sets/t.tsx"/>{body}</map>"#
    )
}

fn row(attributes: &str, ids: &str) -> String {
    let width = ids.split(',').count();
    format!(
        r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{ids}</data></layer>"#
    )
}

/// The colours at some points of the level.
fn colours<const N: usize>(art: &Art, points: [[f64; 2]; N]) -> [[u8; 4]; N] {
    let Painting { area, raster, .. } =
        art.paint(Bounds::around(DVec2::ZERO, 1000.0), 1.0).unwrap();
    points.map(|[x, y]| {
        let pixel = area.size().x / f64::from(raster.size[0]);
        let column = ((x - area.min.x) / pixel) as usize;
        let row = ((area.max.y - y) / pixel) as usize;
        raster.rgba.as_chunks().0[row * raster.size[0] as usize + column]
    })
}

#[test]
fn tiles_are_cut_flipped_and_layered_as_tiled_does_and_a_hidden_layer_gives_only_swatches() {
    let flipped_across = 1u32 << 31 | 1;
    let turned = 1u32 << 29 | 1;
    let body = row(r#"name="Ground""#, &format!("1,{flipped_across},{turned},0,1"))
        + &row(r#"name="Over""#, "0,0,0,0,2")
        + &row(r#"name="Mask" visible="0""#, "2,0,0,0,0");
    let art = art("m.tmx", &map(&body));
    let points = [[0.5, -0.5], [3.5, -0.5], [4.5, -0.5], [8.5, -3.5], [13.0, -1.0], [19.5, -0.5]];
    assert_eq!(colours(&art, points), [RED, GREEN, GREEN, GREEN, CLEAR, BLUE]);
    assert_eq!(art.swatch("Mask", "t #1").unwrap().rgba, BLUE.repeat(16));
}

#[test]
fn the_picture_lies_under_the_walls_at_any_scale() {
    let text = map(&row(r#"name="Walls" offsetx="8" offsety="12""#, "2,2"));
    let mut options = Options::default();
    options.scale = Some(3.0);
    let bounds = art_with("m.tmx", &text, &sheet(), &options).unwrap().bounds().unwrap();
    let walls = open(&[("m.tmx", &text), ("sets/t.tsx", TILESET)], |chosen| *chosen = options);
    assert_eq!([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y], extent(&walls.unwrap()));
}

#[test]
fn objects_that_are_not_walls_are_marked_and_a_nameless_tile_is_only_art() {
    let body = r#"<objectgroup name="Collision"><object width="8" height="8"/></objectgroup>
        <objectgroup name="Things"><object name="Chest" x="8" y="4" width="4" height="2"/>
        <object type="Bat" x="1" y="2"><point/></object><object gid="2" x="20" y="8" width="8" height="8"/></objectgroup>"#;
    let art = art("m.tmx", &map(body));
    let marks: Vec<_> = art
        .objects
        .iter()
        .map(|mark| (mark.name.as_str(), mark.bounds.centre().to_array()))
        .collect();
    assert_eq!(marks, [("Chest", [10.0, -5.0]), ("Bat", [1.0, -2.0])]);
    assert_eq!(colours(&art, [[27.5, -0.5]]), [BLUE]);
}

#[test]
fn an_image_that_is_missing_damaged_or_huge_is_a_note() {
    let text = map(&(row("", "1") + r#"<imagelayer><image source="gone.png"/></imagelayer>"#));
    let art = art("m.tmx", &text);
    assert!(art.notes[0].contains("gone.png"), "{:?}", art.notes);
    assert_eq!(colours(&art, [[0.5, -0.5]]), [RED]);

    let huge =
        b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\x80\0\0\0\0\0\0\x02\x02\x44\x01\0;";
    for (image, words) in
        [(&sheet()[..50], "damaged"), (b"text", "damaged"), (huge, "64 megapixels")]
    {
        let art = art_with("m.tmx", &text, image, &Options::default()).unwrap();
        assert!(art.notes[0].contains(words), "{:?}", art.notes);
        assert_eq!(art.bounds(), None);
    }
}

#[test]
fn a_vast_map_is_painted_coarsely_and_a_part_of_it_finely() {
    let art = art("m.tmx", &map(&(row("", "1") + &row(r#"offsetx="1000000""#, "2"))));
    assert!(art.paint(art.bounds().unwrap(), 1.0).unwrap().raster.size[0] <= 4096);
    let far = art.paint(Bounds::spanning([1e6, -4.0].into(), [1e6 + 4.0, 0.0].into()), 0.01);
    assert_eq!(far.unwrap().raster.rgba, BLUE.repeat(16));
}

#[test]
fn an_ldtk_level_has_its_name_its_background_its_tiles_and_its_values_colours() {
    let project = json!({
        "defs": {"tilesets": [{"uid": 7, "relPath": "sets/a.png", "tileGridSize": 4}], "layers": [
            {"identifier": "Art"}, {"identifier": "Walls", "intGridValues": [{"value": 1, "identifier": "rock", "color": "#0000FF"}]}]},
        "levels": [{"identifier": "Cave", "worldX": 100, "worldY": 8, "pxWid": 12, "pxHei": 4, "__bgColor": "#FFFFFF", "layerInstances": [
            {"__identifier": "Art", "__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 7, "gridTiles": [{"px": [0, 0], "src": [1, 1], "f": 2, "t": 0}]},
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 4, "intGridCsv": [1, 1, 0]}]}]});
    let art = art("p.ldtk", &project.to_string());
    let points = [[103.5, -8.5], [103.5, -11.5], [105.0, -9.0], [109.0, -9.0]];
    assert_eq!(colours(&art, points), [RED, GREEN, BLUE, WHITE]);
    let actual = (art.levels[0].name.as_str(), art.levels[0].bounds.centre());
    assert_eq!(actual, ("Cave", [106.0, -10.0].into()));
    assert_eq!(art.swatch("Walls", "rock #1").unwrap().rgba, BLUE);
}

fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" viewBox="0 0 100 100">{body}</svg>"#
    )
}

#[test]
fn an_svg_shows_its_shapes_images_and_text_on_paper() {
    let body = r#"<rect x="10" y="10" width="10" height="10" fill="red"/><image href="sets/a.png" x="40" width="55" height="30"/>"#;
    assert_eq!(
        colours(&art("a.svg", &svg(body)), [[30.0, -30.0], [160.0, -30.0], [30.0, -90.0]]),
        [RED, BLUE, WHITE]
    );
    let text = art("a.svg", &svg(r#"<text y="50" font-size="40" fill="blue">Hall</text>"#));
    assert!(
        text.paint(text.bounds().unwrap(), 1.0).unwrap().raster.rgba.as_chunks().0.contains(&BLUE)
    );
}

#[test]
fn an_svg_that_would_take_too_long_is_painted_coarsely_or_refused() {
    let stacked = art("a.svg", &svg(&r#"<rect width="100" height="100"/>"#.repeat(20_000)));
    assert!(stacked.paint(stacked.bounds().unwrap(), 0.01).unwrap().raster.size[0] <= 100);
    let dashed = svg(r#"<path d="M0 0H100" stroke="red" stroke-dasharray="0.00001"/>"#);
    for text in [dashed, svg(&format!("<text>{}</text>", "a".repeat(300_000)))] {
        let actual = art_with("a.svg", &text, &[], &Options::default()).err().unwrap().kind;
        assert_eq!(actual, ErrorKind::TooLarge);
    }
}
