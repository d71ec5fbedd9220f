/* A queue of hashes, which then run side by side in Keccak's lanes. */
#ifndef RK_SYM_KECCAK_JOBS_H
#define RK_SYM_KECCAK_JOBS_H

#include "../cpu_features.h"
#include "keccak.h"

/* A set of jobs: bit i stands for job i of the queue. */
typedef uint32_t keccak_job_set;
enum { KECCAK_NO_JOBS = 0, KECCAK_MAX_JOBS = 8 * sizeof(keccak_job_set) - 1 };

/* One sponge, over whole 8-byte words and a short tail. */
typedef struct {
    const uint8_t *in;
    uint8_t *out;
    uint16_t in_bytes, out_bytes; /* multiples of 8 */
    uint8_t rate;
    uint32_t tail;        /* up to three more bytes of input and then the suffix, lowest first */
    keccak_job_set after; /* the earlier jobs whose output this one reads */
} keccak_job;

typedef struct {
    keccak_job jobs[KECCAK_MAX_JOBS];
    size_t count;
} keccak_queue;

/* Empties the queue. An initialiser would also spend time on clearing every job. */
RK_INLINE void keccak_queue_init(keccak_queue *queue) { queue->count = 0; }

/* Returns the set of this job alone, for the `after` of those that read its output. */
RK_INLINE keccak_job_set keccak_enqueue(keccak_queue *queue, keccak_job job) {
    queue->jobs[queue->count] = job;
    return 1u << queue->count++;
}

/* Runs every job. A lane that becomes free takes the first job that is ready, so a long chain of
 * jobs should come first, and the short ones fill the lanes beside it. */
void keccak_run(const keccak_queue *queue, rk_cpu cpu);

#endif
