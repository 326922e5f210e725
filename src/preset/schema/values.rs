//! The plain values of a preset. Each type refuses what is out of range, and says what it expects.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formula::Value;
use crate::limits;
use crate::percent::Percent;

/// Reads a number, or a number in quotes, and hands it to `convert`.
struct NumberVisitor {
    expecting: fn(&mut fmt::Formatter<'_>) -> fmt::Result,
    /// What may follow a number in quotes.
    suffix: &'static str,
    is_allowed: fn(f64) -> bool,
}

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.expecting)(f)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        if (self.is_allowed)(number) { Ok(number) } else { Err(E::invalid_value(de::Unexpected::Float(number), &self)) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        let digits = text.trim().strip_suffix(self.suffix).unwrap_or(text);
        self.visit_f64(digits.trim().parse().unwrap_or(f64::NAN))
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Whole<const MIN: i32, const MAX: i32>(pub i32);

/// A whole number from 0 to `MAX`.
pub(crate) type Count<const MAX: i32> = Whole<0, MAX>;

impl<const MIN: i32, const MAX: i32> Whole<MIN, MAX> {
    pub fn unsigned(self) -> u32 {
        const { assert!(MIN >= 0) };
        self.0 as u32
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = deserializer.deserialize_any(NumberVisitor {
            expecting: |f| write!(f, "a whole number from {MIN} to {MAX}"),
            suffix: "",
            is_allowed: |number| number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&number),
        })?;
        Ok(Self(number as i32))
    }
}

/// A number from `MIN` to `MAX`, with or without decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Decimal<const MIN: i32, const MAX: i32>(pub f64);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Decimal<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = deserializer.deserialize_any(NumberVisitor {
            expecting: |f| write!(f, "a number from {MIN} to {MAX}"),
            suffix: "",
            is_allowed: |number| (MIN.into()..=MAX.into()).contains(&number),
        })?;
        Ok(Self(number))
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for Decimal<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::Number(self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Percent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = deserializer.deserialize_any(NumberVisitor {
            expecting: |f| f.write_str("a percentage from 0 to 100, such as 0.2 or \"0.2%\""),
            suffix: "%",
            is_allowed: |number| (0.0..=100.0).contains(&number),
        })?;
        Ok(Self::from_number(number))
    }
}

impl Serialize for Percent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::Number(self.number()).serialize(serializer)
    }
}

/// Two values, `[low, high]`. Unless `ORDERED` is false, the first may not exceed the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Span<T, const ORDERED: bool = true>(pub T, pub T);

impl<'de, T: Deserialize<'de> + PartialOrd, const ORDERED: bool> Deserialize<'de> for Span<T, ORDERED> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct SpanVisitor<T, const ORDERED: bool>(PhantomData<T>);

        impl<'de, T: Deserialize<'de> + PartialOrd, const ORDERED: bool> Visitor<'de> for SpanVisitor<T, ORDERED> {
            type Value = Span<T, ORDERED>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(if ORDERED {
                    "two numbers, [low, high], with the lower first"
                } else {
                    "two numbers, [a, b]"
                })
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                match (items.next_element::<T>()?, items.next_element::<T>()?, items.next_element::<T>()?) {
                    (Some(low), Some(high), None) if !ORDERED || low <= high => Ok(Span(low, high)),
                    _ => Err(de::Error::invalid_value(de::Unexpected::Seq, &self)),
                }
            }
        }

        deserializer.deserialize_any(SpanVisitor(PhantomData))
    }
}

/// Reads text and hands it to `convert`, whose error says what was expected.
struct TextVisitor<T>(fn(&str) -> Result<T, String>);

impl<T> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(E::custom)
    }
}

/// One line of text of a sensible length.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Line(pub String);

impl Line {
    pub fn checked(text: &str) -> Result<Self, String> {
        if text.chars().count() > limits::TEXT_LENGTH || text.contains(char::is_control) {
            return Err(format!("one line of at most {} characters", limits::TEXT_LENGTH));
        }
        Ok(Self(text.to_owned()))
    }
}

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_string(TextVisitor(Self::checked))
    }
}

impl Deref for Line {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A color in sRGB. Presets write it `"#rrggbb"` or `"#rgb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Color {
    /// The color written `0xrrggbb`.
    pub(crate) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { red, green, blue }
    }

    /// The color `share` of the way from this one to `other`.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let channel = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8;
        Self {
            red: channel(self.red, other.red),
            green: channel(self.green, other.green),
            blue: channel(self.blue, other.blue),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let digits = if digits.len() == 3 { digits.chars().flat_map(|c| [c, c]).collect() } else { digits.to_owned() };
        let is_code = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(&digits, 16) {
            Ok(code) if is_code => Ok(Self::hex(code)),
            _ => Err("a color such as \"#5a785a\"".to_owned()),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_string(TextVisitor(Self::parse))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One character of ASCII that can be seen, so that it is one column wide in any font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Glyph(pub char);

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_string(TextVisitor(|text| match text.parse::<char>() {
            Ok(glyph) if glyph.is_ascii_graphic() => Ok(Self(glyph)),
            _ => Err("one letter, digit or sign of ASCII".into()),
        }))
    }
}
