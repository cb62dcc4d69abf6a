// The warm runtime of C, C++ and Rust, for Linux on x86-64. It is linked into a second copy of the program,
// and stops it just before its first constructor. Each run goes on from there in this process,
// or is a fork from the end of the program's set-up.
#define _GNU_SOURCE
#include "calls.h"
#include "forks.h"
#include "handlers.h"
#include "set_up.h"
#include "snapshot.h"

#define SETTINGS "DISSENT_WARM="

__asm__(
    ".section .init_array.00000, \"aw\"\n"
    "  .balign 8; .quad dissent_first_constructor\n"
    ".text\n"
    "dissent_first_constructor:\n"
    "  lea dissent_globals(%rip), %rax\n"
    "  mov %rsp, (%rax); mov %rbx, 8(%rax); mov %rbp, 16(%rax)\n"
    "  mov %r12, 24(%rax); mov %r13, 32(%rax); mov %r14, 40(%rax); mov %r15, 48(%rax)\n"
    "  lea dissent_globals+4096(%rip), %rsp\n"
    "  call dissent_serve\n"
    "dissent_start_program:\n"
    "  lea dissent_globals(%rip), %rax\n"
    "  mov (%rax), %rsp; mov 8(%rax), %rbx; mov 16(%rax), %rbp\n"
    "  mov 24(%rax), %r12; mov 32(%rax), %r13; mov 40(%rax), %r14; mov 48(%rax), %r15\n"
    "  ret\n");

static _Noreturn void start_run(void) {
    take_order();
    dissent_start_program();
}

static _Noreturn void end_run(long code) {
    struct rusage now = {0}, *before = &leftovers->at_start;
    CALL(getrusage, RUSAGE_SELF, &now);
    clear_leftovers();
    report(W_EXITCODE(code & 255, 0), microseconds_of(&now) - microseconds_of(before), now.ru_maxrss);
    bool has_faulted = now.ru_minflt + now.ru_majflt != before->ru_minflt + before->ru_majflt;
    restore_snapshot(has_faulted);
    // The next run is timed from here, unless handing pages back has taken time that is not the program's.
    copy_bytes(before, &now, sizeof now);
    if (has_faulted) CALL(getrusage, RUSAGE_SELF, before);
    start_run();
}

static void on_trapped_call(int signal, siginfo_t *call, void *context) {
    (void)signal;
    greg_t *saved = ((ucontext_t *)context)->uc_mcontext.gregs;
    const long with[] = ARGUMENTS_IN(saved);
    if (call->si_syscall == SYS_exit_group || call->si_syscall == SYS_exit) end_run(with[0]);
    saved[REG_RAX] = stand_in_for(call->si_syscall, with);
}

static _Noreturn void serve_in_this_process(void) {
    leftovers = own_memory(sizeof *leftovers);
    use_own_signal_stack(MAP_SHARED, NULL);
    handle(SIGSYS, on_trapped_call, NULL);
    // With huge pages, one fault would bring in many.
    CALL(prctl, PR_SET_THP_DISABLE, 1);
    if (!trap_other_calls()) decline("this system cannot filter its calls");
    take_snapshot();
    CALL(getrusage, RUSAGE_SELF, &leftovers->at_start);
    start_run();
}

HIDDEN void dissent_serve(int count, char **arguments, char **environment) {
    (void)count;
    while (*environment && !starts_with(*environment, SETTINGS)) environment++;
    if (!*environment) return;
    char *level = *environment + sizeof SETTINGS - 1;
    // A program that starts itself again must not find it.
    **environment = '_';
    char *set_up_rule = up_to(level, ' ') + 1;
    connect_to(up_to(set_up_rule, ' '), arguments);
    bool may_share_set_up = starts_with(set_up_rule, "shared");
    if (!starts_with(level, "fork")) {
        if (may_share_set_up && is_set_up_slow()) decline("its set-up is slow, and is done only once");
        serve_in_this_process();
    }
    if (!may_share_set_up || !watch_set_up(serve_in_forks)) serve_in_forks();
}
