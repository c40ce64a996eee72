extern "C" {
#include "../reference.h"
}

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>
#include <string>
#include <vector>

#include "prototype.hh"

namespace {

namespace protobuf = google::protobuf;
using Field = protobuf::FieldDescriptor;

bool decode(span input, format from, protobuf::Message *message) {
    absl::string_view view(input.data, input.size);
    if (from == FORMAT_TEXT) {
        return protobuf::TextFormat::ParseFromString(view, message);
    }
    if (from == FORMAT_JSON) {
        return protobuf::json::JsonStringToMessage(view, message).ok();
    }
    return message->ParseFromString(view);
}

bool encode(const protobuf::Message &message, format to, std::string *output) {
    if (to == FORMAT_TEXT) {
        return protobuf::TextFormat::PrintToString(message, output);
    }
    if (to == FORMAT_JSON) {
        return protobuf::json::MessageToJsonString(message, output).ok();
    }
    protobuf::io::StringOutputStream stream(output);
    protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    return message.SerializeToCodedStream(&coded);
}

size_t number_width(const Field *field) {
    switch (field->cpp_type()) {
    case Field::CPPTYPE_INT64:
    case Field::CPPTYPE_UINT64:
    case Field::CPPTYPE_DOUBLE:
        return 8;
    case Field::CPPTYPE_BOOL:
        return 1;
    default:
        return 4;
    }
}

payload measure(const protobuf::Message &message) {
    const protobuf::Reflection &reflection = *message.GetReflection();
    std::vector<const Field *> fields;
    reflection.ListFields(message, &fields);
    payload sum = {0, 0};
    for (const Field *field : fields) {
        bool is_list = field->is_repeated();
        int count = is_list ? reflection.FieldSize(message, field) : 1;
        for (int i = 0; i < count; i++) {
            if (field->cpp_type() == Field::CPPTYPE_MESSAGE) {
                sum.total += measure(is_list ? reflection.GetRepeatedMessage(message, field, i)
                                             : reflection.GetMessage(message, field))
                                 .total;
            } else if (field->cpp_type() == Field::CPPTYPE_STRING) {
                sum.total += (is_list ? reflection.GetRepeatedString(message, field, i)
                                      : reflection.GetString(message, field))
                                 .size();
            } else if (is_list) {
                sum.top_lists += number_width(field);
            }
        }
    }
    sum.total += sum.top_lists;
    return sum;
}

} // namespace

span reference_convert(type_id type, span input, format from, format to) {
    protobuf::Arena arena;
    protobuf::Message *message = prototype(type).New(&arena);
    std::string output;
    if (!decode(input, from, message) || !encode(*message, to, &output)) {
        return {nullptr, 0};
    }
    return span_copy(output.data(), output.size());
}

payload reference_payload(const workload *work) {
    protobuf::Arena arena;
    protobuf::Message *message = prototype(work->type).New(&arena);
    REQUIRE(decode(work->wire, FORMAT_WIRE, message), "C++ cannot parse %s", work->name);
    return measure(*message);
}
