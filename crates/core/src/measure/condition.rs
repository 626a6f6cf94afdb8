//! Tests of one measure, such as `boxes<=3`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::key::Type;
use super::value::compare_naturally;
use super::{Key, Measures, UnknownKey, Value};
use crate::sokoban::grade::{Ideas, UnknownIdea};

/// A test of one measure, parsed from a key, a sign and a value.
///
/// | text | holds if the value |
/// |---|---|
/// | `boxes=3`, `author=Bo`, `optimal=true` | is that |
/// | `boxes<3`, and `<=`, `>`, `>=` | is ordered so |
/// | `pushes=10..20` | is in that range, ends included |
/// | `title~maze` | is a text that contains that |
/// | `needs=away,park`, or with `~` | has these ideas, and perhaps more; `none` is for no idea |
/// | `author=` | is missing |
///
/// `!=` and `!~` say the opposite of `=` and `~`. The case of a text does not matter.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    key: Key,
    test: Test,
    is_negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    /// How the value may compare with the operand.
    Compare(RangeInclusive<Ordering>, Value),
    Between(RangeInclusive<f64>),
    /// In lower case.
    Equals(String),
    Contains(String),
    Has(Ideas),
    IsMissing,
}

/// Why a text is no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConditionError {
    /// The text does not start with a key.
    #[error(transparent)]
    Key(#[from] UnknownKey),
    /// A name in the value is no idea.
    #[error(transparent)]
    Idea(#[from] UnknownIdea),
    /// No sign follows the key.
    #[error("write a key, one of = != < <= > >= ~ !~, and a value, as in 'boxes<=3'")]
    Sign,
    /// The value or the sign does not suit the key.
    #[error("{key} needs {wanted}")]
    #[non_exhaustive]
    Value {
        /// The key.
        key: Key,
        /// What would suit it.
        wanted: &'static str,
    },
}

impl Condition {
    /// The measure that it tests.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Whether it holds. For a key that needs a search, `measures` should have been graded.
    pub fn holds(&self, measures: &Measures) -> bool {
        self.test.passes(&measures.get(self.key)) != self.is_negated
    }
}

impl Test {
    fn passes(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::IsMissing, _) => matches!(value, Value::Missing),
            (Self::Equals(other), Value::Text(text)) => text.to_lowercase() == *other,
            (Self::Contains(part), Value::Text(text)) => text.to_lowercase().contains(part),
            (Self::Has(Ideas::NONE), Value::Ideas(ideas)) => ideas.is_empty(),
            (Self::Has(wanted), Value::Ideas(ideas)) => wanted.without(*ideas).is_empty(),
            (Self::Between(range), _) => value.as_number().is_some_and(|n| range.contains(&n)),
            (Self::Compare(allowed, operand), _) => {
                let order = match (value, operand) {
                    (Value::Text(a), Value::Text(b)) => Some(compare_naturally(a, b)),
                    (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
                    (_, Value::Number(b)) => value.as_number().and_then(|a| a.partial_cmp(b)),
                    _ => None,
                };
                order.is_some_and(|order| allowed.contains(&order))
            }
            _ => false,
        }
    }

    /// `sign` is one of `=`, `~`, `<`, `<=`, `>` and `>=`.
    fn new(key: Key, sign: &str, operand: &str) -> Result<Self, ConditionError> {
        use Ordering::{Equal, Greater, Less};
        let allowed = match sign {
            "<" => Less..=Less,
            "<=" => Less..=Equal,
            ">" => Greater..=Greater,
            ">=" => Equal..=Greater,
            _ => Equal..=Equal,
        };
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let lower = operand.to_lowercase();
        let unsuited = |wanted| Err(ConditionError::Value { key, wanted });
        match (key.value_type(), sign) {
            (_, "=") if operand.is_empty() => Ok(Self::IsMissing),
            (Type::Text, "=") => Ok(Self::Equals(lower)),
            (Type::Text, "~") => Ok(Self::Contains(lower)),
            (Type::Text, _) => Ok(Self::Compare(allowed, lower.into())),
            (Type::Ideas, "=" | "~") => Ok(Self::Has(operand.parse()?)),
            (Type::Ideas, _) => unsuited("= or !=, and ideas such as away,park"),
            (Type::Bool, _) => match (sign, lower.as_str()) {
                ("=", "true" | "yes") => Ok(Self::Compare(allowed, true.into())),
                ("=", "false" | "no") => Ok(Self::Compare(allowed, false.into())),
                _ => unsuited("=true or =false"),
            },
            (Type::Number, "~") => unsuited("a sign for numbers: = != < <= > >="),
            (Type::Number, _) if let Some(number) = number(operand) => {
                Ok(Self::Compare(allowed, number.into()))
            }
            (Type::Number, _) => {
                let ends = operand.split_once("..").or_else(|| operand.split_once('-'));
                match ends.map(|(low, high)| (sign, number(low), number(high))) {
                    Some(("=", Some(low), Some(high))) if low <= high => {
                        Ok(Self::Between(low..=high))
                    }
                    _ => unsuited("a number, or = and a rising range such as 3..5"),
                }
            }
        }
    }
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        /// Each spelling, the longer first, with the sign that it means and whether it negates that.
        const SIGNS: [(&str, &str, bool); 9] = [
            ("==", "=", false),
            ("!=", "=", true),
            ("!~", "~", true),
            ("<=", "<=", false),
            (">=", ">=", false),
            ("=", "=", false),
            ("~", "~", false),
            ("<", "<", false),
            (">", ">", false),
        ];
        let start = text.find(['=', '!', '<', '>', '~']);
        let (key, rest) = text.split_at(start.ok_or(ConditionError::Sign)?);
        let key: Key = key.parse()?;
        let spelled = SIGNS
            .iter()
            .find(|(spelling, ..)| rest.starts_with(spelling));
        let &(spelling, sign, is_negated) = spelled.ok_or(ConditionError::Sign)?;
        let test = Test::new(key, sign, rest[spelling.len()..].trim())?;
        Ok(Self {
            key,
            test,
            is_negated,
        })
    }
}
