/* Reading and changing a value by its path, such as `node["conv1"].attr["T"].type`.
 *
 * A path is field names with dots between them, as diff prints it. Brackets hold a map's key, a
 * list's index (-1 is the last) or an element's name; the quotes may be left out of any but a name
 * that is a number. An element's name is its `name` or `signature.name`, or else its first field
 * if that is `device` or `tag` or ends in `_name`. `99[0]` is the first unknown field with the
 * number 99, and "" is the whole message.
 *
 * A field, key, index or name that is not there is TFPB_ERROR_NOT_FOUND, and so is a name that two
 * elements have. They also fail as in tfpb/message.h. Options and errors may be NULL. */
#ifndef TFPB_PATH_H
#define TFPB_PATH_H

#include <tfpb/text.h>
#include <tfpb/unknown.h>
#include <tfpb/value.h>

TFPB_BEGIN_DECLS

/* What a path names. It borrows from the message. */
typedef struct tfpb_path_target {
    tfpb_value value;              /* the default, if it is not set */
    const tfpb_type *message_type; /* if the value is one message, or else NULL */
    /* Its kind is the value's. NULL for the whole message and for an unknown field. */
    const tfpb_field *field;
    const void *holder; /* the message in which the path's last field is */
    tfpb_unknown_field unknown;
    bool is_list_or_map; /* as a whole: read it from `holder` and `field`, not from `value` */
    bool is_set;
    TFPB_SPARE(2);
} tfpb_path_target;

/* Stores what the path names in `target`, which may be NULL. A name takes a scan of its list. */
TFPB_MUST_USE bool tfpb_path_get(const tfpb_type *type, const void *message, const char *path,
                                 tfpb_path_target *target, tfpb_error *error);

/* Writes it in text format, as whole lines: a scalar alone, a list of them one to a line, a message
 * as its fields, and a list of messages or a map as its holder has it. Otherwise it is as
 * tfpb_write_text. */
TFPB_MUST_USE bool tfpb_path_write_text(tfpb_arena *arena, const tfpb_type *type,
                                        const void *message, const char *path, tfpb_output output,
                                        const tfpb_text_write_options *options, tfpb_error *error);

/* Each stores a copy of the value in place of what is there, and makes any missing submessage or
 * map entry on the way. An index one past the last appends, and so does a new name if the value has
 * it. For a bad path or text, no field changes, and the message is marked (see tfpb/failure.h).
 *
 * The first sets one value, as tfpb_set does. The second takes text format, in which a string's
 * quotes and a message's braces may be left out, and also sets a whole list or map from `[...]`,
 * and an unknown field from a number or a string. */
bool tfpb_path_set(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                   tfpb_value value, tfpb_error *error);
bool tfpb_path_set_text(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                        const char *text, const tfpb_text_read_options *options, tfpb_error *error);

/* Unsets a field, or removes an element, an entry or an unknown field. It fails as those do. */
bool tfpb_path_clear(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                     tfpb_error *error);

/* The `fields` of tfpb_parse_options that keep all that the path needs, in the arena. Stores their
 * number in `count`, which may be NULL; 0 means the whole message. NULL on failure. */
TFPB_MUST_USE const char *const *tfpb_path_fields(tfpb_arena *arena, const tfpb_type *type,
                                                  const char *path, size_t *count,
                                                  tfpb_error *error);

/* The length of the path that starts `text`, such as one before an "=". It is not checked. */
size_t tfpb_path_length(const char *text);

TFPB_END_DECLS

#endif
