/* Answers Google's conformance runner, which sends each request and reads each response on the
 * standard streams, after its length in four little-endian bytes. */
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tfpb/tfpb.h>

#include "support/run_time_types.h"

/* The suite's own schema, which the plugin generates along with this program. */
extern const tfpb_registry conformance_schema;

static tfpb_arena *arena;
static tfpb_error error;

static const tfpb_field *field_of(const void *message, const char *name) {
    return tfpb_find_field(tfpb_type_of(&conformance_schema, message), name);
}

static bool enum_is(const void *message, const char *name, const char *value) {
    const tfpb_field *field = field_of(message, name);
    const char *found = tfpb_enum_name(field->enum_type, tfpb_get(message, field).int32);
    return found && strcmp(found, value) == 0;
}

static void answer(void *response, const char *name, const char *text) {
    tfpb_set(arena, response, field_of(response, name), tfpb_string_value(text));
}

static void *read_payload(const void *request, const tfpb_type *type) {
    const tfpb_field *binary = field_of(request, "protobuf_payload");
    if (tfpb_has(request, binary)) {
        ProtobufCBinaryData bytes = tfpb_get(request, binary).bytes;
        return tfpb_parse(arena, type, bytes.data, bytes.len, NULL, &error);
    }
    const tfpb_field *json = field_of(request, "json_payload");
    const tfpb_field *given = tfpb_has(request, json) ? json : field_of(request, "text_payload");
    ProtobufCBinaryData text = tfpb_string_to_bytes(arena, tfpb_get(request, given).string);
    if (given != json) {
        return tfpb_from_text(arena, type, (const char *)text.data, text.len, NULL, &error);
    }
    tfpb_json_read_options options = {
        .ignore_unknown_fields =
            enum_is(request, "test_category", "JSON_IGNORE_UNKNOWN_PARSING_TEST")};
    return tfpb_from_json(arena, type, (const char *)text.data, text.len, &options, &error);
}

static void write_payload(const void *request, const tfpb_type *type, void *message,
                          void *response) {
    if (enum_is(request, "requested_output_format", "PROTOBUF")) {
        ProtobufCBinaryData bytes = tfpb_serialize(arena, type, message, NULL, &error);
        tfpb_set(arena, response, field_of(response, "protobuf_payload"),
                 tfpb_bytes_value(bytes.data, bytes.len));
    } else if (enum_is(request, "requested_output_format", "JSON")) {
        tfpb_json_write_options options = {.discard_unknown_fields = true};
        answer(response, "json_payload", tfpb_to_json(arena, type, message, &options, &error));
    } else if (tfpb_get(request, field_of(request, "print_unknown_fields")).boolean ||
               tfpb_unknown_discard(type, message, NULL, &error)) {
        answer(response, "text_payload", tfpb_to_text(arena, type, message, NULL, &error));
    }
    if (error.code) {
        answer(response, "serialize_error", error.message);
    }
}

static void serve(const void *request, void *response) {
    const char *name = tfpb_get(request, field_of(request, "message_type")).string;
    const tfpb_type *type = type_under_test(tfpb_find_type(&conformance_schema, name, NULL));
    if (!type) {
        /* Skipping anything else would hide a failure. */
        bool is_left_out = strstr(name, ".proto2.") || strstr(name, ".editions.");
        answer(response, is_left_out ? "skipped" : "runtime_error", name);
        return;
    }
    void *message = read_payload(request, type);
    if (message) {
        write_payload(request, type, message, response);
    } else {
        answer(response, "parse_error", error.message);
    }
}

static bool exchange(uint32_t size) {
    const tfpb_type *request_type = tfpb_find_type(&conformance_schema, "ConformanceRequest", NULL);
    const tfpb_type *response_type =
        tfpb_find_type(&conformance_schema, "ConformanceResponse", NULL);
    void *data = tfpb_arena_alloc(arena, size);
    if (!data || fread(data, 1, size, stdin) != size) {
        return tfpb_error_set(&error, TFPB_ERROR_IO, "cannot read a request");
    }
    const void *request = tfpb_parse(arena, request_type, data, size, NULL, &error);
    if (!request) {
        return false;
    }
    void *response = tfpb_new(arena, response_type);
    serve(request, response);
    ProtobufCBinaryData bytes = tfpb_serialize(arena, response_type, response, NULL, &error);
    uint32_t length = htole32((uint32_t)bytes.len);
    tfpb_output output = tfpb_file_output(stdout);
    return bytes.data && tfpb_output_write(output, &length, sizeof length, &error) &&
           tfpb_output_write(output, bytes.data, bytes.len, &error) && fflush(stdout) == 0;
}

int main(void) {
    arena = tfpb_arena_new();
    bool is_ok = true;
    for (uint32_t length; is_ok && fread(&length, sizeof length, 1, stdin) == 1;) {
        tfpb_arena_reset(arena);
        is_ok = exchange(le32toh(length));
    }
    if (!is_ok) {
        fprintf(stderr, "testee: %s\n", error.message);
    }
    tfpb_arena_free(arena);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
