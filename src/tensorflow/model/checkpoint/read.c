/* Reading a variable, and joining its slices. */
#include <inttypes.h>

#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"

/* The largest variable that gets its memory on the index's word alone, which saves opening a file
 * twice. */
enum {
    MOST_ON_TRUST = 64 << 10
};

typedef struct variable_reader {
    const tfpb_bundle *bundle;
    const tfpb_variable *variable;
    const tfpb_piece *pieces;
    tfpb_arena *arena;   /* for the result; NULL to keep no strings */
    tfpb_arena *scratch; /* for one piece */
    tfpb_error *error;
} variable_reader;

static void *new_elements(const variable_reader *reader, tfpb_arena *arena, uint64_t count) {
    return new_array(arena, count < SIZE_MAX ? (size_t)count : SIZE_MAX,
                     element_size_of(reader->variable->dtype), reader->error);
}

/* Reads to `array` or, if that is NULL, only verifies. */
static bool read_piece(const variable_reader *reader, const tfpb_piece *piece, void *array) {
    tfpb_dtype dtype = reader->variable->dtype;
    if (!array && holds_bytes(dtype)) {
        array = new_elements(reader, reader->scratch, piece->count);
        if (!array) {
            return false;
        }
    }
    return tfpb_read_piece(reader->arena ? reader->arena : reader->scratch, reader->scratch,
                           reader->bundle, piece, dtype, array, reader->error);
}

/* The variable as an array of cells, which no slice cuts: a cell spans all dimensions from `rank`
 * on. Slices that fit, add up to the whole and fill no cell twice leave no gap. */
typedef struct grid {
    int rank;
    size_t cell_size;
    uint8_t *is_filled; /* NULL for a variable of no elements */
    uint8_t *array;     /* or NULL */
} grid;

static bool make_grid(const variable_reader *reader, tfpb_arena *arena, grid *cells) {
    const tfpb_variable *variable = reader->variable;
    for (size_t i = 0; i < variable->slice_count; i++) {
        for (int dim = cells->rank; dim < variable->shape.rank; dim++) {
            if (reader->pieces[i].dims[dim] != variable->shape.dims[dim]) {
                cells->rank = dim + 1;
            }
        }
    }
    uint64_t count = 1;
    for (int dim = 0; dim < cells->rank; dim++) {
        count *= (uint64_t)variable->shape.dims[dim];
    }
    cells->cell_size = (size_t)(variable->count / count) * element_size_of(variable->dtype);
    cells->is_filled =
        new_zeros(arena, count < SIZE_MAX ? (size_t)count : SIZE_MAX, 1, reader->error);
    return cells->is_filled != NULL;
}

/* Copies each run of a slice that is unbroken in the variable too. False if it overlaps another. */
static bool place_slice(const grid *cells, const int64_t *dims, const tfpb_piece *slice,
                        const uint8_t *values) {
    int64_t at[TFPB_MAX_RANK] = {0};
    size_t run = cells->rank > 0 ? (size_t)slice->dims[cells->rank - 1] : 1;
    for (int dim = 0; dim >= 0;) {
        size_t first = 0;
        for (int i = 0; i < cells->rank; i++) {
            first = first * (size_t)dims[i] + (size_t)(slice->starts[i] + at[i]);
        }
        if (memchr(cells->is_filled + first, true, run)) {
            return false;
        }
        memset(cells->is_filled + first, true, run);
        if (values) {
            memcpy(cells->array + first * cells->cell_size, values, run * cells->cell_size);
            values += run * cells->cell_size;
        }
        for (dim = cells->rank - 2; dim >= 0 && ++at[dim] == slice->dims[dim]; dim--) {
            at[dim] = 0;
        }
    }
    return true;
}

static bool add_slice(const variable_reader *reader, const grid *cells, const tfpb_piece *slice) {
    tfpb_arena_reset(reader->scratch);
    void *values = cells->array ? new_elements(reader, reader->scratch, slice->count) : NULL;
    return (values || !cells->array) && read_piece(reader, slice, values) &&
           (!cells->is_filled || slice->count == 0 ||
            place_slice(cells, reader->variable->shape.dims, slice, values) ||
            tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED, "%s.index: its slices overlap",
                           reader->bundle->visible.prefix));
}

static bool read_all_pieces(const variable_reader *reader, void *array) {
    const tfpb_variable *variable = reader->variable;
    if (variable->slice_count == 0) {
        return read_piece(reader, reader->pieces, array);
    }
    tfpb_arena *home = tfpb_arena_new_scratch(reader->arena);
    grid cells = {.array = array};
    bool is_read = variable->count == 0 || make_grid(reader, home, &cells);
    for (size_t i = 0; is_read && i < variable->slice_count; i++) {
        is_read = add_slice(reader, &cells, &reader->pieces[i]);
    }
    tfpb_arena_free(home);
    return is_read;
}

static bool check_pieces(const variable_reader *reader) {
    const tfpb_variable *variable = reader->variable;
    if (element_size_of(variable->dtype) == 0) {
        return tfpb_error_set(reader->error, TFPB_ERROR_TYPE, "its dtype, %d (%s), has no values",
                              (int)variable->dtype, tfpb_dtype_name(variable->dtype));
    }
    uint64_t stored = 0;
    for (size_t i = 0; i == 0 || i < variable->slice_count; i++) {
        tfpb_arena_reset(reader->scratch);
        if (variable->size > MOST_ON_TRUST &&
            !tfpb_check_piece(reader->scratch, reader->bundle, &reader->pieces[i], reader->error)) {
            return false;
        }
        stored += reader->pieces[i].count;
    }
    return stored == variable->count ||
           tfpb_error_set(reader->error, TFPB_ERROR_MALFORMED, "%s.index: its slices %s",
                          reader->bundle->visible.prefix,
                          stored < variable->count ? "leave a part of it out" : "overlap");
}

static bool begin(variable_reader *reader, tfpb_arena *arena, const tfpb_checkpoint *checkpoint,
                  const char *key, tfpb_error *error) {
    *reader = (variable_reader){.bundle = (const tfpb_bundle *)checkpoint,
                                .variable = tfpb_checkpoint_find(checkpoint, key, error),
                                .arena = arena,
                                .scratch = tfpb_arena_new_scratch(arena),
                                .error = error};
    if (!reader->variable) {
        return false;
    }
    reader->pieces = reader->bundle->pieces[reader->variable - checkpoint->variables];
    return check_pieces(reader);
}

static bool end(const variable_reader *reader, bool is_read, size_t *count) {
    tfpb_arena_free(reader->scratch);
    STORE(count, is_read ? (size_t)reader->variable->count : 0);
    if (!is_read && reader->variable) {
        tfpb_error_prefix(reader->error, "variable \"%.200s\": ", reader->variable->key);
    }
    return is_read && tfpb_error_clear(reader->error);
}

static bool check_dtype(const variable_reader *reader, tfpb_dtype dtype) {
    return reader->variable->dtype == dtype ||
           tfpb_error_set(reader->error, TFPB_ERROR_TYPE, "its dtype is %s, not %s",
                          tfpb_dtype_name(reader->variable->dtype), tfpb_dtype_name(dtype));
}

static void *read_to_new(const variable_reader *reader, tfpb_arena *arena) {
    void *array = new_elements(reader, arena, reader->variable->count);
    return array && read_all_pieces(reader, array) ? array : NULL;
}

void *tfpb_checkpoint_read(tfpb_arena *arena, const tfpb_checkpoint *checkpoint, const char *key,
                           tfpb_dtype dtype, size_t *count, tfpb_error *error) {
    variable_reader reader;
    void *array = begin(&reader, arena, checkpoint, key, error) && check_dtype(&reader, dtype)
                      ? read_to_new(&reader, arena)
                      : NULL;
    end(&reader, array, count);
    return array;
}

static float *read_as_floats(const variable_reader *reader) {
    const tfpb_variable *variable = reader->variable;
    if (variable->dtype == TFPB_DT(FLOAT)) {
        return read_to_new(reader, reader->arena);
    }
    if (!tfpb_array_to_floats(variable->dtype, NULL, 0, NULL, reader->error)) {
        return NULL;
    }
    size_t count = (size_t)variable->count;
    tfpb_arena *home = tfpb_arena_new_scratch(reader->arena);
    const void *narrow = read_to_new(reader, home);
    float *floats = narrow ? new_array(reader->arena, count, sizeof *floats, reader->error) : NULL;
    bool is_widened = floats && tfpb_array_to_floats(variable->dtype, narrow, count, floats, NULL);
    tfpb_arena_free(home);
    return is_widened ? floats : NULL;
}

float *tfpb_checkpoint_read_floats(tfpb_arena *arena, const tfpb_checkpoint *checkpoint,
                                   const char *key, size_t *count, tfpb_error *error) {
    variable_reader reader;
    float *floats = begin(&reader, arena, checkpoint, key, error) ? read_as_floats(&reader) : NULL;
    end(&reader, floats, count);
    return floats;
}

static bool check_buffer(const variable_reader *reader, const void *buffer, size_t capacity) {
    const tfpb_variable *variable = reader->variable;
    if (holds_bytes(variable->dtype)) {
        return tfpb_error_set(reader->error, TFPB_ERROR_TYPE,
                              "its dtype is %s, which only tfpb_checkpoint_read reads",
                              tfpb_dtype_name(variable->dtype));
    }
    if (variable->size > capacity) {
        return tfpb_error_set(reader->error, TFPB_ERROR_SIZE,
                              "it takes %" PRIu64 " bytes, and the buffer has %zu", variable->size,
                              capacity);
    }
    return check_array(buffer, (size_t)variable->size, reader->error);
}

bool tfpb_checkpoint_read_to(const tfpb_checkpoint *checkpoint, const char *key, tfpb_dtype dtype,
                             void *buffer, size_t capacity, size_t *count, tfpb_error *error) {
    variable_reader reader;
    bool is_read = begin(&reader, NULL, checkpoint, key, error) && check_dtype(&reader, dtype) &&
                   check_buffer(&reader, buffer, capacity) && read_all_pieces(&reader, buffer);
    return end(&reader, is_read, count);
}

bool tfpb_checkpoint_verify(const tfpb_checkpoint *checkpoint, const char *key, tfpb_error *error) {
    variable_reader reader;
    bool is_read = begin(&reader, NULL, checkpoint, key, error) && read_all_pieces(&reader, NULL);
    return end(&reader, is_read, NULL);
}
