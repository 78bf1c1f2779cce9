/* Linked into every C and C++ bot. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __cplusplus
#include <iostream>
#endif

/* A failed malloc says nothing itself: the bot just exits, or crashes on the null pointer. */
static void report_lack_of_memory(void) {
    if (errno == ENOMEM) write(2, "out of memory\n", 14);
}

static void on_bad_pointer(int number) {
    report_lack_of_memory();
    signal(number, SIG_DFL);
    raise(number);
}

__attribute__((constructor(101))) static void prepare(void) {
    /* A move that is printed but never flushed would sit in the buffer until time ran out. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#ifdef __cplusplus
    static std::ios_base::Init streams;
    std::cout << std::unitbuf;
#endif
    atexit(report_lack_of_memory);
    signal(SIGSEGV, on_bad_pointer);
}
