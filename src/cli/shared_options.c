#include "cli/shared_options.h"

const option_spec type_option = {
    .name = "type", .help = "the message type, if not detected", WITH_TEXT("NAME"), .letter = 't'};
const option_spec schema_option = {
    .name = "schema", .help = "add types from a .proto or a descriptor set", WITH_TEXT("FILE")};
const option_spec from_option = {
    .name = "from", .help = "the input's format, if not detected", WITH_WORD("binary|text|json")};
const option_spec to_option = {
    .name = "to", .help = "the output's format", WITH_WORD("binary|text|json")};
const option_spec output_option = {.name = "output",
                                   .help = "replace FILE once the result is whole",
                                   WITH_TEXT("FILE"),
                                   .letter = 'o'};
const option_spec json_option = {.name = "json", .help = "print JSON"};
const option_spec limit_option = {.name = "limit",
                                  .help = "print the first N only; 0 prints all",
                                  WITH_NUMBER(0, UINT64_MAX),
                                  .letter = 'n'};
const option_spec canonical_option = {.name = "canonical",
                                      .help = "binary: put map entries in order of key"};
const option_spec one_line_option = {.name = "one-line", .help = "text, JSON: print a single line"};
const option_spec expand_any_option = {.name = "expand-any",
                                       .help = "text: print the fields inside an Any"};
const option_spec whole_option = {.name = "whole", .help = "never shorten large values"};
const option_spec indent_option = {
    .name = "indent", .help = "JSON: spaces for each level (default: 2)", WITH_NUMBER(0, 16)};
const option_spec proto_names_option = {.name = "proto-names",
                                        .help = "JSON: write node_name, not nodeName"};
const option_spec defaults_option = {.name = "defaults",
                                     .help = "JSON: print zero and empty fields too"};
const option_spec enum_numbers_option = {.name = "enum-numbers",
                                         .help = "JSON: print enums as numbers"};
const option_spec discard_unknown_option = {.name = "discard-unknown",
                                            .help = "drop binary fields that the schema lacks"};
const option_spec ignore_unknown_option = {.name = "ignore-unknown",
                                           .help = "skip text or JSON fields the schema lacks"};
const option_spec force_option = {.name = "force",
                                  .help = "read a file that looks like another type"};
const option_spec max_depth_option = {.name = "max-depth",
                                      .help = "levels of nesting to allow (default: 100)",
                                      WITH_NUMBER(1, TFPB_MAX_DEPTH)};
const option_spec max_memory_option = {
    .name = "max-memory", .help = "the most memory to use, such as 8G", WITH_SIZE(4096, SIZE_MAX)};
const option_spec help_option = {.name = "help", .help = "print this help", .letter = 'h'};
const option_spec version_option = {.name = "version", .help = "print the version"};
