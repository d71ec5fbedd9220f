/* Schedules hash jobs onto the lanes of the vector Keccak. The schedule depends on lengths alone.
 */
#include "keccak_jobs.h"

#include "keccak_lanes.h"

typedef struct {
    keccak_job job;     /* with in and out advanced past what is done */
    keccak_job_set bit; /* the job's, or 0 while the lane is free */
    bool padded;
} lane;

/* words[i * KECCAK_LANES] is word i of one lane's state. */
RK_INLINE void absorb_block(lane *l, uint64_t *words) {
    const size_t rate = l->job.rate, step = l->job.in_bytes < rate ? l->job.in_bytes : rate;
    const uint8_t *in = l->job.in;
    for (size_t i = 0; i < step / 8; i++) words[i * KECCAK_LANES] ^= load_u64(in + 8 * i);
    l->job.in += step;
    l->job.in_bytes -= (uint16_t)step;
    if (step < rate) {
        words[step / 8 * KECCAK_LANES] ^= l->job.tail;
        words[(rate / 8 - 1) * KECCAK_LANES] ^= 1ull << 63;
        l->padded = true;
    }
}

RK_INLINE void squeeze_block(lane *l, const uint64_t *words) {
    const size_t step = l->job.out_bytes < l->job.rate ? l->job.out_bytes : l->job.rate;
    uint8_t *out = l->job.out;
    if (step == SHAKE128_RATE) {
        RK_UNROLL
        for (size_t i = 0; i < SHAKE128_RATE / 8; i++)
            store_u64(out + 8 * i, words[i * KECCAK_LANES]);
    } else {
        for (size_t i = 0; i < step / 8; i++) store_u64(out + 8 * i, words[i * KECCAK_LANES]);
    }
    l->job.out += step;
    l->job.out_bytes -= (uint16_t)step;
}

/* With one lane busy, the scalar permutation is usually the faster. */
RK_INLINE void permute_one(uint64_t *words) {
    uint64_t alone[25];
    RK_UNROLL
    for (size_t i = 0; i < 25; i++) alone[i] = words[i * KECCAK_LANES];
    keccak_permute(alone);
    RK_UNROLL
    for (size_t i = 0; i < 25; i++) words[i * KECCAK_LANES] = alone[i];
}

void keccak_run(const keccak_queue *queue, rk_cpu cpu) {
    const keccak_job *const jobs = queue->jobs;
    keccak_lanes state = {0};
    uint64_t *const words = (uint64_t *)state.words;
    lane lanes[KECCAK_LANES] = {0};
    keccak_job_set unfinished = (1u << queue->count) - 1, waiting = unfinished;

    while (unfinished) {
        size_t busy = 0, last = 0;
        keccak_job_set untried = waiting;
        RK_NO_UNROLL
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            lane *l = &lanes[i];
            for (; !l->bit && untried; untried &= untried - 1) {
                const int next = __builtin_ctz(untried);
                if (jobs[next].after & unfinished) continue;
                *l = (lane){jobs[next], 1u << next, false};
                waiting ^= l->bit;
                RK_UNROLL
                for (size_t j = 0; j < 25; j++) words[j * KECCAK_LANES + i] = 0;
            }
            if (!l->bit) continue;
            if (!l->padded) absorb_block(l, words + i);
            busy++;
            last = i;
        }

        if (busy == 1 && !keccak_lanes_are_free(cpu))
            permute_one(words + last);
        else
            keccak_permute_lanes_on(&state, cpu);

        RK_NO_UNROLL
        for (size_t i = 0; i < KECCAK_LANES; i++) {
            lane *l = &lanes[i];
            if (!l->bit || !l->padded) continue;
            squeeze_block(l, words + i);
            if (l->job.out_bytes > 0) continue;
            unfinished ^= l->bit;
            l->bit = 0;
        }
    }
}
