/* Moves a transform's values between the engine's order, which ntt/engine/transform.inc.h
 * describes, and the caller's: natural, or plainly bit-reversed. */
#ifndef RK_POLY_REORDER_H
#define RK_POLY_REORDER_H

#include "layout.h"

/* Copies l->n residues of the kernel's width, in either direction, between two arrays that do not
 * overlap. `tile` has room for TILE_BYTES(n). */
void reorder(uint8_t *caller, uint8_t *engine, bool to_engine, bool reversed, uint8_t *tile,
             const layout *l);

#endif
