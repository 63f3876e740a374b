//! On tiny clusters, the planner finds a plan exactly when trying everything does.

use crate::support::*;
use fastrand::Rng;
use reseat::{
    cluster::{Cluster, DiskIx, Partition},
    pipeline::{self, Outcome},
    request::{Place, Request},
    units::{GB, Percent},
};
use std::collections::BTreeSet;

fn tiny_cluster(rng: &mut Rng) -> Cluster {
    let racks = rng
        .choice(["---", "----", "aab", "aabb", "abc", "aabc"])
        .unwrap();
    let mut cluster = brokers(racks, rng.usize(1..=2));
    for name in ["a", "b"] {
        cluster = cluster.topic(name, 0, &[]);
        for _ in 0..rng.u32(1..=2) {
            let mut holders: Vec<_> = cluster.broker_ixs().collect();
            rng.shuffle(&mut holders);
            let factor = rng.usize(1..=2);
            let seats: Vec<_> = holders[..factor]
                .iter()
                .map(|&broker| rng.choice(cluster.disks_of(broker)).unwrap())
                .collect();
            cluster.partition(rng.u64(0..=6) * 4 * GB, &seats);
        }
    }
    for disk in &mut cluster.disks {
        disk.used = disk.used.max(rng.u64(25..=75) * GB);
    }
    cluster
}

fn tiny_request(rng: &mut Rng, cluster: &Cluster) -> Request {
    let place = |rng: &mut Rng| {
        let disk = rng.choice(cluster.disk_ixs()).unwrap();
        Place {
            broker: cluster.broker_of(disk).id,
            path: rng.bool().then(|| cluster[disk].path.clone()),
        }
    };
    let one_in = |rng: &mut Rng, odds: u32| rng.u32(0..odds) == 0;
    Request {
        topic_replica_counts: [("a".into(), rng.u16(1..=3)), ("b".into(), rng.u16(1..=2))].into(),
        allow_lower: one_in(rng, 3),
        drain: one_in(rng, 3).then(|| place(rng)).into_iter().collect(),
        cordon: one_in(rng, 6).then(|| place(rng)).into_iter().collect(),
        max_replicas: one_in(rng, 6).then(|| rng.u32(2..=3)),
        relax_racks: one_in(rng, 6),
        rebalance: one_in(rng, 4),
        disk_threshold: Percent::whole(70),
        ..Request::default()
    }
}

struct Oracle<'a> {
    cluster: &'a Cluster,
    request: &'a Request,
}

impl Oracle<'_> {
    fn is_in(&self, places: &[Place], disk: DiskIx) -> bool {
        let is_here = |place: &Place| {
            place.broker == self.cluster.broker_of(disk).id
                && place
                    .path
                    .as_ref()
                    .is_none_or(|path| *path == self.cluster[disk].path)
        };
        places.iter().any(is_here)
    }

    fn is_open(&self, disk: DiskIx) -> bool {
        !self.is_in(&self.request.drain, disk) && !self.is_in(&self.request.cordon, disk)
    }

    fn racks(&self, seats: impl IntoIterator<Item = DiskIx>) -> BTreeSet<u32> {
        seats
            .into_iter()
            .filter_map(|disk| Some(self.cluster.broker_of(disk).rack?.0))
            .collect()
    }

    /// Every set of disks that the promises let this partition end on.
    fn endings(&self, partition: &Partition) -> Vec<Vec<DiskIx>> {
        let (cluster, request) = (self.cluster, self.request);
        let asked = usize::from(request.topic_replica_counts[&cluster[partition.topic].name]);
        let factor = if request.allow_lower {
            asked
        } else {
            asked.max(partition.replicas.len())
        };
        let subsets =
            (0..1u32 << cluster.disks.len()).filter(|bits| bits.count_ones() as usize == factor);
        let subsets = subsets.map(|bits| {
            cluster
                .disk_ixs()
                .filter(|disk| bits >> disk.0 & 1 == 1)
                .collect::<Vec<_>>()
        });
        subsets
            .filter(|seats| self.is_allowed(partition, seats))
            .collect()
    }

    fn is_allowed(&self, partition: &Partition, seats: &[DiskIx]) -> bool {
        let (cluster, request) = (self.cluster, self.request);
        let staying: Vec<_> = partition
            .seats()
            .into_iter()
            .filter(|&disk| !self.is_in(&request.drain, disk))
            .collect();
        let kept = seats.iter().filter(|disk| staying.contains(disk)).count();
        let brokers: BTreeSet<_> = seats.iter().map(|&disk| cluster[disk].broker).collect();
        let racks = self.racks(seats.iter().copied());
        let lacks_open_rack = !self
            .racks(cluster.disk_ixs().filter(|&disk| self.is_open(disk)))
            .is_subset(&racks);
        let shares_rack_by_choice = seats.iter().any(|&disk| {
            let shares =
                |&other: &DiskIx| other != disk && self.racks([other]) == self.racks([disk]);
            partition.replica_on(cluster[disk].broker).is_none() && seats.iter().any(shares)
        });
        let leader = partition.replicas[0].disk;
        let drops_leader =
            staying.len() > seats.len() && staying.contains(&leader) && !seats.contains(&leader);
        brokers.len() == seats.len()
            && seats
                .iter()
                .all(|disk| staying.contains(disk) || self.is_open(*disk))
            && (request.rebalance || kept == staying.len().min(seats.len()))
            && !drops_leader
            && racks.len() >= self.racks(staying).len().min(seats.len())
            && (request.relax_racks || !(lacks_open_rack && shares_rack_by_choice))
    }

    /// Moves the `pending` partitions one at a time, in every order and to every ending.
    fn can_finish(
        &self,
        endings: &[Vec<Vec<DiskIx>>],
        state: &mut State,
        seen: &mut BTreeSet<State>,
    ) -> bool {
        if !seen.insert(state.clone()) {
            return false;
        }
        if state.iter().all(Option::is_some) {
            return self.is_within_most_replicas(endings, state);
        }
        let mut used: Vec<_> = self.cluster.disks.iter().map(|disk| disk.used).collect();
        for (index, partition) in self.cluster.partitions.iter().enumerate() {
            if let Some(ending) = state[index] {
                endings[index][ending]
                    .iter()
                    .for_each(|disk| used[disk.index()] += partition.size);
                partition
                    .seats()
                    .iter()
                    .for_each(|disk| used[disk.index()] -= partition.size);
            }
        }
        (0..state.len())
            .filter(|&index| state[index].is_none())
            .collect::<Vec<_>>()
            .into_iter()
            .any(|index| {
                let partition = &self.cluster.partitions[index];
                let fits = |disk: &DiskIx| {
                    partition.seats().contains(disk)
                        || used[disk.index()] + partition.size <= 70 * GB
                };
                (0..endings[index].len())
                    .filter(|&ending| endings[index][ending].iter().all(fits))
                    .any(|ending| {
                        state[index] = Some(ending);
                        let can_finish = self.can_finish(endings, state, seen);
                        state[index] = None;
                        can_finish
                    })
            })
    }

    fn is_within_most_replicas(&self, endings: &[Vec<Vec<DiskIx>>], state: &State) -> bool {
        self.cluster.broker_ixs().all(|broker| {
            let holds = |&index: &usize| {
                endings[index][state[index].unwrap()]
                    .iter()
                    .any(|&disk| self.cluster[disk].broker == broker)
            };
            let held: Vec<_> = (0..state.len()).filter(holds).collect();
            let receives = held
                .iter()
                .any(|&index| self.cluster.partitions[index].replica_on(broker).is_none());
            !receives
                || self
                    .request
                    .max_replicas
                    .is_none_or(|most| held.len() <= most as usize)
        })
    }

    fn has_plan(&self) -> bool {
        let endings: Vec<_> = self
            .cluster
            .partitions
            .iter()
            .map(|partition| self.endings(partition))
            .collect();
        endings.iter().all(|own| !own.is_empty())
            && self.can_finish(
                &endings,
                &mut vec![None; endings.len()],
                &mut BTreeSet::new(),
            )
    }
}

/// The ending that each partition has moved to.
type State = Vec<Option<usize>>;

#[test]
fn the_planner_agrees_with_an_exhaustive_search() {
    let cases = std::env::var("RESEAT_CASES").map_or(600, |cases| cases.parse().unwrap());
    let (mut possible, mut proven) = (0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let cluster = tiny_cluster(&mut rng);
        let request = tiny_request(&mut rng, &cluster);
        let has_plan = Oracle {
            cluster: &cluster,
            request: &request,
        }
        .has_plan();
        match pipeline::run(&loaded(&cluster), &request, &mut |_| {}).outcome {
            Outcome::Passed(_) => assert!(has_plan, "seed {seed}: a plan that the promises forbid"),
            Outcome::Blocked(blocked) => {
                assert!(!has_plan, "seed {seed}: missed a plan: {blocked:?}");
                proven += u64::from(blocked.proven);
            }
            Outcome::Failed(failure) => panic!("seed {seed}: {failure}"),
        }
        possible += u64::from(has_plan);
    }
    assert!(
        possible > cases / 4 && proven > cases / 4,
        "{possible} possible, {proven} proven"
    );
}
