//! Serialisation that keeps the types which JSON loses.
//!
//! In JSON a packet set, a symmetry and a large number are all strings. Their `Serialize` wraps each
//! in a named newtype, which JSON ignores. [`Typed::of`] collects those names, so that Python can
//! make its own values from an answer's fields.

use std::fmt::Display;

use serde::ser::{self, Error as _, Impossible};
use serde::{Serialize, Serializer};
use serde_json::{Error, Map, Value};

const PREFIX: &str = "type:";

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_newtype_struct(concat!("type:", stringify!($name)), value)
        }
    )*};
}

markers! {
    /// The text of a packet set or a board, or a list of packets.
    set;
    /// A list of packet sets.
    sets;
    /// The word of a symmetry.
    symmetry;
    /// A whole number as its decimal digits.
    digits;
    /// An object whose keys are whole numbers.
    tally;
    /// Data that is no record, since its keys are not fixed.
    plain;
}

/// A whole number that JSON readers would round, as a string.
pub(crate) fn integer<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    digits(&format_args!("{number}"), to)
}

/// For a value that has no field to carry `serialize_with = "typed::set"`.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Set<T: Serialize>(#[serde(serialize_with = "set")] pub T);

/// The same for `typed::plain`.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Plain<T: Serialize>(#[serde(serialize_with = "plain")] pub T);

/// A value as JSON, and the types of its parts.
#[derive(Default)]
pub(crate) struct Typed {
    pub value: Value,
    /// A marker's name, or an object with the types of some fields. A list has those of its items.
    pub types: Value,
}

impl Typed {
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        value.serialize(Collector).expect("answers are plain data")
    }
}

fn merge(types: &mut Value, more: Value) {
    match (types, more) {
        (_, Value::Null) => {}
        (Value::Object(fields), Value::Object(more)) => {
            for (name, kind) in more {
                merge(fields.entry(name).or_insert(Value::Null), kind);
            }
        }
        (types, more) => *types = more,
    }
}

struct Collector;

macro_rules! scalars {
    ($($method:ident($argument:ty);)*) => {$(
        fn $method(self, value: $argument) -> Result<Typed, Error> {
            let value = serde_json::value::Serializer.$method(value)?;
            Ok(Typed { value, types: Value::Null })
        }
    )*};
}

macro_rules! unsupported {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Impossible<Typed, Error>, Error> {
            Err(Error::custom(concat!("no answer needs ", stringify!($method))))
        }
    )*};
}

impl Serializer for Collector {
    type Ok = Typed;
    type Error = Error;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeMap = Record;
    type SerializeStruct = Record;
    type SerializeTupleStruct = Impossible<Typed, Error>;
    type SerializeTupleVariant = Impossible<Typed, Error>;
    type SerializeStructVariant = Impossible<Typed, Error>;

    scalars! {
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64);
        serialize_f32(f32); serialize_f64(f64);
    }

    unsupported! {
        serialize_tuple_struct(&'static str, usize);
        serialize_tuple_variant(&'static str, u32, &'static str, usize);
        serialize_struct_variant(&'static str, u32, &'static str, usize);
    }

    fn serialize_u128(self, number: u128) -> Result<Typed, Error> {
        match u64::try_from(number) {
            Ok(number) => self.serialize_u64(number),
            Err(_) => integer(&number, self),
        }
    }

    fn serialize_none(self) -> Result<Typed, Error> {
        Ok(Typed::default())
    }

    fn serialize_unit(self) -> Result<Typed, Error> {
        Ok(Typed::default())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Typed, Error> {
        Ok(Typed::default())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Typed, Error> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Typed, Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<Typed, Error> {
        let inner = value.serialize(self)?;
        let types = name.strip_prefix(PREFIX).map_or(inner.types, Value::from);
        Ok(Typed { value: inner.value, types })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Typed, Error> {
        let mut record = Record::default();
        record.insert(variant.to_owned(), value.serialize(self)?);
        ser::SerializeMap::end(record)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List, Error> {
        Ok(List::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<List, Error> {
        Ok(List::default())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Record, Error> {
        Ok(Record::default())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Record, Error> {
        Ok(Record::default())
    }
}

#[derive(Default)]
struct List {
    values: Vec<Value>,
    types: Value,
}

impl ser::SerializeSeq for List {
    type Ok = Typed;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        let item = item.serialize(Collector)?;
        self.values.push(item.value);
        merge(&mut self.types, item.types);
        Ok(())
    }

    fn end(self) -> Result<Typed, Error> {
        Ok(Typed { value: self.values.into(), types: self.types })
    }
}

impl ser::SerializeTuple for List {
    type Ok = Typed;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        ser::SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Result<Typed, Error> {
        ser::SerializeSeq::end(self)
    }
}

#[derive(Default)]
struct Record {
    values: Map<String, Value>,
    types: Map<String, Value>,
    /// The key whose value comes next.
    key: String,
}

impl Record {
    fn insert(&mut self, name: String, field: Typed) {
        if !field.types.is_null() {
            self.types.insert(name.clone(), field.types);
        }
        self.values.insert(name, field.value);
    }
}

impl ser::SerializeMap for Record {
    type Ok = Typed;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = match key.serialize(Collector)?.value {
            Value::String(text) => text,
            number => number.to_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let name = std::mem::take(&mut self.key);
        self.insert(name, value.serialize(Collector)?);
        Ok(())
    }

    fn end(self) -> Result<Typed, Error> {
        let types = if self.types.is_empty() { Value::Null } else { self.types.into() };
        Ok(Typed { value: self.values.into(), types })
    }
}

impl ser::SerializeStruct for Record {
    type Ok = Typed;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &str,
        value: &T,
    ) -> Result<(), Error> {
        self.insert(name.to_owned(), value.serialize(Collector)?);
        Ok(())
    }

    fn end(self) -> Result<Typed, Error> {
        ser::SerializeMap::end(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Serialize)]
    struct Row {
        #[serde(serialize_with = "integer")]
        order: u64,
        board: Option<Set<&'static str>>,
    }

    #[derive(Serialize)]
    struct Table {
        #[serde(flatten)]
        total: Row,
        rows: [Row; 2],
        size: u128,
    }

    #[test]
    fn the_value_is_the_json_and_a_list_has_the_types_of_all_its_items() {
        let row = |order, board: Option<_>| Row { order, board: board.map(Set) };
        let table =
            Table { total: row(6, None), rows: [row(2, Some("1.")), row(3, None)], size: 7 };
        let typed = Typed::of(&table);
        assert_eq!(typed.value.to_string(), serde_json::to_string(&table).unwrap());
        assert_eq!(
            typed.types,
            json!({ "order": "digits", "rows": { "order": "digits", "board": "set" } })
        );
    }
}
