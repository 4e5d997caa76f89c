//! A finished shard as bytes: one JSON object, which ends with a checksum of its other fields.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::error::Category;

use super::{Job, Shard};
use crate::error::{Error, Result};

const FORMAT: &str = "dejaku shard";
const VERSION: u64 = 1;

pub(super) struct Finished {
    pub job: Job,
    pub shard: Shard,
    /// A digest of the job's list of parts. Two releases need not make the same list.
    pub plan: u32,
    pub steps: u64,
    pub result: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    format: String,
    version: u64,
    job: Job,
    shard: usize,
    of: usize,
    plan: u32,
    steps: u64,
    result: Value,
}

/// A store may hold other files. As a [`Value`], a large one would take many times its size.
#[derive(Deserialize)]
struct Header {
    format: String,
}

/// Why a file cannot be read as a shard.
pub(super) enum Unreadable {
    /// They may be replaced. The text says what is wrong with them.
    Damaged(&'static str),
    /// A later release wrote them, so they must be kept.
    Newer(Error),
}

fn checksum(fields: &Value) -> Value {
    crc32fast::hash(fields.to_string().as_bytes()).into()
}

impl Finished {
    pub fn bytes(self) -> Vec<u8> {
        let Self { job, shard: Shard { number: shard, count: of }, plan, steps, result } = self;
        let format = FORMAT.to_owned();
        let fields = Fields { format, version: VERSION, job, shard, of, plan, steps, result };
        let mut fields = serde_json::json!(fields);
        fields["checksum"] = checksum(&fields);
        format!("{fields}\n").into_bytes()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        use Unreadable::{Damaged, Newer};
        let unreadable = |error: serde_json::Error| match error.classify() {
            Category::Eof => Damaged("it is cut short"),
            Category::Data => Damaged("it is not a shard"),
            Category::Syntax | Category::Io => Damaged("it is not JSON"),
        };
        let header: Header = serde_json::from_slice(bytes).map_err(unreadable)?;
        if header.format != FORMAT {
            return Err(Damaged("it is not a shard"));
        }
        let mut value: Value = serde_json::from_slice(bytes).map_err(unreadable)?;
        if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION) {
            return Err(Newer(Error::version("shard", version, VERSION)));
        }
        let stored = value.as_object_mut().and_then(|fields| fields.shift_remove("checksum"));
        if stored != Some(checksum(&value)) {
            return Err(Damaged("its checksum is wrong"));
        }
        let Fields { job, shard, of, plan, steps, result, .. } =
            serde_json::from_value(value).map_err(|_| Damaged("its fields are not a shard's"))?;
        let shard = Shard::new(shard, of).map_err(|_| Damaged("its number is out of range"))?;
        Ok(Self { job, shard, plan, steps, result })
    }
}
