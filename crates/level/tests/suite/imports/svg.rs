use super::*;

fn read(body: &str, choose: impl FnOnce(&mut Options)) -> Result<Loaded, Error> {
    let names = r#"xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape""#;
    open(
        &[(
            "plan.svg",
            &format!(r#"<svg {names} viewBox="0 0 500 500" stroke="black">{body}</svg>"#),
        )],
        choose,
    )
}

#[test]
fn shapes_take_their_transforms_and_uses() {
    let body = r##"<defs><rect id="r" width="10" height="5"/></defs><g transform="translate(100 0) scale(2)"><use href="#r" y="10"/></g>"##;
    let loaded = read(body, |_| {}).unwrap();
    let actual = (extent(&loaded), count_and_length(&loaded));
    assert_eq!(actual, ([100.0, -30.0, 120.0, -20.0], (4, 60.0)));
    let level = read(r#"<circle r="100" transform="scale(3)"/>"#, |_| {}).unwrap().level;
    assert!(level.all_walls().all(|wall| (wall.distance_to([0.0; 2].into()) - 300.0).abs() < 0.25));
}

#[test]
fn groups_are_layers_and_a_hidden_one_is_solid_if_named() {
    let body = r#"<g id="a" i:label="間取り"><g id="inner"><path d="M0 0H50"/></g><text>Hall</text></g>
        <g id="old" style="display:none"><path d="M0 90H70"/></g><circle id="spawn" cx="20" cy="30" r="3"/>"#;
    let guessed = read(body, |_| {}).unwrap();
    let actual = (extent(&guessed), guessed.level.start);
    assert_eq!(actual, ([0.0, 0.0, 50.0, 0.0], [20.0, -30.0].into()));
    assert!(guessed.warnings[0].contains("Text"));
    assert_eq!(extent(&read(body, layer("old")).unwrap()), [0.0, -90.0, 70.0, -90.0]);
    assert_eq!(extent(&read(body, layer("間取り")).unwrap()), [0.0, 0.0, 50.0, 0.0]);
}

#[test]
fn a_shape_named_end_is_a_wall_and_one_named_level_end_is_the_goal() {
    let named = |id| format!(r#"<path d="M0 0H50"/><rect id="{id}" y="90" width="9" height="9"/>"#);
    let wall = read(&named("End"), |_| {}).unwrap().level;
    assert_eq!((wall.all_walls().count(), wall.goal), (5, None));
    let goal = read(&named("LevelEnd"), |_| {}).unwrap().level;
    assert_eq!((goal.walls.len(), goal.goal.unwrap().centre), (1, [4.5, -94.5].into()));
}

#[test]
fn references_that_loop_or_multiply_are_refused() {
    assert_refused(read(r##"<g id="a"><use href="#a"/></g>"##, |_| {}), "loop");
    let doubling: String = (0..40)
        .map(|n| format!(r##"<g id="g{}"><use href="#g{n}"/><use href="#g{n}"/></g>"##, n + 1))
        .collect();
    assert_refused(read(&format!(r#"<path id="g0" d="M0 0H1"/>{doubling}"#), |_| {}), "256 MiB");
    assert_refused(
        open(&[("a.svg", r#"<!DOCTYPE svg [<!ENTITY a "&a;&a;">]><svg>&a;</svg>"#)], |_| {}),
        "entity",
    );
}

#[test]
fn coordinates_keep_the_digits_that_they_were_written_with() {
    let body = r#"<path d="M0.123456789012 0H9"/><line x1="0.1" x2="20.7" y2="3"/>"#;
    let ends: Vec<_> =
        read(body, |_| {}).unwrap().level.walls.iter().map(|wall| wall.a.x).collect();
    assert_eq!(ends, [0.123_456_789_012, 0.1]);
}

#[test]
fn what_is_not_read_is_not_worked_out_and_hides_nothing() {
    let masks: String = (0..20)
        .map(|n| {
            format!(
                r#"<mask id="m{}">{}</mask>"#,
                n + 1,
                format!(r##"<rect width="5" height="5" mask="url(#m{n})"/>"##).repeat(9)
            )
        })
        .collect();
    let body = r##"<filter id="f"/><pattern id="p"/><rect width="50" height="50" mask="url(#m20)" filter="url(#f)" fill="url(#p)" stroke="none"/><path d="M0 0H9"/>"##;
    assert_eq!(count_and_length(&read(&(masks + body), |_| {}).unwrap()), (5, 209.0));
    assert_refused(read(r#"<path d="M0 0A1e70 1e70 0 1 1 1e60 1"/>"#, |_| {}), "limit of 1e12");
}

#[test]
fn a_css_transform_may_have_units_and_one_that_is_not_read_is_a_warning() {
    let line = |style| read(&format!(r#"<path d="M0 0H10" style="{style}"/>"#), |_| {}).unwrap();
    let turned = line("transform: translate(1in, 4px) rotate(0.25turn)");
    assert_eq!(extent(&turned).map(f64::round), [96.0, -14.0, 96.0, -4.0]);
    assert_warns(&line("transform: translate(50%)"), "50%");
    assert_warns(&line("transform-box: fill-box"), "transform-box");
}

#[test]
fn shapes_that_share_an_id_are_each_read() {
    let body = r#"<g id="walls"><path id="p" d="M0 0H50"/></g><g id="labels"><path id="p" d="M0 90H70"/></g>"#;
    assert_eq!(extent(&read(body, |_| {}).unwrap()), [0.0, 0.0, 50.0, 0.0]);
}

#[test]
fn a_group_has_the_name_that_its_editor_shows() {
    let body =
        r#"<g id="_x31_st"><path d="M0 0H50"/></g><g i:label="Cellar"><path d="M0 90H70"/></g>"#;
    assert_eq!(
        ["1st", "Cellar"].map(|name| extent(&read(body, layer(name)).unwrap())[2]),
        [50.0, 70.0]
    );
}

#[test]
fn a_hidden_shape_stays_hidden_in_any_group() {
    let body = r#"<g id="walls"><path d="M0 0H50"/><g><path display="none" d="M0 90H70"/></g></g>"#;
    assert_eq!(extent(&read(body, |_| {}).unwrap()), [0.0, 0.0, 50.0, 0.0]);
}

#[test]
fn a_group_named_walls_that_holds_little_of_the_plan_is_a_doubt() {
    let body =
        r#"<g id="walls"><path d="M0 0H2"/></g><g id="plan"><path d="M0 0H400V400H0V9"/></g>"#;
    assert_warns(&read(body, |_| {}).unwrap(), "walls");
}
