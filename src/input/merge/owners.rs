//! Which broker each `df` is from. A wrong guess could fill a disk, so doubt becomes a question.

use crate::{
    cluster::{BrokerIx, Cluster},
    failure::Failure,
    input::{
        Options, Question,
        facts::{DfBlock, Facts, Mount, excerpt},
        limits,
    },
    message::Field,
    msg,
};
use std::collections::BTreeMap;

type Owned = Vec<(BrokerIx, Mount)>;

pub fn assign(
    cluster: &Cluster,
    facts: &Facts,
    options: &Options,
) -> Result<(Owned, Vec<Question>), Failure> {
    let hosts = Hosts::new(cluster);
    let (mut owned, mut questions) = (Vec::new(), Vec::new());
    let origin = |block: &DfBlock| block.mounts[0].origin;
    let is_one_file = |a: &DfBlock, b: &DfBlock| facts.same_file(origin(a), origin(b));
    for in_file in facts.df_blocks.chunk_by(is_one_file) {
        let file = &facts.source(origin(&in_file[0])).file;
        for run in in_file.chunk_by(|_, next| next.turn > 0) {
            let mut named = hosts.named_in(&run[0].label);
            if named.is_empty() && in_file.len() == 1 {
                named.extend(hosts.of_file(file));
            }
            for (turn, block) in run.iter().enumerate() {
                let key = format!("{file}:{}", origin(block).line);
                let owners = match options.df_owners.get(&key).or(options.df_owners.get(file)) {
                    Some(&answer) => answered(cluster, answer)?,
                    None if named.len() == run.len() => named[turn].clone(),
                    None => {
                        questions.push(question(cluster, facts, key, block, run.len() == 1));
                        Vec::new()
                    }
                };
                for broker in owners {
                    owned.extend(block.mounts.iter().map(|mount| (broker, mount.clone())));
                    limits::DISKS.check(owned.len())?;
                }
            }
        }
    }
    Ok((owned, questions))
}

fn answered(cluster: &Cluster, answer: Option<u32>) -> Result<Vec<BrokerIx>, Failure> {
    let unknown = |id| Failure::bad_param(msg!("input-unknown-owner", broker = id));
    let known = |id| cluster.broker_by_id(id).ok_or_else(|| unknown(id));
    answer.into_iter().map(known).collect()
}

fn question(
    cluster: &Cluster,
    facts: &Facts,
    key: String,
    block: &DfBlock,
    alone: bool,
) -> Question {
    let paths = Field::list(block.mounts.iter().map(|mount| excerpt(&mount.path)));
    let rows = block.mounts.iter().take(8);
    let rows = rows.map(|m| excerpt(&format!("{} {}", m.device.as_deref().unwrap_or(""), m.path)));
    let lines: Vec<_> = [excerpt(&block.label)].into_iter().chain(rows).collect();
    // `kafka-2` is often broker 2, but only often.
    let numbers = words(&block.label).filter_map(|word| word.rsplit_once('-')?.1.parse().ok());
    let known = numbers.filter(|&id| cluster.broker_by_id(id).is_some());
    Question {
        key,
        message: msg!(
            "input-whose-df",
            at = facts.place(block.mounts[0].origin),
            mounts = paths
        ),
        excerpt: lines.join("\n").trim().to_owned(),
        suggestion: match alone {
            true => known.last(),
            false => known.into_iter().nth(block.turn),
        },
    }
}

struct Hosts<'a> {
    cluster: &'a Cluster,
    /// By host name in lower case, and by its first part where that names only one host.
    brokers: BTreeMap<String, Vec<BrokerIx>>,
}

impl<'a> Hosts<'a> {
    fn new(cluster: &'a Cluster) -> Self {
        let mut brokers = BTreeMap::<_, Vec<_>>::new();
        for ix in cluster.broker_ixs() {
            if let Some(host) = &cluster[ix].host {
                brokers.entry(host.to_lowercase()).or_default().push(ix);
            }
        }
        let mut short = BTreeMap::<_, Vec<_>>::new();
        for (host, own) in &brokers {
            short.entry(short_name(host)).or_default().push(own.clone());
        }
        for (name, mut hosts) in short.into_iter().filter(|(_, hosts)| hosts.len() == 1) {
            brokers.entry(name).or_insert(hosts.remove(0));
        }
        Self { cluster, brokers }
    }

    fn find(&self, word: &str) -> Option<Vec<BrokerIx>> {
        let word = word.to_lowercase();
        let by_short = || {
            self.brokers.get(&short_name(&word)).filter(|own| {
                own.iter().all(|&ix| {
                    self.cluster[ix]
                        .host
                        .as_ref()
                        .is_some_and(|h| !h.contains('.'))
                })
            })
        };
        self.brokers.get(&word).or_else(by_short).cloned()
    }

    /// The brokers of each host that a prompt or label names, in order.
    fn named_in(&self, label: &str) -> Vec<Vec<BrokerIx>> {
        let label = without_local_prompt(label);
        let words: Vec<_> = words(label).collect();
        let labelled = words.windows(2).filter_map(|pair| {
            let name = pair[0].to_lowercase();
            let is_label = ["broker", "broker.id", "broker_id", "node.id", "id"].contains(&&*name);
            self.by_id(pair[1]).filter(|_| is_label)
        });
        let mut named: Vec<_> = labelled.collect();
        if named.is_empty() {
            // `kubectl -n kafka` names a namespace, and `-c kafka` a container.
            let is_value = |at: usize| at > 0 && ["-n", "-c", "grep"].contains(&words[at - 1]);
            let hosts = (0..words.len()).filter(|&at| !is_value(at));
            named.extend(hosts.filter_map(|at| self.find(words[at])));
        }
        if named.is_empty() {
            let ids = words.iter().filter_map(|word| {
                let word = word.to_lowercase();
                self.by_id(word.strip_prefix("broker")?.trim_start_matches(['-', '_']))
            });
            named.extend(ids.filter(|_| !label.contains('@') && !is_remote(label)));
        }
        named.dedup();
        named
    }

    /// `df-kafka-2.example.txt`, `broker2.txt` or `df_2.txt`, but not `df (2).txt`.
    fn of_file(&self, path: &str) -> Option<Vec<BrokerIx>> {
        if let [_] = self.cluster.brokers[..] {
            return Some(vec![BrokerIx(0)]);
        }
        let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
        let endings = [".txt", ".out", ".log", ".df"];
        let stem = endings.iter().find_map(|end| name.strip_suffix(end));
        let stem = stem.unwrap_or(&name);
        let stem = stem.trim_start_matches("df").trim_end_matches("df");
        let stem = stem.trim_matches(['-', '_', '.']);
        let id = stem
            .trim_start_matches("broker")
            .trim_start_matches(['-', '_']);
        self.find(stem).or_else(|| self.by_id(id))
    }

    fn by_id(&self, word: &str) -> Option<Vec<BrokerIx>> {
        Some(vec![self.cluster.broker_by_id(word.parse().ok()?)?])
    }
}

/// The part before the first dot, unless the host is an address.
fn short_name(host: &str) -> String {
    let first = host.split('.').next().unwrap_or(host);
    let is_address = first.bytes().all(|c| c.is_ascii_digit());
    if is_address { host } else { first }.to_owned()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_apart = |c: char| !c.is_alphanumeric() && !"-_./".contains(c);
    let words = text
        .split(is_apart)
        .map(|word| word.trim_start_matches("pod/"));
    words.filter(|word| !word.is_empty())
}

fn is_remote(command: &str) -> bool {
    words(command).any(|word| ["ssh", "exec", "rsh"].contains(&word))
}

/// In `[root@a ~]# ssh b df`, the output is not from `a`.
fn without_local_prompt(label: &str) -> &str {
    let ends = ["$ ", "# ", "% "]
        .into_iter()
        .filter_map(|end| label.find(end));
    match ends.min() {
        Some(end) if is_remote(&label[end..]) => &label[end..],
        _ => label,
    }
}
