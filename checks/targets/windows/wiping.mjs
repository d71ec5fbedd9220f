/** The check of the stack, the scratch and the registers, on the Windows addon's own objects. */
import { NAPI_FLAGS } from '../../../tools/targets/addon.mjs';
import { linkForWindows } from '../../../tools/targets/win32.mjs';
import { runReplay, stackSummary } from '../../safety/native/replay.mjs';
import { WINDOWS, byFile, clang, compileForWindows } from './wine.mjs';
import { hostSources } from '../../../tools/targets/table.mjs';

const IMPORTS = {
  'msvcrt.dll': [
    ...['__getmainargs', 'abort', 'calloc', 'exit', 'memcmp', 'rand', 'strcmp'],
    ...['fopen', 'fread', 'fseek', 'ftell', 'printf', 'vprintf'],
  ],
  'ntdll.dll': ['RtlCaptureContext', 'RtlRestoreContext'],
};

const PROGRAM = [
  'checks/safety/native/replay.c',
  'checks/safety/native/residue.c',
  'checks/targets/windows/runtime.c',
  'checks/targets/windows/careless-wipe.c',
];

/** `planted` puts careless-wipe.c in the place of the real wipe. */
export async function checkWiping(wine, subject, calls, { planted } = {}) {
  const objects = [
    ...(await compileForWindows(PROGRAM, ['-O1', '-Ichecks/targets/windows/libc'])),
    ...(await compileForWindows([...hostSources(WINDOWS), subject.table], NAPI_FLAGS)),
    ...(await compileForWindows(['native-node/call.c', ...subject.sources], WINDOWS.flags)),
  ];
  const wrapped = ['malloc', 'free', ...(planted ? ['cpu_wipe_registers'] : [])];
  const flags = ['/entry:start', '/subsystem:console', ...wrapped.map((name) => `/wrap:${name}`)];
  const program = await linkForWindows(clang, objects, flags, 'residue.exe', IMPORTS);
  const run = { subject, program, target: 'avx2', calls, tag: 'depth', wrapper: byFile(wine) };
  const { tagged, findings } = await runReplay(run);
  return { findings, summary: stackSummary(subject, tagged) };
}
