#include "tensorflow/profile/trace/writer.h"

#include "tensorflow/failure.h"

#include <tfpb/json.h>

void *tfpb_trace_require(tfpb_trace *trace, void *memory) {
    if (!memory && tfpb_trace_ok(trace)) {
        fail_memory(&trace->failure);
    }
    return memory;
}

bool tfpb_trace_flush(tfpb_trace *trace) {
    size_t size = trace->pending;
    trace->pending = 0;
    return tfpb_trace_ok(trace) &&
           tfpb_output_write(trace->output, trace->buffer, size, &trace->failure);
}

void tfpb_trace_put_span(tfpb_trace *trace, tfpb_span text) {
    while (text.size > 0 && (trace->pending < sizeof trace->buffer || tfpb_trace_flush(trace))) {
        tfpb_span part = tfpb_span_head(text, sizeof trace->buffer - trace->pending);
        memcpy(trace->buffer + trace->pending, part.data, part.size);
        trace->pending += part.size;
        text = tfpb_span_from(text, part.size);
    }
}

static bool needs_escapes(tfpb_span text) {
    unsigned found = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        found |= (unsigned)(byte < ' ') | (byte > '~') | (byte == '"') | (byte == '\\');
    }
    return found;
}

void tfpb_trace_string(tfpb_trace *trace, const char *before, tfpb_span text) {
    tfpb_trace_put(trace, before);
    if (!needs_escapes(text)) {
        tfpb_trace_put(trace, "\"");
        tfpb_trace_put_span(trace, text);
        tfpb_trace_put(trace, "\"");
        return;
    }
    const char *string = tfpb_arena_copy(trace->text, text.data, text.size);
    char *quoted = string ? tfpb_json_quote(trace->text, string) : NULL;
    tfpb_trace_put_span(trace, tfpb_span_of(tfpb_trace_require(trace, quoted)));
    tfpb_arena_reset(trace->text);
}

/* With `decimals` of its digits after a point. */
static void put_decimal(tfpb_trace *trace, const char *before, uint64_t number, int decimals) {
    char digits[24];
    char *start = digits + sizeof digits;
    for (int place = 0; number > 0 || place <= decimals; place++, number /= 10) {
        if (place == decimals && place > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + number % 10);
    }
    tfpb_trace_put(trace, before);
    tfpb_trace_put_span(trace, tfpb_span_between(start, digits + sizeof digits));
}

void tfpb_trace_number(tfpb_trace *trace, const char *before, uint64_t number) {
    put_decimal(trace, before, number, 0);
}

void tfpb_trace_begin(tfpb_trace *trace, uint64_t origin_micros) {
    trace->origin_micros = origin_micros;
    tfpb_trace_number(trace, "{\"otherData\":{\"origin_micros\":", origin_micros);
    tfpb_trace_put(trace, "},\"traceEvents\":[");
}

void tfpb_trace_begin_event(tfpb_trace *trace, const char *phase, size_t process) {
    tfpb_trace_put(trace, trace->has_events ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
    tfpb_trace_put(trace, phase);
    tfpb_trace_number(trace, "\",\"pid\":", process);
    trace->has_events = true;
}

void tfpb_trace_begin_slice(tfpb_trace *trace, size_t process, size_t thread, uint64_t start_nanos,
                            uint64_t nanos, bool is_instant) {
    tfpb_trace_begin_event(trace, is_instant ? "i" : "X", process);
    tfpb_trace_number(trace, ",\"tid\":", thread);
    put_decimal(trace, ",\"cat\":\"Op\",\"ts\":", start_nanos - trace->origin_micros * 1000, 3);
    if (is_instant) {
        tfpb_trace_put(trace, ",\"s\":\"t\"");
    } else {
        put_decimal(trace, ",\"dur\":", nanos, 3);
    }
}

/* `kind` is "process" or "thread". */
static void add_label(tfpb_trace *trace, size_t process, const char *kind, const char *key) {
    tfpb_trace_begin_event(trace, "M", process);
    if (trace->last_id != process) {
        tfpb_trace_number(trace, ",\"tid\":", trace->last_id);
    }
    tfpb_trace_put(trace, ",\"name\":\"");
    tfpb_trace_put(trace, kind);
    tfpb_trace_put(trace, "_");
    tfpb_trace_put(trace, key);
    tfpb_trace_string(trace, "\",\"args\":{", tfpb_span_of(key));
}

static size_t add_track(tfpb_trace *trace, size_t process, const char *kind, const char *name) {
    size_t id = ++trace->last_id;
    add_label(trace, process, kind, "name");
    tfpb_trace_string(trace, ":", tfpb_span_of(name));
    tfpb_trace_put(trace, "}}");
    add_label(trace, process, kind, "sort_index");
    tfpb_trace_number(trace, ":", id);
    tfpb_trace_put(trace, "}}");
    return id;
}

size_t tfpb_trace_add_process(tfpb_trace *trace, const char *name) {
    return add_track(trace, trace->last_id + 1, "process", name);
}

size_t tfpb_trace_add_thread(tfpb_trace *trace, size_t process, const char *name) {
    return add_track(trace, process, "thread", name);
}

/* The telling part comes first: viewers cut a long title, and Perfetto cuts one that starts as a
 * path does to its last part, which is the same for every GPU. */
size_t tfpb_trace_add_device(tfpb_trace *trace, const char *name) {
    if (name[0] == '/' && strchr(name + 1, '/')) {
        const char *type = strstr(name, "/device:");
        const char *brief = type ? type + strlen("/device:") : name + 1;
        char *title = tfpb_arena_printf(trace->scratch, "%s (%s)", brief, name);
        name = tfpb_trace_require(trace, title) ? title : name;
    }
    return tfpb_trace_add_process(trace, name);
}
