/* What a profile needs of an XSpace's events, whether they are parsed or still serialized. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_XEVENTS_H
#define TFPB_TENSORFLOW_PROFILE_READ_XEVENTS_H

#include "tensorflow/cursor.h"
#include "tensorflow/profile/span.h"
#include "tensorflow/profile/xplane.h"

/* False at the end and, setting `is_irregular`, at what is malformed or a group. */
ALWAYS_INLINE bool next_field(tfpb_unread *from, tfpb_encoded *field, bool *is_irregular) {
    if (is_empty(*from)) {
        return false;
    }
    *field = first_field(*from);
    from->at = field->content.end;
    if (field->tag == 0) {
        *is_irregular = true;
    }
    return field->tag != 0;
}

/* A line whose events are still bytes. */
typedef struct tfpb_serialized_line {
    xline head;
    tfpb_unread events;
} tfpb_serialized_line;

typedef struct tfpb_xsource {
    const xspace *space;
    bool is_serialized; /* so each of its lines is the head of such a one */
    bool is_irregular;  /* the bytes have something that only the real parser can judge */
} tfpb_xsource;

/* Parses all but the events, or fails as tfpb_parse does. */
bool tfpb_xsource_of_bytes(tfpb_arena *arena, const void *data, size_t size, tfpb_xsource *source,
                           tfpb_error *error);

/* Where some stats are. */
typedef struct tfpb_xstats {
    xstat *const *parsed;
    size_t count;
    tfpb_unread event;
} tfpb_xstats;

typedef struct tfpb_line_event {
    int64_t metadata_id;
    tfpb_interval time;
    uint64_t occurrences; /* 0, unless it is a sum of events, which has no start */
    tfpb_xstats stats;
} tfpb_line_event;

typedef struct tfpb_line_cursor {
    tfpb_xsource *source;
    const xline *line;
    size_t index;
    tfpb_unread rest;
} tfpb_line_cursor;

static inline tfpb_line_cursor tfpb_line_cursor_of(tfpb_xsource *source, const xline *line) {
    tfpb_line_cursor cursor = {.source = source, .line = line};
    if (source->is_serialized) {
        cursor.rest = ((const tfpb_serialized_line *)line)->events;
    }
    return cursor;
}

static inline void tfpb_take_event(const xline *line, const xevent *from, tfpb_line_event *event) {
    bool is_sum = from->data_case == TENSORFLOW__PROFILER__XEVENT__DATA_NUM_OCCURRENCES;
    event->metadata_id = from->metadata_id;
    event->time = tfpb_xevent_interval(line, from);
    event->occurrences = is_sum ? tfpb_larger(tfpb_amount(from->num_occurrences), 1) : 0;
}

/* False after the last. */
ALWAYS_INLINE bool tfpb_next_event(tfpb_line_cursor *cursor, tfpb_line_event *event) {
    if (cursor->index < cursor->line->n_events) {
        const xevent *parsed = tfpb_xevent_at(cursor->line, cursor->index++);
        tfpb_take_event(cursor->line, parsed, event);
        event->stats = (tfpb_xstats){.parsed = parsed->stats, .count = parsed->n_stats};
        return true;
    }
    bool *is_irregular = &cursor->source->is_irregular;
    tfpb_encoded field = {0};
    while (!try_delimited(&cursor->rest, TAG(4, BYTES), &field.content)) {
        if (!next_field(&cursor->rest, &field, is_irregular)) {
            return false;
        }
        if (field.tag == TAG(4, BYTES)) {
            break;
        }
        /* The line's id, name and start were to come before its events. */
        *is_irregular = *is_irregular || field.tag < TAG(4, VARINT);
    }
    tfpb_unread rest = field.content;
    xevent head = {0};
    if (try_number(&rest, TAG(1, VARINT), &field.number)) {
        head.metadata_id = (int64_t)field.number;
    }
    if (try_number(&rest, TAG(2, VARINT), &field.number)) {
        head.data_case = TENSORFLOW__PROFILER__XEVENT__DATA_OFFSET_PS;
        head.offset_ps = (int64_t)field.number;
    }
    event->stats = (tfpb_xstats){.event = rest};
    while (next_field(&rest, &field, is_irregular)) {
        while (try_delimited(&rest, TAG(4, BYTES), &field.content)) {
        }
        if (field.tag == TAG(1, VARINT)) {
            head.metadata_id = (int64_t)field.number;
        } else if (field.tag == TAG(3, VARINT)) {
            head.duration_ps = (int64_t)field.number;
        } else if (field.tag == TAG(2, VARINT) || field.tag == TAG(5, VARINT)) {
            head.data_case = field.tag >> 3;
            head.offset_ps = (int64_t)field.number;
        }
    }
    tfpb_take_event(cursor->line, &head, event);
    return true;
}

typedef enum tfpb_stat_role {
    TFPB_STAT_OTHER,
    TFPB_STAT_TF_OP,
    TFPB_STAT_HLO_OP,
    TFPB_STAT_EAGER_OP,
    TFPB_STAT_STEP_NUMBER,
    TFPB_STAT_FUNCTION_CALL,
    TFPB_STAT_ALLOCATOR,
    TFPB_STAT_BYTES_IN_USE,
    TFPB_STAT_REQUESTED_BYTES,
    TFPB_STAT_BLOCK_BYTES,
    TFPB_STAT_ADDRESS,
    TFPB_STAT_REGION,
    TFPB_STAT_DTYPE,
    TFPB_STAT_SHAPE,
    TFPB_STAT_ROLE_COUNT
} tfpb_stat_role;

/* A plane, and what each of its stats' names means. */
typedef struct tfpb_stat_reader {
    tfpb_xsource *source;
    const tfpb_xplane *plane;
    const uint8_t *roles;
} tfpb_stat_reader;

/* False if the arena ran out. */
bool tfpb_stat_reader_of(tfpb_arena *arena, tfpb_xsource *source, const tfpb_xplane *plane,
                         tfpb_stat_reader *reader);

typedef struct tfpb_stat_value {
    Tensorflow__Profiler__XStat__ValueCase kind;
    uint64_t number; /* or the id of a shared string */
    tfpb_span text;
} tfpb_stat_value;

typedef struct tfpb_known_stats {
    unsigned found; /* a bit for each role; the other values are unset */
    tfpb_stat_value of[TFPB_STAT_ROLE_COUNT];
} tfpb_known_stats;

void tfpb_read_stats(const tfpb_stat_reader *reader, const tfpb_xstats *stats,
                     tfpb_known_stats *known);

static inline bool tfpb_has_stat(const tfpb_known_stats *known, tfpb_stat_role role) {
    return known->found >> role & 1;
}

/* The shared string that a stat refers to, or NULL. */
static inline const tfpb_xname *tfpb_stat_reference(const tfpb_stat_reader *reader,
                                                    const tfpb_known_stats *known,
                                                    tfpb_stat_role role) {
    bool is_shared = tfpb_has_stat(known, role) &&
                     known->of[role].kind == TENSORFLOW__PROFILER__XSTAT__VALUE_REF_VALUE;
    return is_shared ? tfpb_xname_of(&reader->plane->stats, (int64_t)known->of[role].number) : NULL;
}

/* Empty and 0 for a stat that is missing or of another kind. */
static inline tfpb_span tfpb_stat_text(const tfpb_stat_reader *reader,
                                       const tfpb_known_stats *known, tfpb_stat_role role) {
    const tfpb_xname *shared = tfpb_stat_reference(reader, known, role);
    bool is_own = tfpb_has_stat(known, role) &&
                  known->of[role].kind == TENSORFLOW__PROFILER__XSTAT__VALUE_STR_VALUE;
    tfpb_span own = is_own ? known->of[role].text : (tfpb_span){0};
    return shared ? shared->name : tfpb_span_head(own, tfpb_span_find(own, '\0'));
}

static inline uint64_t tfpb_stat_amount(const tfpb_known_stats *known, tfpb_stat_role role) {
    const tfpb_stat_value *value = &known->of[role];
    if (!tfpb_has_stat(known, role)) {
        return 0;
    }
    if (value->kind == TENSORFLOW__PROFILER__XSTAT__VALUE_INT64_VALUE) {
        return tfpb_amount((int64_t)value->number);
    }
    return value->kind == TENSORFLOW__PROFILER__XSTAT__VALUE_UINT64_VALUE ? value->number : 0;
}

#endif
