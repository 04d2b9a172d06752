//! What the names in a file suggest. No format says what a wall is, so this is guesswork.

/// The words of a name in lower case, split at punctuation and at camelCase humps.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_lower && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        after_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a word of `name` is one of `list`, or its plural.
fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| {
        list.iter().any(|listed| word == listed || word.strip_suffix('s') == Some(listed))
    })
}

/// Words that only a game's logic would use.
const COLLISION: &[&str] = &[
    "collision",
    "collider",
    "collidable",
    "collide",
    "blocked",
    "blocking",
    "blocker",
    "impassable",
    "unwalkable",
];

/// Words that art has too.
const WALLS: &[&str] =
    &["wall", "solid", "obstacle", "block", "bound", "boundary", "boundaries", "barrier"];

/// Words that undo those, as in "Camera bounds".
const NOT_WALLS: &[&str] = &[
    "no",
    "non",
    "not",
    "camera",
    "cam",
    "trigger",
    "shadow",
    "background",
    "bg",
    "decor",
    "decoration",
];

/// Whether a layer, object or property with this name is about walls.
pub fn is_wall(name: &str) -> bool {
    is_collision(name)
        || (!has_word(name, NOT_WALLS) && (has_word(name, WALLS) || name.contains('壁')))
}

/// Whether this name is about collision, and could not be that of some art.
pub fn is_collision(name: &str) -> bool {
    let is_japanese = ["当たり", "衝突", "コリジョン"].iter().any(|word| name.contains(word));
    !has_word(name, NOT_WALLS) && (has_word(name, COLLISION) || is_japanese)
}

/// Whether an object's name says what it is. A sentence, such as "guard is blocking", does not.
pub fn is_label(name: &str) -> bool {
    const SENTENCE: &[&str] =
        &["is", "are", "was", "has", "the", "to", "by", "when", "if", "you", "your"];
    let words = words(name);
    words.len() <= 4
        && !(words.len() > 2 && words.iter().any(|word| SENTENCE.contains(&word.as_str())))
}

const WALKING: &[&str] = &["walkable", "passable", "traversable", "crossable", "navigable"];

/// Whether a property of this name is true of what is not a wall, as with "walkable" and "no collision".
pub fn is_opposite_of_wall(name: &str) -> bool {
    let is_denied = has_word(name, &["no", "non", "not"]);
    let is_walking = has_word(name, WALKING) || words(name) == ["can", "walk"];
    if is_denied { has_word(name, COLLISION) || has_word(name, &["solid"]) } else { is_walking }
}

/// Whether a property of this name is true of a shape that is only there to be touched.
pub fn is_sensor(name: &str) -> bool {
    is_plain_switch(name) && has_word(name, &["sensor", "trigger"])
}

/// Whether a property of this name says that a wall blocks from one side.
pub fn is_one_way(name: &str) -> bool {
    ["oneway", "isoneway"].contains(&words(name).concat().as_str())
}

/// Whether a property of this name may have to do with what can be walked on or through.
pub fn is_about_blocking(name: &str) -> bool {
    const STEMS: &[&str] = &[
        "collid", "collis", "block", "solid", "obstruct", "obstacle", "walk", "passab", "impass",
        "travers",
    ];
    let has_stem =
        |word: &String| STEMS.iter().any(|stem| word.trim_start_matches("un").starts_with(stem));
    words(name).iter().any(has_stem) || words(name).concat().contains("oneway")
}

/// Whether a name has a side in it, as "collide up" does.
pub fn has_direction(name: &str) -> bool {
    has_word(
        name,
        &["up", "down", "left", "right", "top", "bottom", "north", "south", "east", "west"],
    )
}

/// Whether a property's name is no more than a word for being solid, so that a number in it is a yes or a no.
pub fn is_plain_switch(name: &str) -> bool {
    words(name).iter().filter(|word| !["is", "has"].contains(&word.as_str())).count() == 1
}

/// Whether a layer's whole name says that it marks where one can walk. It may as well mark where one cannot.
pub fn is_walk_mask(name: &str) -> bool {
    ["walkable", "walkability", "passable", "passability"]
        .contains(&name.trim().to_lowercase().as_str())
}

/// Whether this names something that stands in the way, seen from above.
pub fn is_obstacle(name: &str) -> bool {
    const OBSTACLES: &[&str] =
        &["rock", "boulder", "fence", "tree", "hedge", "cliff", "mountain", "pillar", "building"];
    is_wall(name) || (has_word(name, OBSTACLES) && !has_word(name, NOT_WALLS))
}

/// Whether this names ground that is walked on, seen from above.
pub fn is_land(name: &str) -> bool {
    const LAND: &[&str] =
        &["floor", "ground", "land", "grass", "sand", "dirt", "path", "road", "snow", "bridge"];
    !is_obstacle(name) && has_word(name, LAND)
}

/// Whether this names what cannot be walked on, where all else is land.
pub fn is_water(name: &str) -> bool {
    has_word(name, &["water", "sea", "ocean", "lake", "river", "lava", "void", "pit"])
}

/// Whether this names the place that the player must get to.
pub fn is_goal(name: &str) -> bool {
    let is_word = |word: &String| ["goal", "finish", "exit", "ゴール"].contains(&word.as_str());
    let is_filler = |word: &String| {
        ["level", "player", "point", "line", "flag", "area", "zone"].contains(&word.as_str())
    };
    let words = words(name);
    // By itself, "end" is as likely to be the wall that closes a corridor.
    words == ["level", "end"]
        || words.iter().any(is_word) && words.iter().all(|word| is_word(word) || is_filler(word))
}

/// Whether this names something that is solid when it stands among walls.
pub fn is_terrain(name: &str) -> bool {
    is_wall(name)
        || has_word(
            name,
            &[
                "floor", "ground", "platform", "terrain", "slope", "ceiling", "dirt", "stone",
                "rock",
            ],
        )
}

/// Whether this names something that is walked through or over.
pub fn is_passable(name: &str) -> bool {
    const PASSABLE: &[&str] = &[
        "ladder",
        "water",
        "lava",
        "air",
        "empty",
        "background",
        "bg",
        "trigger",
        "zone",
        "rope",
        "vine",
        "walkable",
        "path",
        "furniture",
        "decor",
        "decoration",
        "label",
        "spawn",
        "start",
        "event",
        "camera",
        "warp",
        "transition",
        "portal",
        "teleport",
        "enemy",
        "enemies",
        "npc",
        "item",
        "loot",
    ];
    !is_wall(name) && has_word(name, PASSABLE)
}

/// How surely this names the player's start, from 0 for not at all.
pub fn spawn_score(name: &str) -> u8 {
    let is_start = has_word(name, &["spawn", "start", "spawnpoint", "playerstart", "playerspawn"])
        || name.contains("スタート");
    let is_player = has_word(name, &["player", "hero"]) || name.contains("プレイヤー");
    let is_bare = words(name).iter().all(|word| {
        [
            "spawn",
            "start",
            "spawnpoint",
            "playerstart",
            "playerspawn",
            "point",
            "position",
            "pos",
            "スタート",
        ]
        .contains(&word.as_str())
    });
    2 * u8::from(is_player) + u8::from(is_start && (is_player || is_bare))
}

/// Names for a message, quoted, and cut short if there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 30;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MOST).map(|name| format!("{name:?}")).collect();
    match (shown.is_empty(), names.count()) {
        (true, _) => "none".to_owned(),
        (false, 0) => shown.join(", "),
        (false, more) => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The names that `wanted` means: those spelt exactly so, or else those that differ only in case.
pub fn matching<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Vec<&'a str> {
    let exact: Vec<_> = names.clone().filter(|name| *name == wanted).collect();
    if exact.is_empty() {
        names.filter(|name| name.to_lowercase() == wanted.to_lowercase()).collect()
    } else {
        exact
    }
}
