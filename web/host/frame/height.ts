export const minHeight = 80;
export const maxHeight = 640;

const echoWindowMs = 500;
const echoesAllowed = 3;
const tinyShrink = 2;

/**
 * Follows the heights that an app reports. An app that fills its frame reports each height back
 * with a fixed offset, so a run of equal steps in quick succession is not followed.
 */
export class Height {
  private step = 0;
  private repeats = 0;
  private reportedAt = Number.NEGATIVE_INFINITY;

  constructor(public pixels: number) {}

  report(wanted: number, now: number) {
    const step = Math.ceil(wanted) - this.pixels;
    if (!Number.isFinite(step) || (step <= 0 && step >= -tinyShrink)) return;
    const echo = step === this.step && now - this.reportedAt < echoWindowMs;
    this.repeats = echo ? this.repeats + 1 : 0;
    this.step = step;
    this.reportedAt = now;
    if (this.repeats >= echoesAllowed) return;
    this.pixels = Math.min(maxHeight, Math.max(minHeight, this.pixels + step));
  }
}
