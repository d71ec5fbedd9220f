/* P-384: the code of ecdh.h over this curve's parameters. */
#define CURVE(name) p384_##name
#define CURVE_PARAMETERS "p384_tables.h"
#include "ecdh.h"
