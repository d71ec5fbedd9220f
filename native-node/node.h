/* N-API, at version 8. Node assumes that version of an addon that does not name one. */
#ifndef RK_NODE_H
#define RK_NODE_H

#define NAPI_VERSION 8
#include <node_api.h>

#endif
