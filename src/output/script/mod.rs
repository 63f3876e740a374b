//! `run.sh`, which carries a plan out, and the folder `run/` that it reads.
//!
//! The script is the same for every plan but for one hash. Names, paths and config values are data
//! in `run/plan.tsv`, and its words are in `run/messages.tsv`, so none of them is ever run as code.

mod data;
mod words;

pub(super) use data::escaped;

use super::{Document, JsonFile, OutputFile, Planned, json, runbook};
use crate::cluster::TopicIx;
use std::collections::BTreeSet;

/// The input of Kafka's own `--generate`.
pub(super) const TOPICS_TO_MOVE: &str = "run/topics-to-move.json";

macro_rules! sources {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".", $folder)))),*]
    };
}

/// Each takes the place of its `source` line in `run.sh`.
const PARTS: &[(&str, &str)] =
    sources!("bash": "rows", "options", "kafka", "waiting", "settings", "files");
const PROGRAMS: &[(&str, &str)] = sources!(
    "awk": "read-topics", "read-log-dirs", "read-configs", "racks", "borrow", "give-back", "facts",
    "compare", "check", "actions"
);

/// `run.sh`, `RUNBOOK.md` and `run/`, for these documents: one for each batch.
pub fn script(planned: Planned, documents: &[Document], fingerprint: &str) -> Vec<OutputFile> {
    let file = |path: &str, bytes: Vec<u8>| OutputFile {
        path: path.to_owned(),
        bytes,
    };
    let created = &planned.plan.created;
    let created = (!created.is_empty()).then(|| {
        let entry = |step| json::forward(planned.cluster, step);
        let entries: Vec<_> = created.iter().map(entry).collect();
        JsonFile::new("run", "created.json", &entries)
    });
    let program = |&(name, text): &(&str, &str)| file(&format!("run/{name}.awk"), text.into());
    let mut needed: Vec<_> = PROGRAMS.iter().map(program).collect();
    let messages = words::messages_tsv(planned.request.lang);
    needed.push(file("run/messages.tsv", messages.into()));
    let data = data::plan_tsv(planned, documents, created.as_ref(), &needed);
    let runbook = runbook::runbook(planned, documents, created.as_ref(), fingerprint);
    let mut files = vec![
        file("run.sh", assemble(&json::sha256(data.as_bytes())).into()),
        file("RUNBOOK.md", runbook.into()),
        file("run/plan.tsv", data.into()),
        file(TOPICS_TO_MOVE, topics_to_move(planned).into()),
    ];
    files.extend(created.map(|json| file(&json.path, json.bytes)));
    files.extend(needed);
    files
}

fn assemble(plan_hash: &str) -> String {
    let main = include_str!("run.sh").replace("@PLAN_SHA256@", plan_hash);
    let whole = PARTS.iter().fold(main, |script, (name, part)| {
        script.replace(&format!("source bash/{name}.bash\n"), &format!("{part}\n"))
    });
    whole.replace("\n\n\n", "\n\n")
}

fn topics_to_move(Planned { cluster, plan, .. }: Planned) -> String {
    let topics: BTreeSet<TopicIx> = plan.moves().map(|m| cluster[m.partition].topic).collect();
    let entry = |topic: TopicIx| serde_json::json!({"topic": cluster[topic].name});
    let topics: Vec<_> = topics.into_iter().map(entry).collect();
    format!(
        "{:#}\n",
        serde_json::json!({"version": 1, "topics": topics})
    )
}
