//! Adds to a cluster the brokers, disks, topics and partitions that a request imagines or creates.

use super::{BrokerEdit, Definition, Request, kdef};
use crate::{
    cluster::{
        Broker, BrokerIx, Cluster, Disk, DiskIx, DiskState, Leader, LogDir, Partition, RackIx,
        Topic, TopicIx,
    },
    failure::Failure,
    msg,
};
use std::{borrow::Cow, mem};

/// The most brokers and disks that one request may edit or add.
const MOST_EDITS: usize = 10_000;

/// The cluster that the request is planned on.
pub fn amend<'a>(cluster: &'a Cluster, request: &Request) -> Result<Cow<'a, Cluster>, Failure> {
    if request.broker_edits.is_empty() && request.definitions.is_empty() {
        return Ok(Cow::Borrowed(cluster));
    }
    kdef::validate(&request.definitions)?;
    if request
        .broker_edits
        .iter()
        .map(|edit| 1 + edit.disks.len())
        .sum::<usize>()
        > MOST_EDITS
    {
        return Err(Failure::bad_param(msg!(
            "request-too-many-edits",
            most = MOST_EDITS
        )));
    }
    let mut amended = cluster.clone();
    let model = largest_broker(cluster);
    for edit in &request.broker_edits {
        edit_broker(&mut amended, edit, model)?;
    }
    for definition in &request.definitions {
        add_partitions(&mut amended, cluster, definition)?;
    }
    restore_order(&mut amended);
    Ok(Cow::Owned(amended))
}

fn usable_disks(cluster: &Cluster, broker: BrokerIx) -> impl Iterator<Item = &Disk> {
    let disks = cluster.disks.iter();
    disks.filter(move |disk| disk.broker == broker && disk.state == DiskState::Online)
}

fn largest_broker(cluster: &Cluster) -> Option<BrokerIx> {
    let capacity = |&broker: &BrokerIx| {
        let disks = cluster
            .disks_of(broker)
            .filter(|&disk| cluster[disk].state == DiskState::Online);
        disks
            .map(|disk| u128::from(cluster[disk].capacity.unwrap_or(1)))
            .sum::<u128>()
    };
    cluster.broker_ixs().max_by_key(capacity)
}

/// Appends to the lists, which `restore_order` then sorts.
fn edit_broker(
    cluster: &mut Cluster,
    edit: &BrokerEdit,
    model: Option<BrokerIx>,
) -> Result<(), Failure> {
    if i32::try_from(edit.broker).is_err() {
        return Err(Failure::bad_param(msg!(
            "request-bad-broker-id",
            broker = edit.broker
        )));
    }
    let known = cluster
        .brokers
        .iter()
        .position(|broker| broker.id == edit.broker);
    let broker = BrokerIx::from(known.unwrap_or(cluster.brokers.len()));
    if known.is_none() {
        cluster.brokers.push(Broker {
            id: edit.broker,
            ..Broker::default()
        });
        if edit.disks.is_empty() {
            let disks = model
                .into_iter()
                .flat_map(|model| usable_disks(cluster, model));
            let mut copies: Vec<_> = disks.map(|disk| imagined(broker, disk)).collect();
            if copies.is_empty() {
                copies.push(imagined(broker, &Disk::default()));
            }
            cluster.disks.extend(copies);
        }
    }
    if let Some(name) = edit
        .rack
        .as_deref()
        .map(str::trim)
        .filter(|name| !name.is_empty())
    {
        let known = cluster.racks.iter().position(|rack| rack == name);
        cluster[broker].rack = Some(RackIx::from(known.unwrap_or(cluster.racks.len())));
        cluster
            .racks
            .extend(known.is_none().then(|| name.to_owned()));
    }
    for (path, &capacity) in &edit.disks {
        if capacity == 0 || path.contains(char::is_control) {
            return Err(Failure::bad_param(msg!(
                "request-bad-disk",
                broker = edit.broker,
                path = path
            )));
        }
        set_capacity(cluster, broker, path, capacity);
    }
    Ok(())
}

fn set_capacity(cluster: &mut Cluster, broker: BrokerIx, path: &str, capacity: u64) {
    let mut disks = cluster.disks.iter_mut();
    if let Some(disk) = disks.find(|disk| disk.broker == broker && disk.is_at(path)) {
        disk.hypothetical |= disk.capacity.is_some_and(|real| real < capacity);
        disk.capacity = Some(capacity);
        return;
    }
    let log_dir = (!path.is_empty()).then(|| LogDir {
        path: path.to_owned(),
        guessed: true,
    });
    let like = Disk {
        path: path.to_owned(),
        log_dirs: log_dir.into_iter().collect(),
        capacity: Some(capacity),
        ..Disk::default()
    };
    cluster.disks.push(imagined(broker, &like));
}

fn imagined(broker: BrokerIx, like: &Disk) -> Disk {
    let guess = |dir: &LogDir| LogDir {
        path: dir.path.clone(),
        guessed: true,
    };
    Disk {
        broker,
        path: like.path.clone(),
        log_dirs: like.log_dirs.iter().map(guess).collect(),
        capacity: like.capacity,
        hypothetical: true,
        ..Disk::default()
    }
}

fn add_partitions(
    amended: &mut Cluster,
    cluster: &Cluster,
    definition: &Definition,
) -> Result<(), Failure> {
    let (name, wanted) = (&definition.metadata.name, definition.spec.partitions);
    let (topic, present) = match cluster.topic_by_name(name) {
        Some(topic) => {
            let read = cluster.partitions_of(topic).len();
            let last = cluster
                .partitions_of(topic)
                .last()
                .map(|p| cluster[p].number + 1);
            let present = last.max(cluster[topic].declared_partitions).unwrap_or(0);
            if read < present as usize {
                return Err(Failure::bad_input(msg!(
                    "kdef-partial-topic",
                    topic = name,
                    read = read,
                    partitions = present as usize
                )));
            }
            (topic, present)
        }
        None => {
            amended.topics.push(Topic {
                name: name.clone(),
                configs: Some(Default::default()),
                ..Topic::default()
            });
            (TopicIx::from(amended.topics.len() - 1), 0)
        }
    };
    if wanted < present {
        return Err(Failure::bad_param(msg!(
            "kdef-fewer-partitions",
            topic = name,
            wanted = wanted as usize,
            partitions = present as usize
        )));
    }
    let created = (present..wanted).map(|number| Partition {
        topic,
        number,
        ..Partition::default()
    });
    amended.partitions.extend(created);
    Ok(())
}

/// Sorts every list again, and mends the positions that point into it.
fn restore_order(cluster: &mut Cluster) {
    let racks: Vec<RackIx> = sort(&mut cluster.racks, Clone::clone);
    let brokers: Vec<BrokerIx> = sort(&mut cluster.brokers, |broker| broker.id);
    let topics: Vec<TopicIx> = sort(&mut cluster.topics, |topic| topic.name.clone());
    for broker in &mut cluster.brokers {
        broker.rack = broker.rack.map(|rack| racks[rack.index()]);
    }
    for disk in &mut cluster.disks {
        disk.broker = brokers[disk.broker.index()];
    }
    let disks: Vec<DiskIx> = sort(&mut cluster.disks, |disk| (disk.broker, disk.path.clone()));
    for partition in &mut cluster.partitions {
        partition.topic = topics[partition.topic.index()];
        if let Leader::Broker(leader) = &mut partition.leader {
            *leader = brokers[leader.index()];
        }
        for replica in &mut partition.replicas {
            replica.broker = brokers[replica.broker.index()];
            replica.disk = disks[replica.disk.index()];
        }
    }
    cluster
        .partitions
        .sort_by_key(|partition| (partition.topic, partition.number));
}

/// Sorts `items`, and gives each one's new position by its old one.
fn sort<T, K: Ord, Ix: From<usize> + Clone>(items: &mut Vec<T>, key: impl Fn(&T) -> K) -> Vec<Ix> {
    let mut numbered: Vec<_> = mem::take(items).into_iter().enumerate().collect();
    numbered.sort_by_cached_key(|(_, item)| key(item));
    let mut positions = vec![Ix::from(0); numbered.len()];
    for (old, item) in numbered {
        positions[old] = Ix::from(items.len());
        items.push(item);
    }
    positions
}
