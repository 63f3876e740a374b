// Small made-up clusters, as files.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./machine.js";

export function file(name: string, content: string | Uint8Array): string {
  const path = join(folder(), name);
  writeFileSync(path, content);
  return path;
}

export interface Shape {
  partitions: number;
  brokers: number;
  /** How many of the brokers, the last ones, hold nothing. */
  empty: number;
  /** The mean disk level in percent. */
  fill: number;
  topic: (index: number) => string;
  rack: (broker: number) => string;
}

/** A topic table and a broker table: one replica a partition, two disks a broker, three racks. */
export function tables(shape: Partial<Shape> = {}): string[] {
  const { partitions = 120, brokers = 6, empty = 0, fill = 15 } = shape;
  const { topic = (index) => `orders.${index}`, rack = (broker) => `zone-${"abc"[broker % 3]}` } = shape;
  const used = new Array<number>(brokers * 2).fill(0);
  const rows = Array.from({ length: partitions }, (_, index) => {
    const disk = (index * 7) % ((brokers - empty) * 2);
    const size = 1 + ((index * 37) % 11);
    used[disk] = (used[disk] ?? 0) + size;
    return [topic(Math.floor(index / 10)), index % 10, (disk >> 1) + 1, `/data${(disk & 1) + 1}`, size];
  });
  const total = Math.ceil((used.reduce((a, b) => a + b) * 100) / fill / used.length);
  const disks = used.map((size, disk) => [(disk >> 1) + 1, `/data${(disk & 1) + 1}`, total, size, rack(disk >> 1)]);
  const cell = (value: unknown) => `"${String(value).replaceAll('"', '""')}"`;
  const csv = (header: string, body: unknown[][]) => [header, ...body.map((row) => row.map(cell).join())].join("\n");
  return [
    file("topic.csv", csv("Topic,Partition,Broker ID,Path,Size(GB)", rows)),
    file("broker.csv", csv("Broker ID,Path,Total(GB),Used(GB),Rack", disks)),
  ];
}

/** What `kafka-topics --describe` prints for one topic with these replica lists. */
export function describe(topic: string, lists: number[][]): string {
  const rows = lists.map(
    (list, number) => `\tTopic: ${topic}\tPartition: ${number}\tLeader: ${list[0]}\tReplicas: ${list}\tIsr: ${list}`,
  );
  const header = `Topic: ${topic}\tPartitionCount: ${lists.length}\tReplicationFactor: ${lists[0]?.length}\tConfigs: `;
  return [header, ...rows, ""].join("\n");
}
