//! Runs the stages in order, and stops at the first gate that fails.

use super::{Loaded, Outcome, Passed, Progress, Run, Stage, StageState, Stats};
use crate::{
    check::{self, Allocation, Change, Findings, MergedRow, Rule, Status},
    cluster::{Cluster, PartitionIx},
    failure::{Failure, Reason},
    msg,
    output::{Changes, Document, Evidence, Planned, plan_fingerprint},
    plan::{self, Move, Plan},
    request::{self, Goal, Request},
    schedule::{self, Schedule},
};
use std::{borrow::Cow, sync::Arc};

pub fn run(loaded: &Loaded, request: &Request, progress: &mut dyn FnMut(Progress)) -> Run {
    allocate(loaded, request, progress).complete(progress)
}

/// Puts a saved plan through the gates again, without planning.
///
/// Its positions are those of the amended cluster, and must be in range.
pub fn restore(
    loaded: &Loaded,
    request: &Request,
    plan: Plan,
    schedule: Schedule,
    progress: &mut dyn FnMut(Progress),
) -> Run {
    let driver = Driver::of(loaded, request, progress);
    driver.drive(|driver| {
        let allocated = driver.allocate(loaded, Some(plan))?;
        driver.later_stages(allocated, Some(schedule))
    })
}

/// The first stage alone.
pub fn allocate(loaded: &Loaded, request: &Request, progress: &mut dyn FnMut(Progress)) -> Run {
    Driver::of(loaded, request, progress).drive(|driver| driver.allocate(loaded, None))
}

impl Run {
    /// Takes a run from [`allocate`] through the other two stages.
    pub fn complete(self, progress: &mut dyn FnMut(Progress)) -> Self {
        let Outcome::Passed(allocated) = self.outcome else {
            return self;
        };
        let driver = Driver {
            request: self.request,
            cluster: self.cluster,
            evidence: self.evidence,
            stats: self.stats,
            stage: Stage::Allocate,
            progress,
        };
        driver.drive(|driver| driver.later_stages(*allocated, None))
    }
}

pub(super) struct Driver<'a> {
    pub request: Request,
    pub cluster: Arc<Cluster>,
    pub evidence: Evidence,
    stats: Stats,
    stage: Stage,
    progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Driver<'a> {
    pub fn new(request: &Request, progress: &'a mut dyn FnMut(Progress)) -> Self {
        Self {
            request: request.clone(),
            cluster: Arc::default(),
            evidence: Evidence::default(),
            stats: Stats::default(),
            stage: Stage::Allocate,
            progress,
        }
    }

    pub fn of(loaded: &Loaded, request: &Request, progress: &'a mut dyn FnMut(Progress)) -> Self {
        Self {
            cluster: loaded.cluster.clone(),
            evidence: loaded.evidence(),
            ..Self::new(request, progress)
        }
    }

    pub fn drive(mut self, stages: impl FnOnce(&mut Self) -> Result<Passed, Outcome>) -> Run {
        let outcome = stages(&mut self).map_or_else(|stop| stop, |p| Outcome::Passed(Box::new(p)));
        match &outcome {
            Outcome::Passed(_) => {}
            Outcome::Failed(failure) if failure.reason.exit_code() == 1 => {
                self.tell(StageState::Failed)
            }
            _ => self.tell(StageState::Blocked),
        }
        Run {
            request: self.request,
            cluster: self.cluster,
            evidence: self.evidence,
            stats: self.stats,
            outcome,
        }
    }

    pub fn begin(&mut self, stage: Stage) {
        self.stage = stage;
        self.tell(StageState::Running);
    }

    fn tell(&mut self, state: StageState) {
        let stage = self.stage;
        (self.progress)(Progress { stage, state });
    }

    fn gate(&mut self, findings: &Findings) -> Result<(), Failure> {
        self.evidence.checks.extend(findings.checks(self.stage));
        let Some((rule, _)) = findings
            .tallies()
            .find(|(_, own)| own.status == Status::Fail)
        else {
            self.tell(StageState::Passed);
            return Ok(());
        };
        let reason = match rule {
            Rule::NoneMissing | Rule::Complete => Reason::IncompleteAllocation,
            _ => Reason::ValidationFail,
        };
        let check = findings.check(rule);
        let message = msg!(
            "pipeline-check-failed",
            check = check.id,
            detail = check.detail
        );
        Err(Failure::new(reason, message))
    }

    fn later_stages(
        &mut self,
        passed: Passed,
        schedule: Option<Schedule>,
    ) -> Result<Passed, Outcome> {
        self.begin(Stage::Merge);
        let cluster = self.cluster.clone();
        let changes = Changes::new(&cluster, &passed.plan.waves);
        let wanted =
            |partition: PartitionIx| passed.goal.partitions[partition.index()].factor.into();
        self.merge(&changes, changes.rows(wanted))?;
        drop(changes);
        self.begin(Stage::Emit);
        Ok(self.emit(passed, schedule)?)
    }

    fn allocate(&mut self, loaded: &Loaded, saved: Option<Plan>) -> Result<Passed, Outcome> {
        self.begin(Stage::Allocate);
        let goal = self.goal(loaded)?;
        let cluster = self.cluster.clone();
        self.stats.cluster(&cluster, goal.ceiling);
        let planned = saved.map_or_else(|| plan::plan(&cluster, &self.request, &goal), Ok);
        let plan = planned.map_err(|blocked| {
            self.stats.blocked(blocked.replicas);
            Outcome::Blocked(blocked)
        })?;
        self.evidence.warnings.extend(plan.warnings.iter().cloned());
        let used = plan::used_after(&cluster, &plan.waves);
        self.stats.allocation(&cluster, &plan, &used);
        let allocation = Allocation {
            waves: plan.waves.iter().map(as_changes).collect(),
            created: as_changes(&plan.created),
            used: &used,
        };
        self.gate(&check::allocation(&cluster, &goal, &allocation))?;
        Ok(Passed {
            goal,
            plan,
            ..Passed::default()
        })
    }

    fn goal(&mut self, loaded: &Loaded) -> Result<Goal, Failure> {
        loaded.plannable.clone()?;
        let triggered =
            request::triggered(&loaded.cluster, loaded.earlier.as_deref(), &self.request)?;
        self.request = triggered.request;
        self.evidence.warnings.extend(triggered.message);
        if let Cow::Owned(amended) = request::amend(&loaded.cluster, &self.request)? {
            self.cluster = Arc::new(amended);
        }
        let goal = Goal::new(&self.cluster, &self.request)?;
        self.evidence.warnings.extend(goal.warnings.iter().cloned());
        Ok(goal)
    }

    pub fn merge(
        &mut self,
        changes: &Changes,
        rows: impl Iterator<Item = MergedRow>,
    ) -> Result<(), Failure> {
        let mut count = 0;
        let rows = rows.inspect(|_| count += 1);
        let findings = check::merged(&self.cluster, &changes.merged_columns(), rows);
        self.stats.merged(changes, count, &findings);
        self.gate(&findings)
    }

    pub fn emit(&mut self, mut passed: Passed, saved: Option<Schedule>) -> Result<Passed, Failure> {
        let (cluster, request) = (&*self.cluster, &self.request);
        let schedule =
            saved.map_or_else(|| schedule::schedule(cluster, request, &passed.plan), Ok)?;
        self.evidence
            .warnings
            .extend(schedule.warnings.iter().cloned());
        let batches = schedule.batches.iter();
        let documents: Vec<_> = batches.map(|batch| Document::new(cluster, batch)).collect();
        let written: Vec<_> = documents.iter().map(Document::written).collect();
        let changes = as_changes(passed.plan.moves());
        let findings = check::files(cluster, request, &passed.goal, &changes, &written);
        self.stats.emitted(&schedule, &findings);
        self.gate(&findings)?;
        let planned = Planned {
            cluster: &self.cluster,
            request: &self.request,
            goal: &passed.goal,
            plan: &passed.plan,
            schedule: &schedule,
        };
        passed.fingerprint = plan_fingerprint(planned, &documents);
        passed.documents = documents;
        passed.schedule = schedule;
        Ok(passed)
    }
}

fn as_changes<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<Change<'a>> {
    let moves = moves.into_iter();
    moves.map(|own| (own.partition, &own.to[..])).collect()
}
