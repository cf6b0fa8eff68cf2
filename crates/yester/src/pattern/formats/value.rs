//! A cell as spreadsheets and programming languages spell it.

/// What a piece of text is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Empty,
    /// 0 or 1, or a truth value.
    State(bool),
    /// `x`.
    Cross,
    Undecided,
    /// A number that is no state.
    Number(f64),
    Text,
}

impl Value {
    #[inline]
    pub(super) fn of(text: &str) -> Self {
        match text.as_bytes() {
            [digit @ (b'0' | b'1')] => Self::State(*digit == b'1'),
            [] => Self::Empty,
            [b'x' | b'X'] => Self::Cross,
            [b'?'] => Self::Undecided,
            _ => Self::of_word(text),
        }
    }

    fn of_word(text: &str) -> Self {
        if let Some(at) = ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(text)) {
            return Self::State(at == 1);
        }
        let number = if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() };
        match number {
            // `01` and `00` are more likely two cells with nothing between them.
            Ok(number) if text.bytes().all(|it| it.is_ascii_digit()) => Self::Number(number),
            Ok(0.0) => Self::State(false),
            Ok(1.0) => Self::State(true),
            Ok(number) => Self::Number(number),
            Err(_) => Self::Text,
        }
    }

    /// Whether it is a number or a truth value.
    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::State(_) | Self::Number(_))
    }

    pub(super) fn number(self) -> Option<f64> {
        match self {
            Self::State(is_alive) => Some(u8::from(is_alive).into()),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is a whole number that is no state, as a coordinate may be.
    pub(super) fn is_other_integer(self) -> bool {
        matches!(self, Self::Number(number) if number.fract() == 0.0)
    }
}

pub(super) const COORDINATES: &str = "this looks like a list of coordinates; for those use Life 1.06, \
                                      which is the line '#Life 1.06' and then 'x y' for each cell";
