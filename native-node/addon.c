/* The N-API trampoline: one function for each entry of the operation table. It checks every
 * argument itself, borrows the typed arrays for the length of the call, and runs no JavaScript
 * meanwhile. Built without the core's flags. */
#include "call.h"
#include "cpu.h"
#include "cpu_names.h"
#include "node.h"
#include "system.h"

/* HPKE takes a plaintext of 1 GiB, and a ciphertext that is a little longer. */
enum { MAX_BUFFER_BYTES = (1u << 30) + (1u << 16) };

static napi_value fail(napi_env env, const char *code, const char *message) {
    napi_throw_error(env, code, message);
    return NULL;
}

static bool read_number(napi_env env, napi_value value, const rk_param *param, rk_arg *arg) {
    double number;
    if (napi_get_value_double(env, value, &number) != napi_ok) return false;
    if (!(number >= 0 && number <= UINT32_MAX)) return false;
    const uint32_t whole = (uint32_t)number;
    arg->value = whole;
    return whole == number && whole >= param->min && whole <= param->max;
}

/* Node finds an array's type by trying each in turn, which takes a tenth of a short product's time.
 * So an array that may be of any type is only asked for its bytes. */
static bool find_bytes(napi_env env, napi_value value, bool any_type, void **data, size_t *length) {
    if (any_type) {
        bool is_array;
        return napi_is_typedarray(env, value, &is_array) == napi_ok && is_array &&
               napi_get_buffer_info(env, value, data, length) == napi_ok;
    }
    /* An older Node leaves the type unset for a kind of array that it has no name for. */
    napi_typedarray_type type = napi_float32_array;
    return napi_get_typedarray_info(env, value, &type, length, data, NULL, NULL) == napi_ok &&
           type == napi_uint8_array;
}

static bool read_buffer(napi_env env, napi_value value, const rk_param *param, rk_arg *arg) {
    size_t length;
    void *data;
    if (!find_bytes(env, value, param->typed, &data, &length)) return false;
    arg->value = length;
    /* An empty or detached array has no address; any other will do, as nothing is read from it. */
    arg->bytes = length > 0 ? data : (uint8_t *)arg;
    return arg->bytes != NULL;
}

static bool is_undefined(napi_env env, napi_value value) {
    napi_valuetype type;
    return napi_typeof(env, value, &type) == napi_ok && type == napi_undefined;
}

static bool outputs_overlap(const rk_operation *operation, const rk_arg *args) {
    for (size_t i = 0; i < operation->count; i++) {
        rk_kind kind = operation->params[i].kind;
        if (kind != RK_OUTPUT && kind != RK_UPDATE) continue;
        for (size_t j = 0; j < operation->count; j++) {
            uintptr_t a = (uintptr_t)args[i].bytes, b = (uintptr_t)args[j].bytes;
            if (j != i && b && a < b + args[j].value && b < a + args[i].value) return true;
        }
    }
    return false;
}

/* All that a function knows: its operation, and the optional features that it may use. This is
 * carried as the function's data pointer, so that the addon keeps no state. */
typedef union {
    struct {
        uint32_t index;
        rk_cpu cpu;
    };
    void *data;
} binding;

_Static_assert(sizeof(binding) == sizeof(void *), "a binding must fit in a pointer");

static napi_value trampoline(napi_env env, napi_callback_info info) {
    napi_value values[RK_MAX_PARAMS], result;
    size_t count = RK_MAX_PARAMS;
    binding bound;
    if (napi_get_cb_info(env, info, &count, values, NULL, &bound.data) != napi_ok) return NULL;
    const rk_operation *operation = &rk_operations[bound.index];

    rk_arg args[RK_MAX_PARAMS];
    for (size_t i = 0; i < operation->count; i++) {
        const rk_param *param = &operation->params[i];
        args[i] = (rk_arg){NULL, 0};
        if (param->kind == RK_SCRATCH) continue;
        if (param->optional && i >= count) {
            args[i].bytes = (uint8_t *)&args[i];
            continue;
        }
        if (param->kind == RK_RANDOM && is_undefined(env, values[i])) continue;
        const bool is_valid = param->kind == RK_NUMBER
                                  ? read_number(env, values[i], param, &args[i])
                                  : read_buffer(env, values[i], param, &args[i]);
        if (!is_valid)
            return fail(env, "INVALID_TYPE", "an argument has the wrong type or is out of range");
    }

    uint64_t sizes[RK_MAX_PARAMS];
    operation->sizes(args, sizes);
    for (size_t i = 0; i < operation->count; i++) {
        if (operation->params[i].kind == RK_NUMBER) continue;
        if (!args[i].bytes) args[i].value = sizes[i];
        if (sizes[i] != RK_ANY_SIZE && sizes[i] != args[i].value) {
            return fail(env, "INVALID_LENGTH", "an argument has the wrong length");
        }
        if (args[i].value > MAX_BUFFER_BYTES)
            return fail(env, "LIMIT_EXCEEDED", "an argument is larger than 1 GiB");
    }
    if (!operation->overlap && outputs_overlap(operation, args)) {
        return fail(env, "INVALID_PARAMETER", "an output shares memory with another argument");
    }

    int32_t status = call_operation(operation, args, bound.cpu);
    if (status == CALL_NO_MEMORY) return fail(env, "LIMIT_EXCEEDED", "out of memory");
    if (status == CALL_NO_RANDOMNESS) return fail(env, "UNAVAILABLE", SYSTEM_NO_RANDOMNESS);
    return napi_create_int32(env, status, &result) == napi_ok ? result : NULL;
}

static bool export_operation(napi_env env, napi_value exports, uint32_t index, rk_cpu cpu) {
    const rk_operation *operation = &rk_operations[index];
    const binding bound = {.index = index, .cpu = cpu & operation->cpu};
    napi_value function;
    return napi_create_function(env, operation->name, NAPI_AUTO_LENGTH, trampoline, bound.data,
                                &function) == napi_ok &&
           napi_set_named_property(env, exports, operation->name, function) == napi_ok;
}

/* Exports `cpu`, which says whether each optional feature is in use: { aes: true, ... }. */
static bool export_features(napi_env env, napi_value exports, rk_cpu cpu) {
    napi_value features, used;
    if (napi_create_object(env, &features) != napi_ok) return false;
    for (size_t i = 0; i < CPU_NAME_COUNT; i++) {
        if (napi_get_boolean(env, cpu_has(cpu, CPU_NAMES[i].feature), &used) != napi_ok ||
            napi_set_named_property(env, features, CPU_NAMES[i].name, used) != napi_ok) {
            return false;
        }
    }
    return napi_set_named_property(env, exports, "cpu", features) == napi_ok;
}

/* Exports every operation, or throws if this machine cannot run them. */
NAPI_MODULE_EXPORT napi_value napi_register_module_v1(napi_env env, napi_value exports) {
    const char *refusal = cpu_refusal();
    if (refusal) return fail(env, "UNAVAILABLE", refusal);
    char room[MAX_VARIABLE_BYTES];
    rk_cpu cpu = cpu_detect();
    if (!cpu_remove(&cpu, system_variable("RINGKEX_CPU_WITHOUT", room))) {
        return fail(
            env, "INVALID_PARAMETER",
            "RINGKEX_CPU_WITHOUT must be all, or a list such as aes,clmul,vaes,sha256,sha3,avx512");
    }
    if (cpu_has(cpu, CPU_AVX512) && !rk_gives_known_answers(cpu)) cpu &= ~CPU_AVX512;
    for (uint32_t i = 0; i < rk_operation_count; i++)
        if (!export_operation(env, exports, i, cpu)) return NULL;
    return export_features(env, exports, cpu) ? exports : NULL;
}
