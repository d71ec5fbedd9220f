/* P-256: the code of ecdh.h over this curve's parameters. */
#define CURVE(name) p256_##name
#define CURVE_PARAMETERS "p256_tables.h"
#include "ecdh.h"
