#include "cli/commands/model/variable_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/model/parts.h"
#include "cli/table.h"

enum {
    NAME,
    DTYPE,
    SHAPE,
    SIZE,
    KEY,
};

bool check_names(const job *work, const tfpb_checkpoint *checkpoint) {
    const tfpb_error *error = checkpoint->names_error;
    if (error && error->code == TFPB_ERROR_NOT_FOUND) {
        doubt("the names are taken from the keys: %s", error->message);
        return true;
    }
    return !error || job_fail_as_is(work, error);
}

static bool is_object_graph(const tfpb_variable *variable) {
    return strcmp(variable->key, TFPB_OBJECT_GRAPH_KEY) == 0;
}

static const char *total_text(const job *work, const tfpb_checkpoint *checkpoint) {
    tfpb_tensor_totals totals = {0};
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        const tfpb_variable *variable = &checkpoint->variables[i];
        if (!is_object_graph(variable)) {
            tfpb_tensor_totals_add(&totals, TFPB_DT(STRING), variable->shape);
            totals.bytes += variable->size;
        }
    }
    return totals_text(work, totals, "variable");
}

/* A terminal is spared the ending that most keys have, which a look-up does not need. */
static const char *key_cell(const job *work, const tfpb_variable *variable) {
    const char *ending = console_is_terminal() ? strstr(variable->key, TFPB_VALUE_SUFFIX) : NULL;
    const char *key = ending && strcmp(ending, TFPB_VALUE_SUFFIX) == 0
                          ? or_empty(tfpb_arena_copy(work->arena, variable->key,
                                                     (size_t)(ending - variable->key)))
                          : variable->key;
    return strcmp(key, variable->name) == 0 ? NULL : job_printable(work, key);
}

static table_row row_of(const job *work, const tfpb_variable *variable) {
    return (table_row){{
        [NAME] = job_printable(work, variable->name),
        [DTYPE] = tfpb_dtype_name(variable->dtype),
        [SHAPE] = tfpb_shape_text(work->arena, variable->shape),
        [SIZE] = size_text(work->arena, (double)variable->size),
        [KEY] = key_cell(work, variable),
    }};
}

static int compare_sizes(const void *left, const void *right) {
    const tfpb_variable *a = *(const tfpb_variable *const *)left;
    const tfpb_variable *b = *(const tfpb_variable *const *)right;
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    return (a > b) - (a < b);
}

void print_largest_variables(const job *work, const tfpb_checkpoint *checkpoint, size_t limit) {
    print("\ncheckpoint: %s, in %s\n", total_text(work, checkpoint),
          count_text(work->arena, (uint64_t)checkpoint->shard_count, "shard"));
    size_t count = checkpoint->variable_count;
    const tfpb_variable **sorted = tfpb_arena_alloc_array(work->arena, count, sizeof(void *));
    table_row *rows = tfpb_arena_alloc_array(work->arena, at_most(count, limit), sizeof *rows);
    if (!sorted || !rows) {
        return;
    }
    count = 0;
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        sorted[count] = &checkpoint->variables[i];
        count += !is_object_graph(sorted[count]);
    }
    qsort(sorted, count, sizeof(void *), compare_sizes);
    size_t shown = at_most(count, limit);
    for (size_t i = 0; i < shown; i++) {
        rows[i] = row_of(work, sorted[i]);
    }
    table_print(&(table){
        .styles = {[NAME] = COLUMN_SHRINKING, [SIZE] = COLUMN_RIGHT, [KEY] = COLUMN_HIDDEN},
        .rows = rows,
        .row_count = shown,
        .indent = 2});
    print_rest(work, shown, count);
}

void print_variables(const job *work, const tfpb_checkpoint *checkpoint) {
    size_t count = checkpoint->variable_count;
    table_row *rows = tfpb_arena_alloc_array(work->arena, count + 1, sizeof *rows);
    if (!rows) {
        return;
    }
    rows[0] = (table_row){{"name", "dtype", "shape", "size"}};
    for (size_t i = 0; i < count; i++) {
        rows[i + 1] = row_of(work, &checkpoint->variables[i]);
        if (rows[i + 1].cells[KEY]) {
            rows[0].cells[KEY] = "key";
        }
    }
    table_print(&(table){
        .styles = {[NAME] = COLUMN_SHRINKING, [SIZE] = COLUMN_SPARE, [KEY] = COLUMN_SHRINKING},
        .rows = rows,
        .row_count = count + 1});
    print("\n%s\n", total_text(work, checkpoint));
}

void print_json_variable(const job *work, const tfpb_variable *variable) {
    print("\"key\":%s,\"name\":%s", job_json_string(work, variable->key),
          job_json_string(work, variable->name));
    print_json_type(tfpb_dtype_name(variable->dtype), variable->shape);
    print(",\"bytes\":%" PRIu64, variable->size);
}

void print_json_variables(const job *work, const tfpb_checkpoint *checkpoint) {
    print("[");
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        print("%s\n{", i ? "," : "");
        print_json_variable(work, &checkpoint->variables[i]);
        print("}");
    }
    print("\n]");
}
