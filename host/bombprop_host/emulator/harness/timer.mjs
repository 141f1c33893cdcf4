// Hurries through busy waits, such as the second that CircuitPython spends at every start. Tells
// when Python reads the time, when its loop is idle, and how long the watchdog goes unfed.

const [TIMER, WATCHDOG] = [0x40054, 0x40058];
const RAW_LOW_WORD = 0x28;
const TIGHT_LOOP_NANOS = 6000; // Python cannot read the time as often as this
const UNEVEN = 2; // no turn of one loop takes this many times as long as another
const OVERSHOOT = 0.005; // the most by which a busy wait is made longer
const [CONTROL, LOAD, ENABLED] = [0, 4, 1 << 30];
const NOTABLE_GAP_US = 5000;
const CALL_THROUGH_REGISTER = 0x47; // the high byte of `blx`
const PYTHON_FALSE = 0x1e;
const MOST_READINGS_IN_A_TURN = 1000;

export function hurryBusyWaits({ peripherals, clock }, bridge) {
  const timer = peripherals[TIMER];
  const read = timer.readUint32.bind(timer);
  let [began, last, shortestGap] = [0, 0, 0];
  timer.readUint32 = (offset) => {
    if (offset === RAW_LOW_WORD) {
      const gap = clock.nanos - last;
      shortestGap = Math.min(shortestGap, gap);
      // Bit-banging is a row of short waits, and is no long one. The work between two makes a gap.
      if (gap > Math.min(TIGHT_LOOP_NANOS, UNEVEN * shortestGap)) [began, shortestGap] = [clock.nanos, Infinity];
      const skip = Math.min(OVERSHOOT * (clock.nanos - began), bridge.stopNanos - clock.nanos);
      if (skip > TIGHT_LOOP_NANOS) clock.tick(Math.floor(skip));
      last = clock.nanos;
    }
    return read(offset);
  };
}

// CircuitPython's own code calls `ticks_ms` directly, and the interpreter through a pointer.
export function tellTurns(cpu, bridge, ticksMs, onTurn) {
  const followReturns = tellIdleTurns(cpu, bridge);
  cpu.watch(ticksMs, () => {
    if (cpu.chip.readUint8((cpu.registers[14] & ~1) - 1) !== CALL_THROUGH_REGISTER) return;
    cpu.settle();
    bridge.note("turn");
    followReturns();
    onTurn?.();
  });
}

// `Prop.turn` returns False when it had nothing to do. Of the calls that read the clock, it is the
// outermost one that returns. This gives what to do at each reading of the clock.
function tellIdleTurns(cpu, bridge) {
  let [loopSp, readings] = [0, 0];
  cpu.onUnwind = (sp, result) => {
    if (sp < loopSp) return;
    if (sp === loopSp && result === PYTHON_FALSE) {
      cpu.settle();
      bridge.note("idle");
    }
    [loopSp, readings] = [sp, 0];
  };
  return () => {
    if (++readings > MOST_READINGS_IN_A_TURN) [loopSp, readings] = [0, 0]; // code.py began again
    cpu.watchUnwinding();
  };
}

export function timeFeeding({ peripherals }, bridge) {
  const watchdog = peripherals[WATCHDOG];
  const write = watchdog.writeUint32.bind(watchdog);
  let fedUs = 0;
  watchdog.writeUint32 = (offset, value) => {
    if (offset === LOAD) {
      const gapUs = bridge.nowUs - fedUs;
      if (watchdog.readUint32(CONTROL) & ENABLED && gapUs > NOTABLE_GAP_US) bridge.note("unfed", gapUs);
      fedUs = bridge.nowUs;
    }
    write(offset, value);
  };
}
