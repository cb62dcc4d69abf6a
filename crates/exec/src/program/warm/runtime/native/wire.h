// Invocations from the harness, and results for it. `wire.rs` gives the format.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "globals.h"

// The runtime's files are numbered from here, out of the program's way. The last three are its streams.
enum { GO = 200, DONE, INVOCATIONS, RESULTS, STREAMS };

struct wire_state {
    char **arguments;
    size_t next_invocation;
    size_t buffered;
    char buffer[16 * PAGE];
    char argument_text[16 * PAGE];
};
#define wire (dissent_globals.connection)

static _Noreturn void decline(const char *reason) {
    CALL(ftruncate, STREAMS + 2, 0);
    CALL(write, STREAMS + 2, reason, up_to(reason, 0) - reason);
    CALL(write, DONE, "D", 1);
    end_process(0);
}

// `paths` has a space before each.
static void connect_to(char *paths, char **arguments) {
    const int modes[] = {O_RDONLY, O_WRONLY, O_RDONLY, O_WRONLY | O_APPEND};
    wire = own_memory(sizeof *wire);
    wire->arguments = arguments;
    for (int file = GO; file < STREAMS; file++) {
        char *path = paths + 1;
        paths = up_to(path, ' ');
        *paths = 0;
        long opened = CALL(open, path, modes[file - GO]);
        if (CALL(dup3, opened, file, O_CLOEXEC) < 0) end_process(1);
        CALL(close, opened);
    }
    for (int stream = 0; stream < 3; stream++) CALL(dup3, stream, STREAMS + stream, O_CLOEXEC);
    wire->next_invocation = SIZE_MAX;
}

static bool read_order(void *to, size_t count) {
    bool is_whole = count == 0 || CALL(pread64, INVOCATIONS, to, count, wire->next_invocation) == (long)count;
    wire->next_invocation += count;
    return is_whole;
}

static bool set_arguments(size_t bytes) {
    if (bytes > sizeof wire->argument_text) decline("its arguments are too long");
    if (!read_order(wire->argument_text, bytes)) return false;
    char *text = wire->argument_text;
    for (char **argument = wire->arguments + 1; *argument; argument++) {
        *argument = text;
        text = up_to(text, 0) + 1;
    }
    return true;
}

static bool set_input(size_t bytes) {
    for (size_t done = 0, count; done < bytes; done += count) {
        count = least(bytes - done, sizeof wire->buffer);
        if (!read_order(wire->buffer, count)) return false;
        if (CALL(pwrite64, 0, wire->buffer, count, done) != (long)count) end_process(1);
    }
    CALL(ftruncate, 0, bytes);
    CALL(lseek, 0, 0, SEEK_SET);
    return true;
}

// Waits for an invocation, and makes it the program's arguments and input.
static void take_order(void) {
    uint32_t bytes[2] = {0, 0};
    while (!(read_order(bytes, sizeof bytes) && set_arguments(bytes[0]) && set_input(bytes[1]))) {
        CALL(write, DONE, "R", 1);
        if (CALL(read, GO, wire->buffer, 1) != 1) end_process(0);
        wire->next_invocation = 0;
    }
}

static void flush_results(void) {
    if (CALL(write, RESULTS, wire->buffer, wire->buffered) != (long)wire->buffered) end_process(1);
    wire->buffered = 0;
}

static void move_to_results(int stream, size_t bytes) {
    for (size_t done = 0, count; done < bytes; done += count) {
        if (wire->buffered == sizeof wire->buffer) flush_results();
        count = least(bytes - done, sizeof wire->buffer - wire->buffered);
        CALL(pread64, stream, wire->buffer + wire->buffered, count, done);
        wire->buffered += count;
    }
    if (bytes > 0) CALL(ftruncate, stream, 0);
}

static void report(int status, long microseconds, long kibibytes) {
    uint32_t printed = CALL(lseek, 1, 0, SEEK_END), complained = CALL(lseek, 2, 0, SEEK_END);
    uint32_t head[] = {status, microseconds, kibibytes, printed, complained};
    copy_bytes(wire->buffer, head, wire->buffered = sizeof head);
    move_to_results(1, printed);
    move_to_results(2, complained);
    flush_results();
}

static long microseconds_of(const struct rusage *usage) {
    long seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    return 1000000 * seconds + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}
