#include "tensorflow/profile/trace_writer.h"
#include "tensorflow/failure.h"

#include <stdarg.h>
#include <tfpb/json.h>

void *tfpb_trace_require(tfpb_trace *trace, void *memory) {
    if (!memory && trace->failure.code == TFPB_OK) {
        fail_memory(&trace->failure);
    }
    return memory;
}

bool tfpb_trace_flush(tfpb_trace *trace) {
    size_t size = trace->pending;
    trace->pending = 0;
    return trace->failure.code == TFPB_OK &&
           tfpb_output_write(trace->output, trace->buffer, size, &trace->failure);
}

static void put(tfpb_trace *trace, const char *text) {
    size_t size = strlen(text);
    while (size > 0 && (trace->pending < sizeof trace->buffer || tfpb_trace_flush(trace))) {
        size_t room = sizeof trace->buffer - trace->pending;
        size_t part = size < room ? size : room;
        memcpy(trace->buffer + trace->pending, text, part);
        trace->pending += part;
        text += part;
        size -= part;
    }
}

void tfpb_trace_string(tfpb_trace *trace, const char *before, tfpb_span text) {
    const char *string = tfpb_arena_copy(trace->text, text.data, text.size);
    char *quoted = string ? tfpb_json_quote(trace->text, string) : NULL;
    if (tfpb_trace_require(trace, quoted)) {
        put(trace, before);
        put(trace, quoted);
    }
    tfpb_arena_reset(trace->text);
}

void tfpb_trace_print(tfpb_trace *trace, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(trace, text);
}

void tfpb_trace_begin_event(tfpb_trace *trace, char phase, size_t process) {
    tfpb_trace_print(trace, "%s\n{\"ph\":\"%c\",\"pid\":%zu", trace->has_events ? "," : "", phase,
                     process);
    trace->has_events = true;
}

size_t tfpb_trace_add_process(tfpb_trace *trace, const char *name) {
    size_t process = ++trace->last_id;
    tfpb_trace_begin_event(trace, 'M', process);
    tfpb_trace_string(trace, ",\"name\":\"process_name\",\"args\":{\"name\":", tfpb_span_of(name));
    tfpb_trace_print(trace, "}}");
    tfpb_trace_begin_event(trace, 'M', process);
    tfpb_trace_print(trace, ",\"name\":\"process_sort_index\",\"args\":{\"sort_index\":%zu}}",
                     process);
    return process;
}
