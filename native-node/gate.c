/* The addon's one export is a function that takes the bytes of its own file. It gives the
 * operations if their 32-bit words sum to -1, and undefined if not. */
#include "gate.h"

RK_GATE static napi_value open_gate(napi_env env, napi_callback_info info) {
    napi_value file;
    size_t count = 1, length;
    void *bytes;
    if (napi_get_cb_info(env, info, &count, &file, NULL, NULL) != napi_ok ||
        napi_get_buffer_info(env, file, &bytes, &length) != napi_ok) {
        return NULL;
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < length / 4; i++) sum += load_u32((const uint8_t *)bytes + 4 * i);
    return sum == UINT32_MAX ? addon_operations(env) : NULL;
}

/* NAPI_MODULE_INIT would put this in .text, beside a function for the version, which is 8 without.
 */
NAPI_MODULE_EXPORT RK_GATE napi_value napi_register_module_v1(napi_env env, napi_value exports) {
    (void)exports;
    napi_value gate;
    return napi_create_function(env, NULL, 0, open_gate, NULL, &gate) == napi_ok ? gate : NULL;
}
