//! Column names: the ones Reseat writes, and the others that it takes for them.

use crate::units::unit_bytes;

pub const TOPIC: &str = "Topic";
pub const PARTITION_COUNT: &str = "PartitionCount";
pub const PARTITION: &str = "Partition";
pub const BROKER_ID: &str = "Broker ID";
pub const PATH: &str = "Path";
pub const SIZE_BYTES: &str = "Size(bytes)";
pub const SIZE_GB: &str = "Size(GB)";
pub const BYTES_IN: &str = "Bytes In";
pub const BYTES_OUT: &str = "Bytes Out";
pub const TOPIC_BYTES_IN: &str = "Topic Bytes In";
pub const TOPIC_BYTES_OUT: &str = "Topic Bytes Out";

pub const HOST: &str = "Host";
pub const DISK_SUMMARY: &str = "Disk (Used | Total)";
/// The broker table calls the device a partition.
pub const DEVICE: &str = PARTITION;
pub const MOUNT_POINT: &str = "Mount Point";
pub const USED_GB: &str = "Used (GB)";
pub const FREE_GB: &str = "Free (GB)";
pub const TOTAL_GB: &str = "Total (GB)";
pub const USAGE: &str = "Usage (%)";
pub const RACK: &str = "Rack";
pub const LOG_DIR: &str = "Log Dir";

pub const ORIGINAL_BROKER_ID: &str = "Original Broker ID";
pub const ORIGINAL_PATH: &str = "Original Path";
pub const ALLOCATION_BROKER_ID: &str = "Allocation Broker ID";
pub const ALLOCATION_PATH: &str = "Allocation Path";
pub const DEGRADATION: &str = "degradation";

/// Each column with its spellings, as [`squeeze`] leaves them and without a unit.
const SPELLINGS: [(&str, &str); 22] = [
    (
        TOPIC,
        "topic topics topicname 主题 主题名 主题名称 topic名 topic名称",
    ),
    (
        PARTITION_COUNT,
        "partitioncount partitions numpartitions 分区数 分区数量 分区总数 分区个数",
    ),
    (
        PARTITION,
        "partition partitionid partitionno partitionnumber partitionindex 分区 分区号 分区id 分区编号",
    ),
    (
        BROKER_ID,
        "brokerid broker brokerids brokers nodeid broker编号 节点 节点id 节点编号 代理id",
    ),
    (
        PATH,
        "path diskpath datapath 路径 磁盘路径 存储路径 数据路径",
    ),
    (
        SIZE_GB,
        "size partitionsize logsize replicasize 大小 分区大小 数据大小 数据量",
    ),
    (
        BYTES_IN,
        "bytesin bytesinrate trafficin 写入流量 生产流量 入流量",
    ),
    (
        BYTES_OUT,
        "bytesout bytesoutrate trafficout 读取流量 消费流量 出流量",
    ),
    (TOPIC_BYTES_IN, "topicbytesin 主题写入流量"),
    (TOPIC_BYTES_OUT, "topicbytesout 主题读取流量"),
    (
        HOST,
        "host hostname brokerhost ip address 主机 主机名 地址 ip地址",
    ),
    (
        MOUNT_POINT,
        "mountpoint mount mountedon mountpath 挂载点 挂载路径 挂载目录",
    ),
    (
        USED_GB,
        "used diskused usedspace useddisk usedsize 已使用 已用 已用空间 已使用空间 已用容量",
    ),
    (
        FREE_GB,
        "free diskfree freespace avail available 可用 可用空间 剩余 剩余空间",
    ),
    (
        TOTAL_GB,
        "total disktotal totalspace totalsize disksize capacity diskcapacity \
         磁盘大小 磁盘容量 总容量 总大小 容量",
    ),
    (
        USAGE,
        "usage usage% use% used% diskusage diskusage% usagepercent 磁盘使用率 磁盘使用率% 使用率 使用率%",
    ),
    (
        RACK,
        "rack rackid brokerrack zone az availabilityzone 机架 可用区",
    ),
    (LOG_DIR, "logdir logdirs logdirectory 日志目录"),
    (ORIGINAL_BROKER_ID, "originalbrokerid"),
    (ORIGINAL_PATH, "originalpath"),
    (REPLICAS, "replicas 副本"),
    (
        FACTOR,
        "replicationfactor replicacount rf 副本数 副本数量 副本因子",
    ),
];

/// Lists of broker ids, or else how many there are.
pub(super) const REPLICAS: &str = "Replicas";
pub(super) const FACTOR: &str = "ReplicationFactor";

const MEASURES: [&str; 8] = [
    SIZE_GB,
    USED_GB,
    FREE_GB,
    TOTAL_GB,
    BYTES_IN,
    BYTES_OUT,
    TOPIC_BYTES_IN,
    TOPIC_BYTES_OUT,
];

/// Lower case, with letters, digits and `%` only.
pub(super) fn squeeze(text: &str) -> String {
    let letters = text.chars().map(narrow).flat_map(char::to_lowercase);
    letters
        .filter(|&c| c.is_alphanumeric() || c == '%')
        .collect()
}

/// The ASCII form of a full-width character.
pub(super) fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xFEE0) as u8),
        _ => letter,
    }
}

/// The column that a header means, and the bytes in the unit that it names.
pub(super) fn recognise(header: &str) -> Option<(&'static str, Option<u64>)> {
    let header = squeeze(header);
    let readings = SPELLINGS.iter().flat_map(|&(column, spellings)| {
        let rests = spellings.split(' ').filter_map(|s| header.strip_prefix(s));
        rests.map(move |rest| (column, rest))
    });
    readings.into_iter().find_map(|(column, rest)| match rest {
        "" => Some((column, None)),
        _ if !MEASURES.contains(&column) => None,
        _ => match (column, unit(rest)?) {
            (SIZE_GB, 1) => Some((SIZE_BYTES, Some(1))),
            (column, unit) => Some((column, Some(unit))),
        },
    })
}

/// A squeezed unit such as `gb`, `ingb` or `mbs` (MB/s).
pub(super) fn unit(text: &str) -> Option<u64> {
    let text = text.strip_prefix("in").unwrap_or(text);
    let per_second = ["", "s", "sec", "persec", "persecond", "秒"];
    let mut units = per_second.iter().filter_map(|end| text.strip_suffix(end));
    units.find_map(|unit| match unit {
        "字节" => Some(1),
        "" if !text.is_empty() => Some(1),
        _ => unit_bytes(unit),
    })
}
