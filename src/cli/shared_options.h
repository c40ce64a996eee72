/* The options that several commands take. */
#ifndef CLI_SHARED_OPTIONS_H
#define CLI_SHARED_OPTIONS_H

#include "cli/options.h"

extern const option_spec type_option;
extern const option_spec schema_option;
extern const option_spec from_option;
extern const option_spec to_option;
extern const option_spec output_option;
extern const option_spec json_option;
extern const option_spec limit_option;
extern const option_spec canonical_option;
extern const option_spec one_line_option;
extern const option_spec expand_any_option;
extern const option_spec whole_option;
extern const option_spec indent_option;
extern const option_spec proto_names_option;
extern const option_spec defaults_option;
extern const option_spec enum_numbers_option;
extern const option_spec discard_unknown_option;
extern const option_spec ignore_unknown_option;
extern const option_spec force_option;
extern const option_spec max_depth_option;
extern const option_spec max_memory_option;
extern const option_spec help_option;
extern const option_spec version_option;

#define PARSING_OPTIONS                                                                            \
    &type_option, &schema_option, &force_option, &max_depth_option, &max_memory_option
#define READING_OPTIONS PARSING_OPTIONS, &from_option, &ignore_unknown_option
#define JSON_STYLE_OPTIONS &proto_names_option, &defaults_option, &enum_numbers_option
#define WRITING_OPTIONS                                                                            \
    &to_option, &output_option, &json_option, &canonical_option, &one_line_option,                 \
        &expand_any_option, &whole_option, &indent_option, JSON_STYLE_OPTIONS,                     \
        &discard_unknown_option

#endif
