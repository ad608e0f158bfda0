import { setImmediate } from "node:timers/promises";
import { processWide } from "@/lib/core/process-wide";
import type { Memory, Store } from "@/lib/db/types";
import { hamming, SKETCH_WORDS } from "./vector";

const PAGE = 2000;
const SKETCH_BYTES = SKETCH_WORDS * 4;

export interface NearScope {
  projectId?: string;
  seatId?: string;
  /** The harness's id for it. */
  sessionId?: string;
}

type Owner = Pick<Memory, "projectId" | "seatId" | "sessionId">;
type Row = Owner & { id: number; memorySeq: number; sketch: Uint8Array };

function isInScope(owner: Owner, { projectId, seatId, sessionId }: NearScope): boolean {
  return (
    (projectId === undefined || owner.projectId === projectId) &&
    (seatId === undefined || owner.seatId === seatId) &&
    (sessionId === undefined || owner.sessionId === sessionId)
  );
}

/** This process's copy of every sketch in a space. It only proposes: the database has the last word on each. */
class Sketches {
  private words = new Int32Array(PAGE * SKETCH_WORDS);
  private readonly seqs: number[] = [];
  private readonly owners: (Owner | null)[] = [];
  private readonly slots = new Map<number, number>();
  private readonly distinctOwners = new Map<string, Owner>();
  private lastId = 0;
  private reading: Promise<void> | null = null;
  /** It has been read to the end once, so catching up is quick. */
  warm = false;

  constructor(
    private readonly store: Store,
    readonly space: string,
  ) {}

  catchUp(): Promise<void> {
    this.reading ??= this.readNew().finally(() => {
      this.reading = null;
    });
    return this.reading;
  }

  private async readNew(): Promise<void> {
    for (;;) {
      // The cross join keeps SQLite on the vectors' key.
      const rows = await this.store.read.$queryRaw<(Row & { space: string })[]>`
        SELECT v."id", v."memorySeq", v."space", v."sketch", m."projectId", m."seatId", m."sessionId"
        FROM "MemoryVector" v CROSS JOIN "Memory" m
        WHERE m."seq" = v."memorySeq" AND v."id" > ${this.lastId} ORDER BY v."id" LIMIT ${PAGE}`;
      for (const row of rows) {
        this.lastId = Number(row.id);
        if (row.space === this.space && row.sketch.length === SKETCH_BYTES) this.put(row);
      }
      if (rows.length < PAGE) break;
      await setImmediate();
    }
    this.warm = true;
  }

  private put({ memorySeq, sketch, projectId, seatId, sessionId }: Row): void {
    const seq = Number(memorySeq);
    const slot = this.slots.get(seq) ?? this.seqs.push(seq) - 1;
    this.slots.set(seq, slot);
    if (slot * SKETCH_WORDS >= this.words.length) {
      const larger = new Int32Array(this.words.length * 2);
      larger.set(this.words);
      this.words = larger;
    }
    new Uint8Array(this.words.buffer).set(sketch, slot * SKETCH_BYTES);
    const key = `${projectId} ${seatId} ${sessionId}`;
    const owner = this.distinctOwners.get(key) ?? { projectId, seatId, sessionId };
    this.distinctOwners.set(key, owner);
    this.owners[slot] = owner;
  }

  drop(seq: number): void {
    const slot = this.slots.get(seq);
    if (slot !== undefined) this.owners[slot] = null;
  }

  /** The memories in scope whose sketches differ least from this one. */
  closest(sketch: Uint8Array<ArrayBuffer>, scope: NearScope, limit: number): number[] {
    const wanted = new Int32Array(sketch.buffer);
    const byDistance: number[][] = Array.from({ length: SKETCH_WORDS * 32 + 1 }, () => []);
    for (let slot = this.seqs.length - 1; slot >= 0; slot--) {
      const owner = this.owners[slot];
      if (!owner || !isInScope(owner, scope)) continue;
      byDistance[hamming(wanted, this.words, slot * SKETCH_WORDS)]?.push(this.seqs[slot] as number);
    }
    const found: number[] = [];
    for (const seqs of byDistance) found.push(...seqs.slice(0, limit - found.length));
    return found;
  }
}

const byStore = processWide("sketches", () => new WeakMap<Store, Sketches>());

export function sketchesOf(store: Store, space: string): Sketches {
  const known = byStore.get(store);
  if (known?.space === space) return known;
  const sketches = new Sketches(store, space);
  byStore.set(store, sketches);
  return sketches;
}
