//! A blocked request gives figures, and advice that works.

use crate::{request, support::*};
use reseat::{
    cluster::Cluster,
    failure::Reason,
    message::{Field, Lang},
    plan::Blocked,
    request::Request,
    units::GB,
};

/// Also plans with each piece of advice that is a request.
fn advice(cluster: &Cluster, blocked: &Blocked) -> Vec<String> {
    for request in blocked
        .advice
        .iter()
        .filter_map(|advice| advice.request.as_ref())
    {
        planned(cluster, request);
    }
    blocked
        .advice
        .iter()
        .map(|advice| advice.message.text(Lang::En))
        .collect()
}

#[test]
fn one_gb_short_says_so_and_names_the_lowest_ceiling() {
    let cluster = brokers("--", 1).topic("t", 25, &[&[1], &[1]]).filled(2, 21);
    let blocked = blocked(&cluster, &Request::default());
    assert_eq!((blocked.reason, blocked.proven), (Reason::L3Blocked, true));
    assert!(
        blocked.blockers[0]
            .fields
            .contains(&("short".into(), Field::Bytes(GB)))
    );
    assert_eq!(
        advice(&cluster, &blocked),
        [
            "A ceiling of 71% works.",
            "It works if you free 1 GB: 2:/d1 (1 GB).",
            "It works with one more broker like the largest."
        ]
    );
}

#[test]
fn a_full_rack_blocks_and_offers_to_relax_racks() {
    let cluster = brokers("aab", 1).topic("t", 20, &[&[1]]).filled(3, 60);
    let blocked = blocked(&cluster, &Request::default());
    assert!(blocked.blockers[0].text(Lang::En).contains("in rack b"));
    let advice = advice(&cluster, &blocked).join("\n");
    assert!(
        advice.contains("--relax-racks")
            && advice.contains("one more broker like the largest, in b"),
        "{advice}"
    );
}

#[test]
fn too_few_brokers_is_not_a_lack_of_space() {
    let cluster = brokers("--", 1).topic("t", 1, &[&[1]]);
    let blocked = blocked(&cluster, &request!("replica_count": 3));
    assert_eq!(
        (blocked.reason, blocked.proven),
        (Reason::NoOtherBroker, true)
    );
    assert_eq!(
        advice(&cluster, &blocked),
        [
            "It works with one more broker like the largest.",
            "A factor of 2 works."
        ]
    );
}

#[test]
fn room_in_all_but_no_fit_is_proven_by_trying_everything() {
    let cluster = brokers("---", 1)
        .topic("t", 20, &[&[1], &[1], &[1]])
        .filled(2, 35)
        .filled(3, 35);
    let blocked = blocked(&cluster, &Request::default());
    assert_eq!((blocked.proven, blocked.replicas), (true, 1));
    assert_eq!(advice(&cluster, &blocked)[0], "A ceiling of 75% works.");
}

#[test]
fn a_budget_or_a_replica_limit_that_is_too_low_gets_the_least_that_works() {
    let cluster = brokers("--", 1).topic("t", 5, &[&[1], &[1], &[1]]);
    let first = |request| advice(&cluster, &blocked(&cluster, &request)).remove(0);
    assert_eq!(first(request!("max_move": GB)), "A budget of 15 GB works.");
    assert_eq!(
        first(request!("max_replicas": 1)),
        "A limit of 3 replicas on a broker works."
    );
}
