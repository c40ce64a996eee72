/* Writing the well-known types, which have JSON forms of their own. */
#include <inttypes.h>
#include <math.h>
#include <tfpb/field.h>

#include "format/json/calendar.h"
#include "format/json/write.h"
#include "format/lexical/payload.h"

static char *print_payload(tfpb_printer *base, char *out, const char *url, const tfpb_type *type,
                           const void *payload, int depth) {
    tfpb_json_printer *printer = (tfpb_json_printer *)base;
    out = tfpb_json_begin_member(printer, tfpb_json_open(printer, out, '{'), "@type", 5);
    if (!out || !(out = tfpb_json_end_item(tfpb_print_json_string(base, out, url, true)))) {
        return NULL;
    }
    if (!type->well_known) {
        return tfpb_json_print_members(printer, out, type, payload, depth);
    }
    out = tfpb_json_begin_member(printer, out, "value", 5);
    out = out ? tfpb_json_print_well_known(printer, out, type, payload, depth) : NULL;
    return tfpb_json_close(printer, tfpb_json_end_item(out), '}');
}

static char *print_any(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                       const void *any, int depth) {
    if (!*tfpb_any_url(type, any) && tfpb_any_bytes(type, any)->len == 0) {
        return TFPB_PUT_LITERAL(out, "{}");
    }
    return tfpb_print_payload(&printer->base, out, type, any, depth, NULL, print_payload);
}

static char *print_time(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                        const void *message) {
    tfpb_time time = {tfpb_get(message, &type->fields[0]).int64,
                      tfpb_get(message, &type->fields[1]).int32};
    *out++ = '"';
    out = type->well_known == TFPB_WELL_KNOWN_TIMESTAMP ? tfpb_put_timestamp(out, time)
                                                        : tfpb_put_duration(out, time);
    if (!out) {
        tfpb_error_set(printer->base.error, TFPB_ERROR_LOSSY,
                       "JSON cannot hold a %s of %" PRId64 " seconds and %" PRId32 " nanos",
                       type->name, time.seconds, time.nanos);
        return NULL;
    }
    return TFPB_PUT_LITERAL(out, "\"");
}

/* In camel case. NULL if that would not read back as the same path. */
static char *put_mask_path(char *out, const char *path) {
    if (!*path) {
        return NULL;
    }
    for (; *path; path++) {
        bool is_capital = *path == '_';
        path += is_capital;
        bool is_letter = *path >= 'a' && *path <= 'z';
        if (!is_letter && (is_capital || (*path != '.' && !tfpb_is_digit(*path)))) {
            return NULL;
        }
        *out++ = (char)(is_capital ? *path - 'a' + 'A' : *path);
    }
    return out;
}

static char *print_field_mask(tfpb_json_printer *printer, char *out, const tfpb_field *paths,
                              const void *mask) {
    *out++ = '"';
    for (size_t i = 0; i < *tfpb_length(mask, paths); i++) {
        const char *path = tfpb_load_string(tfpb_element(mask, paths, i));
        if (!(out = tfpb_print_reserve(&printer->base, out, strlen(path)))) {
            return NULL;
        }
        *out = ',';
        if (!(out = put_mask_path(out + (i > 0), path))) {
            tfpb_error_set(printer->base.error, TFPB_ERROR_LOSSY,
                           "JSON cannot hold the field mask path \"%.200s\"", path);
            return NULL;
        }
    }
    return TFPB_PUT_LITERAL(out, "\"");
}

/* Why a Value would not read back as itself, or NULL. */
static const char *flaw_in_value(const void *value, const tfpb_field *field) {
    if (!field) {
        return "has no kind set";
    }
    if (field->kind == PROTOBUF_C_TYPE_ENUM && tfpb_get(value, field).int32 != 0) {
        return "has an unknown null_value";
    }
    if (field->kind == PROTOBUF_C_TYPE_DOUBLE && !isfinite(tfpb_get(value, field).float64)) {
        return "is infinite or NaN";
    }
    return NULL;
}

static char *print_dynamic_value(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                 const void *value, int depth) {
    const tfpb_field *field = tfpb_which_oneof(value, &type->oneofs[0]);
    const char *flaw = flaw_in_value(value, field);
    if (flaw) {
        tfpb_error_set(printer->base.error, TFPB_ERROR_LOSSY, "JSON cannot hold a %s that %s",
                       type->name, flaw);
        return NULL;
    }
    return tfpb_json_print_field(printer, out, field, value, depth);
}

char *tfpb_json_print_well_known(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                 const void *message, int depth) {
    if (!tfpb_json_can_hold(printer, type, message)) {
        return NULL;
    }
    switch (type->well_known) {
    case TFPB_WELL_KNOWN_ANY:
        return print_any(printer, out, type, message, depth);
    case TFPB_WELL_KNOWN_TIMESTAMP:
    case TFPB_WELL_KNOWN_DURATION:
        return print_time(printer, out, type, message);
    case TFPB_WELL_KNOWN_FIELD_MASK:
        return print_field_mask(printer, out, &type->fields[0], message);
    case TFPB_WELL_KNOWN_VALUE:
        return print_dynamic_value(printer, out, type, message, depth);
    default: /* a wrapper, Struct or ListValue stands for its one field */
        return tfpb_json_print_field(printer, out, &type->fields[0], message, depth);
    }
}
