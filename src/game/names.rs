//! Cells, moves and sizes in JSON, by their names.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Move, Size};

macro_rules! by_name {
    ($Type:ident, $parse:expr) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$Type, D::Error> {
                let name = String::deserialize(deserializer)?;
                $parse(&name).ok_or_else(|| D::Error::custom(format!("unknown name {name:?}")))
            }
        }
    };
}

by_name!(Cell, Cell::parse);
by_name!(Move, Move::parse);
by_name!(Size, |name: &str| name.parse().ok());
