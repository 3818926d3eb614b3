/* Part of harness.c: puts a value into memory that a type describes, and writes what is there afterwards.

   `int grid[][50]` is a pointer to arrays of 50 ints. Filling it with [[1, 0], [0, 1]] allocates 50 such
   arrays, and fills each. An array does not know how much of it is in use, so it is written back `like` the
   value that it was given: two rows of two. */
#include "wire.h"

typedef gradewright_type Type;

/* For an array that the function may lengthen: a text, or an empty list. */
enum { SPARE_BYTES = 1 << 16 };

/* How the value in hand is treated. */
static struct {
    int flags;
    const Value *padding;
    /* Its characters were given as numbers, and go back so. */
    int has_codes;
    /* The call is of no use if it cannot be read. */
    int is_answer;
} current;

Type *gradewright_plain(int kind, size_t size) {
    Type *type = gradewright_allocate(sizeof *type);
    type->kind = kind;
    type->size = size;
    return type;
}

Type *gradewright_array(size_t size, Type *item) {
    Type *type = gradewright_plain(GRADEWRIGHT_ARRAY, size);
    type->item = item;
    return type;
}

Type *gradewright_pointer(Type *item) {
    Type *type = gradewright_plain(GRADEWRIGHT_POINTER, sizeof(void *));
    type->item = item;
    return type;
}

Type *gradewright_field(Type *type, long offset, Type *field) {
    type->fields = realloc(type->fields, (type->count + 1) * sizeof *type->fields);
    type->numbers = realloc(type->numbers, (type->count + 1) * sizeof *type->numbers);
    type->fields[type->count] = field;
    type->numbers[type->count++] = offset;
    return type;
}

Type *gradewright_constant(Type *type, long value) { return gradewright_field(type, value, NULL); }

static int is_scalar(const Type *type) { return type->kind <= GRADEWRIGHT_ENUM; }

static size_t room_of(const Type *array) { return array->item->size ? array->size / array->item->size : 0; }

static int is_c_string(const Type *array) {
    return array->item->kind == GRADEWRIGHT_CHAR && !(current.flags & GRADEWRIGHT_COUNTED);
}

static void store_whole(void *place, size_t size, Unsigned number) {
    if (size == sizeof(char)) *(char *)place = (char)number;
    else if (size == sizeof(short)) *(short *)place = (short)number;
    else if (size == sizeof(int)) *(int *)place = (int)number;
    else if (size == sizeof(long long)) *(long long *)place = (long long)number;
    else *(Unsigned *)place = number;
}

static Unsigned load_whole(const void *place, size_t size, int is_signed) {
    Signed number = size == sizeof(char)        ? *(const signed char *)place
                    : size == sizeof(short)     ? *(const short *)place
                    : size == sizeof(int)       ? *(const int *)place
                    : size == sizeof(long long) ? *(const long long *)place
                                                : *(const Signed *)place;
    return is_signed || size == sizeof number ? (Unsigned)number : number & (((Unsigned)1 << 8 * size) - 1);
}

/* Makes the C++ objects in zeroed memory. A struct that has no default constructor is made field by field. */
static void construct(char *place, const Type *type) {
    if (type->construct) {
        type->construct(place);
    } else if (type->kind == GRADEWRIGHT_ARRAY && !is_scalar(type->item)) {
        for (size_t at = 0; at < room_of(type); at++) construct(place + at * type->item->size, type->item);
    } else if (type->kind == GRADEWRIGHT_RECORD) {
        for (size_t at = 0; at < type->count; at++) construct(place + type->numbers[at], type->fields[at]);
    }
}

/* A cell or a row like this one, made of padding. */
static Value padding_like(const Value *like) {
    if (!like->items) return *current.padding;
    Value row = list_of(like->kind, like->count);
    for (size_t at = 0; at < row.count; at++) row.items[at] = padding_like(&like->items[at]);
    return row;
}

static void fill(char *place, const Type *type, const Value *value);

static void fill_items(char *place, const Type *item, size_t room, const Value *list) {
    int is_padded = current.flags & GRADEWRIGHT_PADDED && list->count > 0 && room > list->count;
    Value rest = is_padded ? padding_like(&list->items[0]) : NOTHING;
    if (list->count > room) refuse("too-small");
    if (is_scalar(item)) memset(place, 0, room * item->size);
    if (is_scalar(item) && !is_padded) room = list->count;
    /* A row of characters stays a string too, if that leaves a wall beside the grid. */
    if (item->kind == GRADEWRIGHT_CHAR && room > list->count + 1) room--;
    for (size_t at = 0; at < room; at++) {
        fill(place + at * item->size, item, at < list->count ? &list->items[at] : &rest);
    }
}

/* `room` items, of which the first are the list's. A zeroed one follows, which ends a string. */
static void *make_items(const Type *item, size_t room, const Value *list) {
    char *items = gradewright_allocate((room + 1) * item->size);
    for (size_t at = 0; at < room && !is_scalar(item); at++) construct(items + at * item->size, item);
    fill_items(items, item, room, list);
    return items;
}

void *gradewright_make_items(Type *item, const Value *list) { return make_items(item, list->count, list); }

void *gradewright_make(Type *type, const Value *value) {
    Value alone = {.kind = 'l', .count = 1, .items = (Value *)value};
    return make_items(type, 1, &alone);
}

static size_t room_for(const Type *pointer, const Value *list) {
    const Type *item = pointer->item;
    if (!item->size) refuse("too-small");
    if (list->count == 0 || is_c_string(pointer)) return list->count + SPARE_BYTES / item->size;
    /* A function may take `grid[][N]` to be as tall as it is wide. */
    return item->kind == GRADEWRIGHT_ARRAY && room_of(item) > list->count ? room_of(item) : list->count;
}

/* Nothing makes any type zero or empty. */
static void fill(char *place, const Type *type, const Value *value) {
    int is_nothing = gradewright_is_nothing(value), is_list = value->items != NULL;
    int is_letter = value->kind == 't' && value->count == 1;
    if (is_scalar(type) && is_list && !is_letter) refuse("mismatch");
    switch (type->kind) {
    case GRADEWRIGHT_REAL:
        if (type->size == sizeof(float)) *(float *)place = (float)value->real;
        else if (type->size == sizeof(double)) *(double *)place = value->real;
        else *(long double *)place = value->real;
        break;
    case GRADEWRIGHT_ENUM:
        if (value->whole >= type->count) refuse("mismatch");
        store_whole(place, type->size, type->numbers[(size_t)value->whole]);
        break;
    case GRADEWRIGHT_ARRAY:
        if (!is_list && !is_nothing) refuse("mismatch");
        if (is_list && is_c_string(type) && value->count == room_of(type)) refuse("too-small");
        fill_items(place, type->item, room_of(type), value);
        break;
    case GRADEWRIGHT_POINTER:
        if (!is_list && !is_nothing) refuse("mismatch");
        *(void **)place = is_nothing ? NULL : make_items(type->item, room_for(type, value), value);
        break;
    case GRADEWRIGHT_RECORD:
        if (value->count != type->count && !is_nothing) refuse("mismatch");
        for (size_t at = 0; at < type->count; at++) {
            fill(place + type->numbers[at], type->fields[at], is_nothing ? value : &value->items[at]);
        }
        break;
    case GRADEWRIGHT_LIBRARY:
        type->fill(place, value);
        break;
    case GRADEWRIGHT_OTHER:
        if (!is_nothing || !type->construct) refuse("mismatch");
        break;
    default:
        if (value->kind == 'r') refuse("mismatch");
        store_whole(place, type->size, value->whole);
    }
}

static void write_unreadable(const char *name) {
    if (current.is_answer) refuse("mismatch");
    write_other(name);
}

static void write_value(const char *place, const Type *type, const Value *like);

/* `room` is -1 behind a pointer. */
static void write_items(const char *items, const Type *type, size_t room, const Value *like) {
    if (is_c_string(type)) {
        size_t size = 0;
        while (size < room && items[size]) size++;
        gradewright_write_text(items, size);
    } else if (!like->items && room == (size_t)-1) {
        write_unreadable("pointer");
    } else {
        size_t count = like->items && like->count < room ? like->count : room;
        gradewright_write_start('l', count);
        for (size_t at = 0; at < count; at++) {
            write_value(items + at * type->item->size, type->item, like->items ? &like->items[at] : like);
        }
    }
}

static void write_constant(const char *place, const Type *type) {
    size_t at = 0;
    long value = (long)load_whole(place, type->size, 1);
    while (at < type->count && type->numbers[at] != value) at++;
    if (at < type->count) write_whole(at, 0);
    else write_other("a value that its enum does not name");
}

static void write_value(const char *place, const Type *type, const Value *like) {
    int is_signed = type->kind == GRADEWRIGHT_SIGNED;
    int is_letter = type->kind == GRADEWRIGHT_CHAR && !current.has_codes;
    switch (type->kind) {
    case GRADEWRIGHT_BOOL:
        fputs(load_whole(place, type->size, 0) ? "b1 " : "b0 ", reply);
        break;
    case GRADEWRIGHT_REAL:
        if (type->size == sizeof(float)) write_real(*(const float *)place, 1);
        else if (type->size == sizeof(double)) write_real(*(const double *)place, 0);
        else write_real((double)*(const long double *)place, 0);
        break;
    case GRADEWRIGHT_ENUM:
        write_constant(place, type);
        break;
    case GRADEWRIGHT_ARRAY:
        write_items(place, type, room_of(type), like);
        break;
    case GRADEWRIGHT_POINTER:
        if (*(char *const *)place) write_items(*(char *const *)place, type, (size_t)-1, like);
        else gradewright_write_nothing();
        break;
    case GRADEWRIGHT_RECORD:
        gradewright_write_start('l', type->count);
        for (size_t at = 0; at < type->count; at++) {
            const Value *field = like->count == type->count ? &like->items[at] : &NOTHING;
            write_value(place + type->numbers[at], type->fields[at], field);
        }
        break;
    case GRADEWRIGHT_LIBRARY:
        type->write(place);
        break;
    case GRADEWRIGHT_OTHER:
        write_unreadable("object");
        break;
    default:
        if (is_letter && !(*place & 0x80)) write_bytes('t', place, 1);
        else write_whole(load_whole(place, type->size, is_signed), is_signed);
    }
}

void gradewright_write(const void *place, Type *type) { write_value(place, type, &NOTHING); }
