#include "tensorflow/profile/read/xevents.h"

#include "tensorflow/failure.h"

#include <tfpb/wire.h>

static const char *const OUTLINE[] = {"planes.name", "planes.event_metadata",
                                      "planes.stat_metadata"};

static const struct {
    const char *name;
    tfpb_stat_role role;
} ROLES[] = {
    {"tf_op", TFPB_STAT_TF_OP},
    {"level 0", TFPB_STAT_TF_OP}, /* as older versions call it */
    {"hlo_op", TFPB_STAT_HLO_OP},
    {"eager_op", TFPB_STAT_EAGER_OP},
    {"step_num", TFPB_STAT_STEP_NUMBER},
    {"tf_function_call", TFPB_STAT_FUNCTION_CALL},
    {"allocator_name", TFPB_STAT_ALLOCATOR},
    {"bytes_allocated", TFPB_STAT_BYTES_IN_USE},
    {"requested_bytes", TFPB_STAT_REQUESTED_BYTES},
    {"allocation_bytes", TFPB_STAT_BLOCK_BYTES},
    {"addr", TFPB_STAT_ADDRESS},
    {"region_type", TFPB_STAT_REGION},
    {"data_type", TFPB_STAT_DTYPE},
    {"shape", TFPB_STAT_SHAPE},
};

/* Passes over other fields to the next with this tag. */
ALWAYS_INLINE bool find_delimited(tfpb_unread *from, uint8_t tag, tfpb_unread *content,
                                  bool *is_irregular) {
    if (try_delimited(from, tag, content)) {
        return true;
    }
    for (tfpb_encoded field; next_field(from, &field, is_irregular);) {
        if (field.tag == tag) {
            *content = field.content;
            return true;
        }
    }
    return false;
}

/* Parses what comes before the first event. NULL if that is malformed, or memory ran out. */
static tfpb_serialized_line *read_line(tfpb_arena *arena, tfpb_unread bytes, bool *is_irregular) {
    tfpb_unread events = bytes;
    tfpb_encoded field = {0};
    for (tfpb_unread rest = bytes;
         next_field(&rest, &field, is_irregular) && field.tag != TAG(4, BYTES);) {
        events = rest;
    }
    const xline *head =
        tensorflow__profiler__xline__parse(arena, bytes.at, (size_t)(events.at - bytes.at), NULL);
    tfpb_serialized_line *line = head ? tfpb_arena_alloc(arena, sizeof *line) : NULL;
    if (line) {
        *line = (tfpb_serialized_line){*head, events};
    }
    return line;
}

static bool add_lines(tfpb_arena *arena, tfpb_unread bytes, xplane *plane, bool *is_irregular) {
    size_t count = 0;
    tfpb_unread found;
    for (tfpb_unread rest = bytes; find_delimited(&rest, TAG(3, BYTES), &found, is_irregular);) {
        count++;
    }
    plane->lines = tfpb_arena_alloc_array(arena, count, sizeof(xline *));
    while (plane->lines && find_delimited(&bytes, TAG(3, BYTES), &found, is_irregular)) {
        tfpb_serialized_line *line = read_line(arena, found, is_irregular);
        if (!line) {
            return false;
        }
        plane->lines[plane->n_lines++] = &line->head;
    }
    return plane->lines != NULL;
}

bool tfpb_xsource_of_bytes(tfpb_arena *arena, const void *data, size_t size, tfpb_xsource *source,
                           tfpb_error *error) {
    tfpb_parse_options options = {
        .alias_bytes = true, .fields = OUTLINE, .field_count = sizeof OUTLINE / sizeof OUTLINE[0]};
    xspace *space =
        tfpb_parse(arena, &tensorflow__profiler__xspace__type, data, size, &options, error);
    *source = (tfpb_xsource){.space = space, .is_serialized = true};
    if (!space || space->n_planes == 0) {
        return space != NULL;
    }
    tfpb_unread rest = {data, (const uint8_t *)data + size};
    for (size_t i = 0; i < space->n_planes && !source->is_irregular; i++) {
        tfpb_unread plane;
        if (!find_delimited(&rest, TAG(1, BYTES), &plane, &source->is_irregular) ||
            !add_lines(arena, plane, space->planes[i], &source->is_irregular)) {
            source->is_irregular = true;
        }
    }
    return true;
}

bool tfpb_stat_reader_of(tfpb_arena *arena, tfpb_xsource *source, const tfpb_xplane *plane,
                         tfpb_stat_reader *reader) {
    uint8_t *roles = tfpb_arena_alloc(arena, plane->stats.count + 1);
    for (size_t i = 0; roles && i <= plane->stats.count; i++) {
        roles[i] = TFPB_STAT_OTHER;
        for (size_t j = 0; j < sizeof ROLES / sizeof ROLES[0]; j++) {
            if (tfpb_span_is(plane->stats.items[i].name, ROLES[j].name)) {
                roles[i] = (uint8_t)ROLES[j].role;
            }
        }
    }
    *reader = (tfpb_stat_reader){source, plane, roles};
    return roles != NULL;
}

ALWAYS_INLINE uint8_t role_of(const tfpb_stat_reader *reader, int64_t id) {
    return reader->roles[tfpb_xnames_find(&reader->plane->stats, id)];
}

ALWAYS_INLINE void keep_stat(const tfpb_stat_reader *reader, int64_t id, tfpb_stat_value value,
                             tfpb_known_stats *known) {
    uint8_t role = role_of(reader, id);
    known->found |= 1U << role;
    known->of[role] = value;
}

/* Most stats are of no interest, which their first field tells. A value's kind is its field's
 * number. */
ALWAYS_INLINE void read_serialized_stat(const tfpb_stat_reader *reader, tfpb_unread stat,
                                        tfpb_known_stats *known) {
    uint64_t id = 0;
    if (try_number(&stat, TAG(1, VARINT), &id) && !role_of(reader, (int64_t)id)) {
        return;
    }
    tfpb_stat_value value = {0};
    tfpb_encoded field = {0};
    while (next_field(&stat, &field, &reader->source->is_irregular)) {
        switch (field.tag) {
        case TAG(1, VARINT):
            id = field.number;
            break;
        case TAG(2, FIXED64):
        case TAG(3, VARINT):
        case TAG(4, VARINT):
        case TAG(5, BYTES):
        case TAG(6, BYTES):
        case TAG(7, VARINT):
            value = (tfpb_stat_value){
                field.tag >> 3, field.number,
                tfpb_span_between((const char *)field.content.at, (const char *)field.content.end)};
            break;
        default:
            break;
        }
    }
    keep_stat(reader, (int64_t)id, value, known);
}

void tfpb_read_stats(const tfpb_stat_reader *reader, const tfpb_xstats *stats,
                     tfpb_known_stats *known) {
    known->found = 0;
    for (size_t i = 0; i < stats->count; i++) {
        const xstat *stat = tfpb_xstat_at(stats->parsed, i);
        bool is_text = stat->value_case == TENSORFLOW__PROFILER__XSTAT__VALUE_STR_VALUE;
        keep_stat(reader, stat->metadata_id,
                  (tfpb_stat_value){stat->value_case, stat->uint64_value,
                                    tfpb_span_of(is_text ? stat->str_value : NULL)},
                  known);
    }
    tfpb_unread rest = stats->event;
    for (tfpb_unread stat;
         find_delimited(&rest, TAG(4, BYTES), &stat, &reader->source->is_irregular);) {
        read_serialized_stat(reader, stat, known);
    }
}
