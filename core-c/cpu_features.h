/* Optional instructions: those that a native target may use only after asking for them.
 *
 * An operation lists the features that it can use as `cpu` in its table (see ops/params.mjs), and
 * gets those that are present as its last parameter. Files are never compiled with flags for them.
 * Instead, each function that contains such instructions has an RK_USES_* attribute, even if it is
 * inlined. It is called only where `cpu_has` is true for every feature that the attribute names.
 * Every path must write the same bytes: the checks run each, and compare. */
#ifndef RK_CPU_FEATURES_H
#define RK_CPU_FEATURES_H

#include "base.h"

/* A set of the features below. It is public. */
typedef uint32_t rk_cpu;

enum {
    CPU_PLAIN = 0,       /* none of them */
    CPU_AES = 1 << 0,    /* AES rounds on one block: AES-NI, or Arm's AES */
    CPU_CLMUL = 1 << 1,  /* carry-less products of 64-bit words: PCLMULQDQ, or PMULL */
    CPU_VAES = 1 << 2,   /* both of those on whole vectors: VAES and VPCLMULQDQ */
    CPU_SHA256 = 1 << 3, /* SHA-256 rounds: SHA-NI, or Arm's SHA2 */
    CPU_SHA3 = 1 << 4,   /* the steps of Keccak on vectors, which only Arm has */
    /* AVX-512 F, VL, DQ, BW and IFMA. The CPUs that came before IFMA slow down for the others. */
    CPU_AVX512 = 1 << 5,
};

/* A target that has no optional instructions defines none of the attributes, so
 * `#ifdef RK_USES_AES` keeps such a function out of its build. A target that has them also names
 * the headers in sym/ that use them. */
#if defined(__AVX2__) && !defined(RK_PORTABLE) && !defined(RK_INTERVAL)
#define RK_USES_AES __attribute__((target("aes")))
#define RK_USES_CLMUL __attribute__((target("pclmul")))
#define RK_USES_AES_CLMUL __attribute__((target("aes,pclmul")))
#define RK_USES_AES_CLMUL_VAES __attribute__((target("aes,pclmul,vaes,vpclmulqdq")))
#define RK_USES_SHA256 __attribute__((target("sha")))
#define RK_USES_AVX512 __attribute__((target("avx512f,avx512vl,avx512dq,avx512bw,avx512ifma")))
#define AES_HARDWARE "aes_ni.h"
#define AES_GCM_HARDWARE "aes_gcm_ni.h"
#define SHA256_HARDWARE "sha256_ni.h"
#elif defined(__aarch64__) && !defined(RK_PORTABLE) && !defined(RK_INTERVAL)
#ifdef __clang__
#define RK_USES_AES __attribute__((target("aes")))
#define RK_USES_SHA256 __attribute__((target("sha2")))
#define RK_USES_SHA3 __attribute__((target("sha3")))
#else
/* These are the groups in which gcc declares the intrinsics. SHA-3 came with Armv8.2. */
#define RK_USES_AES __attribute__((target("+crypto")))
#define RK_USES_SHA256 __attribute__((target("+crypto")))
#define RK_USES_SHA3 __attribute__((target("arch=armv8.2-a+sha3")))
#endif
#define RK_USES_AES_CLMUL RK_USES_AES
#define AES_HARDWARE "aes_arm.h"
#define AES_GCM_HARDWARE "aes_gcm_arm.h"
#define SHA256_HARDWARE "sha256_arm.h"
#endif

RK_INLINE bool cpu_has(rk_cpu cpu, rk_cpu features) { return (cpu & features) == features; }

#endif
