#include <stdarg.h>
#include <stdio.h>

#include "core/checks.h"
#include "core/printable.h"

const char *tfpb_version(void) {
    return TFPB_VERSION;
}

const char *tfpb_code_text(tfpb_code code) {
    static const char *const texts[] = {
        [TFPB_OK] = "no error",
        [TFPB_END] = "end of input",
        [TFPB_ERROR_MEMORY] = "out of memory, or at the arena's limit",
        [TFPB_ERROR_ARGUMENT] = "invalid argument",
        [TFPB_ERROR_MALFORMED] = "malformed input",
        [TFPB_ERROR_TRUNCATED] = "the input is cut off",
        [TFPB_ERROR_UTF8] = "the string is not valid UTF-8",
        [TFPB_ERROR_DEPTH] = "messages nest past the depth limit",
        [TFPB_ERROR_SIZE] = "larger than the size limit",
        [TFPB_ERROR_IO] = "input or output failed",
        [TFPB_ERROR_NOT_FOUND] = "not found",
        [TFPB_ERROR_TYPE] = "wrong type",
        [TFPB_ERROR_CHECKSUM] = "the checksum does not match",
        [TFPB_ERROR_LOSSY] = "data would be lost",
        [TFPB_ERROR_TENSORFLOW] = "TensorFlow failed",
    };
    return (size_t)code < sizeof texts / sizeof texts[0] ? texts[code] : "unknown error";
}

/* Writes as much of the formatted text as fits, escaped. */
static void format_printable(char *out, size_t capacity, const char *format, va_list arguments) {
    char text[sizeof(((tfpb_error *)0)->message)];
    vsnprintf(text, sizeof text, format, arguments);
    tfpb_escape_for_terminal(out, capacity, (const uint8_t *)text, strlen(text));
}

bool tfpb_error_set(tfpb_error *error, tfpb_code code, const char *format, ...) {
    if (error) {
        tfpb_error fresh = {.code = code};
        va_list arguments;
        va_start(arguments, format);
        format_printable(fresh.message, sizeof fresh.message, format, arguments);
        va_end(arguments);
        *error = fresh;
    }
    return false;
}

bool tfpb_error_prefix(tfpb_error *error, const char *format, ...) {
    if (error) {
        /* A long prefix gives way to the cause, which comes last. */
        char prefix[sizeof error->message];
        size_t length = strlen(error->message);
        va_list arguments;
        va_start(arguments, format);
        format_printable(prefix, sizeof prefix - length, format, arguments);
        va_end(arguments);
        size_t prefix_length = strlen(prefix);
        memmove(error->message + prefix_length, error->message, length + 1);
        memcpy(error->message, prefix, prefix_length);
    }
    return false;
}

bool tfpb_fail(tfpb_error *error, tfpb_code code) {
    return tfpb_error_set(error, code, "%s", tfpb_code_text(code));
}

bool tfpb_fail_message(const tfpb_type *type, const void *message, tfpb_error *error) {
    if (!type) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the type is NULL");
    }
    if (!message) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the %s is NULL", type->name);
    }
    const ProtobufCMessageDescriptor *found = ((const ProtobufCMessage *)message)->descriptor;
    if (found && found->name && strcmp(found->name, type->name) == 0) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "the %s has another layout than tfpb's: this program also holds "
                              "protoc-c's code for another version of its schema",
                              type->name);
    }
    return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "expected a %s, but got %s", type->name,
                          found && found->name ? found->name : "an uninitialised message");
}

bool tfpb_fail_input(const tfpb_arena *arena, const tfpb_type *type, size_t size,
                     tfpb_error *error) {
    if (!arena) {
        return tfpb_error_set(error, TFPB_ERROR_MEMORY, "the arena is NULL");
    }
    if (size > TFPB_MAX_SIZE) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "the input has %zu bytes, and the limit is 2 GiB - 1", size);
    }
    return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the %s is NULL", type ? "input" : "type");
}
