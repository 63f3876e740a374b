//! `RUNBOOK.md`: the plan as plain commands, with what to check before, during and after.

mod commands;
mod retention;
mod start;

pub(super) use commands::execute_command;
pub(super) use start::Start;

use super::{
    Document, JsonFile, Planned,
    script::{TOPICS_TO_MOVE, escaped},
    topic_work::{self, Emptied, Phase},
};
use crate::{
    cluster::{BrokerIx, TopicIx},
    message::{Field, Lang, Message},
    msg,
    request::DiskRole,
    schedule::{Batch, RELEASE_SECONDS},
};
use commands::{configure, elect, reassign, show_configs, throttle_by_hand, tool};

const UNDER_REPLICATED: &str = "--describe --under-replicated-partitions";

pub fn runbook(
    planned: Planned,
    documents: &[Document],
    created: Option<&JsonFile>,
    fingerprint: &str,
) -> String {
    let mut book = Runbook {
        planned,
        lang: planned.request.lang,
        text: String::new(),
        steps: 0,
    };
    let bytes = planned.schedule.batches.iter().map(|b| b.bytes).sum();
    book.opening(fingerprint, bytes);
    book.before();
    book.retention(bytes);
    book.heading(2, msg!("runbook-steps"));
    book.say(msg!("runbook-steps-text"));
    book.configs(Phase::BeforeMoves);
    for (batch, document) in planned.schedule.batches.iter().zip(documents) {
        book.file(batch, &document.forward.path);
    }
    created.inspect(|file| book.creation(&file.path));
    book.configs(Phase::AfterMoves);
    book.elections();
    book.afterwards();
    if !documents.is_empty() {
        book.undoing(documents);
        book.comparison();
    }
    book.text.pop();
    book.text
}

struct Runbook<'a> {
    planned: Planned<'a>,
    lang: Lang,
    text: String,
    steps: usize,
}

impl Runbook<'_> {
    fn paragraph(&mut self, text: &str) {
        self.text += text;
        self.text += "\n\n";
    }

    fn say(&mut self, message: Message) {
        self.paragraph(&message.text(self.lang));
    }

    fn heading(&mut self, level: usize, title: Message) {
        self.paragraph(&format!("{} {}", "#".repeat(level), title.text(self.lang)));
    }

    fn step(&mut self, title: &str) {
        self.steps += 1;
        self.paragraph(&format!("### {}. {title}", self.steps));
    }

    fn code(&mut self, lines: impl IntoIterator<Item = String>) {
        let lines: String = lines.into_iter().map(|line| line + "\n").collect();
        self.paragraph(&format!("```sh\n{lines}```"));
    }

    fn opening(&mut self, fingerprint: &str, bytes: u64) {
        let schedule = self.planned.schedule;
        self.heading(1, msg!("runbook-title", fingerprint = fingerprint));
        self.say(msg!(
            "runbook-summary",
            files = schedule.batches.len(),
            partitions = self.planned.plan.moves().count(),
            bytes = self.size(bytes)
        ));
        match (
            schedule.throttle.map(Field::BytesPerSecond),
            schedule.seconds,
        ) {
            (Some(rate), Some(time)) => {
                self.say(msg!(
                    "runbook-timed",
                    rate = rate,
                    time = Field::Seconds(time)
                ));
            }
            (Some(rate), None) => self.say(msg!("runbook-untimed", rate = rate)),
            (None, _) => {}
        }
        if self.planned.is_hypothetical() {
            self.say(msg!("runbook-hypothetical"));
        }
        for warning in &schedule.warnings {
            self.say(warning.clone());
        }
        self.heading(2, msg!("runbook-script"));
        self.say(msg!("runbook-script-text"));
        let run = |rest| format!("bash run.sh --bootstrap-server \"$BOOTSTRAP\"{rest}");
        let runs = [" --dry-run", "", " status"].map(run);
        self.code(["BOOTSTRAP=HOST:PORT".to_owned()].into_iter().chain(runs));
        self.say(msg!("runbook-by-hand"));
    }

    fn size(&self, bytes: u64) -> Field {
        if self.planned.cluster.has_sizes {
            Field::Bytes(bytes)
        } else {
            msg!("runbook-unknown").into()
        }
    }

    fn before(&mut self) {
        self.heading(2, msg!("runbook-before"));
        self.say(msg!("runbook-before-text"));
        self.say(msg!("runbook-before-commands"));
        let quiet = [
            tool("reassign-partitions", "--list"),
            tool("topics", UNDER_REPLICATED),
        ];
        self.code(quiet.into_iter().chain(show_configs()));
    }

    fn file(&mut self, batch: &Batch, path: &str) {
        let cluster = self.planned.cluster;
        self.file_facts(batch, path);
        let Start {
            throttle,
            throttle_by_hand: by_hand,
            stalled,
        } = Start::of(self.planned, batch);
        let set_min_isr = |topic: TopicIx, value: usize| {
            let options = format!("--add-config min.insync.replicas={value}");
            configure(&cluster[topic].name, &options)
        };
        if !stalled.is_empty() {
            self.say(msg!("runbook-file-writable"));
            self.code(stalled.iter().map(|(&topic, &low)| set_min_isr(topic, low)));
        }
        if let Some(rate) = by_hand {
            self.say(msg!("runbook-file-dead"));
            self.code(throttle_by_hand(cluster, &batch.moves, rate));
        }
        self.say(msg!("runbook-file-run"));
        self.code([
            execute_command(path, throttle),
            reassign("--verify", path),
            elect(&format!("--path-to-json-file {path}")),
        ]);
        if !stalled.is_empty() {
            let planned = self.planned;
            let own = |topic| topic_work::min_isr_during_moves(planned, topic).into();
            self.say(msg!("runbook-file-restore"));
            self.code(stalled.keys().map(|&topic| set_min_isr(topic, own(topic))));
        }
    }

    fn file_facts(&mut self, batch: &Batch, path: &str) {
        self.step(&format!("`{path}`"));
        let (partitions, bytes) = (batch.moves.len(), self.size(batch.bytes));
        let mut facts =
            msg!("runbook-file", partitions = partitions, bytes = bytes).text(self.lang);
        if let Some((seconds, broker)) = batch.seconds.zip(batch.bottleneck) {
            let (time, broker) = (Field::Seconds(seconds), self.planned.cluster[broker].id);
            facts += "\n";
            facts += &msg!("runbook-file-time", time = time, broker = broker).text(self.lang);
        }
        self.paragraph(&facts);
        if batch.waits_for_space {
            self.say(msg!(
                "runbook-file-wait",
                time = Field::Seconds(RELEASE_SECONDS)
            ));
        }
    }

    fn configs(&mut self, phase: Phase) {
        let changes = topic_work::config_changes(self.planned, phase);
        if changes.is_empty() {
            return;
        }
        self.step(&msg!("runbook-configs").text(self.lang));
        let mut lines = Vec::new();
        for change in &changes {
            if !change.set.is_empty() {
                let settings = change.set.join("' '");
                lines.push(format!("printf '%s\\n' '{settings}' > topic.properties"));
                lines.push(configure(
                    change.topic,
                    "--add-config-file topic.properties",
                ));
            }
            for key in &change.delete {
                let options = format!("--delete-config='{}'", topic_work::property(key));
                lines.push(configure(change.topic, &options));
            }
        }
        self.code(lines);
        if changes.iter().any(|change| !change.delete.is_empty()) {
            self.say(msg!("runbook-configs-delete"));
        }
    }

    fn creation(&mut self, path: &str) {
        self.step(&msg!("runbook-create").text(self.lang));
        self.say(msg!("runbook-create-text"));
        let growths = topic_work::growths(self.planned).into_iter();
        let quoted = |option: &String| {
            if option.contains('[') {
                format!("'{option}'")
            } else {
                option.clone()
            }
        };
        let create = |growth: topic_work::Growth| {
            let options: Vec<_> = growth.options.iter().map(quoted).collect();
            tool("topics", &options.join(" "))
        };
        let placing = [execute_command(path, None), reassign("--verify", path)];
        self.code(growths.map(create).chain(placing));
    }

    fn elections(&mut self) {
        let cluster = self.planned.cluster;
        let changes = self.planned.goal.topic_changes.iter();
        let mut partitions = changes.flat_map(|change| &change.elect).peekable();
        if partitions.peek().is_some() {
            self.step(&msg!("runbook-elect").text(self.lang));
            self.code(partitions.map(|&ix| {
                let (topic, number) = (&cluster[cluster[ix].topic].name, cluster[ix].number);
                elect(&format!("--topic={topic} --partition {number}"))
            }));
        }
    }

    fn afterwards(&mut self) {
        let cluster = self.planned.cluster;
        self.heading(2, msg!("runbook-after"));
        self.say(msg!("runbook-after-text"));
        self.code(
            [tool("topics", UNDER_REPLICATED)]
                .into_iter()
                .chain(show_configs()),
        );
        let list = |id| tool("log-dirs", &format!("--describe --broker-list {id}"));
        let check = |place| match place {
            Emptied::Broker(broker) if cluster[broker].dead => None,
            Emptied::Broker(broker) => Some(list(cluster[broker].id)),
            Emptied::Disk(disk) => {
                let (command, path) = (list(cluster.broker_of(disk).id), &cluster[disk].path);
                Some(format!("{command} # {}", escaped(path)))
            }
        };
        let emptied = topic_work::emptied(self.planned).into_iter();
        let checks: Vec<_> = emptied.filter_map(check).collect();
        if !checks.is_empty() {
            self.say(msg!("runbook-after-empty"));
            self.code(checks);
        }
    }

    fn undoing(&mut self, documents: &[Document]) {
        self.heading(2, msg!("runbook-undo"));
        self.say(msg!("runbook-undo-text"));
        self.code([
            reassign("--cancel --preserve-throttles", "json/FILE"),
            tool("reassign-partitions", "--list"),
        ]);
        self.say(msg!("runbook-undo-files"));
        let rollbacks = documents.iter().rev().filter_map(|d| d.rollback.as_ref());
        let throttle = self.planned.schedule.throttle;
        self.code(rollbacks.map(|file| execute_command(&file.path, throttle)));
        let count: usize = documents.iter().map(|d| d.irreversible.len()).sum();
        if count > 0 {
            self.say(msg!("runbook-undo-irreversible", count = count));
        }
    }

    fn comparison(&mut self) {
        let Planned { cluster, goal, .. } = self.planned;
        let stays = |&broker: &BrokerIx| {
            let mut disks = cluster.disks_of(broker);
            !cluster[broker].dead && disks.any(|disk| goal.disks[disk.index()] != DiskRole::Vacate)
        };
        let brokers = cluster.broker_ixs().filter(stays);
        let ids: Vec<_> = brokers.map(|b| cluster[b].id.to_string()).collect();
        let topics = format!("--topics-to-move-json-file {TOPICS_TO_MOVE}");
        let options = format!("--generate {topics} --broker-list {}", ids.join(","));
        self.heading(2, msg!("runbook-generate"));
        self.say(msg!("runbook-generate-text"));
        self.code([tool("reassign-partitions", &options)]);
    }
}
