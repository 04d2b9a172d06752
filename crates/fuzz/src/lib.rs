//! What must hold of reading any bytes as a level.

use std::io::ErrorKind;
use std::path::Path;

use level::{Art, Level, Options};

/// Larger levels are only read, so that the fuzzer's time goes to the readers.
const MOST_WALLS_TO_CHECK: usize = 200;

/// Reads a file of this name and paints its picture. Panics if that does, or if the level cannot be
/// checked, or saved and read back the same.
///
/// The bytes before the first zero are the file, and those after it are every file that it refers to.
pub fn read(name: &str, bytes: &[u8]) {
    let name = Path::new(name);
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (first, others) = (files.next(), files.next());
    let read_file = |path: &Path| {
        let content = if path == name { first } else { others };
        Ok(content.ok_or(ErrorKind::NotFound)?.to_vec())
    };
    let mut options = Options::default();
    options.allows_no_walls = true;

    let Ok(loaded) = level::load_in(&read_file, name, &options) else { return };
    if loaded.level.all_walls().count() <= MOST_WALLS_TO_CHECK {
        let text = loaded.level.to_ron().expect("a level that was read can be written");
        assert_eq!(Level::from_ron(&text).expect("a written level can be read"), loaded.level);
        level::check(&loaded.level).expect("a level that was read can be checked");
    }
    if loaded.is_imported
        && let Ok(art) = Art::load_in(&read_file, name, &options)
        && let Some(whole) = art.bounds()
    {
        art.paint(whole, whole.size().max_element() / 32.0);
    }
}
