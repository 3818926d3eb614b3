/* Console calls of Windows and Turbo C. There is no keyboard to wait for, and no screen to draw on. */
#pragma once
#include <stdio.h>

static inline int gradewright_key(void) {
    int key = getchar();
    return key == EOF ? '\r' : key;
}
#define getch gradewright_key
#define _getch gradewright_key
#define getche gradewright_key
#define _getche gradewright_key
#define kbhit() 1
#define _kbhit() 1
#define cprintf printf
#define putch putchar
static inline void gradewright_no_effect(void) {}
#define clrscr() gradewright_no_effect()
