//! Why something cannot be done. NPCs try things all the time, so the words are put together only
//! for someone who reads them.

use std::fmt;

use oneiro_scene::Refusal;
use oneiro_space::daylight::Hour;

/// A [`Denial`] from a code, a sentence with a `{}` for each argument, and the arguments.
macro_rules! denial {
    ($code:expr, $sentence:expr $(, $argument:expr)* $(,)?) => {
                $crate::denial::Denial::new($code, $sentence, &[$($argument.into()),*])

    };
}

/// Returns a [`denial!`] unless something holds.
macro_rules! require {
    ($holds:expr, $($denial:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(denial!($($denial)+));
        }
    };
}

pub(crate) type Verdict<'a, T = ()> = Result<T, Denial<'a>>;

#[derive(Clone, Copy)]
pub(crate) struct Denial<'a> {
    pub(crate) code: &'static str,
    sentence: &'static str,
    arguments: [Option<Argument<'a>>; 4],
}

impl<'a> Denial<'a> {
    pub(crate) fn new(
        code: &'static str,
        sentence: &'static str,
        arguments: &[Argument<'a>],
    ) -> Self {
        Self { code, sentence, arguments: std::array::from_fn(|it| arguments.get(it).copied()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    Text(&'a str),
    Number(f64),
    /// A time of day.
    Hour(f64),
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Argument<'a> {
    fn from(text: &'a T) -> Self {
        Self::Text(text.as_ref())
    }
}

impl From<f64> for Argument<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Argument<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => write!(f, "{}", number.floor()),
            Self::Hour(hour) => Hour(hour).fmt(f),
        }
    }
}

impl fmt::Display for Denial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.sentence.split("{}");
        f.write_str(pieces.next().unwrap_or_default())?;
        let arguments = self.arguments.iter().flatten();
        arguments.zip(pieces).try_for_each(|(argument, words)| write!(f, "{argument}{words}"))
    }
}

impl From<Denial<'_>> for Refusal {
    fn from(denial: Denial) -> Self {
        Self::new(denial.code, denial.to_string())
    }
}
