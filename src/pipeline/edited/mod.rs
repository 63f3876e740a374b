//! `merge` and `emit` on their own, from tables that people may have edited.
//!
//! The tables' rows become records, and the records a cluster and a plan. Faults that a numbered
//! check covers are carried along, so that the gate names them.

mod assemble;
mod disks;
mod records;

use super::{Outcome, Passed, Progress, Run, Stage, driver::Driver};
use crate::{
    check::MergedRow,
    cluster::{Cluster, DiskState},
    failure::{Failure, Reason},
    input::{self, InputFile, Options},
    message::Field,
    msg,
    output::{Changes, Workbook},
    plan::{Cause, Plan},
    request::{DiskRole, Freedom, Goal, PartitionGoal, Request},
};
use assemble::{Assembled, assemble};
use records::Records;
use std::sync::Arc;

/// Joins the topic table and the table of new replicas.
pub fn merge(
    [main, new]: [&InputFile; 2],
    request: &Request,
    progress: &mut dyn FnMut(Progress),
) -> Run {
    Driver::new(request, progress).drive(|driver| {
        driver.begin(Stage::Merge);
        let options = &Options::default();
        let reading = input::read(std::slice::from_ref(main), options)?;
        reading.require_plannable()?;
        driver.evidence.warnings = reading.warnings;
        let records = Records::of_new_replicas(&reading.cluster, new)?;
        let (plan, rows) = adopt(driver, assemble(records, None, options)?);
        let cluster = driver.cluster.clone();
        let changes = Changes::new(&cluster, &plan.waves);
        let in_order = changes
            .order()
            .iter()
            .map(|partition| rows[partition.index()].clone());
        agree_on_factor(request, &plan, &cluster)?;
        driver.merge(&changes, in_order)?;
        Ok(Passed {
            plan,
            ..Passed::default()
        })
    })
}

/// Writes the merged table as JSON. The ceiling and racks are checked if `brokers` is given.
pub fn emit(
    merged: &InputFile,
    brokers: Option<&InputFile>,
    options: &Options,
    request: &Request,
    progress: &mut dyn FnMut(Progress),
) -> Run {
    Driver::new(request, progress).drive(|driver| {
        driver.begin(Stage::Emit);
        let hardware = brokers
            .map(|file| read_brokers(file, options))
            .transpose()?;
        let assembled = assemble(Records::of_merged(merged)?, hardware, options)?;
        let (plan, rows) = adopt(driver, assembled);
        let cluster = driver.cluster.clone();
        agree_on_factor(request, &plan, &cluster)?;
        all_complete(&cluster, &rows)?;
        let passed = Passed {
            goal: implied_goal(&cluster, request, &plan)?,
            plan,
            ..Passed::default()
        };
        driver.emit(passed, None).map_err(Outcome::from)
    })
}

fn adopt(driver: &mut Driver, assembled: Assembled) -> (Plan, Vec<MergedRow>) {
    driver.cluster = Arc::new(assembled.cluster);
    driver.request.replica_count = driver.request.replica_count.or(assembled.factor);
    (assembled.plan, assembled.rows)
}

fn read_brokers(file: &InputFile, options: &Options) -> Result<Cluster, Failure> {
    if file.name.ends_with(Workbook::Brokers.path()) {
        return Err(Failure::bad_param(msg!(
            "pipeline-updated-brokers",
            file = &file.name
        )));
    }
    Ok(input::read(std::slice::from_ref(file), options)?.cluster)
}

/// The factor comes from the tables. A flag may only repeat it.
fn agree_on_factor(request: &Request, plan: &Plan, cluster: &Cluster) -> Result<(), Failure> {
    let Some(flag) = request.replica_count.map(usize::from) else {
        return Ok(());
    };
    let lowest = cluster.partitions.iter().map(|p| p.replicas.len()).min();
    let unchanged = lowest.filter(|&lowest| lowest < flag);
    match assemble::usual_length(plan.moves().map(|own| own.to.len())).or(unchanged) {
        Some(tables) if tables != flag => Err(Failure::bad_param(msg!(
            "pipeline-factor-differs",
            flag = flag,
            tables = tables
        ))),
        _ => Ok(()),
    }
}

fn all_complete(cluster: &Cluster, rows: &[MergedRow]) -> Result<(), Failure> {
    let short = rows
        .iter()
        .filter(|row| row.marked || row.to.len() < row.wanted);
    let mut names = short
        .map(|row| cluster.partition_name(row.partition))
        .peekable();
    if names.peek().is_none() {
        return Ok(());
    }
    let message = msg!("pipeline-incomplete", partitions = Field::list(names));
    Err(Failure::new(Reason::IncompleteAllocation, message))
}

/// What the table shows of the request behind it: enough for the ceiling and racks.
fn implied_goal(cluster: &Cluster, request: &Request, plan: &Plan) -> Result<Goal, Failure> {
    request.check_ranges()?;
    let role = |state| match state {
        DiskState::Online => DiskRole::Open,
        _ => DiskRole::Closed,
    };
    let unchanged = cluster.partitions.iter().map(|partition| PartitionGoal {
        factor: partition.replicas.len() as u16,
        freedom: Freedom::Forced,
    });
    let mut goal = Goal {
        ceiling: request.disk_threshold,
        disks: cluster.disks.iter().map(|disk| role(disk.state)).collect(),
        partitions: unchanged.collect(),
        relax_racks: request.relax_racks,
        ..Goal::default()
    };
    for change in plan.moves() {
        goal.partitions[change.partition.index()].factor = change.to.len() as u16;
        if matches!(change.cause, Cause::Manual | Cause::Replace) {
            goal.pins.insert(change.partition, Vec::new());
        }
        if matches!(change.cause, Cause::Drain | Cause::Heal | Cause::Replace) {
            let before = cluster[change.partition].seats().into_iter();
            for disk in before.filter(|disk| !change.to.contains(disk)) {
                goal.disks[disk.index()] = DiskRole::Vacate;
            }
        }
    }
    goal.check_totals(cluster)?;
    Ok(goal)
}
