//! A solution as text, with all that it takes to draw it again.

use serde::{Deserialize, Serialize};

use super::catalogue::{Level, Strategy};
use super::explanation::{Ending, Explanation};
use super::step::{Pattern, Source, Step};
use crate::error::{Error, Result};
use crate::packet::{Geometry, PacketSet};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    start: String,
    steps: Vec<StoredStep>,
    end: String,
    ending: Ending,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    strategy: String,
    own: bool,
    level: Level,
    trigger: String,
    implied: String,
    pattern: Pattern,
}

impl Explanation {
    pub(crate) fn store(&self) -> String {
        let step = |step: &Step| StoredStep {
            strategy: step.strategy().to_owned(),
            own: matches!(step.source, Source::Own(_)),
            level: step.level,
            trigger: step.trigger.to_string(),
            implied: step.implied.to_string(),
            pattern: step.pattern.clone(),
        };
        let stored = Stored {
            version: VERSION,
            start: self.start.to_string(),
            steps: self.steps.iter().map(step).collect(),
            end: self.end.to_string(),
            ending: self.ending,
        };
        serde_json::to_string(&stored).expect("a solution is plain data")
    }

    /// Reads what [`Self::store`] wrote, and trusts its steps. Others' solutions need a certificate.
    pub(crate) fn restore(text: &str, geometry: &Geometry) -> Result<Self> {
        let damaged = || Error::input("this is no stored solution");
        let Stored { version, start, steps, end, ending } =
            serde_json::from_str(text).map_err(|_| damaged())?;
        if version != VERSION {
            return Err(Error::version("solution", version, VERSION));
        }
        let set = |text: &str| PacketSet::parse(text, Some(geometry));
        let step = |StoredStep { strategy, own, level, trigger, implied, pattern }| {
            let source = match Strategy::ALL.iter().find(|one| one.name() == strategy) {
                _ if own => Source::Own(strategy.into()),
                known => Source::BuiltIn(*known.ok_or_else(damaged)?),
            };
            Ok(Step { source, level, trigger: set(&trigger)?, implied: set(&implied)?, pattern })
        };
        let steps = steps.into_iter().map(step).collect::<Result<_>>()?;
        Ok(Self { start: set(&start)?, steps, end: set(&end)?, ending })
    }
}
