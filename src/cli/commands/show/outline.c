#include <inttypes.h>
#include <string.h>

#include "cli/commands/model/parts.h"
#include "cli/commands/show/parts.h"
#include "cli/table.h"
#include "cli/values.h"

enum {
    FIELD,
    COUNT,
    SIZE,
    SAMPLES,
};

enum {
    ROWS_PER_ITEM = 5, /* of --limit: an outline is all that show then prints */
    MOST_LETTERS = 40,
};

static const char *text_sample(const job *work, const void *data, size_t size) {
    const uint8_t *bytes = data;
    size_t shown = at_most(size, MOST_LETTERS);
    while (shown < size && shown > 0 && (bytes[shown] & 0xc0) == 0x80) {
        shown--;
    }
    const char *text = or_empty(tfpb_printable(work->arena, data, shown));
    bool is_binary = strlen(text) > shown + shown / 2 + 2;
    return is_binary ? "(binary)"
                     : tfpb_arena_printf(work->arena, "\"%s%s\"", text, shown < size ? "..." : "");
}

static const char *sample_text(const job *work, const tfpb_field *field, tfpb_value value) {
    const char *name = field->enum_type ? tfpb_enum_name(field->enum_type, value.int32) : NULL;
    if (name) {
        return job_printable(work, name);
    }
    switch (field->kind) {
    case PROTOBUF_C_TYPE_STRING:
        return text_sample(work, value.string, strlen(value.string));
    case PROTOBUF_C_TYPE_BYTES:
        return text_sample(work, value.bytes.data, value.bytes.len);
    case PROTOBUF_C_TYPE_BOOL:
        return value.boolean ? "true" : "false";
    case PROTOBUF_C_TYPE_FLOAT:
        return values_as_json(work->arena, TFPB_DT(FLOAT), &value, 1);
    case PROTOBUF_C_TYPE_DOUBLE:
        return values_as_json(work->arena, TFPB_DT(DOUBLE), &value, 1);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return values_as_json(work->arena, TFPB_DT(INT64), &value, 1);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return values_as_json(work->arena, TFPB_DT(UINT64), &value, 1);
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_FIXED32:
        return values_as_json(work->arena, TFPB_DT(UINT32), &value, 1);
    default:
        return values_as_json(work->arena, TFPB_DT(INT32), &value, 1);
    }
}

static const char *samples_text(const job *work, const tfpb_outline *row) {
    const char *text = "";
    size_t shown = 0;
    for (; shown < row->sample_count; shown++) {
        const char *sample = or_empty(sample_text(work, row->field, row->samples[shown]));
        if (shown > 0 &&
            (strlen(text) + strlen(sample) > MOST_LETTERS || strcmp(text, sample) == 0)) {
            break;
        }
        text = or_empty(tfpb_arena_printf(work->arena, "%s%s%s", text, shown ? ", " : "", sample));
    }
    return shown < row->sample_count || row->has_other_values
               ? tfpb_arena_printf(work->arena, "%s, ...", text)
               : text;
}

/* Counts the rows of the first `levels` and, unless `rows` is NULL, fills them in. */
static size_t add_rows(const job *work, const tfpb_outline *row, int level, int levels,
                       table_row *rows, size_t count) {
    for (; row && level < levels; row = row->next) {
        if (rows) {
            rows[count] = (table_row){{
                [FIELD] = tfpb_arena_printf(work->arena, "%*s%s", 2 * level, "",
                                            job_printable(work, row->field->name)),
                [COUNT] = number_text(work->arena, row->count),
                [SIZE] = row->size ? size_text(work->arena, (double)row->size) : NULL,
                [SAMPLES] = samples_text(work, row),
            }};
        }
        count = add_rows(work, row->inner, level + 1, levels, rows, count + 1);
    }
    return count;
}

static void print_text(const job *work, const tfpb_outline *top, size_t limit) {
    int levels = OUTLINE_LEVELS;
    size_t count = 0;
    while ((count = add_rows(work, top->inner, 0, levels, NULL, 1)) / ROWS_PER_ITEM > limit &&
           levels > 1) {
        levels--;
    }
    table_row *rows = tfpb_arena_alloc_array(work->arena, count, sizeof *rows);
    if (rows && top->inner) {
        rows[0] = (table_row){{"field", "count", "size", "values"}};
        add_rows(work, top->inner, 0, levels, rows, 1);
        print("\n");
        table_print(&(table){
            .styles = {[COUNT] = COLUMN_RIGHT, [SIZE] = COLUMN_RIGHT, [SAMPLES] = COLUMN_CLIPPED},
            .rows = rows,
            .row_count = count});
    }
}

static void print_json(const job *work, const tfpb_outline *outer) {
    print(",\"fields\":{");
    for (const tfpb_outline *row = outer->inner; row; row = row->next) {
        print("\n%s:{\"count\":%zu,\"bytes\":%" PRIu64, job_json_string(work, row->field->name),
              row->count, row->size);
        if (row->inner) {
            print_json(work, row);
        }
        print("}%s", row->next ? "," : "");
    }
    print("}");
}

void show_outline(const job *work, const tfpb_outline *top, size_t limit) {
    if (wants_json(work)) {
        print_json(work, top);
    } else {
        print_text(work, top, limit);
    }
}
