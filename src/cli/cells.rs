//! Splits one line of a table into cells, and reads the number in a cell.

pub const SEPARATORS: [u8; 5] = *b";\t|, ";

/// Whether a row of nothing but such characters is blank.
pub fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || ",;|\"".contains(letter)
}

/// A line without its comment, and whether it ends inside a quoted cell.
pub fn before_comment(line: &str, mut is_in_quotes: bool) -> (&str, bool) {
    let mut previous = ' ';
    for (index, letter) in line.char_indices() {
        // A quote in the middle of a cell, as in `5" disks`, opens nothing.
        if letter == '"' && (is_in_quotes || is_filler(previous)) {
            is_in_quotes = !is_in_quotes;
        }
        // The space tells a comment from a spreadsheet's `#REF!`, which must not pass unseen.
        if !is_in_quotes && line[index..].starts_with("# ") {
            return (&line[..index], false);
        }
        previous = letter;
    }
    (line, is_in_quotes)
}

/// Whether some separator finds at least this many numbers in the line.
pub fn is_numbers(line: &str, count: usize) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        let cells = cells(line, separator);
        let numbers = cells.iter().filter(|cell| number(cell).is_ok()).count();
        // Split at spaces, a title such as "Take 2 of 3 for level 4" has numbers too.
        numbers >= count && (separator != b' ' || numbers == cells.len())
    })
}

pub fn cells(line: &str, separator: u8) -> Vec<String> {
    if separator == b' ' && !line.contains('"') {
        return line.split_whitespace().map(str::to_owned).collect();
    }
    // Setting up the library's reader for one line takes over a hundred times as long as this.
    if !line.contains('"') {
        return line.split(char::from(separator)).map(|cell| cell.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    let cells = record.iter().filter(|cell| separator != b' ' || !cell.is_empty());
    cells.map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}

pub fn number(cell: &str) -> Result<f64, &'static str> {
    let mut cell = cell.replace('\u{2212}', "-").replace(['\u{a0}', '\u{202f}'], "");
    // With both marks, the last is the decimal one and the other groups thousands.
    if let Some((comma, point)) = cell.rfind(',').zip(cell.rfind('.'))
        && comma.abs_diff(point) == 4
    {
        cell = cell.replace(if comma < point { ',' } else { '.' }, "").replace(',', ".");
    }
    if could_be_thousands(&cell, ',') {
        return Err(
            "which could be thousands or a decimal; write it with a point or with no comma",
        );
    }
    cell.replace(',', ".").parse().map_err(|_| "which is not a number")
}

/// Whether the mark stands where one that groups thousands would.
pub fn could_be_thousands(cell: &str, mark: char) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '\u{2212}']);
    digits.split_once(mark).is_some_and(|(whole, rest)| {
        rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    })
}
