//! Small files, each of a kind that real maps have. `tests/cases/expected.json` has the right result and why.

use std::path::PathBuf;

use collision::DVec2;
use serde::Deserialize;

use super::*;

/// Boxes are least x and y, then greatest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    file: PathBuf,
    why: String,
    layer: Option<String>,
    #[serde(rename = "box")]
    extent: Option<[f64; 4]>,
    length: Option<f64>,
    radius: Option<[f64; 2]>,
    start_in: Option<[f64; 4]>,
    #[serde(default)]
    start_off: Vec<[f64; 4]>,
    #[serde(default)]
    checks_clean: bool,
}

#[test]
fn each_case_gives_its_walls_start_and_radius() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let cases: Vec<Case> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(cases.len() > 30);
    for Case {
        file,
        why,
        layer,
        extent: bounds,
        length,
        radius,
        start_in,
        start_off,
        checks_clean,
    } in cases
    {
        let mut options = Options::default();
        options.layers.extend(layer);
        let loaded = level::load(&folder.join(file), &options).unwrap();
        let level = &loaded.level;
        let holds_start = |[x, y, right, top]: [f64; 4]| {
            Bounds::spanning(DVec2::new(x, y), DVec2::new(right, top))
                .contains(Bounds::around(level.start, 0.0))
        };
        assert!(bounds.is_none_or(|bounds| extent(&loaded) == bounds), "{why}: {level:?}");
        assert!(
            length.is_none_or(|length| (count_and_length(&loaded).1 - length).abs() < 1e-9),
            "{why}: {level:?}"
        );
        assert!(
            radius.is_none_or(|[least, most]| (least..=most).contains(&level.tuning.radius())),
            "{why}: {level:?}"
        );
        assert!(
            start_in.is_none_or(holds_start) && !start_off.into_iter().any(holds_start),
            "{why}: {level:?}"
        );
        assert!(!checks_clean || level::check(level).unwrap().is_empty(), "{why}");
    }
}
