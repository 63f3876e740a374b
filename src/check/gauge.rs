//! Disk levels through a sequence of steps. Space comes back only when it is released.

use super::{Findings, Rule};
use crate::{
    cluster::{Cluster, DiskIx},
    msg,
    units::Percent,
};

pub(super) struct Gauge<'a> {
    cluster: &'a Cluster,
    ceiling: Percent,
    used: Vec<u64>,
    /// The disks that receive in this step, as a list and by `DiskIx`.
    receivers: Vec<DiskIx>,
    receives: Vec<bool>,
    freed: Vec<(DiskIx, u64)>,
    highest: Option<(Percent, DiskIx)>,
}

impl<'a> Gauge<'a> {
    pub fn new(cluster: &'a Cluster, ceiling: Percent) -> Self {
        Self {
            cluster,
            ceiling,
            used: cluster.disks.iter().map(|disk| disk.used).collect(),
            receivers: Vec::new(),
            receives: vec![false; cluster.disks.len()],
            freed: Vec::new(),
            highest: None,
        }
    }

    pub fn used(&self, disk: DiskIx) -> u64 {
        self.used[disk.index()]
    }

    pub fn add(&mut self, disk: DiskIx, bytes: u64) {
        self.used[disk.index()] = self.used(disk).saturating_add(bytes);
        if !std::mem::replace(&mut self.receives[disk.index()], true) {
            self.receivers.push(disk);
        }
    }

    pub fn free(&mut self, disk: DiskIx, bytes: u64) {
        self.freed.push((disk, bytes));
    }

    /// Ends a step. Gives the peak bytes of each disk that received anything.
    pub fn settle(
        &mut self,
        rule: Rule,
        file: Option<&str>,
        findings: &mut Findings,
    ) -> Vec<(DiskIx, u64)> {
        self.receivers.sort_unstable();
        let receivers = self.receivers.drain(..);
        let peaks: Vec<_> = receivers.map(|d| (d, self.used[d.index()])).collect();
        for &(disk, peak) in &peaks {
            self.receives[disk.index()] = false;
            if self.cluster.has_levels() {
                self.check_peak(disk, peak, (rule, file), findings);
            }
        }
        peaks
    }

    /// Deletes the replicas that have left.
    pub fn release(&mut self) {
        for (disk, bytes) in self.freed.drain(..) {
            self.used[disk.index()] = self.used[disk.index()].saturating_sub(bytes);
        }
    }

    fn check_peak(
        &mut self,
        ix: DiskIx,
        peak: u64,
        (rule, file): (Rule, Option<&str>),
        findings: &mut Findings,
    ) {
        let (disk, ceiling) = (|| self.cluster.disk_name(ix), self.ceiling);
        let Some(capacity) = self.cluster[ix].capacity else {
            return findings.skip(rule, || msg!("check-no-capacity-of", disk = disk()));
        };
        let level = Percent::ratio(peak, capacity);
        if peak > ceiling.of(capacity) {
            findings.fail(rule, || {
                let fault = msg!(
                    "check-over-ceiling",
                    disk = disk(),
                    level = level,
                    ceiling = ceiling
                );
                match file {
                    Some(file) => msg!("check-in-file", file = file, fault = fault),
                    None => fault,
                }
            });
        }
        self.highest = self.highest.max(Some((level, ix)));
    }

    /// Notes the highest level so far, or that levels are unknown.
    pub fn conclude(&self, rule: Rule, findings: &mut Findings) {
        if !self.cluster.has_sizes {
            findings.skip(rule, || msg!("check-no-sizes"));
        } else if !self.cluster.has_levels() {
            findings.skip(rule, || msg!("check-no-capacity"));
        } else if let Some((level, disk)) = self.highest {
            let (disk, ceiling) = (self.cluster.disk_name(disk), self.ceiling);
            findings.figures(
                rule,
                msg!(
                    "check-highest",
                    disk = disk,
                    level = level,
                    ceiling = ceiling
                ),
            );
        }
    }
}

/// The disks that are above the ceiling before any change.
pub fn over_ceiling(cluster: &Cluster, ceiling: Percent) -> impl Iterator<Item = DiskIx> {
    cluster.disk_ixs().filter(move |&ix| {
        let disk = &cluster[ix];
        disk.capacity.is_some_and(|all| disk.used > ceiling.of(all))
    })
}
