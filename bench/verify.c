#include "verify.h"

#include "reference.h"

#include <stdlib.h>
#include <string.h>

span canonical_bytes(const workload *work) {
    span bytes = reference_convert(work->type, work->wire, FORMAT_WIRE, FORMAT_WIRE);
    REQUIRE(bytes.data, "%s is not a valid message of its type", work->name);
    return bytes;
}

span canonical_merged_bytes(const workload *work) {
    size_t size = work->wire.size;
    char *twice = allocate(2 * size);
    memcpy(mempcpy(twice, work->wire.data, size), work->wire.data, size);
    span bytes = canonical_bytes(
        &(workload){.name = work->name, .type = work->type, .wire = {twice, 2 * size}});
    free(twice);
    return bytes;
}

void verify_output(const char *who, type_id type, span output, format from, span expected) {
    span actual = reference_convert(type, output, from, FORMAT_WIRE);
    REQUIRE(actual.data && span_equal(actual, expected), "%s gave a wrong result", who);
    span_free(actual);
}

void verify_message(const char *who, session *state, span expected) {
    span wire = state->side->save(state);
    verify_output(who, state->type, wire, FORMAT_WIRE, expected);
    span_free(wire);
}

/* Flips the last bit whose change leaves a valid message with other content. */
static void *load_altered(session *state, const workload *work) {
    span original = canonical_bytes(work);
    span altered = span_copy(work->wire.data, work->wire.size);
    void *message = NULL;
    for (size_t i = altered.size; i-- > 0 && !message;) {
        unsigned char *byte = (unsigned char *)altered.data + i;
        *byte ^= 1;
        span canonical = reference_convert(work->type, altered, FORMAT_WIRE, FORMAT_WIRE);
        if (canonical.data && !span_equal(canonical, original)) {
            message = state->side->load(state, state->home, altered);
        }
        span_free(canonical);
        *byte ^= 1;
    }
    REQUIRE(message, "%s has no value to change", work->name);
    span_free(altered);
    span_free(original);
    return message;
}

void verify_equal(const char *who, session *state, const workload *work) {
    state->twin = load_altered(state, work);
    REQUIRE(!state->side->step(state->type, OP_EQUAL)(state), "%s missed a difference", who);
}
