//! Options that hold several numbers.

use std::str::FromStr;

/// Reads as many numbers as the example has.
pub(crate) fn separated<T: FromStr, const N: usize>(
    text: &str,
    separator: char,
    example: &str,
) -> Result<[T; N], String> {
    let numbers: Option<Vec<T>> = text.split(separator).map(|it| it.trim().parse().ok()).collect();
    let exactly = numbers.and_then(|numbers| numbers.try_into().ok());
    exactly.ok_or_else(|| format!("expected {N} numbers, as in `{example}`"))
}
