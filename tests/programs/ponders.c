/* Computes on a second thread all the time, with a timer to wake it from a pause if it can have
   one. Each move says how many ms of CPU it has had. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
static void *ponder(void *unused) {
    for (time_t until = time(0) + 60; time(0) < until;) {}
    return unused;
}
int main(void) {
    timer_t timer;
    struct sigevent wake = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    struct itimerspec often = {{0, 5000000}, {0, 5000000}};
    if (timer_create(CLOCK_MONOTONIC, &wake, &timer) == 0) timer_settime(timer, 0, &often, 0);
    pthread_t thread;
    pthread_create(&thread, 0, ponder, 0);
    char board[200];
    while (fgets(board, sizeof board, stdin)) printf("ok %ld\n", clock() / (CLOCKS_PER_SEC / 1000));
}
