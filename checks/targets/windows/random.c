/* bcryptprimitives.dll, which Wine 8 lacks and the test runner's bundler needs. */
#include <stddef.h>
#include <stdint.h>

uint8_t SystemFunction036(void *bytes, uint32_t length);

__declspec(dllexport) int ProcessPrng(void *bytes, size_t length) {
    return SystemFunction036(bytes, (uint32_t)length);
}
