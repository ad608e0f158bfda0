export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Something that happens over time. It yields how many milliseconds pass before its next step. */
export type Script<T = void> = AsyncGenerator<number, T>;

/** The real time, unless it has been set back for the past week. */
export class Clock {
  private past: number | null = null;

  readonly now = (): Date => new Date(this.past ?? Date.now());

  /** When the demo began. */
  readonly present = Date.now();

  /** Null returns it to the real time. */
  setBack(ago: number | null): void {
    this.past = ago === null ? null : this.present - ago;
  }

  /** What a script yields to go on at that time before the present. */
  until(ago: number): number {
    return this.present - ago - this.now().getTime();
  }

  /** Plays scripts side by side, one step at a time in the order of their times, without waiting. */
  async replay(scripts: readonly Script[], signal: AbortSignal): Promise<void> {
    const playing = scripts.map((script) => ({ script, at: this.now().getTime() }));
    for (let next = playing.shift(); next; next = playing.sort((a, b) => a.at - b.at).shift()) {
      signal.throwIfAborted();
      this.past = Math.min(next.at, this.present);
      const { done, value } = await next.script.next();
      if (!done) playing.push({ script: next.script, at: next.at + Math.max(0, Math.round(value)) });
    }
  }
}
