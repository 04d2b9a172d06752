//! Rows of numbers, as people save them: with any usual separator, blank rows, comments, and a
//! title above the header.

use level::Error;

pub struct Table<const N: usize> {
    names: [&'static str; N],
    /// Whether the rows mean nothing without a header.
    needs_header: bool,
    layout: Option<Layout<N>>,
    has_rows: bool,
    /// A line that made no sense. It was a title if a header follows, and otherwise an error.
    doubt: Option<Error>,
    line: usize,
}

/// What a header says.
#[derive(Clone, Copy)]
struct Layout<const N: usize> {
    separator: u8,
    width: usize,
    /// The column of each name.
    columns: [usize; N],
}

const SEPARATORS: [u8; 5] = *b";\t|, ";

impl<const N: usize> Table<N> {
    pub fn new(names: [&'static str; N], needs_header: bool) -> Self {
        Self { names, needs_header, layout: None, has_rows: false, doubt: None, line: 0 }
    }

    /// Takes the next line, and returns its numbers in the order of the names if it has any.
    pub fn read(&mut self, line: &str) -> Result<Option<[f64; N]>, Error> {
        self.line += 1;
        if let Some(layout) = self.header(line.trim_start_matches('#')) {
            (self.layout, self.doubt) = (Some(layout), None);
            return Ok(None);
        }
        // The space tells a comment from a spreadsheet's `#REF!`, which must not pass unseen.
        let line = line.split("# ").next().unwrap_or_default();
        if line == "#"
            || line.chars().all(|letter| letter.is_whitespace() || ",;|\"".contains(letter))
        {
            return Ok(None);
        }
        let row = match self.layout {
            Some(Layout { separator, width, columns }) => match cells(line, separator) {
                // Such as decimal commas between commas, which would shift every column.
                cells if cells.iter().skip(width).any(|cell| !cell.is_empty()) => {
                    Err(self.fault("more fields than the header has"))
                }
                cells => self.numbers(&cells, columns),
            },
            None if self.needs_header => {
                Err(self.fault(format!("expected the header {}", self.names.join(","))))
            }
            None => self.bare_row(line),
        };
        match row {
            Err(error) if self.layout.is_none() && !self.has_rows => {
                self.doubt.get_or_insert(error);
                Ok(None)
            }
            row => {
                self.has_rows = true;
                self.doubt.take().map_or(row.map(Some), Err)
            }
        }
    }

    /// Call after the last line.
    pub fn finish(self) -> Result<(), Error> {
        let is_empty = self.needs_header && self.layout.is_none();
        let empty = is_empty.then(|| {
            Error::new(format!("it is empty; expected the header {}", self.names.join(",")))
        });
        self.doubt.or(empty).map_or(Ok(()), Err)
    }

    /// An error on the line last read.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).at(self.line, 1)
    }

    fn header(&self, line: &str) -> Option<Layout<N>> {
        line.to_lowercase().contains(self.names[0]).then_some(())?;
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = cells(line, separator);
            let columns = self
                .names
                .map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
            let width = cells.len();
            columns.iter().all(Option::is_some).then(|| Layout {
                separator,
                width,
                columns: columns.map(Option::unwrap_or_default),
            })
        })
    }

    fn bare_row(&self, line: &str) -> Result<[f64; N], Error> {
        let splits = SEPARATORS
            .into_iter()
            .filter(|&separator| line.contains(char::from(separator)) || separator == b' ');
        let mut most = 0;
        for mut cells in splits.map(|separator| cells(line, separator)) {
            cells.retain(|cell| !cell.is_empty());
            if cells.len() == N && !cells.iter().any(|cell| cell.contains(' ')) {
                return self.numbers(&cells, std::array::from_fn(|column| column));
            }
            most = most.max(cells.len());
        }
        Err(self.fault(format!(
            "expected {N} numbers, {}, but found {most} fields",
            self.names.join(" ")
        )))
    }

    fn numbers(&self, cells: &[String], columns: [usize; N]) -> Result<[f64; N], Error> {
        let mut row = [0.0; N];
        for ((value, column), name) in row.iter_mut().zip(columns).zip(self.names) {
            let cell = cells.get(column).map_or("", String::as_str);
            *value = number(cell).map_err(|why| {
                self.fault(format!(
                    "{name} is {:?}, {why}",
                    cell.chars().take(40).collect::<String>()
                ))
            })?;
        }
        Ok(row)
    }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    if separator == b' ' {
        return line.split_whitespace().map(|cell| cell.trim_matches('"').to_owned()).collect();
    } else if !line.contains('"') {
        return line.split(char::from(separator)).map(|cell| cell.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}

fn number(cell: &str) -> Result<f64, &'static str> {
    let mut cell = cell.replace('\u{2212}', "-").replace(['\u{a0}', '\u{202f}'], "");
    // With both marks, the last is the decimal one and the other groups thousands.
    if let Some((comma, point)) = cell.rfind(',').zip(cell.rfind('.'))
        && comma.abs_diff(point) == 4
    {
        cell = cell.replace(if comma < point { ',' } else { '.' }, "").replace(',', ".");
    }
    if let Some((whole, rest)) = cell.trim_start_matches(['-', '+']).split_once(',')
        && rest.len() == 3
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
    {
        return Err(
            "which could be thousands or a decimal; write it with a point or with no comma",
        );
    }
    cell.replace(',', ".").parse().map_err(|_| "which is not a number")
}

/// The lines of a text, whichever of the three line ends it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
