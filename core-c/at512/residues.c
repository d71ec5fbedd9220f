#define residues_reduce residues_reduce_512
#define residues_reduce_short residues_reduce_short_512
#define residues_add residues_add_512
#define residues_copy residues_copy_512
#define residues_unzip residues_unzip_512
#define residues_zip residues_zip_512
#define SOURCE "../poly/residues.c"
#include "../vec/at512.inc.h"
