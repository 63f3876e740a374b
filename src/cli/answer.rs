//! What a command says: one JSON object for scripts, and a few lines for people.

use super::lang;
use crate::{
    check::{Check, Status},
    failure::{Failure, Reason},
    input::Options,
    message::{Field, Message},
    msg,
    output::Evidence,
    pipeline::{self, Outcome, Run},
    plan::Blocked,
    request::Request,
    schedule::Schedule,
};
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

/// No list in the answer is longer, so it is small at any cluster size.
const MOST_LISTED: usize = 200;
pub const MOST_FILES: usize = 1000;
const MOST_WARNINGS_TOLD: usize = 20;

#[derive(Default)]
pub struct Answer {
    stage: &'static str,
    inputs: Vec<String>,
    outputs: Vec<String>,
    evidence: Evidence,
    failure: Option<Failure>,
    blockers: Vec<Message>,
    /// Further fields of the object.
    fields: Map<String, Value>,
    /// Further lines for people.
    lines: Vec<String>,
}

impl Answer {
    pub fn new(stage: &'static str) -> Self {
        Self {
            stage,
            ..Self::default()
        }
    }

    pub fn inputs(&mut self, paths: &[PathBuf]) {
        self.inputs
            .extend(paths.iter().map(|path| path.display().to_string()));
    }

    pub fn outputs(&mut self, paths: &[PathBuf]) {
        self.outputs
            .extend(paths.iter().map(|path| path.display().to_string()));
    }

    pub fn evidence(&mut self, evidence: Evidence) {
        self.evidence = evidence;
    }

    pub fn warnings(&mut self, warnings: Vec<Message>) {
        self.evidence.warnings.extend(warnings);
    }

    /// Checks that people are shown in full.
    pub fn checks(&mut self, checks: Vec<Check>) {
        for own in checks.iter().filter(|own| own.status != Status::Warn) {
            let status = json!(own.status).as_str().map(str::to_owned);
            let (title, detail) = (own.title.clone(), own.detail.clone());
            self.say(&msg!(
                "cli-check",
                status = status.unwrap_or_default(),
                title = title,
                detail = detail
            ));
        }
        self.evidence.checks = checks;
    }

    pub fn set(&mut self, field: &str, value: impl Serialize) {
        self.fields.insert(field.into(), json!(value));
    }

    pub fn say(&mut self, message: &Message) {
        self.lines.push(message.text(lang()));
    }

    pub fn fail(&mut self, failure: Failure) {
        if failure.reason.exit_code() == 2 && self.blockers.is_empty() {
            self.blockers.push(failure.message.clone());
        }
        self.failure = Some(failure);
    }

    /// Takes in a run, and gives its failure if it did not pass.
    pub fn run(&mut self, run: &Run) -> Result<(), Failure> {
        self.evidence(run.evidence.clone());
        self.set("params", params(&run.request));
        self.set("stats", &run.stats);
        match &run.outcome {
            Outcome::Passed(_) => Ok(()),
            Outcome::Failed(failure) => Err(failure.clone()),
            Outcome::Blocked(blocked) => Err(self.blocked(blocked, &run.request)),
        }
    }

    fn blocked(&mut self, blocked: &Blocked, asked: &Request) -> Failure {
        self.blockers.clone_from(&blocked.blockers);
        self.set("proven", blocked.proven);
        let mut all = Vec::new();
        for advice in &blocked.advice {
            let flags = advice.request.as_ref().map(|own| changed_flags(asked, own));
            let message = advice.message.clone();
            self.say(&match flags.as_ref().filter(|flags| !flags.is_empty()) {
                Some(flags) => msg!("cli-advice-with", advice = message, flags = flags.join(" ")),
                None => msg!("cli-advice", advice = message),
            });
            let mut object = advice.message.to_json(lang());
            object["flags"] = json!(flags);
            all.push(object);
        }
        self.set("advice", all);
        Failure::new(blocked.reason, blocked.message.clone())
    }

    pub fn schedule(&mut self, schedule: &Schedule, fingerprint: &str) {
        let batches = schedule.batches.iter();
        let groups = batches.clone().take(MOST_FILES);
        let groups =
            groups.map(|own| json!({"filename": own.name, "partition_count": own.moves.len()}));
        self.set("file_groups", groups.collect::<Vec<_>>());
        self.set("fingerprint", fingerprint);
        if schedule.batches.is_empty() {
            return self.say(&msg!("cli-nothing-moves"));
        }
        let partitions: usize = batches.clone().map(|batch| batch.moves.len()).sum();
        let files = batches.len();
        self.say(&msg!(
            "cli-summary",
            partitions = partitions,
            files = files,
            fingerprint = fingerprint
        ));
        if let Some((seconds, rate)) = schedule.seconds.zip(schedule.throttle) {
            let bytes = Field::Bytes(batches.map(|batch| batch.bytes).sum());
            let (time, rate) = (Field::Seconds(seconds), Field::BytesPerSecond(rate));
            self.say(&msg!(
                "cli-estimate",
                bytes = bytes,
                time = time,
                rate = rate
            ));
        }
    }

    /// Writes to standard error.
    pub fn tell(&self) {
        let mut lines = Vec::new();
        if matches!(self.stage, "plan" | "allocate" | "merge" | "emit") {
            lines.extend(self.four_lines());
        } else if !self.outputs.is_empty() {
            lines.push(t!("cli-line-outputs", outputs = Field::list(&self.outputs)));
        }
        let warned = self
            .evidence
            .checks
            .iter()
            .filter(|own| own.status == Status::Warn);
        let warnings = self
            .evidence
            .warnings
            .iter()
            .chain(warned.map(|own| &own.detail));
        let told = warnings.take(MOST_WARNINGS_TOLD);
        lines.extend(told.map(|warning| t!("cli-warning", warning = warning.clone())));
        // `allocate` takes two tables and nothing else, so advice to add Kafka's output is of no use.
        let gaps = self
            .evidence
            .unchecked
            .iter()
            .filter(|_| self.stage != "allocate");
        lines.extend(gaps.map(|gap| t!("cli-note", note = gap.clone())));
        if let Some(failure) = &self.failure {
            lines.push(t!("cli-error", error = failure.message.clone()));
            let others = self.blockers.iter().filter(|own| **own != failure.message);
            lines.extend(others.map(|blocker| format!("  {}", blocker.text(lang()))));
        }
        let text = lines
            .iter()
            .chain(&self.lines)
            .map(|line| printable(line) + "\n");
        let _ = io::stderr().write_all(text.collect::<String>().as_bytes());
    }

    fn four_lines(&self) -> [String; 4] {
        let count = |status| {
            self.evidence
                .checks
                .iter()
                .filter(|own| own.status == status)
                .count()
        };
        let outputs = match self.outputs.is_empty() {
            true => msg!("cli-none").into(),
            false => Field::list(&self.outputs),
        };
        [
            t!("cli-line-stage", stage = self.stage),
            t!("cli-line-inputs", inputs = Field::list(&self.inputs)),
            t!("cli-line-outputs", outputs = outputs),
            t!(
                "cli-line-validation",
                status = self.status(),
                passed = count(Status::Pass),
                warned = count(Status::Warn),
                failed = count(Status::Fail),
                unchecked = count(Status::NotChecked),
            ),
        ]
    }

    fn status(&self) -> &'static str {
        if self.failure.is_some() {
            "FAIL"
        } else {
            "PASS"
        }
    }

    /// Writes to standard output.
    pub fn print(self) -> ExitCode {
        let reason = self.failure.as_ref().map(|failure| failure.reason);
        let mut object = json!({
            "status": self.status(),
            "stage": self.stage,
            "reason": reason,
            "message": self.failure.as_ref().map(|failure| failure.message.text(lang())),
            "inputs": self.inputs[..self.inputs.len().min(MOST_LISTED)],
            "outputs": self.outputs,
            "params": {},
            "stats": {},
            "validation": {"checks": self.evidence.checks.iter().map(check).collect::<Vec<_>>()},
            "warnings": messages(&self.evidence.warnings),
            "unchecked": messages(&self.evidence.unchecked),
            "blockers": messages(&self.blockers),
        });
        for (field, value) in self.fields {
            object[field] = value;
        }
        // A reader that has gone away changes nothing about the result.
        let _ = writeln!(io::stdout(), "{object}");
        reason.map_or(0, Reason::exit_code).into()
    }
}

/// Names come from files, and must not steer the terminal.
fn printable(line: &str) -> String {
    line.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

pub fn messages(all: &[Message]) -> Vec<Value> {
    all.iter()
        .take(MOST_LISTED)
        .map(|own| own.to_json(lang()))
        .collect()
}

fn check(check: &Check) -> Value {
    json!({
        "check": check.id,
        "title": check.title.text(lang()),
        "status": check.status,
        "detail": check.detail.text(lang()),
    })
}

/// The request, with counts in place of its long lists.
fn params(request: &Request) -> Value {
    let mut params = json!(Request {
        replica_count: request.factor(),
        assignments: Vec::new(),
        definitions: Vec::new(),
        ..request.clone()
    });
    params["strategy"] = request.strategy.name().into();
    params["strategy_param"] = request.strategy.param().into();
    params["assignments"] = request.assignments.len().into();
    params["definitions"] = request.definitions.len().into();
    params
}

/// The flags of `after` that `before` does not have, each with its value.
pub fn changed_flags(before: &Request, after: &Request) -> Vec<String> {
    let [before, after] = [before, after].map(|own| {
        let request = Request {
            assignments: Vec::new(),
            ..own.clone()
        };
        pipeline::flags(&request, &Options::default())
    });
    let [before, after] = [&before, &after].map(|words| {
        words
            .chunk_by(|_, next| !next.starts_with("--"))
            .collect::<Vec<_>>()
    });
    after
        .into_iter()
        .filter(|flag| !before.contains(flag))
        .flatten()
        .cloned()
        .collect()
}
