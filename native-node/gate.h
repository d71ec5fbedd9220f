/* The gate is the only code that runs before the addon is known to be whole. The loader has checked
 * it, and all that the system reads to load it, but not .text or .rodata, which it must not touch.
 * See tools/targets/checksum.mjs. */
#ifndef RK_GATE_H
#define RK_GATE_H

#define NAPI_VERSION 8
#include <node_api.h>

#include "base.h"

#define RK_GATE __attribute__((section("rk_gate")))

/* What lies behind the gate: an object with every operation. Throws if this machine is unfit. */
napi_value addon_operations(napi_env env);

#endif
