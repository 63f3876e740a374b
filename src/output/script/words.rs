//! What `run.sh` says, as templates in the user's language.

use crate::message::{Lang, Message};

#[rustfmt::skip]
const IDS: &[&str] = &[
    "run-usage", "run-needs-bootstrap", "run-unknown-option", "run-bad-value", "run-needs-unit",
    "run-unreadable", "run-no-tool", "run-tool-failed", "run-cannot-read", "run-file-changed",
    "run-locked", "run-taking-over", "run-taken-over", "run-unfinished", "run-stopped",
    "run-foreign", "run-opposed", "run-gone", "run-replicas-differ", "run-dir-differs",
    "run-count-differs", "run-rack-differs", "run-broker-down", "run-no-dir", "run-no-leader",
    "run-too-few-in-sync", "run-disk-full", "run-waiting-until", "run-waiting-for-window", "run-waiting-for-space",
    "run-keeping-writable", "run-starting", "run-progress", "run-stalled", "run-not-running",
    "run-electing", "run-election-failed", "run-not-cleared", "run-throttle-stays",
    "run-throttle-set", "run-throttle-passed", "run-throttle-starves", "run-configuring",
    "run-creating", "run-not-created", "run-cancelling", "run-not-cancelled", "run-cancelled",
    "run-rolled-back", "run-irreversible", "run-lagging", "run-empty", "run-not-empty", "run-done",
    "run-status", "run-status-rollback", "run-would-cancel", "run-would-configure",
    "run-would-create", "run-dry-done",
];

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "broker", "bytes", "ceiling", "command", "count", "dir", "disk", "done", "drifted", "file",
    "files", "floor", "left", "live", "names", "needed", "number", "option", "partition", "peak",
    "pending", "pid", "place", "planned", "rate", "running", "seconds", "server", "time", "tool",
    "topic", "value", "window",
];

/// A row for each line of each message: its id, and its text with fields such as `{file}`.
pub fn messages_tsv(lang: Lang) -> String {
    let blank = |&name: &&'static str| (name.into(), format!("{{{name}}}").into());
    let rows = |&id: &&'static str| -> String {
        let template = Message {
            id: id.into(),
            fields: FIELDS.iter().map(blank).collect(),
        };
        let text = template.text(lang);
        text.lines().map(|line| format!("{id}\t{line}\n")).collect()
    };
    IDS.iter().map(rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::script::{PROGRAMS, assemble};
    use std::collections::BTreeSet;

    #[test]
    fn the_script_says_every_message_and_no_other() {
        let programs = PROGRAMS.iter().map(|(_, text)| *text);
        let source = assemble("") + &programs.collect::<String>();
        let id = regex_lite::Regex::new(r"[ \x22](run-[a-z-]+)").unwrap();
        let said: BTreeSet<_> = id
            .captures_iter(&source)
            .map(|c| c.extract::<1>().1[0])
            .collect();
        assert_eq!(said, IDS.iter().copied().collect());
    }

    #[test]
    fn fields_are_left_for_the_script_in_both_languages() {
        assert!(messages_tsv(Lang::En).contains("run-gone\t{partition} no longer exists.\n"));
        assert!(messages_tsv(Lang::Zh).contains("run-gone\t{partition} 已不存在。\n"));
    }
}
