#include "format/path/value.h"

#include <google/protobuf/wrappers.tfpb.h>

#include "core/checks.h"

static bool starts_with_any(const char *text, const char *characters) {
    text += strspn(text, " \t\r\n");
    return *text && strchr(characters, *text);
}

static const char *quote(tfpb_arena *scratch, const char *text) {
    char *quoted = tfpb_arena_alloc_array(scratch, strlen(text) + 2, 2);
    if (!quoted) {
        return NULL;
    }
    char *out = quoted;
    for (*out++ = '"'; *text; text++) {
        *out = '\\';
        out += strchr("\"\\\n", *text) != NULL;
        *out++ = (char)(*text == '\n' ? 'n' : *text);
    }
    memcpy(out, "\"", sizeof "\"");
    return quoted;
}

/* The field as a message would have it, or NULL if the arena ran out. */
static const char *spell_field(tfpb_arena *scratch, const tfpb_field *field, const char *text) {
    bool is_list = tfpb_is_list_or_map(field) && starts_with_any(text, "[");
    bool is_quoted = field->kind == PROTOBUF_C_TYPE_STRING || field->kind == PROTOBUF_C_TYPE_BYTES;
    if (field->message_type && !is_list && !starts_with_any(text, "{<")) {
        return tfpb_arena_printf(scratch, "%s {%s\n}", field->name, text);
    }
    text = is_quoted && !is_list && !starts_with_any(text, "\"'") ? quote(scratch, text) : text;
    return text ? tfpb_arena_printf(scratch, "%s: %s", field->name, text) : NULL;
}

void *tfpb_read_lone_field(tfpb_arena *scratch, const tfpb_field *field, const char *text,
                           const tfpb_text_read_options *options, tfpb_error *error) {
    const char *spelled = spell_field(scratch, field, text);
    if (!spelled) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    if (!tfpb_check_message(field->owner, field->owner->default_instance, error)) {
        return NULL;
    }
    /* Without its other fields, so that the text can neither set them nor lack them. */
    tfpb_type holder = *field->owner;
    holder.fields = field;
    holder.field_count = 1;
    holder.required_bits = field->required_bit;
    holder.well_known = TFPB_ORDINARY_TYPE;
    void *message = tfpb_from_text(scratch, &holder, spelled, strlen(spelled), options, error);
    if (!message && error && error->line) {
        /* The position is in text that the caller has not seen. */
        tfpb_error_set(error, error->code, "%s", strchr(error->message, ' ') + 1);
    }
    return message;
}

static ProtobufCBinaryData *read_bytes(tfpb_arena *scratch, const char *text, tfpb_error *error) {
    Google__Protobuf__BytesValue *holder = tfpb_read_lone_field(
        scratch, google__protobuf__bytes_value__type.fields, text, NULL, error);
    return holder ? &holder->value : NULL;
}

const char *tfpb_read_lone_string(tfpb_arena *scratch, const char *text, tfpb_error *error) {
    const ProtobufCBinaryData *bytes = read_bytes(scratch, text, error);
    const char *string = bytes ? tfpb_string_from_bytes(scratch, bytes->data, bytes->len) : NULL;
    if (bytes && !string) {
        tfpb_fail(error, tfpb_arena_ok(scratch) ? TFPB_ERROR_UTF8 : TFPB_ERROR_MEMORY);
    }
    return string;
}

bool tfpb_read_lone_unknown(tfpb_arena *scratch, const char *text, tfpb_unknown_field *field,
                            tfpb_error *error) {
    if (starts_with_any(text, "\"'")) {
        const ProtobufCBinaryData *bytes = read_bytes(scratch, text, error);
        field->wire_type = TFPB_WIRE_BYTES;
        field->data = bytes ? bytes->data : NULL;
        field->size = bytes ? bytes->len : 0;
        return bytes;
    }
    if (!starts_with_any(text, "0123456789")) {
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                              "an unknown field takes a number, or its bytes in quotes");
    }
    const Google__Protobuf__UInt64Value *holder = tfpb_read_lone_field(
        scratch, google__protobuf__uint64_value__type.fields, text, NULL, error);
    size_t digits = strncmp(text, "0x", 2) == 0 ? strlen(text) - 2 : 0;
    field->wire_type = digits == 8 ? TFPB_WIRE_FIXED32 : TFPB_WIRE_VARINT;
    field->wire_type = digits == 16 ? TFPB_WIRE_FIXED64 : field->wire_type;
    field->value = holder ? holder->value : 0;
    return holder;
}
