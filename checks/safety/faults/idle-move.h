/* Included ahead of the real sources, this makes every conditional move do nothing. */
#include "ct.h"

#define ct_move(target, source, length, mask) ct_move(target, source, length, (mask) & 0)
