// An interrupt arrives while they are masked, and then the core is told to sleep. Prints whether
// it went on. The arguments are rp2040js's folder and the harness's.

import { pathToFileURL } from "node:url";

const harness = (file) => import(pathToFileURL(`${process.argv[3]}/${file}`));
const { rp2040js } = await harness("library.mjs");
const { Cpu } = await harness("cpu.mjs");

const [SLEEP, SET_R0, STAY] = [0xbf30, 0x2001, 0xe7fe];
const chip = new rp2040js.RP2040();
const cpu = new Cpu(chip, false);
[SLEEP, SET_R0, STAY].forEach((op, index) => chip.flashView.setUint16(2 * index, op, true));
Object.assign(chip.core, { PC: 0x10000000, PM: true, enabledInterrupts: 1 });
chip.setInterrupt(0, true);
for (let step = 1; step <= 5; step++) cpu.burst(1000 * step);
console.log(chip.core.waiting === false);
