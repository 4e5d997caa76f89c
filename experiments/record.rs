//! The record that every experiment prints, with all that is needed to run it again.

use std::process::ExitCode;

use dejaku::{Budget, Error};
use serde_json::{Value, json};

const VERSION: u32 = 1;

/// What an experiment is, before it is run.
pub struct Experiment {
    pub question: &'static str,
    pub inputs: Value,
    /// `None` if nothing in it is random.
    pub seed: Option<u64>,
    pub budget: u64,
}

impl Experiment {
    /// Runs `work` within the budget, and prints the record.
    pub fn run(self, work: impl FnOnce(&mut Budget) -> dejaku::Result<Value>) -> ExitCode {
        let mut budget = Budget::steps(self.budget);
        let (result, stopped, status) = match work(&mut budget) {
            Ok(result) => (result, "finished".to_owned(), 0),
            Err(Error::Unknown(reason)) => (Value::Null, reason.to_string(), 3),
            Err(error) => (Value::Null, error.to_string(), 2),
        };
        let record = json!({
            "version": VERSION,
            "experiment": env!("CARGO_BIN_NAME"),
            "question": self.question,
            "inputs": self.inputs,
            "seed": self.seed,
            "budget": self.budget,
            "result": result,
            "stopped": stopped,
        });
        println!("{record:#}");
        ExitCode::from(status)
    }
}
