/* Linked with a bare function in C or C++: reads the request, and writes the reply. contract/binding.rs
   describes both. The code that harness.rs generates calls these steps in the order of types.h. */
#include "values.h"

void gradewright_mute(void);
void gradewright_unmute(void);

/* A parameter or a variable, and what goes into it. */
typedef struct {
    int is_state, is_read_back, flags;
    const Value *given, *padding;
    char *place;
    Type *type;
} Slot;

static Slot *slots;
static size_t slot_count;
static int keeps_prints, has_returned;

/* What the student's globals print as they are made is no answer. */
__attribute__((constructor(102))) static void begin(void) { gradewright_mute(); }

void gradewright_read_request(const char *request_file, const char *reply_file) {
    /* The reply needs no memory from a heap that the function may have damaged. */
    static char buffer[1 << 14];
    FILE *file = fopen(request_file, "r");
    reply = fopen(reply_file, "w");
    if (!file || !reply) give_up("could not open its files");
    setvbuf(reply, buffer, _IOFBF, sizeof buffer);
    Value request = read_value(file);
    fclose(file);

    keeps_prints = request.items[0].whole != 0;
    slot_count = request.items[1].count;
    slots = gradewright_allocate(slot_count * sizeof *slots);
    for (size_t at = 0; at < slot_count; at++) {
        const Value *parts = request.items[1].items[at].items;
        const char *target = gradewright_text(&parts[0]);
        slots[at].is_state = !strcmp(target, "global") || !strcmp(target, "field");
        slots[at].given = &parts[4];
        slots[at].padding = &parts[5];
        slots[at].is_read_back = parts[7].whole != 0;
    }
}

static void take_in_hand(const Slot *slot) {
    const Value *cell = slot->given;
    while (cell->kind == 'l' && cell->count) cell = cell->items;
    current.flags = slot->flags;
    current.padding = slot->padding;
    current.has_codes = cell->kind == 'i';
    current.is_answer = 0;
}

void gradewright_set(int index, const volatile void *place, Type *type, int flags) {
    Slot *slot = &slots[index];
    slot->place = (char *)place;
    slot->type = type;
    slot->flags = flags;
    take_in_hand(slot);
    if (!slot->is_state) construct(slot->place, type);
    fill(slot->place, type, slot->given);
}

void gradewright_before_call(void) {
    if (keeps_prints) gradewright_unmute();
}

static const char *first_item(const char *place, const Type *type) {
    return type->kind == GRADEWRIGHT_POINTER ? *(char *const *)place : place;
}

/* Writes a value that the function made, which is as large as that of `like`, if there is one. */
static void write_like(const char *place, const Type *type, const Slot *like, int is_answer) {
    current.flags = like ? like->flags : 0;
    current.has_codes = 0;
    current.is_answer = is_answer;
    write_value(place, type, like ? like->given : &NOTHING);
}

void gradewright_returned(const volatile void *returned, Type *type, int like, int is_answer) {
    const char *place = (const char *)returned;
    /* A function may hand back the array that it was given. */
    for (size_t at = 0; at < slot_count && type->kind == GRADEWRIGHT_POINTER; at++) {
        const Slot *slot = &slots[at];
        if (slot->type && first_item(slot->place, slot->type) == first_item(place, type)) like = at;
    }
    has_returned = 1;
    fputs("returned l1 ", reply);
    /* Old C returns its yes or no in a char. */
    if (type->kind == GRADEWRIGHT_CHAR && (unsigned char)*place <= 1) fprintf(reply, "b%d ", *place);
    else write_like(place, type, like < 0 ? NULL : &slots[like], is_answer);
}

void gradewright_after_call(int fields) {
    gradewright_mute();
    if (!has_returned) fputs("returned l0 ", reply);
    gradewright_write_start('l', slot_count);
    for (const Slot *slot = slots; slot < slots + slot_count; slot++) {
        take_in_hand(slot);
        if (slot->is_read_back && slot->type) write_value(slot->place, slot->type, slot->given);
        else gradewright_write_nothing();
    }
    gradewright_write_start('l', fields);
}

/* Only a field with the shape of the slot `like` can be the object's copy of that. */
void gradewright_write_field(const volatile void *place, Type *type, int like) {
    if (like < 0) gradewright_write_nothing();
    else write_like((const char *)place, type, &slots[like], 0);
}

void gradewright_send_reply(void) { fflush(reply); }
