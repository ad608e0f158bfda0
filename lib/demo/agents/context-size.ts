import type { Dice } from "../dice";
import type { Spend } from "../transcripts/builder";

/** The system prompt, the tools and the instruction files. */
const AT_START = 19_000;
const SUMMARY = 9000;

/** How full a simulated context is. */
export class ContextSize {
  tokens = AT_START;
  private lastRise = AT_START;
  private toCome = 0;
  private stepsLeft = 0;

  constructor(
    private readonly limit: number,
    private readonly dice: Dice,
  ) {}

  /** Fills it to that share of its limit over so many steps, after which it stays. A share above 1 compacts it. */
  aim(share: number, steps: number): void {
    this.toCome = Math.max(0, share * this.limit - this.tokens);
    this.stepsLeft = steps;
  }

  get share(): number {
    return this.tokens / this.limit;
  }

  /** False when the next step would not fit. */
  step(): boolean {
    const unevenness = this.stepsLeft > 1 ? 0.2 + 1.6 * this.dice.fraction() : 1;
    this.lastRise = this.stepsLeft > 0 ? Math.round((this.toCome / this.stepsLeft--) * unevenness) : 0;
    this.toCome -= this.lastRise;
    const fits = this.tokens + this.lastRise < this.limit;
    this.tokens = fits ? this.tokens + this.lastRise : this.limit - this.dice.between(1, 200);
    return fits;
  }

  reset(summarised: boolean): void {
    this.tokens = AT_START + (summarised ? SUMMARY : 0) + this.dice.between(0, 3000);
    this.lastRise = this.tokens;
  }

  readonly spend: Spend = (tokens) => ({
    cached: Math.max(0, tokens - this.lastRise - 200),
    output: this.dice.between(120, 1400),
  });
}
