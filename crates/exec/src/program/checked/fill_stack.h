// Fills the stack with a pattern before `main` starts. The linker's `--wrap=main` puts this in its place.
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int, char **, char **);

static void dissent_fill_stack(void) {
    volatile char stack[1 << 20];
    unsigned long at;
    for (at = 0; at < sizeof stack; at++) stack[at] = 0x5a;
}

__attribute__((weak)) int __wrap_main(int count, char **arguments, char **environment) {
    dissent_fill_stack();
    return __real_main(count, arguments, environment);
}

#ifdef __cplusplus
}
#endif
