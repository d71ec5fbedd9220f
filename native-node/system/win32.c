/* Built with no SDK, so this declares what it uses. tools/targets/win32.mjs names the libraries. */
#include "../node.h"
#include "../system.h"

#define IMPORTED __declspec(dllimport)

IMPORTED void *GetModuleHandleW(const uint16_t *name);
IMPORTED void *GetProcAddress(void *module, const char *name);
IMPORTED uint32_t GetEnvironmentVariableA(const char *name, char *value, uint32_t room);
IMPORTED uint8_t SystemFunction036(void *bytes, uint32_t length); /* RtlGenRandom */

const char SYSTEM_NO_RANDOMNESS[] = "Windows gave no randomness; set RINGKEX_BACKEND=wasm";

bool system_random(uint8_t *bytes, size_t length) {
    return SystemFunction036(bytes, (uint32_t)length) != 0;
}

/* Not getenv, which reads a copy that misses what the program has put in process.env. */
const char *system_variable(const char *name, char room[MAX_VARIABLE_BYTES]) {
    const uint32_t length = GetEnvironmentVariableA(name, room, MAX_VARIABLE_BYTES);
    if (length >= MAX_VARIABLE_BYTES) return "(too long)";
    return length > 0 ? room : NULL;
}

/* A Windows import names the file that it comes from, but the host's executable may have any name.
 * So the addon defines the import pointers itself, and DllMain fills them. Calling an N-API
 * function that is not listed here fails the link. */
#define EACH_NAPI_FUNCTION(X)   \
    X(napi_create_function)     \
    X(napi_create_int32)        \
    X(napi_create_object)       \
    X(napi_get_boolean)         \
    X(napi_get_buffer_info)     \
    X(napi_get_cb_info)         \
    X(napi_get_typedarray_info) \
    X(napi_get_value_double)    \
    X(napi_is_typedarray)       \
    X(napi_set_named_property)  \
    X(napi_throw_error)         \
    X(napi_typeof)

#define DEFINE_POINTER(name) void *__imp_##name;
EACH_NAPI_FUNCTION(DEFINE_POINTER)

/* Returning 0 fails the load. */
int DllMain(void *library, uint32_t reason, void *reserved) {
    enum { PROCESS_ATTACH = 1 };
    (void)library;
    (void)reserved;
    if (reason != PROCESS_ATTACH) return 1;
    void *program = GetModuleHandleW(NULL);
#define FILL_POINTER(name) \
    if (!(__imp_##name = GetProcAddress(program, #name))) return 0;
    EACH_NAPI_FUNCTION(FILL_POINTER)
    return 1;
}
