//! The description of one field of a command or component. The checker, the schema and the
//! reference all read it, so a bound is written once.

use std::fmt;

use serde::Serialize;

use crate::FieldType;

/// The form of a field's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Bool,
    Text,
    Name,
    Color,
    /// Two colours.
    Colors,
    Vector(usize),
    /// Two numbers, or the name of a map point.
    Position,
    /// Two or three numbers.
    Point,
    Numbers,
    Names,
    /// A list of map points.
    Points,
    Choice(&'static [&'static str]),
    /// Any constructor of the named context.
    Call(&'static str),
}

impl Kind {
    /// The kind of each item, if a list of some length is of this kind.
    pub fn item(self, length: usize) -> Option<Self> {
        match (self, length) {
            (Self::Vector(wanted), _) if length == wanted => Some(Self::Number),
            (Self::Position, 2) | (Self::Point, 2 | 3) | (Self::Numbers, _) => Some(Self::Number),
            (Self::Colors, 2) => Some(Self::Color),
            (Self::Names, _) => Some(Self::Name),
            (Self::Points, _) => Some(Self::Vector(2)),
            _ => None,
        }
    }

    pub fn constructs(self, context: &str) -> bool {
        matches!(self, Self::Call(own) if own == context)
    }
}

/// The numbers from `min` to `max`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
    /// Whether `min` itself is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub above_min: bool,
}

impl Bounds {
    pub fn new(min: impl Into<f64>, max: impl Into<f64>) -> Self {
        Self { min: min.into(), max: max.into(), above_min: false }
    }

    pub fn contains(self, number: f64) -> bool {
        (number > self.min || (number == self.min && !self.above_min)) && number <= self.max
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Some bounds are round only in radians.
        let [min, max] = [self.min, self.max].map(|bound| (bound * 1e4).round() / 1e4);
        if self.above_min {
            write!(f, "above {min}, up to {max}")
        } else {
            write!(f, "{min} to {max}")
        }
    }
}

/// What a name must name, by the commands that may declare it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "scope", content = "commands", rename_all = "snake_case")]
pub enum Reference {
    /// Something in the same file.
    File(&'static [&'static str]),
    /// Something in any included module.
    World(&'static [&'static str]),
    /// Something that only the field's command knows how to find, such as a module.
    Own,
}

/// All that is known about a field. Declarations fill it in by calling its methods.
#[derive(Clone, Debug, Serialize)]
pub struct FieldSpec {
    #[serde(skip)]
    pub name: &'static str,
    pub doc: &'static str,
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub optional: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
    /// None, one for every number, or one for each axis.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<Bounds>,
    /// The bounds hold for the value once enclosing groups have moved and scaled it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub once_placed: bool,
    /// How many items or characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Bounds>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unique: bool,
    /// Text must have more than spaces in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub not_blank: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<Reference>,
    /// A name that is accepted without being declared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub built_in: Option<&'static str>,
}

impl FieldSpec {
    pub fn new<T: FieldType>(name: &'static str, doc: &'static str) -> Self {
        Self {
            name,
            doc: doc.trim(),
            kind: T::KIND,
            optional: T::when_absent().is_some(),
            default: None,
            whole: T::WHOLE,
            bounds: Vec::new(),
            once_placed: false,
            length: None,
            unique: false,
            not_blank: false,
            reference: None,
            built_in: None,
        }
    }

    /// The bounds of the number at an index of a vector.
    pub fn bounds_of(&self, axis: usize) -> Option<Bounds> {
        self.bounds.get(axis).or(self.bounds.last()).copied()
    }

    /// What is wrong with the number at an index of a vector, if anything.
    pub fn fault(&self, axis: usize, number: f64) -> Option<String> {
        let name = self.name;
        match self.bounds_of(axis) {
            Some(bounds) if !bounds.contains(number) => {
                Some(format!("`{name}` must be {bounds}, not {number}"))
            }
            _ if self.whole && number.fract() != 0.0 => {
                Some(format!("`{name}` must be a whole number, not {number}"))
            }
            _ => None,
        }
    }

    /// The field's type as the schema spells it.
    pub fn type_name(&self) -> String {
        let name = match self.kind {
            Kind::Number => "n",
            Kind::Bool => "bool",
            Kind::Text => "text",
            Kind::Name if self.reference.is_some() => "ref",
            Kind::Name => "symbol",
            Kind::Color => "color",
            Kind::Colors => "colors",
            Kind::Vector(length) => &format!("v{length}"),
            Kind::Position => "position2",
            Kind::Point => "point",
            Kind::Numbers => "nums",
            Kind::Names => "symbols",
            Kind::Points => "points2",
            Kind::Choice(choices) => &choices.join("|"),
            Kind::Call(context) => context,
        };
        format!("{name}{}", if self.optional { "?" } else { "" })
    }

    pub fn defaulting_to<T: Serialize>(self, value: T) -> Self {
        Self { optional: true, default: serde_json::to_value(value).ok(), ..self }
    }

    /// Bounds every number or, said once for each axis, the next axis.
    pub fn within(mut self, min: impl Into<f64>, max: impl Into<f64>) -> Self {
        self.bounds.push(Bounds::new(min, max));
        self
    }

    pub fn plus_or_minus(self, limit: impl Into<f64>) -> Self {
        let limit = limit.into();
        self.within(-limit, limit)
    }

    pub fn positive_to(mut self, max: impl Into<f64>) -> Self {
        self.bounds.push(Bounds { above_min: true, ..Bounds::new(0, max) });
        self
    }

    pub fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    pub fn once_placed(self) -> Self {
        Self { once_placed: true, ..self }
    }

    pub fn length(self, min: u32, max: u32) -> Self {
        Self { length: Some(Bounds::new(min, max)), ..self }
    }

    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    pub fn not_blank(self) -> Self {
        Self { not_blank: true, ..self }
    }

    pub fn in_file(self, commands: &'static [&'static str]) -> Self {
        Self { reference: Some(Reference::File(commands)), ..self }
    }

    pub fn in_world(self, commands: &'static [&'static str]) -> Self {
        Self { reference: Some(Reference::World(commands)), ..self }
    }

    pub fn own_reference(self) -> Self {
        Self { reference: Some(Reference::Own), ..self }
    }

    pub fn or_built_in(self, name: &'static str) -> Self {
        Self { built_in: Some(name), ..self }
    }

    /// Writes the value in a looser form than its Rust type's own.
    pub fn written_as(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }
}

/// Describes one field of a declaration. Each rule is a method of [`FieldSpec`].
#[macro_export]
macro_rules! field_spec {
    ($($doc:literal)+, $field:ident: $type:ty [$($rule:ident $arguments:tt),*] $(= $default:expr)?) => {
        $crate::FieldSpec::new::<$type>(stringify!($field), concat!($($doc),+))
            $(.$rule $arguments)*
            $(.defaulting_to::<$type>($default))?
    };
}
