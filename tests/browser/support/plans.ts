// Reading a plan's files.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { strFromU8 } from "fflate";

export type Files = Record<string, Uint8Array>;

interface Entry {
  topic: string;
  partition: number;
  replicas: number[];
  log_dirs: string[];
}

/** Each entry of the reassignment files, by `topic-3`. */
export function entries(files: Files): Map<string, Entry> {
  const forward = Object.entries(files).filter(([path]) => path.startsWith("json/"));
  const all = forward.flatMap(([, bytes]) => (JSON.parse(strFromU8(bytes)) as { partitions: Entry[] }).partitions);
  return new Map(all.map((entry) => [`${entry.topic}-${entry.partition}`, entry]));
}

export function assertSameFiles(actual: Files, expected: Files): void {
  const hashes = (files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, createHash("sha256").update(bytes).digest("hex")]));
  assert.deepEqual(hashes(actual), hashes(expected));
}
