//! Where one partition of a plan stands.

use crate::{
    cluster::{ANY, Cluster, Hold, Partition, PartitionIx, Replica},
    message::Message,
    msg,
    output::ManifestPartition,
    schedule::Way,
};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Done,
    Running,
    Pending,
    /// It only changes disk, and the snapshot has no log dirs.
    Unconfirmed,
    Drifted,
}

/// A partition of the plan, as the snapshot shows it.
pub struct Sighting<'a> {
    cluster: &'a Cluster,
    pub planned: &'a ManifestPartition,
    pub found: Option<PartitionIx>,
    pub state: State,
}

/// One replica that the plan copies.
pub struct Transfer {
    from: u32,
    to: u32,
    pub whole: u64,
    pub left: u64,
}

impl Transfer {
    /// The throttle budgets that it draws on, by broker id.
    pub fn lanes(&self) -> SmallVec<[(u32, Way); 2]> {
        if self.from == self.to {
            smallvec::smallvec![(self.to, Way::BetweenDisks)]
        } else {
            smallvec::smallvec![(self.from, Way::Out), (self.to, Way::In)]
        }
    }
}

impl<'a> Sighting<'a> {
    pub fn new(cluster: &'a Cluster, planned: &'a ManifestPartition) -> Self {
        let mut seen = Self {
            cluster,
            planned,
            found: cluster.partition_by_name(&planned.topic, planned.partition),
            state: State::Pending,
        };
        seen.state = seen.judge();
        seen
    }

    fn partition(&self) -> Option<&'a Partition> {
        self.found.map(|found| &self.cluster[found])
    }

    fn replicas(&self) -> SmallVec<[u32; 4]> {
        let replicas = self.partition().into_iter().flat_map(|p| &p.replicas);
        replicas.map(|r| self.cluster[r.broker].id).collect()
    }

    pub fn replica_on(&self, id: u32) -> Option<&'a Replica> {
        self.partition()?.replica_on(self.cluster.broker_by_id(id)?)
    }

    /// The log dir of the replica on this broker, if the snapshot says.
    fn log_dir_on(&self, id: u32) -> Option<&'a str> {
        let replica = self.replica_on(id)?;
        let dirs = &self.cluster[replica.disk].log_dirs;
        let dir = dirs.get(usize::from(replica.log_dir))?;
        (!dir.guessed).then_some(&dir.path)
    }

    /// Each broker of the final list, with the log dir that the file names for it.
    pub fn seats(&self) -> impl Iterator<Item = (u32, Option<&'a str>)> + use<'a> {
        let seats = self.planned.replicas.iter().zip(&self.planned.log_dirs);
        seats.map(|(&id, dir)| (id, (dir != ANY).then_some(dir.as_str())))
    }

    fn judge(&self) -> State {
        let (now, planned) = (self.replicas(), self.planned);
        let is_moving = self.partition().and_then(|p| p.hold) == Some(Hold::Moving);
        // While it runs, Kafka lists the final replicas and then those that leave.
        let leaving = now.strip_prefix(&planned.replicas[..]).filter(|leaving| {
            let expected = &planned.removing_replicas;
            leaving.len() == expected.len() && leaving.iter().all(|id| expected.contains(id))
        });
        match leaving {
            Some([_, ..]) => State::Running,
            Some([]) if is_moving => State::Running,
            _ if is_moving => State::Drifted,
            _ if now == planned.replicas => self.judge_log_dirs(),
            _ if now == planned.previous_replicas && self.strayed().is_none() => State::Pending,
            _ => State::Drifted,
        }
    }

    fn judge_log_dirs(&self) -> State {
        let named = self.seats().filter_map(|(id, dir)| Some((id, dir?)));
        let arrivals: SmallVec<[_; 4]> = named
            .map(|(id, dir)| self.log_dir_on(id).map(|now| now == dir))
            .collect();
        let only_disks_change = self.planned.replicas == self.planned.previous_replicas;
        if self.strayed().is_some() {
            State::Drifted
        } else if arrivals.contains(&Some(false)) {
            State::Pending
        } else if only_disks_change && arrivals.contains(&None) {
            State::Unconfirmed
        } else {
            State::Done
        }
    }

    /// A replica that was to move and is in a third log dir: its broker, that dir and the old one.
    fn strayed(&self) -> Option<(u32, &'a str, &'a str)> {
        let dirs = self.planned.previous_log_dirs.iter().flatten();
        let mut before = self.planned.previous_replicas.iter().zip(dirs);
        before.find_map(|(&id, old)| {
            let now = self.log_dir_on(id)?;
            let is_expected =
                old == ANY || old == now || self.seats().any(|s| s == (id, Some(now)));
            (!is_expected).then_some((id, now, old.as_str()))
        })
    }

    pub fn drift(&self) -> Message {
        let partition = format!("{}-{}", self.planned.topic, self.planned.partition);
        let list = |ids: &[u32]| ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        match self.strayed() {
            _ if self.found.is_none() => msg!("run-gone", partition = partition),
            Some((id, now, old)) => msg!(
                "run-dir-differs",
                partition = partition,
                live = format!("{id}:{now}"),
                planned = format!("{id}:{old}")
            ),
            None => msg!(
                "progress-drifted",
                partition = partition,
                live = list(&self.replicas()),
                before = list(&self.planned.previous_replicas),
                after = list(&self.planned.replicas)
            ),
        }
    }

    /// The newest size that is known.
    pub fn size(&self) -> Option<u64> {
        let is_sized = |p: &&Partition| self.cluster.has_sizes && p.hold != Some(Hold::SizeUnknown);
        let now = self.partition().filter(is_sized).map(|p| p.size);
        now.or(self.planned.size)
    }

    pub fn copies(&self) -> impl Iterator<Item = Transfer> {
        let whole = self.size().unwrap_or(0);
        let leader = self.partition().and_then(Partition::source);
        let leader = leader.filter(|_| self.state != State::Done);
        let source = leader.map(|broker| self.cluster[broker].id);
        let source = source.or(self.planned.previous_replicas.first().copied());
        self.seats().filter_map(move |(to, dir)| {
            let is_added = self.planned.adding_replicas.contains(&to);
            let from = if is_added { source? } else { dir.map(|_| to)? };
            let now = self.log_dir_on(to);
            let has_arrived = now.is_some() && (dir.is_none() || now == dir);
            let arrived = self.replica_on(to).filter(|_| has_arrived);
            let left = match self.state {
                State::Done | State::Drifted => 0,
                _ => whole.saturating_sub(arrived.map_or(0, |replica| replica.size)),
            };
            Some(Transfer {
                from,
                to,
                whole,
                left,
            })
        })
    }
}
