/**
 * Runs a program from build.mjs under Bochs, as a Tiger Lake, which has AVX-512 with IFMA. machine.h
 * describes the other end. Everything here is synchronous, so that it can stand in for an addon.
 */
import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { temporaryPath } from '../../../support/workload/record.mjs';

/** 260 cylinders of 16 heads and 63 sectors, which is room for the longest message. */
const DISK_BYTES = 260 * 16 * 63 * 512;

/** The disk's delays are in emulated time, so the slowest clock spends the fewest instructions. */
const settings = ({ rom, disk, log }) => `
cpu: model=tigerlake, ips=1000000, reset_on_triple_fault=0
memory: guest=512, host=512
romimage: file=${rom}
vgaromimage: file=/usr/share/vgabios/vgabios.bin
ata0-master: type=disk, mode=flat, path=${disk}, cylinders=260, heads=16, spt=63
boot: disk
display_library: term
vga: update_freq=1, realtime=1
sound: driver=dummy
speaker: enabled=0
port_e9_hack: enabled=1
magic_break: enabled=1
log: ${log}
panic: action=fatal
info: action=ignore
`;

/**
 * Returns `resume(message)`. That puts the message on the disk, runs the program until it next stops,
 * and gives its `status` and `output`. `answer(length)` then reads the disk. Bochs ends with this
 * process.
 */
export function startMachine(program) {
  const [rom, disk, log, file, commands, replies] = Array.from({ length: 6 }, temporaryPath);
  execFileSync('objcopy', ['-O', 'binary', program, rom]);
  execFileSync('mkfifo', [commands, replies]);
  fs.writeFileSync(file, settings({ rom, disk, log }));
  const image = fs.openSync(disk, 'w+');
  fs.ftruncateSync(image, DISK_BYTES);
  const script = 'exec bochs -f "$0" <"$1" >"$2" 2>&1';
  const env = { ...process.env, TERM: 'dumb' };
  const bochs = spawn('sh', ['-c', script, file, commands, replies], { stdio: 'ignore', env });
  bochs.unref();
  process.on('exit', () => bochs.kill('SIGKILL'));
  const [input, output] = [fs.openSync(commands, 'w'), fs.openSync(replies, 'r')];
  const chunk = Buffer.alloc(1 << 16);

  function resume(message) {
    fs.writeSync(image, message, 0, message.length, 0);
    fs.writeSync(input, 'c\n');
    for (let text = ''; ;) {
      const length = fs.readSync(output, chunk);
      if (length === 0) {
        const logged = fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '';
        throw new Error(`Bochs ended\n${text.slice(-1000)}\n${logged.slice(0, 3000)}`);
      }
      text += chunk.toString('latin1', 0, length);
      const stopped = /\nstopped (-?\d+)\n/.exec(text.slice(-length - 32));
      if (stopped) return { status: Number(stopped[1]), output: text };
    }
  }

  function answer(length) {
    const bytes = Buffer.alloc(length);
    fs.readSync(image, bytes, 0, length, 0);
    return bytes;
  }
  return { resume, answer };
}
