/* PicoRV32 starts at 0, and takes interrupts at 0x10. */

.macro each_caller_saved operation
  .set slot, 0
  .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    \operation \register, slot(sp)
    .set slot, slot + 4
  .endr
.endm

.section .vectors, "ax"
.option norelax
.global _start
_start:
  li sp, 4096
  .insn r CUSTOM_0, 6, 3, zero, zero, zero /* maskirq: let all through */
  j main

.org 0x10
  addi sp, sp, -64
  each_caller_saved sw
  call on_interrupt
  each_caller_saved lw
  addi sp, sp, 64
  .insn r CUSTOM_0, 0, 2, zero, zero, zero /* retirq */
