// C++ protobuf with its generated classes. Its warm arena starts with a block that is large enough.
extern "C" {
#include "../side.h"
}

#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/message_differencer.h>
#include <optional>
#include <string>
#include <tensorflow/core/example/example.pb.h>
#include <tensorflow/core/framework/cost_graph.pb.h>
#include <tensorflow/core/framework/graph.pb.h>
#include <tensorflow/core/framework/step_stats.pb.h>
#include <tensorflow/core/grappler/costs/op_performance_data.pb.h>

#include "prototype.hh"

namespace {

namespace protobuf = google::protobuf;

struct Extra {
    protobuf::Arena home;
    std::optional<protobuf::Arena> arena;
    std::string output; // keeps its capacity from step to step
};

Extra &extra(session *state) {
    return *static_cast<Extra *>(state->extra);
}

protobuf::Arena *warm(session *state) {
    return &extra(state).arena.emplace(state->block, state->block_size);
}

protobuf::Arena *cold(session *state) {
    return &extra(state).arena.emplace();
}

absl::string_view input(const session *state) {
    return {state->input.data, state->input.size};
}

bool keep_output(session *state, bool succeeded) {
    state->output = {extra(state).output.data(), extra(state).output.size()};
    return succeeded;
}

template <class T> struct Steps {
    static const T &source(const session *state) {
        return *static_cast<const T *>(state->source);
    }

    static T *create(session *state, protobuf::Arena *arena) {
        T *message = protobuf::Arena::Create<T>(arena);
        state->message = message;
        return message;
    }

    // The message is new, so ParseFromString's Clear() would be wasted.
    static bool parse(session *state) {
        return create(state, warm(state))->MergeFromString(input(state));
    }

    static bool cold_parse(session *state) {
        return create(state, cold(state))->MergeFromString(input(state));
    }

    static bool serialize(session *state) {
        size_t size = source(state).ByteSizeLong();
        state->output = {state->block, size};
        return size <= state->block_size &&
               source(state).SerializeWithCachedSizesToArray(
                   reinterpret_cast<uint8_t *>(state->block)) != nullptr;
    }

    static bool cold_serialize(session *state) {
        std::string().swap(extra(state).output);
        return keep_output(state, source(state).SerializeToString(&extra(state).output));
    }

    static bool clone(session *state) {
        state->message = protobuf::Arena::Create<T>(warm(state), source(state));
        return true;
    }

    static bool merge(session *state) {
        state->message = state->targets[state->next_target++];
        static_cast<T *>(state->message)->MergeFrom(source(state));
        return true;
    }

    static bool equal(session *state) {
        return protobuf::util::MessageDifferencer::Equals(source(state),
                                                          *static_cast<T *>(state->twin));
    }

    static bool text_in(session *state) {
        return protobuf::TextFormat::ParseFromString(input(state), create(state, warm(state)));
    }

    static bool text_out(session *state) {
        return keep_output(
            state, protobuf::TextFormat::PrintToString(source(state), &extra(state).output));
    }

    static bool json_in(session *state) {
        return protobuf::json::JsonStringToMessage(input(state), create(state, warm(state))).ok();
    }

    static bool json_out(session *state) {
        extra(state).output.clear();
        return keep_output(
            state, protobuf::json::MessageToJsonString(source(state), &extra(state).output).ok());
    }

    template <bool (*function)(session *)> static bool step(void *context) {
        return function(static_cast<session *>(context));
    }

    static step_function *find(operation op) {
        step_function *steps[OP_COUNT] = {};
        steps[OP_PARSE] = step<parse>;
        steps[OP_SERIALIZE] = step<serialize>;
        steps[OP_CLONE] = step<clone>;
        steps[OP_MERGE] = step<merge>;
        steps[OP_EQUAL] = step<equal>;
        steps[OP_TEXT_IN] = step<text_in>;
        steps[OP_TEXT_OUT] = step<text_out>;
        steps[OP_JSON_IN] = step<json_in>;
        steps[OP_JSON_OUT] = step<json_out>;
        steps[OP_COLD_PARSE] = step<cold_parse>;
        steps[OP_COLD_SERIALIZE] = step<cold_serialize>;
        return steps[op];
    }
};

step_function *find_step(type_id type, operation op) {
#define FINDER(Name, name) Steps<tensorflow::Name>::find,
    static step_function *(*const finders[])(operation) = {FOR_EACH_TYPE(FINDER)};
    return finders[type](op);
}

void empty_arena(session *state) {
    state->arena = warm(state);
}

void open_arenas(session *state) {
    state->extra = new Extra;
    state->home = &extra(state).home;
}

void close_arenas(session *state) {
    delete &extra(state);
}

void *load(session *state, void *arena, span wire) {
    protobuf::Message *message = prototype(state->type).New(static_cast<protobuf::Arena *>(arena));
    return message->ParseFromString({wire.data, wire.size}) ? message : nullptr;
}

span save(session *state) {
    std::string wire = static_cast<protobuf::Message *>(state->message)->SerializeAsString();
    return span_copy(wire.data(), wire.size());
}

} // namespace

const protobuf::Message &prototype(type_id type) {
#define PROTOTYPE(Name, name) &tensorflow::Name::default_instance(),
    static const protobuf::Message *const prototypes[] = {FOR_EACH_TYPE(PROTOTYPE)};
    return *prototypes[type];
}

const side cpp_side = {
    "C++", open_arenas, close_arenas, empty_arena, load, save, find_step, nullptr,
};
