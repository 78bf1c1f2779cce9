#include <stdlib.h>
char *volatile table;
int main(void) {
    table = malloc(64ul << 30);
    return table[0] = 1;
}
