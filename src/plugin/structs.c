#include "plugin/structs.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "containers/basics.h"
#include "plugin/generator.h"

/* protoc-c is given a stand-in for each awkward default, which is then replaced in its output. */
#define STAND_IN_EXPONENT "e-37"

typedef struct stand_in {
    const char *given;
    const char *literal;
    struct stand_in *next;
} stand_in;

typedef struct stager {
    bool replaces_defaults;
    stand_in *stand_ins;
    int stand_in_count;
} stager;

typedef enum level {
    IN_FILE,
    IN_MESSAGE,
    IN_FIELD,
} level;

/* protoc-c prints too few digits to tell all values apart, and "inf" and "nan" as they are. */
bool is_awkward_default(double value, bool is_float) {
    const char *literal = format("%.*g", is_float ? FLT_DIG : DBL_DIG, value);
    double kept = is_float ? strtof(literal, NULL) : strtod(literal, NULL);
    return !isfinite(value) || kept != value || strcmp(literal, "-0") == 0;
}

static const char *literal_for(double value) {
    if (isfinite(value)) {
        return format("%#.17g", value);
    }
    return isnan(value) ? "NAN" : format("%sINFINITY", value < 0 ? "-" : "");
}

/* What to give protoc-c as a field's default, or NULL to leave it. */
static const char *stage_default(stager *stage, tfpb_piece field) {
    int64_t type = tfpb_piece_number(field, FIELD_TYPE, 0);
    const char *text = tfpb_piece_string(pool(), field, FIELD_DEFAULT);
    if (!stage->replaces_defaults || !text || (type != TYPE_FLOAT && type != TYPE_DOUBLE)) {
        return NULL;
    }
    double value = type == TYPE_FLOAT ? strtof(text, NULL) : strtod(text, NULL);
    if (!is_awkward_default(value, type == TYPE_FLOAT) && !strstr(text, STAND_IN_EXPONENT)) {
        return NULL;
    }
    stand_in *made = pool_array(1, sizeof *made);
    /* protoc-c prints these six digits as they are, since the last is not 0. */
    *made = (stand_in){format("1.%04d7" STAND_IN_EXPONENT, stage->stand_in_count++),
                       literal_for(value), stage->stand_ins};
    stage->stand_ins = made;
    return made->given;
}

static void append_staged(stager *stage, buffer *to, uint32_t number, tfpb_piece proto,
                          level place) {
    buffer staged = {0};
    tfpb_piece rest = proto;
    const uint8_t *start = rest.data;
    for (tfpb_unknown_field field; tfpb_piece_next(&rest, &field); start = rest.data) {
        tfpb_piece inner = {field.data, field.size};
        const char *text =
            place == IN_FIELD && field.number == FIELD_DEFAULT ? stage_default(stage, proto) : NULL;
        if (place != IN_FIELD &&
            field.number == (place == IN_FILE ? FILE_MESSAGE : MESSAGE_MESSAGE)) {
            append_staged(stage, &staged, field.number, inner, IN_MESSAGE);
        } else if (place == IN_MESSAGE && field.number == MESSAGE_FIELD) {
            append_staged(stage, &staged, field.number, inner, IN_FIELD);
        } else if (text) {
            append_bytes_field(&staged, field.number, text, strlen(text));
        } else if (place != IN_FIELD || field.number != FIELD_PROTO3_OPTIONAL) {
            /* protoc has already given an optional field its oneof; only the flag sets it apart. */
            append(&staged, start, (size_t)(rest.data - start));
        }
    }
    append_bytes_field(to, number, staged.data, staged.size);
}

buffer staged_set(tfpb_piece set) {
    buffer staged = {0};
    FOR_EACH_PIECE(file, set, SET_FILE) {
        append_staged(&(stager){0}, &staged, SET_FILE, file, IN_FILE);
    }
    return staged;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    buffer result = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        append(&result, text, (size_t)(found - text));
        append(&result, new, strlen(new));
    }
    append(&result, text, strlen(text));
    return result.data;
}

static const char *skip_space_and_comments(const char *text) {
    for (const char *end;
         starts_with(text += strspn(text, " \n"), "/*") && (end = strstr(text, "*/"));) {
        text = end + strlen("*/");
    }
    return text;
}

/* protoc-c 1.4.1 initialises each union with {0}, which lacks braces if it starts with bytes. */
static const char *with_braces(const char *header) {
    static const char opening[] = "_case;\n  union {";
    static const char unset[] = "__NOT_SET, {";
    buffer result = {0};
    for (const char *members = header;
         (members = strstr(members, opening)) && strstr(header, unset);) {
        members = skip_space_and_comments(members + strlen(opening));
        const char *value = strstr(header, unset) + strlen(unset) - 1;
        append(&result, header, (size_t)(value - header));
        header = value;
        if (starts_with(members, "ProtobufCBinaryData ") && starts_with(value, "{0}")) {
            append(&result, "{{0, NULL}}", strlen("{{0, NULL}}"));
            header += strlen("{0}");
        }
    }
    append(&result, header, strlen(header));
    return result.data;
}

static const char *mended(const stager *stage, const char *name, const char *content) {
    for (const stand_in *each = stage->stand_ins; each; each = each->next) {
        content = replaced(content, each->given, each->literal);
    }
    if (name[strlen(name) - 1] == 'h') {
        return format("%s%s", stage->stand_ins ? "#include <math.h>\n" : "", with_braces(content));
    }
    return format(
        "/* Added by protoc-gen-tfpb, to free a message that is marked as incomplete too. */\n"
        "#define protobuf_c_message_free_unpacked tfpb_free_unpacked\n\n%s",
        content);
}

void add_output(buffer *response, const char *name, const char *content) {
    buffer file = {0};
    append_bytes_field(&file, OUTPUT_NAME, name, strlen(name));
    append_bytes_field(&file, OUTPUT_CONTENT, content, strlen(content));
    append_bytes_field(response, RESPONSE_FILE, file.data, file.size);
}

const char *add_structs(buffer *response, const request *asked) {
    stager stage = {.replaces_defaults = true};
    buffer staged = {0};
    FOR_EACH_PIECE(path, asked->bytes, REQUEST_PATH) {
        append_bytes_field(&staged, REQUEST_PATH, path.data, path.size);
    }
    FOR_EACH_PIECE(file, asked->bytes, REQUEST_FILE) {
        append_staged(&stage, &staged, REQUEST_FILE, file, IN_FILE);
    }
    tfpb_piece answer = run_generator("protoc-gen-c", staged.data, staged.size);
    if (!answer.data) {
        return "the option structs runs protoc-gen-c, which failed or is not on PATH; it comes "
               "with protobuf-c's compiler";
    }
    if (tfpb_piece_get(answer, RESPONSE_ERROR).data) {
        return format("protoc-gen-c: %s", tfpb_piece_string(pool(), answer, RESPONSE_ERROR));
    }
    FOR_EACH_PIECE(file, answer, RESPONSE_FILE) {
        const char *name = tfpb_piece_string(pool(), file, OUTPUT_NAME);
        tfpb_piece content = tfpb_piece_get(file, OUTPUT_CONTENT);
        add_output(response, name,
                   mended(&stage, name, format("%.*s", (int)content.size, content.data)));
    }
    return NULL;
}
