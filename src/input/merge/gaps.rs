//! What the input leaves out, and what would supply it.

use crate::{
    cluster::{Cluster, Disk, DiskIx, DiskState, Leader, Partition, Topic},
    input::{SourceKind, Unchecked, collect::Tool, facts::Facts, path::is_absolute},
    message::{Field, Message},
    msg,
};
use std::collections::BTreeMap;

pub fn warnings(cluster: &Cluster, facts: &Facts) -> impl Iterator<Item = Message> {
    let disks = |is_one: fn(&Disk) -> bool| {
        let ixs = cluster.disk_ixs().filter(|&ix| is_one(&cluster[ix]));
        let live = ixs.filter(|&ix| !cluster.broker_of(ix).dead);
        list(live.map(|ix| cluster.disk_name(ix)))
    };
    let unlisted = disks(|disk| disk.state == DiskState::Unlisted && !disk.path.is_empty());
    let unplaced = disks(|disk| disk.state == DiskState::Unlisted && disk.path.is_empty());
    let relative = disks(|disk| disk.log_dirs.iter().any(|dir| !is_absolute(&dir.path)));
    let rackless = cluster
        .brokers
        .iter()
        .filter(|b| b.rack.is_none() && !b.dead);
    let rackless = list(rackless.map(|broker| broker.id)).filter(|_| !cluster.racks.is_empty());
    let topics = cluster.by_topic().map(|(ix, own)| (&cluster[ix], own));
    let cut = list(
        topics
            .clone()
            .filter_map(|(topic, own)| missing(topic, own)),
    );
    let extra = topics.filter(|(topic, own)| {
        let declared = topic.declared_partitions;
        declared.is_some_and(|count| own.len() > count as usize)
    });
    [
        cut.map(|missing| msg!("input-partitions-missing", missing = missing)),
        list(extra.map(|(topic, _)| &topic.name))
            .map(|topics| msg!("input-partitions-extra", topics = topics)),
        list(&cluster.unlisted_partitions)
            .map(|names| msg!("input-partitions-unlisted", partitions = names)),
        (facts.some_topics_only && facts.mounts.is_empty() && facts.df_blocks.is_empty())
            .then(|| msg!("input-some-topics-only")),
        unlisted.map(|disks| msg!("input-disks-unlisted", disks = disks)),
        unplaced.map(|brokers| msg!("input-replicas-unplaced", brokers = brokers)),
        relative.map(|disks| msg!("input-paths-relative", disks = disks)),
        rackless.map(|brokers| msg!("input-racks-partial", brokers = brokers)),
        shared_disks(cluster, facts).map(|disks| msg!("input-disks-shared", disks = disks)),
    ]
    .into_iter()
    .flatten()
}

fn list<T: ToString>(names: impl IntoIterator<Item = T>) -> Option<Field> {
    let mut names = names.into_iter().peekable();
    names.peek().is_some().then(|| Field::list(names))
}

/// `orders (3, 5-8)`, if the topic lacks partitions.
fn missing(topic: &Topic, partitions: &[Partition]) -> Option<String> {
    const MOST_RANGES: usize = 6;
    let declared = topic.declared_partitions?;
    let numbers = partitions.iter().map(|own| own.number);
    let mut next = 0;
    let mut gaps = numbers.chain([declared]).filter_map(|number| {
        let first = std::mem::replace(&mut next, number.saturating_add(1));
        match number.checked_sub(first)? {
            0 => None,
            1 => Some(first.to_string()),
            _ => Some(format!("{first}-{}", number - 1)),
        }
    });
    let mut ranges: Vec<_> = gaps.by_ref().take(MOST_RANGES).collect();
    ranges.extend(gaps.next().map(|_| "…".to_owned()));
    (!ranges.is_empty()).then(|| format!("{} ({})", topic.name, ranges.join(", ")))
}

/// File systems that several brokers of one host are on. Each broker counts the room as its own.
fn shared_disks(cluster: &Cluster, facts: &Facts) -> Option<Field> {
    let mut users = BTreeMap::<_, Vec<DiskIx>>::new();
    for ix in cluster.disk_ixs().filter(|_| !facts.df_blocks.is_empty()) {
        let disk = &cluster[ix];
        if let Some(place) = cluster
            .broker_of(ix)
            .host
            .as_ref()
            .zip(disk.device.as_ref())
        {
            users
                .entry((place, &disk.path, disk.capacity))
                .or_default()
                .push(ix);
        }
    }
    let shared = users.into_values().filter(|disks| disks.len() > 1);
    list(shared.flatten().map(|ix| cluster.disk_name(ix)))
}

pub fn unchecked(cluster: &Cluster, facts: &Facts) -> Vec<Unchecked> {
    let has = |kind| facts.sources.iter().any(|source| source.kind == kind);
    let has_broker_list = [SourceKind::ApiVersions, SourceKind::Endpoints].map(has) != [false; 2];
    let lacks_states = cluster
        .partitions
        .iter()
        .any(|p| p.leader == Leader::Unknown);
    let lacks_configs = cluster.topics.iter().any(|topic| topic.configs.is_none());
    let is_unsized = |&ix: &DiskIx| {
        let disk = &cluster[ix];
        disk.capacity.is_none() && disk.state == DiskState::Online && !cluster[disk.broker].dead
    };
    let unsized_disks = cluster.disk_ixs().filter(is_unsized);
    let unsized_disks = list(unsized_disks.map(|ix| cluster.disk_name(ix)));
    let lists_partitions = facts
        .sources
        .iter()
        .any(|source| source.kind.lists_partitions());

    let partitions = match () {
        _ if cluster.partitions.is_empty() => Some(msg!("input-unchecked-partitions")),
        _ if !lists_partitions => Some(msg!("input-unchecked-order")),
        _ if lacks_states => Some(msg!("input-unchecked-isr")),
        _ => lacks_configs.then(|| msg!("input-unchecked-configs")),
    };
    let sizes = (!cluster.has_sizes).then(|| msg!("input-unchecked-sizes"));
    let capacity =
        unsized_disks.map(
            |disks| match cluster.disks.iter().any(|d| d.capacity.is_some()) {
                true => msg!("input-unchecked-some-disks", disks = disks),
                false => msg!("input-unchecked-capacity"),
            },
        );
    let racks =
        (cluster.racks.is_empty() && !has_broker_list).then(|| msg!("input-unchecked-racks"));
    let is_roll_known = !facts.broker_lists.is_empty() || has(SourceKind::LogDirs);
    let brokers = (!is_roll_known).then(|| msg!("input-unchecked-brokers"));
    let no_racks = (cluster.racks.is_empty() && has_broker_list).then(|| msg!("input-no-racks"));
    let gaps = [
        (partitions, Some(Tool::Describe)),
        (sizes, Some(Tool::LogDirs)),
        (capacity, Some(Tool::Df)),
        (racks, Some(Tool::ApiVersions)),
        (no_racks, None),
        (brokers, Some(Tool::ApiVersions)),
    ];
    let unchecked = |(message, tool): (Option<Message>, Option<Tool>)| {
        Some(Unchecked {
            message: message?,
            command: tool.map(|tool| tool.line("")),
        })
    };
    gaps.into_iter().filter_map(unchecked).collect()
}
