//! The limits of one file's text.

/// UTF-16 units, comments included.
pub const CHARACTERS: usize = 65_536;
/// Reading this many bytes is enough to tell, in any encoding, whether a file is too long.
pub const BYTES_WORTH_READING: u64 = CHARACTERS as u64 * 4;
pub const TOKENS: usize = 12_000;
/// Blocks, lists and constructors inside one another stay below this level.
pub const NESTING: u32 = 16;
pub const LIST_ITEMS: usize = 256;
/// Parentheses, functions, signs and right operands inside one another.
pub const EXPRESSION_NESTING: u32 = 32;
/// The height of an expression's tree.
pub const EXPRESSION_HEIGHT: u32 = 64;
