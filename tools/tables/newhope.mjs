/** Prints core-c/research/newhope/gather_table.h. */
import { GATHER } from './gather.mjs';

console.log(`/* Written by tools/tables/newhope.mjs, for v16_append_below. */
/* clang-format off */
static const uint8_t GATHER[256][16] RK_ALIGNED = {
${GATHER.map((row) => `    {${row.join(', ')}},`).join('\n')}
};`);
