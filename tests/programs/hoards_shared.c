/* Shared pages that are dropped from the page tables stay allocated, but are not resident. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
int main(void) {
    char board[200];
    char *hoard = mmap(0, 300 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int mib = 0; mib < 300; mib++) {
        memset(hoard + (mib << 20), 1, 1 << 20);
        madvise(hoard + (mib << 20), 1 << 20, MADV_DONTNEED);
    }
    while (fgets(board, sizeof board, stdin)) puts("ok");
}
