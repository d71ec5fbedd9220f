/* Bit reversal sends neighbours a power of two apart, where they map to the same set of the cache
 * and evict each other. So a long array is moved one tile at a time. A tile is the entries whose
 * indices share all but their top and bottom SIDE_BITS bits. In either order those are SIDE runs of
 * SIDE neighbours. The engine's runs pass through a buffer, and so every cache line of both arrays
 * is visited once. */
#include "reorder.h"

#define VEC_PREFER_SCALAR
#include "../vec/vec.h"

/* A run holds a pair of the widest vectors, within which the engine has its own order. */
enum { SIDE_BITS = 5, SIDE = 1 << SIDE_BITS, TILE_BITS = 2 * SIDE_BITS, TILE = 1 << TILE_BITS };
_Static_assert(SIDE >= 2 * NTT_STEP, "a run must hold two vectors");
_Static_assert(TILE_BYTES(TILE + 1) == 8 * TILE, "the operation must have room for a tile");

/* The caller's entry in row r and column c of a tile is the engine's entry row[r] + column[c]. */
typedef struct {
    size_t rows, columns;
    uint32_t row[SIDE], column[SIDE];
} tile_map;

/* The lowest `bits` bits of x in reverse, for bits from 1. */
RK_INLINE uint32_t reverse(uint32_t x, int bits) {
    x = __builtin_bswap32(x);
    x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    return ((x >> 1 & 0x55555555) | (x & 0x55555555) << 1) >> (32 - bits);
}

/* Both orders only permute the bits of an index, so the map is built bit by bit: each bit doubles
 * the length of `row` or of `column`. */
static void map_tile(tile_map *map, int bits, bool reversed, uint32_t lanes) {
    map->rows = map->columns = 1;
    map->row[0] = map->column[0] = 0;
    RK_NO_UNROLL
    for (int bit = 0; bit < bits; bit++) {
        const uint32_t index = 1u << (reversed ? bit : bits - 1 - bit);
        const uint32_t place = index == 1 ? lanes : index <= lanes ? index / 2 : index;
        uint32_t *list = bit < SIDE_BITS ? map->column : map->row;
        size_t *length = bit < SIDE_BITS ? &map->columns : &map->rows;
        RK_NO_UNROLL
        for (size_t i = 0; i < *length; i++) list[*length + i] = list[i] + place;
        *length *= 2;
    }
}

RK_INLINE void move_entry(uint8_t *caller, uint8_t *engine, bool to_engine, bool wide) {
    rk_copy(to_engine ? engine : caller, to_engine ? caller : engine, residue_bytes(wide));
}

/* The caller's rows are `stride` bytes apart. Several columns go together, to share the look-ups.
 */
RK_INLINE void move_rows(uint8_t *caller, size_t stride, uint8_t *engine, bool to_engine, bool wide,
                         const tile_map *map) {
    enum { GROUP = 4 };
    const size_t size = residue_bytes(wide), rows = map->rows, columns = map->columns;
    if (columns < GROUP) {
        RK_NO_UNROLL
        for (size_t c = 0; c < columns; c++)
            move_entry(caller + c * size, engine + map->column[c] * size, to_engine, wide);
        return;
    }
    const size_t within[GROUP] = {0, map->column[1], map->column[2], map->column[3]};
    RK_NO_UNROLL
    for (size_t r = 0; r < rows; r++, caller += stride) {
        uint8_t *row = engine + map->row[r] * size;
        RK_NO_UNROLL
        for (size_t c = 0; c < columns; c += GROUP) {
            uint8_t *group = row + map->column[c] * size;
            RK_UNROLL
            for (size_t i = 0; i < GROUP; i++)
                move_entry(caller + (c + i) * size, group + within[i] * size, to_engine, wide);
        }
    }
}

static RK_NOINLINE void move_tile(uint8_t *caller, size_t stride, uint8_t *engine, bool to_engine,
                                  bool wide, const tile_map *map) {
    if (to_engine && wide)
        move_rows(caller, stride, engine, true, true, map);
    else if (to_engine)
        move_rows(caller, stride, engine, true, false, map);
    else if (wide)
        move_rows(caller, stride, engine, false, true, map);
    else
        move_rows(caller, stride, engine, false, false, map);
}

/* Copies SIDE runs. The unrolled loop copies one run of 4-byte residues, and is too short for the
 * compiler to turn it into a call of memcpy. */
static RK_NOINLINE void copy_runs(uint8_t *to, size_t to_stride, const uint8_t *from,
                                  size_t from_stride, size_t run_bytes) {
    RK_NO_UNROLL
    for (size_t r = 0; r < SIDE; r++, to += to_stride, from += from_stride) {
        RK_NO_UNROLL
        for (size_t at = 0; at < run_bytes; at += 4 * SIDE) {
            RK_UNROLL
            for (size_t i = 0; i < 4 * SIDE; i += sizeof(v32))
                v32_store_bytes(to + at + i, v32_load_bytes(from + at + i));
        }
    }
}

void reorder(uint8_t *caller, uint8_t *engine, bool to_engine, bool reversed, uint8_t *tile,
             const layout *l) {
    const size_t run = SIDE * residue_bytes(l->wide), bytes = l->n * residue_bytes(l->wide);
    const int middle_bits = l->layers - TILE_BITS;
    tile_map map;
    map_tile(&map, middle_bits < 0 ? l->layers : TILE_BITS, reversed, l->kernel->lanes);
    if (reversed || middle_bits <= 0) {
        for (size_t at = 0; at < bytes; at += SIDE * run)
            move_tile(caller + at, run, engine + at, to_engine, l->wide, &map);
        return;
    }
    const size_t stride = bytes >> SIDE_BITS;
    for (uint32_t middle = 0; middle < 1u << middle_bits; middle++) {
        uint8_t *runs = engine + reverse(middle, middle_bits) * run;
        if (!to_engine) copy_runs(tile, run, runs, stride, run);
        move_tile(caller + middle * run, stride, tile, to_engine, l->wide, &map);
        if (to_engine) copy_runs(runs, stride, tile, run, run);
    }
}
