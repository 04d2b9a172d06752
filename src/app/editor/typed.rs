//! Numbers that are typed in the middle of a gesture.

const MOST_LETTERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keystroke {
    /// A digit, a point or a minus sign.
    Letter(char),
    Backspace,
    NextField,
    Enter,
}

/// The gesture's one or two measures, such as a length and an angle.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    pub fields: [String; 2],
    pub active: usize,
}

impl Typed {
    /// `count` is how many measures the gesture has.
    pub(super) fn take(&mut self, keystroke: Keystroke, count: usize) {
        let field = &mut self.fields[self.active];
        match keystroke {
            Keystroke::Letter(letter) if field.len() < MOST_LETTERS => field.push(letter),
            Keystroke::Backspace => drop(field.pop()),
            Keystroke::NextField => self.active = (self.active + 1) % count.max(1),
            Keystroke::Letter(_) | Keystroke::Enter => {}
        }
    }

    pub fn is_begun(&self) -> bool {
        self.active > 0 || self.fields.iter().any(|field| !field.is_empty())
    }

    /// Why what is typed for these measures cannot be used, if it cannot.
    pub(super) fn fault(&self, measures: &[(&str, f64)]) -> Option<String> {
        let mut typed = self.fields.iter().zip(measures).filter(|(field, _)| !field.is_empty());
        typed.find_map(|(field, &(name, _))| match field.parse::<f64>() {
            Err(_) => Some(format!("“{field}” is not a number.")),
            Ok(0.0) if !["angle", "degrees", "x", "y"].contains(&name) => {
                Some(format!("Nothing is made with “{name} 0”."))
            }
            Ok(_) => None,
        })
    }

    /// `None` for a field that is not yet a number.
    pub(super) fn values(&self) -> [Option<f64>; 2] {
        self.fields.each_ref().map(|field| field.parse().ok())
    }
}
