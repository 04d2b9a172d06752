//! Rows of numbers, as people save them: with any usual separator, blank rows, comments, and a
//! title above the header.

use level::{Error, ErrorKind};

pub struct Table<const N: usize> {
    names: [&'static str; N],
    /// Whether the rows mean nothing without a header.
    needs_header: bool,
    header: Option<Header<N>>,
    has_rows: bool,
    /// A line that made no sense. It was a title if a header follows, and otherwise an error.
    doubt: Option<Error>,
    marks: DecimalMarks,
    line: usize,
}

/// What the numbers so far say about the file's decimal mark.
#[derive(Default)]
struct DecimalMarks {
    has_comma: bool,
    /// The first number such as `1.500`, which is thousands where the decimal mark is a comma.
    doubtful_point: Option<Error>,
}

/// What a header says.
#[derive(Clone, Copy)]
struct Header<const N: usize> {
    separator: u8,
    width: usize,
    /// The column of each name.
    columns: [usize; N],
}

const SEPARATORS: [u8; 5] = *b";\t|, ";

impl<const N: usize> Table<N> {
    pub fn new(names: [&'static str; N], needs_header: bool) -> Self {
        let marks = DecimalMarks::default();
        Self { names, needs_header, header: None, has_rows: false, doubt: None, marks, line: 0 }
    }

    /// Takes the next line, and returns its numbers in the order of the names if it has any.
    pub fn read(&mut self, line: &str) -> Result<Option<[f64; N]>, Error> {
        self.line += 1;
        if let Some(header) = self.read_header(line.trim_start_matches('#')) {
            self.header = Some(header);
            self.doubt = None;
            return Ok(None);
        }
        // The space tells a comment from a spreadsheet's `#REF!`, which must not pass unseen.
        let line = line.split("# ").next().unwrap_or_default();
        if line == "#"
            || line.chars().all(|letter| letter.is_whitespace() || ",;|\"".contains(letter))
        {
            return Ok(None);
        }
        let row = match self.header {
            Some(header) => self.row_under_header(line, header),
            None if self.needs_header => Err(self.fault(self.expected_header())),
            None => self.bare_row(line),
        };
        let may_be_title = self.header.is_none() && !self.has_rows;
        if may_be_title && let Err(error) = row {
            self.doubt.get_or_insert(error);
            return Ok(None);
        }
        self.has_rows = true;
        match self.doubt.take() {
            Some(error) => Err(error),
            None => row.map(Some),
        }
    }

    /// Call after the last line.
    pub fn finish(self) -> Result<(), Error> {
        if let Some(error) = self.doubt {
            return Err(error);
        }
        if self.needs_header && self.header.is_none() {
            let cause = format!("it is empty; {}", self.expected_header());
            return Err(ErrorKind::Malformed.because(cause));
        }
        Ok(())
    }

    fn expected_header(&self) -> String {
        format!("expected the header {}", self.names.join(","))
    }

    /// An error on the line last read.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        ErrorKind::Malformed.because(cause).at(self.line, 1)
    }

    fn read_header(&self, line: &str) -> Option<Header<N>> {
        if !line.to_lowercase().contains(self.names[0]) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = cells(line, separator);
            let columns = self
                .names
                .map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
            let width = cells.len();
            columns.iter().all(Option::is_some).then(|| Header {
                separator,
                width,
                columns: columns.map(Option::unwrap_or_default),
            })
        })
    }

    fn row_under_header(&mut self, line: &str, header: Header<N>) -> Result<[f64; N], Error> {
        let cells = cells(line, header.separator);
        // Such as decimal commas between commas, which would shift every column.
        if cells.iter().skip(header.width).any(|cell| !cell.is_empty()) {
            return Err(self.fault("more fields than the header has"));
        }
        self.numbers(&cells, header.columns)
    }

    /// A row with no header, split by the first separator that gives the right count.
    fn bare_row(&mut self, line: &str) -> Result<[f64; N], Error> {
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

    fn numbers(&mut self, cells: &[String], columns: [usize; N]) -> Result<[f64; N], Error> {
        let mut row = [0.0; N];
        for ((value, column), name) in row.iter_mut().zip(columns).zip(self.names) {
            let cell = cells.get(column).map_or("", String::as_str);
            *value = number(cell).map_err(|why| {
                self.fault(format!(
                    "{name} is {:?}, {why}",
                    cell.chars().take(40).collect::<String>()
                ))
            })?;
            self.note_decimal_mark(name, cell)?;
        }
        Ok(row)
    }

    fn note_decimal_mark(&mut self, name: &str, cell: &str) -> Result<(), Error> {
        self.marks.has_comma |= cell.rfind(',') > cell.rfind('.');
        if self.marks.doubtful_point.is_none() && could_be_thousands(cell, '.') {
            self.marks.doubtful_point = Some(self.fault(format!(
                "{name} is {cell:?}, which could be thousands in a file with decimal commas; \
                 write it with no point"
            )));
        }
        self.marks.doubtful_point.take_if(|_| self.marks.has_comma).map_or(Ok(()), Err)
    }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    if separator == b' ' {
        return line.split_whitespace().map(|cell| cell.trim_matches('"').to_owned()).collect();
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
    if could_be_thousands(&cell, ',') {
        return Err(
            "which could be thousands or a decimal; write it with a point or with no comma",
        );
    }
    cell.replace(',', ".").parse().map_err(|_| "which is not a number")
}

/// Whether the mark stands where one that groups thousands would.
fn could_be_thousands(cell: &str, mark: char) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '\u{2212}']);
    digits.split_once(mark).is_some_and(|(whole, rest)| {
        rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    })
}

/// The lines of a text, whichever of the three line ends it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
