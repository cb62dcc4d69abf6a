// The warm runtime of C, C++ and Rust, for Linux on x86-64. It is linked into a second copy of the program,
// and stops it just before its first constructor. Each run goes on from there, in a fork or in this process.
#define _GNU_SOURCE
#include <sched.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "calls.h"
#include "snapshot.h"

#define SETTINGS "DISSENT_WARM="
// The kernel's flag, which the C library keeps to itself.
#define HAS_RESTORER 0x04000000
#define HANDLER_STACK (32 * PAGE)

// Where glibc notes the id of a thread, from its thread pointer.
#define PLACE_OF_ID 0x2d0

HIDDEN _Noreturn void dissent_start_program(void);
HIDDEN void dissent_leave_handler(void);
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
    "  ret\n"
    "dissent_leave_handler:\n"
    "  mov $15, %eax; syscall\n");

// As `fork` does, which would bring more of the library's data into the program.
static int fork_program(void) {
    int *id = (int *)((char *)thread_pointer() + PLACE_OF_ID);
    return CALL(clone, SIGCHLD | (*id == CALL(gettid) ? CLONE_CHILD_SETTID : 0), NULL, NULL, id);
}

// It returns in each fork.
static void serve_in_forks(void) {
    CALL(prctl, PR_SET_CHILD_SUBREAPER, 1);
    for (;;) {
        take_order();
        int child = fork_program(), status = 0;
        if (child == 0) return;
        struct rusage usage = {0};
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) < 0) end_process(1);
        if (CALL(wait4, -1, NULL, WNOHANG) >= 0) decline("it leaves processes behind");
        report(status, microseconds_of(&usage), usage.ru_maxrss);
    }
}

static _Noreturn void start_run(void) {
    take_order();
    CALL(getrusage, RUSAGE_SELF, &traces->at_start);
    dissent_start_program();
}

static _Noreturn void end_run(long code) {
    struct rusage now = {0}, *before = &traces->at_start;
    CALL(getrusage, RUSAGE_SELF, &now);
    clear_traces();
    report(W_EXITCODE(code & 255, 0), microseconds_of(&now) - microseconds_of(before), now.ru_maxrss);
    restore_snapshot(now.ru_minflt + now.ru_majflt != before->ru_minflt + before->ru_majflt);
    start_run();
}

static void on_trapped_call(int signal, siginfo_t *call, void *context) {
    (void)signal;
    greg_t *saved = ((ucontext_t *)context)->uc_mcontext.gregs;
    const long with[] = {saved[REG_RDI], saved[REG_RSI], saved[REG_RDX],
                         saved[REG_R10], saved[REG_R8],  saved[REG_R9]};
    if (call->si_syscall == SYS_exit_group || call->si_syscall == SYS_exit) end_run(with[0]);
    saved[REG_RAX] = stand_in_for(call->si_syscall, with);
}

static _Noreturn void serve_in_this_process(void) {
    traces = own_memory(sizeof *traces);
    stack_t stack = {.ss_sp = own_memory(HANDLER_STACK), .ss_size = HANDLER_STACK};
    long action[] = {
        (long)on_trapped_call,
        SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER,
        (long)dissent_leave_handler,
        0,
    };
    CALL(sigaltstack, &stack);
    CALL(rt_sigaction, SIGSYS, action, NULL, sizeof(long));
    // With huge pages, one fault would bring in many.
    CALL(prctl, PR_SET_THP_DISABLE, 1);
    if (!trap_other_calls()) decline("this system cannot filter its calls");
    take_snapshot();
    start_run();
}

HIDDEN void dissent_serve(int count, char **arguments, char **environment) {
    (void)count;
    while (*environment && !starts_with(*environment, SETTINGS)) environment++;
    if (!*environment) return;
    char *level = *environment + sizeof SETTINGS - 1;
    // A program that starts itself again must not find it.
    **environment = '_';
    connect_to(up_to(level, ' '), arguments);
    if (starts_with(level, "fork")) {
        serve_in_forks();
    } else {
        serve_in_this_process();
    }
}
