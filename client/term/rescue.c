#include "client/term/rescue.h"

#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/text.h"

static const int SIGNALS[] = {SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

/* Global, because a signal handler is given nothing else. */
static struct {
    volatile sig_atomic_t is_armed;
    char text[RESCUE_TEXT_SIZE];
    struct termios modes;
    struct sigaction earlier[COUNT_OF(SIGNALS)];
} rescue;

static void on_signal(int number) {
    if (rescue.is_armed && write(STDOUT_FILENO, rescue.text, strlen(rescue.text)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSANOW, &rescue.modes);
    rescue.is_armed = false;
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        if (SIGNALS[i] == number) sigaction(number, &rescue.earlier[i], NULL);
    raise(number);
}

void rescue_install(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigfillset(&action.sa_mask);
    tcgetattr(STDOUT_FILENO, &rescue.modes);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], NULL, &rescue.earlier[i]);
        if (rescue.earlier[i].sa_handler != SIG_IGN) sigaction(SIGNALS[i], &action, NULL);
    }
}

void rescue_arm(const char *text) {
    sigset_t all, earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    TEXT_COPY(rescue.text, text);
    rescue.is_armed = true;
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

void rescue_disarm(void) {
    rescue.is_armed = false;
}
