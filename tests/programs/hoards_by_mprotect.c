#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
int main(void) {
    char board[200];
    char *hoard = mmap(0, 300 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int mib = 0; mib < 300; mib++) {
        mprotect(hoard + (mib << 20), 1 << 20, PROT_READ | PROT_WRITE);
        memset(hoard + (mib << 20), 1, 1 << 20);
        mprotect(hoard + (mib << 20), 1 << 20, PROT_READ);
    }
    while (fgets(board, sizeof board, stdin)) puts("ok");
}
