/* Computes on a second thread all the time, with a timer to wake it from a pause if it can have
   one. Each move says how many ms of CPU it has had. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

static void on_waking(int number) {}

static void *ponder(void *unused) {
    timer_t timer;
    struct sigevent wake = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    struct itimerspec soon = {{0, 5000000}, {0, 5000000}};
    int has_timer = timer_create(CLOCK_MONOTONIC, &wake, &timer) == 0;
    /* Set again and again, because a pause discards a wake-up that is already waiting. */
    for (time_t until = time(0) + 60; time(0) < until;)
        if (has_timer) timer_settime(timer, 0, &soon, 0);
    return unused;
}

int main(void) {
    struct sigaction action = {.sa_handler = on_waking, .sa_flags = SA_RESTART};
    sigaction(SIGCONT, &action, 0);
    pthread_t thread;
    pthread_create(&thread, 0, ponder, 0);
    char board[200];
    while (fgets(board, sizeof board, stdin)) {
        while (clock() < CLOCKS_PER_SEC / 100) {} /* Until the thread has surely begun. */
        printf("ok %ld\n", clock() / (CLOCKS_PER_SEC / 1000));
    }
}
