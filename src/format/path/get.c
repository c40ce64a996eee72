/* Reading the value at a path. */
#include <tfpb/field.h>
#include <tfpb/list.h>

#include "core/checks.h"
#include "format/path/place.h"
#include "format/text/write.h"

static bool locate(const tfpb_type *type, const void *message, const char *path, tfpb_place *place,
                   tfpb_error *error) {
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, NULL);
    bool is_found = tfpb_locate(NULL, scratch, type, message, path, TFPB_TO_READ, place, error);
    tfpb_arena_free(scratch);
    return is_found;
}

/* NULL unless the place holds one message. */
static const tfpb_type *message_type_at(const tfpb_type *root, const tfpb_place *place) {
    const tfpb_field *field = tfpb_place_value_field(place);
    if (!field) {
        return place->kind == TFPB_PLACE_ROOT ? root : NULL;
    }
    return tfpb_place_is_many(place) ? NULL : field->message_type;
}

bool tfpb_path_get(const tfpb_type *type, const void *message, const char *path,
                   tfpb_path_target *target, tfpb_error *error) {
    tfpb_place place;
    if (!locate(type, message, path, &place, error)) {
        return false;
    }
    tfpb_path_target found = {
        .value = place.value,
        .message_type = message_type_at(type, &place),
        .field = tfpb_place_value_field(&place),
        .holder = place.message,
        .is_list_or_map = tfpb_place_is_many(&place),
        .is_set = place.exists,
    };
    if (place.kind == TFPB_PLACE_UNKNOWN &&
        !tfpb_unknown_get(place.message, place.index, &found.unknown)) {
        return tfpb_fail(error, TFPB_ERROR_MALFORMED);
    }
    if (target) {
        *target = found;
    }
    return true;
}

static char *print_scalars(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                           const void *message) {
    size_t count = *tfpb_length(message, field);
    size_t most = printer->max_list_size ? printer->max_list_size : SIZE_MAX;
    for (size_t i = 0; out && i < count && i <= most; i++) {
        if ((out = tfpb_text_begin_line(printer, out, 0))) {
            out = i < most ? tfpb_text_print_value(printer, out, field,
                                                   tfpb_element(message, field, i), 0)
                           : out + snprintf(out, TFPB_NUMBER_ROOM, "... (%zu more)", count - most);
        }
        out = tfpb_text_end_line(printer, out);
    }
    return out;
}

static char *print_place(tfpb_text_printer *printer, char *out, const tfpb_place *place) {
    const tfpb_field *field = tfpb_place_value_field(place);
    const tfpb_type *type = message_type_at(printer->base.root, place);
    int depth = printer->depth;
    if (type) {
        return tfpb_text_print_fields(printer, out, type, place->value.message, depth);
    }
    if (!field) {
        out = tfpb_text_print_unknown_value(printer, out, place->message, place->index, depth);
    } else if (!tfpb_place_is_many(place)) {
        out = tfpb_text_print_value(printer, out, field, &place->value, depth);
    } else if (!field->message_type) {
        return print_scalars(printer, out, field, place->message);
    } else {
        return place->exists
                   ? tfpb_text_print_list_or_map(printer, out, field, place->message, depth)
                   : out;
    }
    return tfpb_text_end_line(printer, out);
}

bool tfpb_path_write_text(tfpb_arena *arena, const tfpb_type *type, const void *message,
                          const char *path, tfpb_output output,
                          const tfpb_text_write_options *options, tfpb_error *error) {
    tfpb_place place;
    if (!tfpb_check_whole(arena, type, message, error) ||
        !locate(type, message, path, &place, error)) {
        return false;
    }
    tfpb_text_printer printer;
    char buffer[TFPB_STREAM_BUFFER];
    tfpb_text_printer_begin(&printer, arena, type, options, error);
    char *out = print_place(&printer, tfpb_print_to_stream(&printer.base, output, buffer), &place);
    if (out && out != printer.base.start) {
        out[-1] = '\n'; /* where one line would end in a space */
    }
    return tfpb_printer_end(&printer.base, tfpb_print_flush(&printer.base, out));
}
