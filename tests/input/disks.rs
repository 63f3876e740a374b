//! Capacity from `df`, from the broker table and as typed.

use crate::support::*;
use reseat::{
    cluster::{Cluster, DiskState},
    failure::Reason,
    input::{self, DiskSize, InputFile, Options, Reading},
    units::GB,
};

const ROW: &str = "/dev/sdb 110G 20G 80G 20% /data\n";

/// Brokers 1 to 3 on `kafka-a.example` and so on, each with the log dir `/data/kafka`.
fn kafka() -> String {
    let logs = log_dirs("1 /data/kafka t-0=5; 2 /data/kafka; 3 /data/kafka");
    api_versions(&[1, 2, 3]) + &describe("t-0 1 1 1") + &logs
}

fn with_df(name: &str, df: &str, options: &Options) -> Reading {
    let files = [
        InputFile::new("kafka.txt", kafka()),
        InputFile::new(name, df),
    ];
    input::read(&files, options).unwrap()
}

/// In GB, by disk; 0 where it is unknown.
fn capacities(cluster: &Cluster) -> Vec<u64> {
    cluster
        .disks
        .iter()
        .map(|d| d.capacity.unwrap_or(0) / GB)
        .collect()
}

fn typed(sizes: &[&str]) -> Options {
    let disk_sizes = sizes.iter().map(|size| size.parse().unwrap()).collect();
    Options {
        disk_sizes,
        ..Options::default()
    }
}

#[test]
fn capacity_is_used_plus_available_in_every_dialect() {
    let header = "Filesystem Size Used Avail Use% Mounted on\n";
    for df in [
        ROW.to_owned(),
        format!("{header}/dev/sda1 9G 1G 8G 12% /\ntmpfs 0 0 0 - /proc\n{ROW}"),
        format!("{header}/dev/mapper/vg-long\n   110G 20,0G 80G 20% /data"),
        "/dev/sdb 115343360 20971520 83886080 20% /data".into(),
        "Filesystem Type 1M-blocks Used Available Use% Mounted on\n/dev/sdb xfs 112640 20480 81920 20% /data".into(),
        "文件系统 1K-块 已用 可用 已用% 挂载点\n/dev/sdb 115343360 20971520 83886080 20% /data".into(),
        "Filesystem Size Used Avail Capacity iused ifree %iused Mounted on\n/dev/d1 110Gi 20Gi 80Gi 20% 5 9 1% /data".into(),
        "$ df -BG | grep data\n/dev/sdb 110 20 80 20% /data".into(),
        "Filesystem 1kB-blocks Used Available Use% Mounted on\n/dev/sdb 119000000 21474836.48 85899345.92 20% /data".into(),
        "$ df -B1GB\n/dev/sdb 119 21.47483648 85.89934592 20% /data".into(),
        "$ df -H\n/dev/sdb 119G 21.47483648G 85.89934592G 20% /data".into(),
        format!("{ROW}Filesystem Inodes IUsed IFree IUse% Mounted on\n/dev/sdb 900 800 100 89% /data"),
    ] {
        let cluster = with_df("df.txt", &format!("# broker 2\n{df}"), &Options::default()).cluster;
        let disk = disk(&cluster, "2:/data");
        assert_eq!((disk.used, disk.capacity), (20 * GB, Some(100 * GB)), "{df}");
        assert_eq!(cluster.disks.len(), 3, "{df}");
    }
}

#[test]
fn the_owner_comes_from_a_host_a_label_or_the_file_name() {
    for (name, before) in [
        ("x", "[root@kafka-b ~]# df -h\n"),
        ("x", "root@kafka-a:~$ ssh kafka-b.example df -h\n"),
        ("x", "$ hostname; df -Pk\nkafka-b.example\n"),
        ("x", "kafka-b | CHANGED | rc=0 >>\n"),
        ("x", "kafka-b: "),
        ("x", "=== Broker 2 ===\n$ df -h\n"),
        ("x", "broker.id=2\n"),
        ("x", "broker-2:\n"),
        ("out/df-kafka-b.example.txt", ""),
        ("broker2.txt", ""),
        ("df_2.txt", "$ df -h\n"),
    ] {
        let reading = with_df(name, &format!("{before}{ROW}"), &Options::default());
        assert_eq!(capacities(&reading.cluster), [0, 100, 0], "{name} {before}");
        assert_eq!(reading.questions, []);
    }
}

#[test]
fn rows_without_headers_follow_the_order_of_their_commands() {
    let rows = [ROW, &ROW.replace("80G", "60G")].concat();
    for commands in [
        "$ kubectl exec kafka-c -- df -h | grep data \\\n && kubectl exec kafka-a -- df -h | grep data",
        "[ops@kafka-b ~]$ for h in kafka-c kafka-a; do ssh $h df -h /data; done",
    ] {
        let reading = with_df("x", &format!("{commands}\n{rows}"), &Options::default());
        assert_eq!(capacities(&reading.cluster), [80, 0, 100], "{commands}");
    }
}

#[test]
fn doubt_about_the_owner_is_a_question() {
    for (name, before) in [
        ("df (2).txt", ""),
        ("paste 2", ""),
        ("x", "[root@kafka-b ~]# exit\n[root@other ~]# df -h\n"),
        ("x", "[root@kafka-b ~]# ssh other df -h\n"),
        ("x", "$ for h in kafka-a kafka-b; do ssh $h df; done\n"),
        ("x", "$ kubectl exec east-kafka-2 -- df -h\n"),
        (
            "df-2.txt",
            "[root@other ~]# ssh kafka-a df; ssh kafka-c df\n",
        ),
    ] {
        let reading = with_df(name, &format!("{before}{ROW}"), &Options::default());
        assert_eq!(capacities(&reading.cluster), [0, 0, 0], "{name} {before}");
        let failure = reading.require_plannable().unwrap_err();
        assert_names(
            &failure.to_string(),
            &["/data", "--df-owner", &reading.questions[0].key],
        );
    }
}

#[test]
fn answers_settle_the_questions() {
    let df = format!("$ for i in east-3 east-2; do ssh $i df; done\n{ROW}{ROW}");
    let questions = with_df("x", &df, &Options::default()).questions;
    assert_eq!(
        questions.iter().map(|q| q.suggestion).collect::<Vec<_>>(),
        [Some(3), Some(2)]
    );
    let answers = questions.into_iter().map(|q| q.key).zip([Some(3), None]);
    let options = Options {
        df_owners: answers.collect(),
        ..Options::default()
    };
    let reading = with_df("x", &df, &options);
    assert_eq!(capacities(&reading.cluster), [0, 0, 100]);
    assert_eq!(reading.require_plannable(), Ok(()));
}

#[test]
fn log_dirs_on_one_file_system_are_one_disk() {
    let logs = log_dirs("1 /data/a t-0=5; 1 /data/b t-1=5; 1 /data10/c; 1 /bound/d; 1 !/data/e");
    let df = "/dev/sda 9G 1G 8G 12% /\n/dev/sdb 50G 1G 49G 2% /data\n/dev/sdb 50G 1G 49G 2% /bound";
    let cluster = read(&[&logs, df]).cluster;
    let disks: Vec<_> = cluster
        .disks
        .iter()
        .map(|d| (&*d.path, d.log_dirs.len()))
        .collect();
    assert_eq!(disks, [("/", 1), ("/bound", 3), ("/data/e", 1)]);
    assert_eq!(disk(&cluster, "1:/data/e").state, DiskState::Offline);
    let replica = partition(&cluster, "t-1").replicas[0];
    assert_eq!(
        cluster[replica.disk].log_dirs[usize::from(replica.log_dir)].path,
        "/data/b"
    );
}

#[test]
fn brokers_that_share_a_file_system_get_a_warning() {
    let kafka = kafka().replace("kafka-b", "kafka-a");
    let reading = read(&[&kafka, &format!("root@kafka-a:~# df -h\n{ROW}")]);
    assert_names(&warnings(&reading), &["share", "1:/data, 2:/data"]);
}

#[test]
fn a_listed_disk_without_a_log_dir_receives_nothing() {
    let table = "Broker ID,Mount,Total(GB),Used(GB)\n1,/data,90,1\n1,/spare,90,0\n2,/mnt/host,80,0";
    let reading = read(&[&kafka(), table]);
    assert_eq!(capacities(&reading.cluster), [90, 80, 0]);
    assert_eq!(reading.cluster.disks[1].log_dirs[0].path, "/data/kafka");
    assert_names(&warnings(&reading), &["no log dir on them", "1:/spare"]);
}

#[test]
fn of_two_accounts_of_a_disk_the_one_with_less_room_counts() {
    let table = "Broker ID,Mount,Total(GB),Used(GB)\n1,/data,500,20";
    let reading = read(&[&kafka(), table, &format!("broker 1\n{ROW}")]);
    assert_eq!(capacities(&reading.cluster)[0], 100);
    assert_names(&warnings(&reading), &["b, row 2", "c, line 2"]);
}

#[test]
fn a_disk_holds_at_least_its_replicas() {
    let reading = read(&[TOPICS, &BROKERS.replace("37.84,37.84", "2,2")]);
    assert_eq!(disk(&reading.cluster, "1:/data1").used, 10 * GB);
    assert_names(&warnings(&reading), &["1:/data1", "2 GB", "10 GB"]);
}

#[test]
fn typed_sizes_go_from_the_general_to_the_particular() {
    let logs = log_dirs("1 /a t-0=5; 1 /b; 2 /a; 2 /b; 3 /a");
    let options = typed(&["2:/b/=4G", "2=3", "/b=2 GB", "1G"]);
    assert_eq!(
        capacities(&try_with(&[&logs], &options).unwrap().cluster),
        [1, 2, 3, 4, 1]
    );

    let df = format!("broker 1\n{ROW}");
    assert_eq!(
        capacities(&with_df("x", &df, &typed(&["7"])).cluster),
        [100, 7, 7]
    );
    assert_eq!(
        capacities(&with_df("x", &df, &typed(&["1=50"])).cluster),
        [50, 0, 0]
    );
}

#[test]
fn a_typed_size_for_no_disk_is_refused() {
    let failure = try_with(&[&kafka()], &typed(&["2:/typo=1T"])).unwrap_err();
    assert_eq!(failure.reason, Reason::BadParam);
    assert_names(&failure.to_string(), &["2:/typo=1T", "2:/data/kafka"]);
    for text in ["", "0", "big", "4=", "-1G"] {
        assert!(text.parse::<DiskSize>().is_err(), "{text}");
    }
    for text in ["500G", "4=1536G", "/a=b=1T", "4:/data2=1000B"] {
        assert_eq!(text.parse::<DiskSize>().unwrap().to_string(), text);
    }
}
