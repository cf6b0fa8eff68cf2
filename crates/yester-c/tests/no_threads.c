// Linked into the test, this ends it if the library ever starts a thread.

#include <stdio.h>
#include <stdlib.h>

int pthread_create(void) {
    fputs("a thread was started\n", stderr);
    exit(EXIT_FAILURE);
}
