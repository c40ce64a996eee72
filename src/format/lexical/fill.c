#include "format/lexical/fill.h"

#include "core/array.h"
#include "core/string.h"
#include "message/failure.h"

const char *tfpb_try_negative(const tfpb_scanner *scanner, const char *digits, ProtobufCType kind,
                              void *slot) {
    return tfpb_try_magnitude(scanner, digits, kind, true, slot);
}

const char *tfpb_scan_keep_plain(tfpb_scanner *scanner, tfpb_span plain, ProtobufCType kind,
                                 void *slot) {
    char *copy = tfpb_allocate_copy(scanner->arena, plain.text, plain.length + 1);
    if (!copy) {
        return tfpb_scan_fail_with(scanner, plain.text, TFPB_ERROR_MEMORY);
    }
    copy[plain.length] = '\0';
    tfpb_store_text(slot, kind, copy, plain.length);
    return plain.text + plain.length + 1;
}

bool tfpb_scan_keep_string(tfpb_scanner *scanner, const char *at, tfpb_span bytes,
                           const tfpb_field *field, void *slot) {
    tfpb_code code;
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        char *string = NULL;
        code = tfpb_string_encode(scanner->arena, (const uint8_t *)bytes.text, bytes.length,
                                  field->checks_utf8 && !scanner->is_json, &string);
        tfpb_store_pointer(slot, string);
    } else {
        uint8_t *copy = tfpb_arena_copy(scanner->arena, bytes.text, bytes.length);
        *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){bytes.length, copy};
        code = copy ? TFPB_OK : TFPB_ERROR_MEMORY;
    }
    if (code == TFPB_ERROR_UTF8) {
        tfpb_scan_fail(scanner, at, code, "the string for \"%s\" is not valid UTF-8", field->name);
    } else if (code) {
        tfpb_scan_fail_with(scanner, at, code);
    }
    return !code;
}

const char *tfpb_scan_adopt(tfpb_scanner *scanner, const char *next, void *message,
                            const tfpb_field *field, const void *elements, size_t count) {
    bool adopted = tfpb_list_adopt(scanner->arena, message, field, elements, count);
    return adopted ? next : tfpb_scan_fail_with(scanner, next, TFPB_ERROR_MEMORY);
}

const char *tfpb_scan_check_required(tfpb_scanner *scanner, const char *next, const tfpb_type *type,
                                     uint64_t missing_bits) {
    if (!next || !missing_bits) {
        return next;
    }
    return tfpb_scan_fail(scanner, next - (next > scanner->start), TFPB_ERROR_MALFORMED,
                          TFPB_MISSING_REASON, type->name,
                          tfpb_first_required(type, missing_bits)->name);
}
