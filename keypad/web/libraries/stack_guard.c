// Debian's compiler-rt checks its stack in 128-bit division, and its wasi-libc lacks these for that.

unsigned long __stack_chk_guard = 0x32C0FFEE;

void __stack_chk_fail(void) { __builtin_trap(); }
