const DAY_MILLIS = 86_400_000;

/** Moves `Date` on by whole days while time keeps running, and leaves timers alone. */
export function shiftableClock() {
  const RealDate = Date;
  let offset = 0;
  globalThis.Date = class extends RealDate {
    constructor(...args: unknown[]) {
      super(...((args.length > 0 ? args : [RealDate.now() + offset]) as [number]));
    }

    static override now() {
      return RealDate.now() + offset;
    }
  } as DateConstructor;
  return {
    advance(days: number) {
      offset += days * DAY_MILLIS;
    },
    restore() {
      globalThis.Date = RealDate;
    },
  };
}
