//! Rows of numbers, as people save them: with any usual separator, blank rows, comments, and a
//! title above the header.

use level::{Error, ErrorKind};

use super::cells::{
    SEPARATORS, before_comment, cells, could_be_thousands, is_filler, is_numbers, number,
};

pub struct Table<const N: usize> {
    names: [&'static str; N],
    /// Whether the rows mean nothing without a header.
    needs_header: bool,
    header: Option<Header<N>>,
    has_rows: bool,
    /// A line that made no sense. It was a title if a header follows, and otherwise an error.
    doubt: Option<Error>,
    /// The first row of numbers that came before the header, as in a sheet that was sorted with it.
    early_row: Option<Error>,
    /// The start of a row whose quoted cell goes on to the next line.
    unfinished: Option<String>,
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
    /// A comment that names the columns may be only a remark.
    is_comment: bool,
    separator: u8,
    width: usize,
    /// The column of each name.
    columns: [usize; N],
}

impl<const N: usize> Table<N> {
    pub fn new(names: [&'static str; N], needs_header: bool) -> Self {
        let (header, doubt, early_row, unfinished, marks) = Default::default();
        Self {
            names,
            needs_header,
            header,
            has_rows: false,
            doubt,
            early_row,
            unfinished,
            marks,
            line: 0,
        }
    }

    /// Takes the next line, and returns its numbers in the order of the names if it has any.
    pub fn read(&mut self, line: &str) -> Result<Option<[f64; N]>, Error> {
        self.line += 1;
        let is_continued = self.unfinished.is_some();
        let (content, is_in_quotes) = before_comment(line, is_continued);
        let row = self.unfinished.take().unwrap_or_default() + content;
        if is_in_quotes {
            self.unfinished = Some(row + " ");
            return Ok(None);
        }
        let is_note = is_continued
            && row.starts_with('"')
            && row.trim_end_matches(is_filler).matches('"').count() == 1;
        let is_blank = row == "#" || row.chars().all(is_filler);
        // Some programs write their header as a comment.
        let may_be_header = !is_blank || (self.header.is_none() && !self.has_rows);
        let names = if is_blank { line } else { &row };
        if may_be_header && let Some(header) = self.read_header(names) {
            self.header = Some(header);
            self.doubt = None;
            return self.early_row.take().map_or(Ok(None), Err);
        }
        if is_blank || is_note { Ok(None) } else { self.read_row(&row) }
    }

    fn read_row(&mut self, line: &str) -> Result<Option<[f64; N]>, Error> {
        let row = match self.header {
            Some(header) if header.is_comment && !self.needs_header => {
                self.row_under_header(line, header).or_else(|_| self.bare_row(line))
            }
            Some(header) => self.row_under_header(line, header),
            None if self.needs_header => {
                if self.early_row.is_none() && is_numbers(line, N) {
                    self.early_row = Some(
                        self.fault("a row of numbers above the header; move the header to the top"),
                    );
                }
                Err(self.fault(self.expected_header()))
            }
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
        if self.unfinished.is_some() {
            return Err(self.fault("a quoted cell is never closed"));
        }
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
        let as_name = |words: &str| words.to_lowercase().replace([' ', '-'], "_");
        if !as_name(line).contains(self.names[0]) {
            return None;
        }
        let is_comment = line.starts_with('#');
        let line = line.trim_start_matches('#');
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = cells(line, separator);
            let columns =
                self.names.map(|name| cells.iter().position(|cell| as_name(cell) == name));
            let width = cells.len();
            columns.iter().all(Option::is_some).then(|| Header {
                is_comment,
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

/// The lines of a text, whichever of the three line ends it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
