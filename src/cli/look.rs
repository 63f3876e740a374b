//! `inspect` and `check`: what is wrong with a cluster, or with another tool's plan for it.

use super::{
    answer::{Answer, changed_flags, messages},
    args::{CheckArgs, InspectArgs},
    folder::protect_inputs,
    lang, read, save,
};
use crate::{
    audit::{self, Audit},
    check::Status,
    cluster::Cluster,
    failure::{Failure, Reason},
    health::{self, Finding},
    message::{Field, Message},
    msg,
    output::charts::Figures,
    request::Request,
};
use serde_json::{Map, Value, json};

const MOST_PARTITIONS: usize = 100;
/// For each check of an audit.
const MOST_FAULTS_TOLD: usize = 5;

pub fn inspect(args: InspectArgs, answer: &mut Answer) -> Result<(), Failure> {
    let (loaded, mut request) = read::cluster(args.snapshot, answer)?;
    args.ceiling.apply(&mut request);
    request.check_ranges()?;
    let (cluster, sources) = (&*loaded.cluster, loaded.evidence().sources);
    let (topics, partitions) = (cluster.topics.len(), cluster.partitions.len());
    let (replicas, brokers) = (cluster.replica_count(), cluster.brokers.len());
    let disks = cluster.disks.iter().filter(|disk| !disk.path.is_empty());
    let stats = json!({
        "topics": topics,
        "partitions": partitions,
        "replicas": replicas,
        "brokers": brokers,
        "disks": disks.count(),
        "racks": cluster.racks.len(),
    });
    answer.set("stats", stats);
    answer.set("sources", messages(&sources));
    sources.iter().for_each(|source| answer.say(source));
    answer.say(&msg!(
        "cli-counts",
        topics = topics,
        partitions = partitions,
        replicas = replicas,
        brokers = brokers
    ));
    let questions = loaded.questions.iter();
    let questions: Vec<_> = questions
        .map(|own| {
            msg!(
                "cli-question",
                question = own.message.clone(),
                key = &own.key
            )
        })
        .collect();
    questions.iter().for_each(|question| answer.say(question));
    answer.set("questions", messages(&questions));
    let findings = health::inspect(cluster, request.disk_threshold);
    let listed: Vec<_> = findings
        .iter()
        .map(|own| finding(cluster, own, answer))
        .collect();
    answer.set("findings", listed);
    let Some(bar) = args.fail_on else {
        return Ok(());
    };
    // A snapshot with nothing in it must not pass for a healthy cluster.
    loaded.plannable.clone()?;
    match findings.iter().filter(|own| own.severity >= bar).count() {
        0 => Ok(()),
        count => {
            let message = msg!("cli-unhealthy", count = count, severity = bar.label());
            Err(Failure::new(Reason::ValidationFail, message))
        }
    }
}

fn finding(cluster: &Cluster, finding: &Finding, answer: &mut Answer) -> Value {
    let flags = finding.fix.as_ref().map(|fix| {
        let mut request = Request::default();
        fix.apply(&mut request);
        changed_flags(&Request::default(), &request)
    });
    let (severity, message) = (finding.severity.label(), finding.message.clone());
    answer.say(&msg!("cli-finding", severity = severity, finding = message));
    if let Some(flags) = flags.as_ref().filter(|flags| !flags.is_empty()) {
        answer.say(&msg!("cli-fix", flags = flags.join(" ")));
    }
    let named = finding.partitions.iter().take(MOST_PARTITIONS);
    let mut object = finding.message.to_json(lang());
    object["severity"] = json!(finding.severity);
    object["partition_count"] = finding.partitions.len().into();
    object["partitions"] = named.map(|&own| cluster.partition_name(own)).collect();
    object["flags"] = json!(flags);
    object
}

pub fn check(args: CheckArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs = [&args.snapshot.files[..], &args.plan].concat();
    args.report
        .iter()
        .try_for_each(|path| protect_inputs(path, &inputs))?;
    let (loaded, mut request) = read::cluster(args.snapshot, answer)?;
    answer.inputs(&args.plan);
    args.ceiling.apply(&mut request);
    request.check_ranges()?;
    loaded.plannable.clone()?;
    let audit = audit::audit(&loaded, &request, &read::files(&args.plan)?)?;
    answer.set("stats", audit.stats());
    answer.checks(audit.checks.clone());
    if let Some(path) = &args.report {
        save::replace(path, audit.report(lang()).as_bytes(), answer)?;
    }
    let faults = audit
        .examples
        .iter()
        .flat_map(|own| own.iter().take(MOST_FAULTS_TOLD));
    faults.for_each(|fault| answer.say(fault));
    let ids = audit.checks.iter().map(|check| check.id.clone());
    let examples = ids.zip(audit.examples.iter().map(|own| messages(own).into()));
    answer.set("examples", examples.collect::<Map<_, _>>());
    answer.say(&audit.headline());
    answer.say(&beside_own_plan(&audit));
    match audit.checks.iter().find(|own| own.status == Status::Fail) {
        None => Ok(()),
        Some(own) => {
            let message = msg!(
                "pipeline-check-failed",
                check = &own.id,
                detail = own.detail.clone()
            );
            Err(Failure::new(Reason::ValidationFail, message))
        }
    }
}

fn beside_own_plan(audit: &Audit) -> Message {
    let cost = |figures: &Figures| {
        let unknown = || msg!("cli-unknown").into();
        msg!(
            "cli-cost",
            partitions = Field::Count(figures.partitions.unwrap_or(0)),
            bytes = figures.bytes.map_or_else(unknown, Field::Bytes),
            peak = figures.peak.map_or_else(unknown, Field::Percent),
        )
    };
    let own = audit.own.as_ref().map_or_else(Message::clone, cost);
    msg!("cli-beside", theirs = cost(&audit.figures), own = own)
}
