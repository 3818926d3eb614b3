/* Part of harness.c: reads and writes the words that contract/wire.rs describes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "types.h"

#ifdef __SIZEOF_INT128__
typedef __int128 Signed;
typedef unsigned __int128 Unsigned;
#else
typedef long long Signed;
typedef unsigned long long Unsigned;
#endif

/* Text is a list of its bytes, and a map is a list of pairs. */
typedef struct gradewright_value {
    char kind;
    /* Also the byte of a text that has only one. */
    Unsigned whole;
    double real;
    size_t count;
    struct gradewright_value *items;
} Value;

static const Value NOTHING = {.kind = 'n'};
static FILE *reply;

static void give_up(const char *why) {
    fprintf(stderr, "\n\036gradewright\ndriver\nthe C harness %s\n", why);
    _Exit(1);
}

void *gradewright_allocate(size_t size) {
    void *room = calloc(1, size ? size : 1);
    if (!room) {
        fputs("\n\036gradewright\nmemory\n\n", stderr);
        _Exit(1);
    }
    return room;
}

static Value list_of(char kind, size_t count) {
    return (Value){.kind = kind, .count = count, .items = gradewright_allocate(count * sizeof(Value))};
}

/* The rest of a word, which the next call overwrites. */
static char *read_word(FILE *file) {
    static char *word;
    static size_t room;
    for (size_t size = 0;; size++) {
        if (size == room && !(word = realloc(word, room = 2 * room + 64))) give_up("ran out of memory");
        int letter = getc(file);
        word[size] = letter == ' ' || letter == EOF ? 0 : (char)letter;
        if (!word[size]) return word;
    }
}

static Value read_text(const char *hex) {
    Value text = list_of('t', strlen(hex) / 2);
    for (size_t at = 0; at < text.count; at++) {
        char digits[3] = {hex[2 * at], hex[2 * at + 1], 0};
        text.items[at] = (Value){.kind = 'i', .whole = strtoul(digits, NULL, 16)};
    }
    if (text.count == 1) text.whole = text.items[0].whole;
    return text;
}

static Value read_value(FILE *file) {
    Value value = {.kind = (char)getc(file)};
    char *word = read_word(file);
    switch (value.kind) {
    case 'n':
        return value;
    case 'b':
    case 'i':
    case 'r':
        /* A number that is too large wraps round, as it would in any caller. */
        for (char *digit = word + (*word == '-'); *digit; digit++) {
            value.whole = 10 * value.whole + *digit - '0';
        }
        if (*word == '-') value.whole = -value.whole;
        value.real = strtod(word, NULL);
        return value;
    case 't':
        return read_text(word);
    case 'l':
    case 's':
        value = list_of('l', strtoul(word, NULL, 10));
        for (size_t at = 0; at < value.count; at++) value.items[at] = read_value(file);
        return value;
    case 'm':
        value = list_of('l', strtoul(word, NULL, 10));
        for (size_t at = 0; at < value.count; at++) {
            value.items[at] = list_of('l', 2);
            value.items[at].items[0] = read_value(file);
            value.items[at].items[1] = read_value(file);
        }
        return value;
    }
    give_up("could not read its request");
    return value;
}

int gradewright_is_nothing(const Value *value) { return value->kind == 'n'; }

size_t gradewright_count(const Value *value) { return value->count; }

char *gradewright_text(const Value *value) {
    char *text = gradewright_allocate(value->count + 1);
    for (size_t at = 0; at < value->count; at++) text[at] = (char)value->items[at].whole;
    return text;
}

void gradewright_write_nothing(void) { fputs("n ", reply); }

void gradewright_write_start(char kind, size_t count) {
    fprintf(reply, "%c%lu ", kind, (unsigned long)count);
}

static void write_bytes(char kind, const char *bytes, size_t size) {
    putc(kind, reply);
    for (size_t at = 0; at < size; at++) fprintf(reply, "%02x", (unsigned char)bytes[at]);
    putc(' ', reply);
}

void gradewright_write_text(const char *text, size_t size) { write_bytes('t', text, size); }

static void write_other(const char *name) { write_bytes('o', name, strlen(name)); }

static void write_whole(Unsigned number, int is_signed) {
    int is_negative = is_signed && (Signed)number < 0;
    char digits[41] = {0}, *first = digits + 40;
    if (is_negative) number = -number;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    fprintf(reply, "i%s%s ", is_negative ? "-" : "", first);
}

/* A float gets the fewest digits that tell it from its neighbours, so that 0.1f is 0.1. */
static void write_real(double number, int is_float) {
    char digits[40];
    for (int count = is_float ? 6 : 17; count <= 17; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, number);
        if (strtof(digits, NULL) == number) break;
    }
    fprintf(reply, "r%s ", digits);
}

/* Ends the run with one word in place of a reply. Only a reply's first word is read then. */
static void refuse(const char *word) {
    fseek(reply, 0, SEEK_SET);
    fprintf(reply, "%s ", word);
    fflush(reply);
    _Exit(0);
}
