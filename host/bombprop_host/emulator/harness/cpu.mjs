// Runs the core on translated code, and keeps the chip's clock in step.
// Code is translated once, which holds because CircuitPython never rewrites code that has run.

import { translate } from "./thumb.mjs";

const RAM = 0x20000000;
const FLASH = 0x10000000;
const FLASH_BYTES = 16 * 1024 * 1024;
const SECTOR_BYTES = 512;
const SIO = 0xd0000000 | 0;
const NOWHERE = 0x8000; // past the boot ROM's end
const LONGEST_BURST_CYCLES = 1_000_000;

// The flash cache: 16 KB in two ways of 8-byte lines. The cost of a miss is an estimate, worked
// out from CircuitPython's flash clock divider.
const CACHE_SETS = 1024;
const MISS_CYCLES = 112;

// The divider, the interpolators and the spin locks take one cycle and need no clock. Every lookup
// in a dictionary divides, so they have a short way.
const isArithmetic = (address) => (address - SIO - 0x60) >>> 0 < 0x120;
const slotOf = (pc) => ((pc >>> 28) << 19) | ((pc & 0xfffff) >> 1);

export class Cpu {
  constructor(chip, flashCache) {
    this.chip = chip;
    this.flashCache = flashCache;
    this.blocks = new Array(3 << 19).fill(null);
    this.spent = new Int32Array(2); // cycles that the clock has yet to see; how many may run
    this.registers = new Int32Array(chip.core.registers.buffer);
    this.lines = new Int32Array(2 * CACHE_SETS);
    this.spinning = false; // a peripheral sets this when the core can only be waiting for it
    this.onSector = () => {}; // told the offset whenever the start of a flash sector is read
    this.onUnwind = () => {}; // see `watchUnwinding`
    this.highestSp = Int32Array.of(0x7fffffff);
    const { spent, registers, lines } = this;
    this.scope = { spent, registers, lines, flags: shareFlags(chip.core), ...this.memory() };
  }

  // Runs `action` in place of the function at `address`.
  replace(address, action) {
    this.blocks[slotOf(address)] = () => {
      action(...this.chip.core.registers.subarray(0, 4));
      return this.registers[14];
    };
  }

  // Runs `action` before each call of the function at `address`.
  watch(address, action) {
    const block = this.compile(address);
    this.blocks[slotOf(address)] = () => {
      action();
      return block();
    };
  }

  // From now on, `onUnwind` is told the stack pointer and r0 whenever the stack has shrunk further.
  // So it sees each of the present calls return, and with what.
  watchUnwinding() {
    this.highestSp[0] = this.registers[13];
  }

  // From inside `watch`, gives what a function with no arguments returns. Its cycles are not charged.
  call(address) {
    const { registers, spent, blocks } = this;
    const [saved, savedSpent] = [registers.slice(), spent.slice()];
    registers[14] = NOWHERE | 1;
    for (let pc = address; (pc & ~1) !== NOWHERE; ) {
      spent.set([0, LONGEST_BURST_CYCLES]);
      pc = (blocks[slotOf(pc)] ?? this.compile(pc & ~1))();
      if (pc >= 0) continue;
      this.chip.core.BXWritePC(pc >>> 0);
      pc = registers[15];
    }
    const result = registers[0];
    registers.set(saved);
    spent.set(savedSpent);
    return result;
  }

  // Runs until an alarm or a peripheral may have changed something, and at most to `endNanos`.
  burst(endNanos) {
    const { chip, spent, blocks, registers, highestSp } = this;
    const { core, clock } = chip;
    if (core.interruptsUpdated && core.checkForInterrupts()) core.waiting = false;
    const nanos = Math.min(endNanos, clock.nextAlarm?.nanos ?? Infinity) - clock.nanos;
    if (core.waiting || this.spinning) {
      this.spinning = false;
      clock.tick(Math.max(0, nanos));
      return;
    }
    spent[1] = Math.min(LONGEST_BURST_CYCLES, (nanos * chip.clkSys) / 1e9);
    let pc = registers[15];
    do {
      pc = (blocks[slotOf(pc)] ?? this.compile(pc & ~1))();
      if (registers[13] > highestSp[0]) this.onUnwind((highestSp[0] = registers[13]), registers[0]);
    } while (spent[0] < spent[1] && pc >= 0);
    core.BXWritePC(pc >>> 0); // a negative address is a return from an exception
    this.settle();
  }

  settle() {
    const { chip, spent } = this;
    const cycles = spent[0];
    spent[0] = spent[1] = 0;
    chip.clock.tick((cycles * 1e9) / chip.clkSys);
  }

  compile(pc) {
    const { chip, scope } = this;
    if (pc >>> 28 > 2) throw new Error(`The processor jumped to 0x${(pc >>> 0).toString(16)}.`);
    const text = translate(pc, {
      halfword: (address) => chip.readUint16(address),
      constant: (address) => (address < RAM ? chip.readUint32(address) | 0 : undefined),
      charge: (address) => {
        const line = address >> 3;
        const cached = this.flashCache && address >>> 28 === 1;
        return cached ? `if(lines[${2 * (line % CACHE_SETS)}]!==${line})touch(${line});` : "";
      },
    });
    const block = text
      ? new Function(...Object.keys(scope), `return ()=>{${text}}`)(...Object.values(scope))
      : () => this.interpret(pc);
    return (this.blocks[slotOf(pc)] = block);
  }

  interpret(pc) {
    const { core } = this.chip;
    core.PC = pc;
    const cycles = core.executeInstruction();
    this.spent[0] += cycles;
    // An interrupt that came while they were masked also ends a sleep.
    if (core.waiting) core.interruptsUpdated = true;
    if (core.interruptsUpdated && core.checkForInterrupts()) core.waiting = false;
    if (core.waiting) this.spent[1] = 0;
    return this.registers[15];
  }

  memory() {
    const { chip, spent, lines, flashCache } = this;
    const { sio } = chip;
    const views = ({ buffer }) => [Uint8Array, Uint16Array, Int32Array].map((T) => new T(buffer));
    const [ram8, ram16, ram32] = views(chip.sram);
    const [flash8, flash16, flash32] = views(chip.flash);
    const touch = (line) => {
      const set = 2 * (line & (CACHE_SETS - 1));
      if (!flashCache || lines[set] === line) return;
      if (lines[set + 1] !== line) spent[0] += MISS_CYCLES;
      lines[set + 1] = lines[set];
      lines[set] = line;
    };
    const reach = (address, writing) => {
      spent[0] += chip.core.cyclesIO(address, writing) - 1;
      if (address >>> 28) this.settle();
      return address >>> 0;
    };
    const loadFar = (address, size) => {
      const at = address - FLASH;
      if (at >>> 0 < FLASH_BYTES) {
        touch(address >> 3);
        if ((at & (SECTOR_BYTES - 1)) === 0) this.onSector(at);
        return size === 4 ? flash32[at >> 2] : size === 2 ? flash16[at >> 1] : flash8[at];
      }
      if (size === 4 && isArithmetic(address)) {
        spent[0]--;
        return sio.readUint32(address - SIO) | 0;
      }
      const far = reach(address, false);
      return size === 4 ? chip.readUint32(far) | 0 : size === 2 ? chip.readUint16(far) : chip.readUint8(far);
    };
    const storeFar32 = (address, value) => {
      if (!isArithmetic(address)) return chip.writeUint32(reach(address, true), value >>> 0);
      spent[0]--;
      sio.writeUint32(address - SIO, value >>> 0);
    };
    const ramBytes = ram8.length;
    const inRam = (address) => (address - RAM) >>> 0 < ramBytes;
    return {
      touch,
      load8: (at) => (inRam(at) ? ram8[at - RAM] : loadFar(at, 1)),
      load16: (at) => (inRam(at) ? ram16[(at - RAM) >> 1] : loadFar(at, 2)),
      load32: (at) => (inRam(at) ? ram32[(at - RAM) >> 2] : loadFar(at, 4)),
      store8(at, value) {
        if (inRam(at)) ram8[at - RAM] = value;
        else chip.writeUint8(reach(at, true), value & 0xff);
      },
      store16(at, value) {
        if (inRam(at)) ram16[(at - RAM) >> 1] = value;
        else chip.writeUint16(reach(at, true), value & 0xffff);
      },
      store32(at, value) {
        if (inRam(at)) ram32[(at - RAM) >> 2] = value;
        else storeFar32(at, value);
      },
    };
  }
}

// Keeps the core's flags in the form that translated code uses.
function shareFlags(core) {
  const flags = Int32Array.of(0, 1, 0, 0);
  const flag = (index, isSet, set, clear) => ({
    get: () => isSet(flags[index]),
    set: (value) => (flags[index] = value ? set : clear),
  });
  Object.defineProperties(core, {
    N: flag(0, (n) => n < 0, -1, 0),
    Z: flag(1, (z) => z === 0, 0, 1),
    C: flag(2, (c) => c !== 0, 1, 0),
    V: flag(3, (v) => v < 0, -1, 0),
  });
  return flags;
}
