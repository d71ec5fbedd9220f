/* The entry point that probe.mjs calls. Include this after defining `record` and `run(record *)`.
 */
#ifdef __wasm__
void probe(record *records, size_t count) {
    for (size_t i = 0; i < count; i++) run(&records[i]);
}
#else
#include <stdio.h>

/* Reads the records in one file and writes them to another. */
int main(int count, char **paths) {
    FILE *in, *out;
    if (count != 3 || !(in = fopen(paths[1], "rb")) || !(out = fopen(paths[2], "wb"))) return 1;
    for (record r; fread(&r, sizeof r, 1, in) == 1;) {
        run(&r);
        if (fwrite(&r, sizeof r, 1, out) != 1) return 1;
    }
    return fclose(out);
}
#endif
