#include "format/lexical/printer.h"

#include "core/checks.h"
#include "core/path.h"

char *tfpb_print_fail(tfpb_printer *printer, tfpb_code code) {
    tfpb_fail(printer->error, code);
    return NULL;
}

char *tfpb_print_fail_in(tfpb_printer *printer, const tfpb_field *field, size_t index,
                         const void *entry) {
    tfpb_error *error = printer->error;
    /* Where the output gave out says nothing about the message. */
    if (error && error->code != TFPB_ERROR_IO && error->code != TFPB_ERROR_MEMORY &&
        error->code != TFPB_ERROR_SIZE) {
        tfpb_path_prepend(error, field, index, entry);
    }
    return NULL;
}

const char *tfpb_print_sort_map(tfpb_printer *printer, const void *message, const tfpb_field *field,
                                size_t *count) {
    size_t length = *tfpb_length(message, field);
    const char *array = tfpb_array(message, field);
    for (size_t i = 0; i < length; i++) {
        const void *entry = tfpb_load_message(array + i * sizeof entry, field);
        if (!tfpb_print_may_enter(printer, field, entry, 1)) {
            return tfpb_print_fail_in(printer, field, i, NULL);
        }
    }
    const char *slots = tfpb_stack_push_sorted(&printer->maps, message, field, count);
    if (TFPB_UNLIKELY(!slots)) {
        return *count ? tfpb_print_fail(printer, TFPB_ERROR_MEMORY) : "";
    }
    return slots;
}

bool tfpb_printer_end(tfpb_printer *printer, bool succeeded) {
    tfpb_arena_free(printer->maps.scratch);
    if (!succeeded) {
        tfpb_path_finish(printer->error);
    }
    return succeeded && tfpb_error_clear(printer->error);
}

static bool check_size(tfpb_printer *printer, const char *out) {
    return (size_t)(out - printer->start) <= TFPB_MAX_SIZE ||
           tfpb_error_set(printer->error, TFPB_ERROR_SIZE, "the text would take 2 GiB or more");
}

char *tfpb_print_to_arena(tfpb_printer *printer, tfpb_arena *arena) {
    printer->arena = arena;
    if (!arena ||
        (tfpb_room(arena) < TFPB_PRINT_SLACK && !tfpb_arena_make_room(arena, TFPB_PRINT_SLACK))) {
        return tfpb_print_fail(printer, TFPB_ERROR_MEMORY);
    }
    printer->start = tfpb_space(arena)->next;
    printer->end = tfpb_space(arena)->end;
    return printer->start;
}

char *tfpb_print_keep(tfpb_printer *printer, char *out) {
    if (!out || !check_size(printer, out)) {
        if (printer->arena) {
            tfpb_arena_take_room(printer->arena, 0);
        }
        return NULL;
    }
    *out = '\0';
    return tfpb_arena_take_room(printer->arena, (size_t)(out - printer->start) + 1);
}

char *tfpb_print_to_stream(tfpb_printer *printer, tfpb_output output, char *buffer) {
    printer->arena = NULL;
    printer->output = output;
    printer->start = buffer;
    printer->end = buffer + TFPB_STREAM_BUFFER;
    return buffer;
}

bool tfpb_print_flush(tfpb_printer *printer, const char *out) {
    return out && tfpb_output_write(printer->output, printer->start, (size_t)(out - printer->start),
                                    printer->error);
}

static char *make_room_in_stream(tfpb_printer *printer, const char *out, size_t size) {
    if (!tfpb_print_flush(printer, out)) {
        return NULL;
    }
    if (size > (size_t)(printer->end - printer->start)) {
        printer->start = tfpb_arena_alloc_array(printer->maps.scratch, 2, size);
        if (!printer->start) {
            return tfpb_print_fail(printer, TFPB_ERROR_MEMORY);
        }
        printer->end = printer->start + 2 * size;
    }
    return printer->start;
}

static char *make_room_in_arena(tfpb_printer *printer, const char *out, size_t size) {
    if (!check_size(printer, out)) {
        return NULL;
    }
    tfpb_arena_space old = {printer->start, printer->end};
    size_t length = (size_t)(out - old.next);
    size_t spare = length < TFPB_MAX_SIZE - length ? length : TFPB_MAX_SIZE - length;
    size_t room = length + spare + size;
    size_t allowance = tfpb_arena_allowance(printer->arena);
    if (room > allowance && allowance >= length + size) {
        room = allowance;
    }
    /* Only what has been allocated may be released. A guarded arena may still grow in place. */
    if (!printer->arena->hidden) {
        tfpb_bump(printer->arena, tfpb_room(printer->arena));
    }
    if (!tfpb_arena_make_room(printer->arena, room)) {
        *tfpb_space(printer->arena) = old;
        return tfpb_print_fail(printer, TFPB_ERROR_MEMORY);
    }
    char *start = memmove(tfpb_print_to_arena(printer, printer->arena), old.next, length);
    tfpb_arena_release(printer->arena, old.next, (size_t)(old.end - old.next));
    return start + length;
}

char *tfpb_print_make_room(tfpb_printer *printer, char *out, size_t size) {
    return printer->arena ? make_room_in_arena(printer, out, size)
                          : make_room_in_stream(printer, out, size);
}
