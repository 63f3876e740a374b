//! The two tables as people type them.

use crate::support::*;
use reseat::{
    cluster::{DiskState, Traffic},
    failure::Reason,
    input::Options,
    units::{GB, MB},
};

/// Replaces the one place where `from` is.
#[track_caller]
fn edit(text: &str, from: &str, to: &str) -> String {
    assert_eq!(text.matches(from).count(), 1, "{from}");
    text.replace(from, to)
}

fn with_header(table: &str, header: &str) -> String {
    format!("{header}\n{}", table.split_once('\n').unwrap().1)
}

#[track_caller]
fn assert_clean(topics: &str, brokers: &str) {
    assert_eq!(read(&[topics, brokers]).cluster, clean());
}

#[test]
fn the_clean_tables_give_every_figure_and_broker_0() {
    let reading = read(&[TOPICS, BROKERS]);
    let cluster = &reading.cluster;
    assert_eq!(counts(cluster), [2, 3, 3, 2]);
    assert_eq!(seats(cluster, "orders-1"), "0:/data1");
    assert_eq!(partition(cluster, "orders-1").size, 1536 * MB);
    assert_eq!(disk(cluster, "0:/data1").capacity, Some(1500 * GB));
    assert_eq!(disk(cluster, "0:/data1").used, 95 * GB);
    assert_eq!(warnings(&reading), "");
}

#[test]
fn the_long_broker_headers_are_read_in_both_languages() {
    let rows =
        "0,h0,95G | 1500G,/dev/vdb,/data1,95,1500,6.33%\n1,h1,,/dev/vdb,/data1,37.84,100,0.3784";
    for header in [
        "Broker ID,Host,Disk (Used | Total),分区,挂载点,已使用（GB）,磁盘大小（GB）,磁盘使用率",
        "Broker ID,Host,Disk (Used | Total),Partition,Mount Point,Used (GB),Total (GB),Usage (%)",
    ] {
        let reading = read(&[&format!("{header}\n{rows}")]);
        let disk = disk(&reading.cluster, "0:/data1");
        assert_eq!((disk.used, disk.capacity), (95 * GB, Some(1500 * GB)));
        assert_eq!(disk.device.as_deref(), Some("/dev/vdb"));
        assert_eq!(reading.cluster.brokers[1].host.as_deref(), Some("h1"));
        assert_eq!(warnings(&reading), "");
    }
}

#[test]
fn other_spellings_of_headers_mean_the_same() {
    for header in [
        "TOPIC,partition_count,Partition ID,broker_id,Mount,size（bytes）,Size [GiB]",
        "主题,分区数,分区,节点ID,路径,大小（字节）,大小(GB)",
    ] {
        assert_clean(&with_header(TOPICS, header), BROKERS);
    }
    let header = "broker,Mount,Disk Size (GB),Disk Used (GB),Use%";
    assert_clean(TOPICS, &with_header(BROKERS, header));
}

#[test]
fn further_columns_and_their_order_do_not_matter() {
    let reversed = |(at, line): (usize, &str)| {
        let cells: Vec<_> = line.rsplit(',').collect();
        format!(
            "{},{}\n",
            if at == 0 { "Topic ID" } else { "Zm9v" },
            cells.join(",")
        )
    };
    let topics: String = TOPICS.lines().enumerate().map(reversed).collect();
    assert_clean(&topics, BROKERS);
}

#[test]
fn partition_count_and_either_size_may_be_missing() {
    let in_gb = "Topic,Partition,Broker ID,Size(GB)\nt,0,1,1.5";
    let in_bytes = "Topic,Partition,Broker ID,Size(bytes)\nt,0,1,1610612736";
    assert_eq!(read(&[in_gb]).cluster, read(&[in_bytes]).cluster);
    assert_eq!(read(&[in_gb]).cluster.partitions[0].size, 1536 * MB);
    assert!(
        !read(&["Topic,Partition,Broker ID\nt,0,1"])
            .cluster
            .has_sizes
    );
}

#[test]
fn any_usual_delimiter_and_encoding_mark_is_read() {
    assert_clean(&TOPICS.replace(',', "\t"), &BROKERS.replace(',', " | "));
    let european = |text: &str| text.replace(',', ";").replace('.', ",");
    assert_clean(&european(TOPICS), &european(BROKERS));
    assert_clean(
        &format!("\u{feff}{}", TOPICS.replace('\n', "\r\n")),
        BROKERS,
    );
    let units = format!("\u{feff}{TOPICS}\n{BROKERS}");
    let utf16: Vec<_> = units.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_file("both.csv", utf16).unwrap().cluster, clean());
}

#[test]
fn another_encoding_is_refused_by_name() {
    let gbk = b"Broker ID,\xbb\xfa\xbc\xdc\n1,a";
    assert_names(
        &read_file("b.csv", gbk).unwrap_err().to_string(),
        &["b.csv", "UTF-8"],
    );
}

#[test]
fn titles_totals_notes_and_repeated_headers_are_no_rows() {
    let header = TOPICS.lines().next().unwrap();
    let topics = edit(TOPICS, "007", &format!("---,---\n{header}\n007"));
    let topics = format!("Cluster east\n\n{topics}Total,5,1,2,,12348030976,11.5\nExported by ops");
    assert_clean(&topics, &format!("磁盘,2024\n{BROKERS}合计,,1700,132.84,"));
    assert_names(&warnings(&read(&[&topics])), &["skipped: 10"]);
}

#[test]
fn a_topic_may_be_called_total() {
    let cluster = read(&[&(TOPICS.replace("orders", "Total") + "Total,,,,,1,1")]).cluster;
    assert_eq!(counts(&cluster), [2, 3, 3, 2]);
}

#[test]
fn names_that_look_like_numbers_are_unchanged() {
    let names = ["007", "1.10", "1e5", "2024_01"];
    let rows = names.map(|name| format!("{name},0,1\n")).concat();
    let cluster = read(&[&format!("Topic,Partition,Broker ID\n{rows}")]).cluster;
    assert!(cluster.topics.iter().map(|t| &t.name).eq(names));
}

#[test]
fn invalid_topic_names_have_their_own_reason() {
    for name in ["../pwn", "中文topic", "<b>x</b>", &"x".repeat(250)] {
        let failure = try_with(&[&edit(TOPICS, "007", name)], &Options::default()).unwrap_err();
        assert_eq!(failure.reason, Reason::InvalidTopicName);
        assert_names(&failure.to_string(), &["a, row 4, column “Topic”"]);
    }
    assert_eq!(
        read(&[&edit(TOPICS, "007", &"x".repeat(249))])
            .cluster
            .topics
            .len(),
        2
    );
}

#[test]
fn replicas_come_as_rows_or_lists_and_keep_their_order() {
    let rows = "t,0,2,/b,5\nt,1,1.0,/a,7\nt,0,1,/a,4\nt,2,3,/a,1\nt,2,1,/a,\nt,2,2,/a,";
    let lists = "t,0,\"2,1\",\"/b,/a\",5\nt,1,1,/a,7\nt,2,[3 1 2],/a,1";
    for body in [rows, lists] {
        let cluster = read(&[&format!("Topic,Partition,Broker ID,Path,Size(GB)\n{body}")]).cluster;
        assert_eq!(seats(&cluster, "t-0"), "2:/b 1:/a");
        assert_eq!(seats(&cluster, "t-1"), "1:/a");
        assert_eq!(seats(&cluster, "t-2"), "3:/a 1:/a 2:/a");
        assert_eq!(partition(&cluster, "t-0").size, 5 * GB);
    }
}

#[test]
fn a_list_without_quotes_is_refused_and_not_shifted() {
    let topics = edit(TOPICS, "2,0,1,", "2,0,1,2,");
    assert_names(&refusal(&[&topics]), &["row 2", "quotes"]);
}

#[test]
fn a_table_sorted_by_broker_gets_a_warning() {
    let table = |last| format!("Topic;Partition;Broker ID\nt;0;1,2\nt;1;2,3\nt;2;{last}");
    assert_names(
        &warnings(&read(&[&table("1,3")])),
        &["sorted", "--describe"],
    );
    assert_eq!(warnings(&read(&[&table("3,1")])), "");
}

#[test]
fn sizes_are_read_as_typed() {
    for (typed, gb) in [
        ("500 GB", 500.0),
        ("\"1,500.0\"", 1500.0),
        ("\"1,500\"", 1500.0),
        ("1 500", 1500.0),
        ("1.500", 1.5),
        ("1.5T", 1536.0),
        ("512 MiB", 0.5),
        ("１２", 12.0),
        ("1.2E+02", 120.0),
    ] {
        let cluster = read(&[&format!(
            "Topic,Partition,Broker ID,Size(GB)\nt,0,1,{typed}"
        )])
        .cluster;
        assert_eq!(
            cluster.partitions[0].size,
            (gb * GB as f64) as u64,
            "{typed}"
        );
    }
    assert_clean(TOPICS, &edit(BROKERS, ",95,", ",95G,"));
    assert_clean(&edit(TOPICS, "1610612736", "\"1,610,612,736\""), BROKERS);
}

#[test]
fn thousands_or_decimals_are_settled_by_the_table_or_refused() {
    let table = |used| format!("Broker ID;Total(GB);Used(GB)\n1;1.500;{used}");
    let total = |used| read(&[&table(used)]).cluster.disks[0].capacity;
    assert_eq!(total("0,5"), Some(1500 * GB));
    assert_eq!(total("0.5"), Some(1536 * MB));
    assert_names(
        &refusal(&[&table("1")]),
        &["row 2", "Total(GB)", "1.500", "thousands"],
    );
}

#[test]
fn bytes_win_over_gb_unless_they_contradict() {
    assert_clean(&edit(TOPICS, ",1.5", ",2"), BROKERS);
    assert_names(
        &refusal(&[&edit(TOPICS, ",1.5", ",150")]),
        &["a, row 3", "1.5 GB", "150 GB"],
    );
}

#[test]
fn what_is_not_a_size_names_file_row_and_column() {
    for typed in [
        "n/a",
        "-5",
        "#REF!",
        "NaN",
        "inf",
        "5 parsecs",
        "12%",
        "(5)",
        "5-",
        "1e30",
    ] {
        let topics =
            format!("\r\nTopic,Partition,Broker ID,Size(GB)\r\n\r\nt,0,1,1\r\nt,1,1,{typed}");
        assert_names(
            &refusal(&[&topics]),
            &["a, row 5, column “Size(GB)”", typed],
        );
    }
    let blank = edit(TOPICS, "1610612736,1.5", ",");
    assert_names(&refusal(&[&blank]), &["row 3", "Size(bytes)", "blank"]);
    assert_names(
        &refusal(&[&edit(BROKERS, ",95,", ",,")]),
        &["row 2", "Used(GB)", "blank"],
    );
    assert_names(
        &refusal(&["Topic,Partition,Broker ID,Size\nt,0,1,5"]),
        &["no unit"],
    );
}

#[test]
fn what_is_not_an_id_is_refused() {
    for typed in ["-1", "1.5", "one", "4294967296", "\"1,001\"", "2147483648"] {
        let topics = format!("Topic,Partition,Broker ID\nt,0,{typed}");
        assert_names(&refusal(&[&topics]), &["row 2, column “Broker ID”"]);
    }
}

#[test]
fn a_row_of_units_applies_to_its_columns() {
    let cluster = read(&["Topic,Partition,Broker ID,Size\n,,,MB\nt,0,1,5"]).cluster;
    assert_eq!(cluster.partitions[0].size, 5 * MB);
}

#[test]
fn merged_cells_saved_as_csv_are_filled_down_but_a_stray_blank_is_not() {
    let topics = edit(TOPICS, "orders,2,1", ",,1");
    assert_clean(&topics, &edit(BROKERS, "1,/data2", ",/data2"));
    let stray = format!("{TOPICS},1,0,0,/data1,0,0");
    assert_names(&refusal(&[&stray]), &["row 5, column “Topic”", "blank"]);
}

#[test]
fn a_disk_or_replica_listed_twice_is_refused() {
    let twice = format!("{BROKERS}1,/data1/,100,1,1");
    assert_names(
        &refusal(&[&twice]),
        &["row 5", "/data1", "broker 1", "row 3"],
    );
    let twice = format!("{TOPICS}007,1,0,1,/data2,0,0");
    assert_names(&refusal(&[&twice]), &["row 5", "007-0", "broker 1 twice"]);
}

#[test]
fn impossible_disks_are_refused() {
    assert_names(
        &refusal(&[&edit(BROKERS, "1500", "90")]),
        &["row 2", "90 GB", "95 GB"],
    );
    assert_names(
        &refusal(&["Broker ID,Path,Total(GB)\n1,/d,5"]),
        &["“Used (GB)” is missing"],
    );
}

#[test]
fn used_space_comes_from_free_space_or_usage_where_it_is_not_given() {
    for table in ["Free(GB)\n1,200,150", "Usage(%)\n1,200,25%"] {
        let cluster = read(&[&format!("Broker ID,Total(GB),{table}")]).cluster;
        assert_eq!(cluster.disks[0].used, 50 * GB);
    }
    assert_names(
        &refusal(&["Broker ID,Total(GB),Usage\n1,200,0.5"]),
        &["percentage"],
    );
}

#[test]
fn a_missing_or_doubled_column_is_named() {
    assert_names(
        &refusal(&[&edit(TOPICS, "Broker ID", "Where")]),
        &["“Broker ID” is missing"],
    );
    assert_names(
        &refusal(&[&edit(TOPICS, "Topic", "What")]),
        &["“Topic” is missing"],
    );
    assert_names(
        &refusal(&[&edit(TOPICS, "Path", "Broker")]),
        &["“Broker ID” and “Broker”"],
    );
    assert_names(&refusal(&[TOPICS.lines().next().unwrap()]), &["no rows"]);
}

#[test]
fn missing_partitions_are_named() {
    let reading = read(&["Topic,PartitionCount,Partition,Broker ID\nt,9,0,1\nt,9,2,1\nu,,1,1"]);
    assert_names(&warnings(&reading), &["t (1, 3-8)", "u (0)"]);
    assert_eq!(reading.cluster.topics[1].declared_partitions, Some(2));
}

#[test]
fn a_mount_that_the_broker_table_omits_gets_a_warning_and_nothing_else() {
    let reading = read(&[&edit(TOPICS, "/data2", "/data10"), BROKERS]);
    assert_eq!(
        disk(&reading.cluster, "1:/data10").state,
        DiskState::Unlisted
    );
    assert_names(&warnings(&reading), &["1:/data10", "receive nothing"]);
}

#[test]
fn a_log_dir_is_read_before_it_is_guessed() {
    let topics = "Topic,Partition,Broker ID,Path\nt,0,1,/a/old\nt,1,1,/b/logs/\nt,2,1,/c\nt,3,1,/d";
    let brokers = "Broker ID,Mount,Total(GB),Used(GB),Log Dir\n\
        1,/a,9,1,/a/named\n1,/b,9,1\n1,/c,9,1\n1,/d/kafka-logs,9,1\n2,/only,9,1";
    let dirs = |suffix: &str| {
        let options = Options {
            log_dir_suffix: suffix.into(),
            ..Options::default()
        };
        let cluster = try_with(&[topics, brokers], &options).unwrap().cluster;
        let dirs = cluster.disk_ixs().map(|ix| {
            let is_guess = cluster[ix].log_dirs.iter().any(|dir| dir.guessed);
            cluster.log_dir_for_new_replica(ix).to_owned() + if is_guess { "?" } else { "" }
        });
        dirs.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        dirs("/kafka-logs"),
        "/a/named /b/logs /c/kafka-logs? /d/kafka-logs? any?"
    );
    assert_names(&dirs("data"), &["/c/data?"]);
}

#[test]
fn racks_are_read_and_must_agree() {
    let table = |second| format!("Broker ID,Mount,Rack\n1,/a,east\n1,/b,{second}\n2,/a,west");
    assert_eq!(read(&[&table("")]).cluster.racks, ["east", "west"]);
    assert_names(
        &refusal(&[&table("west")]),
        &["a, row 2", "a, row 3", "east", "west"],
    );
    assert_names(
        &refusal(&["Broker ID,Rack\n1,east\n2,East"]),
        &["only in case"],
    );
}

#[test]
fn traffic_is_given_for_a_topic_or_a_partition() {
    let traffic = "Topic,Partition,Bytes In (MB/s),BytesOutPerSec\norders,,8,100\norders,1,1 KB/s,\ngone,,1,1";
    let reading = read(&[TOPICS, traffic]);
    let of = |name| partition(&reading.cluster, name).traffic;
    let rates = |bytes_in, bytes_out| {
        Some(Traffic {
            bytes_in,
            bytes_out,
        })
    };
    assert_eq!(of("orders-0"), rates(4 * MB, 50));
    assert_eq!(of("orders-1"), rates(1024, 0));
    assert_eq!(of("007-0"), None);
    assert_names(&warnings(&reading), &["gone"]);

    let inline = "Topic,Partition,Broker ID,Topic Bytes In\nt,0,1,10\nt,1,1,10";
    assert_eq!(read(&[inline]).cluster.partitions[1].traffic, rates(5, 0));
}

#[test]
fn a_table_of_leaders_alone_is_not_taken_for_the_replicas() {
    let table = |columns, cells| format!("Topic;Partition;{columns}\nt;0;{cells}");
    assert_eq!(
        seats(&read(&[&table("Leader;Replicas", "2;2,1")]).cluster, "t-0"),
        "2 1"
    );
    assert_eq!(
        seats(&read(&[&table("Broker ID;RF", "2,1;2")]).cluster, "t-0"),
        "2 1"
    );
    assert_names(
        &refusal(&[&table("Leader;Replicas", "2;3")]),
        &["“Broker ID” is missing"],
    );
    assert_names(
        &refusal(&[&table("Broker ID;Replicas", "2;2,1")]),
        &["mean the same"],
    );
    assert_names(
        &refusal(&[&table("Broker ID;Replicas", "2;3")]),
        &["3 replicas", "lists 1"],
    );
}

#[test]
fn a_table_may_be_pasted_among_kafkas_output() {
    let (describe, logs) = (
        describe("orders-0 1 1 1"),
        log_dirs("1 /data1/k orders-0=5"),
    );
    let prompt = "$ kafka-topics.sh --describe | grep -E 'Leader|Topic|Partition'\n";
    let apart = read(&[&describe, BROKERS, &logs]).cluster;
    let indented: String = BROKERS
        .lines()
        .map(|l| format!("\t{}\n", l.replace(',', "\t")))
        .collect();
    for table in [BROKERS, &indented] {
        assert_eq!(
            read(&[&format!("{prompt}{describe}{table}$ cat logs\n{logs}")]).cluster,
            apart
        );
        assert_eq!(
            read(&[&format!("{logs}{table}\n{describe}")]).cluster,
            apart
        );
    }
    assert_eq!(
        read(&[&format!("{describe}{TOPICS}")]).cluster,
        read(&[&describe, TOPICS]).cluster
    );
    let wrong = format!("{describe}\n{}", edit(BROKERS, "95", "x"));
    assert_names(&refusal(&[&wrong]), &["a, row 4"]);
}

#[test]
fn padding_is_no_part_of_a_cell_and_a_relative_path_gets_a_warning() {
    assert_clean(&TOPICS.replace("/data1", "\u{a0}/data1\0"), BROKERS);
    assert_names(
        &warnings(&read(&[&edit(BROKERS, "/data2", "data2")])),
        &["not absolute", "1:data2"],
    );
}
